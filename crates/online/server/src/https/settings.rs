//! What a host says about its certificate, read as people type it.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::str::FromStr;

use axum::http::Uri;
use rustls::pki_types::DnsName;

use crate::PublicUrl;
use crate::access::LOCAL_DOMAINS;

/// How a server gets its own certificate. Using it agrees to the authority's terms.
#[derive(Clone, Debug)]
pub struct Https {
    pub domain: Domain,
    pub directory: AcmeDirectory,
    pub contact: Option<Contact>,
    /// The data folder. The keys are kept in its `https`.
    pub data: PathBuf,
    /// Where plain HTTP is redirected from.
    pub http_port: u16,
}

/// Why a domain, a directory or a contact cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(&'static str);

/// A public name, in lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Domain(String);

impl Domain {
    /// It has no port: an authority checks the name at 443, so that is where the server is reached.
    pub fn url(&self) -> PublicUrl {
        format!("https://{self}/").parse().expect("a domain is a URL's host")
    }
}

impl FromStr for Domain {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Domain, SettingError> {
        let text = text.trim().to_ascii_lowercase();
        let rest = text.strip_prefix("https://").or(text.strip_prefix("http://")).unwrap_or(&text);
        let rest = rest.trim_end_matches('/');
        let name = rest.strip_suffix(":443").unwrap_or(rest);
        let name = name.strip_suffix('.').unwrap_or(name);
        let is_address = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || name.parse::<SocketAddr>().is_ok();
        let why = if is_address {
            "that is an IP address; give a name that points at it, such as spades.example.org"
        } else if name.contains('*') {
            "a wildcard cannot be used; give the one name that players will type"
        } else if name.contains('/') {
            "give the name alone; to serve under a path, use a proxy and --public-url"
        } else if name.contains(':') {
            "give the name alone; choose ports with --port and --http-port"
        } else if !name.is_ascii() {
            "give the name in its xn-- form, which your registrar shows"
        } else if name.contains('_') || name.ends_with('.') || DnsName::try_from(name).is_err() {
            "expected one name, such as spades.example.org"
        } else if !name.contains('.') || LOCAL_DOMAINS.iter().any(|end| name.ends_with(end)) {
            "that is a local name, which no authority can check; \
             on a home network, use --host 0.0.0.0 in place of --domain"
        } else {
            return Ok(Domain(name.into()));
        };
        Err(SettingError(why))
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The address of a certificate authority's ACME directory. The default is Let's Encrypt's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AcmeDirectory(Uri);

impl Default for AcmeDirectory {
    fn default() -> AcmeDirectory {
        AcmeDirectory(Uri::from_static(instant_acme::LetsEncrypt::Production.url()))
    }
}

impl FromStr for AcmeDirectory {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<AcmeDirectory, SettingError> {
        let url = text.trim().parse().ok().filter(|url: &Uri| url.scheme_str() == Some("https"));
        url.map(AcmeDirectory).ok_or(SettingError("expected an address that starts with https://"))
    }
}

impl fmt::Display for AcmeDirectory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An e-mail address that the authority may write to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contact {
    pub(super) url: String,
}

impl FromStr for Contact {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Contact, SettingError> {
        let address = text.trim().trim_start_matches("mailto:");
        match address.split_once('@') {
            Some((user, host))
                if !user.is_empty()
                    && !user.contains([' ', ',', '<'])
                    && DnsName::try_from(host).is_ok() =>
            {
                Ok(Contact { url: format!("mailto:{address}") })
            }
            _ => Err(SettingError("expected one e-mail address, such as you@example.org")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_reads_the_same_however_it_is_typed() {
        for typed in [
            "spades.example.org",
            " Spades.Example.org. ",
            "HTTPS://Spades.Example.org/",
            "http://spades.example.org",
            "https://spades.example.org.:443/",
        ] {
            let url = typed.parse::<Domain>().unwrap().url();
            assert_eq!(url.to_string(), "https://spades.example.org/", "{typed}");
        }
    }

    #[test]
    fn a_name_that_can_have_no_certificate_is_refused_with_the_reason() {
        for (reason, names) in [
            ("IP address", &["192.0.2.1", "https://192.0.2.1:8443/", "::1", "[2001:db8::1]"][..]),
            ("wildcard", &["*.example.org"]),
            ("local name", &["localhost", "den", "den.local.", "pi.home.arpa"]),
            ("under a path", &["https://example.org/spades/"]),
            ("--port", &["example.org:8443"]),
            ("xn--", &["bücher.example"]),
            ("one name", &["", "a.org,b.org", "a..org", "a.org..", "a_b.org", "-a.org", "1.2.3"]),
        ] {
            for name in names {
                let error = name.parse::<Domain>().unwrap_err().to_string();
                assert!(error.contains(reason), "{name}: {error}");
            }
        }
    }

    #[test]
    fn a_contact_is_one_address() {
        for typed in ["ann@example.org", " mailto:ann@example.org"] {
            assert_eq!(typed.parse::<Contact>().unwrap().url, "mailto:ann@example.org");
        }
        for bad in ["ann", "@example.org", "ann@", "a@example.org,b@example.org", "Ann <a@b.org>"] {
            assert!(bad.parse::<Contact>().is_err(), "{bad}");
        }
    }

    #[test]
    fn a_directory_is_a_secure_address() {
        assert!("https://localhost:14000/dir".parse::<AcmeDirectory>().is_ok());
        for bad in ["http://localhost/dir", "localhost", ""] {
            assert!(bad.parse::<AcmeDirectory>().is_err(), "{bad}");
        }
    }
}
