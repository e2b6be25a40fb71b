//! HTTPS with a certificate that the server gets and renews by itself, over ACME.

mod authority;
mod certificate;
mod failure;
mod folder;
mod redirect;
mod renewal;
mod settings;

pub(crate) use certificate::Certificates;
pub(crate) use redirect::redirect;
pub(crate) use renewal::keep_current;
pub use settings::{AcmeDirectory, Contact, Domain, Https, SettingError};
