//! The certificates that the server shows: one to players, and one to the authority as proof.

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use rcgen::{CertificateParams, CustomExtension, KeyPair, PKCS_ECDSA_P256_SHA256};
use rustls::ServerConfig;
use rustls::crypto::ring::sign::any_supported_type;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use tokio::sync::watch;
use tokio_rustls::TlsAcceptor;
use x509_parser::time::ASN1Time;

use super::Domain;
use crate::tls::provider;

/// What an authority asks for when it checks the name (RFC 8737).
const PROOF_PROTOCOL: &[u8] = b"acme-tls/1";

pub(super) type AnyError = Box<dyn Error + Send + Sync>;

/// An account's key must be P-256, which also makes the quickest handshakes.
pub(super) fn new_key() -> Result<KeyPair, rcgen::Error> {
    KeyPair::generate_for(&PKCS_ECDSA_P256_SHA256)
}

#[derive(Clone, Debug)]
pub(super) struct Certificate {
    key: Arc<CertifiedKey>,
    pub(super) lifetime: Duration,
    pub(super) expiry: ASN1Time,
}

impl Certificate {
    /// From a private key and its chain.
    pub(super) fn read(pem: &str) -> Result<Certificate, AnyError> {
        let chain = CertificateDer::pem_slice_iter(pem.as_bytes()).collect::<Result<_, _>>()?;
        let key = PrivateKeyDer::from_pem_slice(pem.as_bytes())?;
        let key = Arc::new(CertifiedKey::from_der(chain, key, &provider())?);
        let validity =
            x509_parser::parse_x509_certificate(key.end_entity_cert()?)?.1.validity.clone();
        let seconds = validity.not_after.timestamp() - validity.not_before.timestamp();
        let lifetime = Duration::from_secs(seconds.try_into()?);
        Ok(Certificate { key, lifetime, expiry: validity.not_after })
    }

    /// It is renewed for the last third of its life, as Let's Encrypt advises.
    pub(super) fn time_to_renewal(&self) -> Duration {
        let expiry = SystemTime::from(self.expiry.to_datetime());
        let left = expiry.duration_since(SystemTime::now()).unwrap_or_default();
        left.saturating_sub(self.lifetime / 3)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Certificates {
    site: watch::Sender<Option<Certificate>>,
    proof: watch::Sender<Option<Arc<CertifiedKey>>>,
}

impl Certificates {
    pub(crate) fn acceptor(self: Arc<Self>) -> TlsAcceptor {
        let mut config = ServerConfig::builder_with_provider(provider().into())
            .with_safe_default_protocol_versions()
            .expect("ring has the default versions")
            .with_no_client_auth()
            .with_cert_resolver(self);
        config.alpn_protocols = vec![b"http/1.1".into(), PROOF_PROTOCOL.into()];
        Arc::new(config).into()
    }

    pub(super) fn current(&self) -> Option<Certificate> {
        self.site.borrow().clone()
    }

    pub(super) fn serve(&self, certificate: Certificate) {
        self.site.send_replace(Some(certificate));
    }

    /// Answers the authority's next check of the name with this digest.
    pub(super) fn prove(&self, domain: &Domain, digest: &[u8]) -> Result<(), AnyError> {
        let mut params = CertificateParams::new([domain.to_string()])?;
        params.custom_extensions.push(CustomExtension::new_acme_identifier(digest));
        let key = new_key()?;
        let chain = vec![params.self_signed(&key)?.into()];
        // `from_der` would refuse the extension, which is marked critical.
        let proof = CertifiedKey::new(chain, any_supported_type(&key.into())?);
        self.proof.send_replace(Some(proof.into()));
        Ok(())
    }
}

impl ResolvesServerCert for Certificates {
    fn resolve(&self, hello: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        if hello.alpn().is_some_and(|asked| asked.eq([PROOF_PROTOCOL])) {
            self.proof.borrow().clone()
        } else {
            Some(self.current()?.key)
        }
    }
}
