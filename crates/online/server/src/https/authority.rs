//! Asks the certificate authority for one certificate.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use axum::body::Bytes;
use axum::http::{Request, header};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::{Client, connect::HttpConnector};
use hyper_util::rt::TokioExecutor;
use instant_acme::{
    Account, AuthorizationStatus, BodyWrapper, BytesResponse, ChallengeType, Error, HttpClient,
    Identifier, Key, NewOrder, OrderStatus, RetryPolicy,
};
use rcgen::{CertificateParams, CertificateSigningRequest, DistinguishedName, KeyPair};
use tokio::time::timeout;

use super::certificate::new_key;
use super::failure::{Cause, Failure};
use super::{Certificates, Https};
use crate::access::text_of;
use crate::tls::provider;

const SIGN_IN_TIME: Duration = Duration::from_secs(30);
const ORDER_TIME: Duration = Duration::from_secs(300);
const POLLING: RetryPolicy = RetryPolicy::new().backoff(1.5).timeout(Duration::from_secs(120));

/// Gives the private key and its chain, as PEM.
pub(super) async fn obtain(
    https: &Https,
    account_key: KeyPair,
    certificates: &Certificates,
) -> Result<String, Failure> {
    let http = Http::new().map_err(|error| Failure::new(Cause::NoRoots, &error))?;
    let retry_after = http.retry_after.clone();
    let failure = |error, otherwise| Failure {
        retry_after: Duration::from_secs(retry_after.load(Ordering::Relaxed).into()),
        ..Failure::of_authority(error, otherwise)
    };
    let account = within(SIGN_IN_TIME, sign_in(https, account_key, http)).await;
    let account = account.map_err(|error| failure(error, Cause::Unreachable))?;
    let pem = within(ORDER_TIME, order(https, &account, certificates)).await;
    pem.map_err(|error| failure(error, Cause::Unfinished))
}

async fn within<T>(
    time: Duration,
    work: impl Future<Output = Result<T, Error>>,
) -> Result<T, Error> {
    timeout(time, work).await.unwrap_or_else(|_| Err(Error::Other("no answer in time".into())))
}

/// Finds the key's account, or makes one.
async fn sign_in(https: &Https, key: KeyPair, http: Http) -> Result<Account, Error> {
    let key = (Key::from_pkcs8_der(key.serialize_der().into())?, key.into());
    let builder = Account::builder_with_http(Box::new(http));
    let (account, _) = builder.create_from_key(key, https.directory.to_string()).await?;
    if let Some(contact) = &https.contact {
        account.update_contacts(&[&contact.url]).await?;
    }
    Ok(account)
}

/// The name is proved on the port that players use, so a certificate also shows that it is open.
async fn order(
    https: &Https,
    account: &Account,
    certificates: &Certificates,
) -> Result<String, Error> {
    let names = [Identifier::Dns(https.domain.to_string())];
    let mut order = account.new_order(&NewOrder::new(&names)).await?;
    if let Some(mut authorization) = order.authorizations().next().await.transpose()?
        && authorization.status == AuthorizationStatus::Pending
    {
        let challenge = authorization.challenge(ChallengeType::TlsAlpn01);
        let mut challenge = challenge.ok_or(Error::Unsupported("the tls-alpn-01 challenge"))?;
        let digest = challenge.key_authorization().digest().as_ref().to_vec();
        certificates.prove(&https.domain, &digest).map_err(Error::Other)?;
        challenge.set_ready().await?;
    }
    let status = order.poll_ready(&POLLING).await;
    if !matches!(status, Ok(OrderStatus::Ready)) {
        // The challenge has the reason, which an order may leave out.
        if let Some(Ok(mut authorization)) = order.authorizations().next().await
            && let Ok(state) = authorization.refresh().await
            && let Some(problem) = state.challenges.iter().find_map(|it| it.error.clone())
        {
            return Err(problem.into());
        }
        return Err(status.err().unwrap_or_else(|| Error::Other("the order is invalid".into())));
    }
    let (key, request) = signing_request(https).map_err(|error| Error::Other(error.into()))?;
    order.finalize_csr(request.der()).await?;
    Ok(key.serialize_pem() + &order.poll_certificate(&POLLING).await?)
}

fn signing_request(https: &Https) -> Result<(KeyPair, CertificateSigningRequest), rcgen::Error> {
    let mut params = CertificateParams::new([https.domain.to_string()])?;
    params.distinguished_name = DistinguishedName::new();
    let key = new_key()?;
    let request = params.serialize_request(&key)?;
    Ok((key, request))
}

/// Trusts the system's roots, or those that `SSL_CERT_FILE` names.
struct Http {
    client: Client<HttpsConnector<HttpConnector>, BodyWrapper<Bytes>>,
    /// In seconds, from the last refusal. The library's errors leave it out.
    retry_after: Arc<AtomicU32>,
}

impl Http {
    fn new() -> std::io::Result<Http> {
        let connector = HttpsConnectorBuilder::new().with_provider_and_native_roots(provider())?;
        let connector = connector.https_only().enable_http1().build();
        let client = Client::builder(TokioExecutor::new()).build(connector);
        Ok(Http { client, retry_after: Arc::default() })
    }
}

impl HttpClient for Http {
    fn request(
        &self,
        request: Request<BodyWrapper<Bytes>>,
    ) -> Pin<Box<dyn Future<Output = Result<BytesResponse, Error>> + Send>> {
        let (response, retry_after) = (self.client.request(request), self.retry_after.clone());
        Box::pin(async move {
            let response = response.await.map_err(|error| Error::Other(error.into()))?;
            if !response.status().is_success() {
                let seconds = text_of(response.headers(), header::RETRY_AFTER).parse();
                retry_after.store(seconds.unwrap_or(0), Ordering::Relaxed);
            }
            Ok(response.into())
        })
    }
}
