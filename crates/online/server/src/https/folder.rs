//! Keeps the account's key and the certificate, where only this user can read them.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use rcgen::{KeyPair, PKCS_ECDSA_P256_SHA256};
use tempfile::NamedTempFile;

use super::Https;
use super::certificate::new_key;
use crate::private;

const ACCOUNT: &str = "account.key";

pub(super) struct Folder {
    pub(super) path: PathBuf,
    certificate: String,
}

impl Folder {
    /// Each authority has its own, so that a trial's certificate is not served after the trial.
    pub(super) fn of(https: &Https) -> Folder {
        let authority = https.directory.to_string().replace("https://", "");
        let authority = authority.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let path = https.data.join("https").join(authority);
        Folder { path, certificate: format!("{}.pem", https.domain) }
    }

    pub(super) fn certificate(&self) -> io::Result<Option<String>> {
        self.read(&self.certificate)
    }

    pub(super) fn keep_certificate(&self, pem: &str) -> io::Result<()> {
        self.write(&self.certificate, pem)
    }

    /// A missing or damaged key is replaced. It is written each time, to fail before an order whose
    /// certificate could not be kept: an authority gives only a few for one name in a week.
    pub(super) fn account_key(&self) -> io::Result<KeyPair> {
        let kept = self.read(ACCOUNT)?.and_then(|pem| KeyPair::from_pem(&pem).ok());
        let kept = kept.filter(|key| key.is_compatible(&PKCS_ECDSA_P256_SHA256));
        let key = kept.map_or_else(new_key, Ok).map_err(io::Error::other)?;
        self.write(ACCOUNT, &key.serialize_pem())?;
        Ok(key)
    }

    fn read(&self, name: &str) -> io::Result<Option<String>> {
        match fs::read(self.path.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => Ok(Some(String::from_utf8_lossy(&read?).into_owned())),
        }
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        private::make_folder(&self.path)?;
        // It is made with mode 0600.
        let mut file = NamedTempFile::new_in(&self.path)?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(self.path.join(name))?;
        Ok(())
    }
}
