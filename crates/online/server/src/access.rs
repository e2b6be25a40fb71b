//! Who may connect, by what name, and how much each may send.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::str::FromStr;
use std::time::Duration;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, Uri, header};
use cookie::Cookie;
use ipnet::IpNet;

/// Endings that only a local network can answer for.
pub(crate) const LOCAL_DOMAINS: [&str; 5] =
    [".localhost", ".local", ".lan", ".internal", ".home.arpa"];

#[derive(Clone, Debug)]
pub struct Access {
    pub public_url: Option<PublicUrl>,
    /// Whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<Proxy>,
    pub message_bytes: usize,
    /// From one socket. It may send twice as many in a burst.
    pub messages_per_second: u32,
    pub sockets: usize,
    pub sockets_per_address: usize,
    /// A socket that answers no ping for this long is closed.
    pub idle: Duration,
}

impl Default for Access {
    fn default() -> Access {
        Access {
            public_url: None,
            trusted_proxies: Vec::new(),
            message_bytes: 4096,
            messages_per_second: 30,
            sockets: 16_000,
            sockets_per_address: 200,
            idle: Duration::from_secs(30),
        }
    }
}

/// The address that players use, in front of a proxy or a tunnel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl {
    host: String,
    origin: String,
    path: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected an address such as https://spades.example.org/ or https://example.org/spades/")]
pub struct UrlError;

impl FromStr for PublicUrl {
    type Err = UrlError;

    fn from_str(text: &str) -> Result<PublicUrl, UrlError> {
        let url: Uri = text.trim().parse().map_err(|_| UrlError)?;
        let (scheme, usual_port) = match url.scheme_str() {
            _ if text.contains(['?', '#', '@']) => return Err(UrlError),
            Some(scheme @ "http") => (scheme, 80),
            Some(scheme @ "https") => (scheme, 443),
            _ => return Err(UrlError),
        };
        let host = url.host().filter(|host| !host.is_empty()).ok_or(UrlError)?.to_ascii_lowercase();
        let origin = match url.port_u16().filter(|&port| port != usual_port) {
            Some(port) => format!("{scheme}://{host}:{port}"),
            None => format!("{scheme}://{host}"),
        };
        Ok(PublicUrl { host, origin, path: url.path().trim_end_matches('/').into() })
    }
}

/// It ends with a slash.
impl std::fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}/", self.origin, self.path)
    }
}

/// An address, or a range such as `10.0.0.0/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proxy(IpNet);

impl FromStr for Proxy {
    type Err = ipnet::AddrParseError;

    fn from_str(text: &str) -> Result<Proxy, Self::Err> {
        text.parse::<IpAddr>().map(IpNet::from).or_else(|_| text.parse()).map(Proxy)
    }
}

impl Access {
    /// Refuses names that a stranger could point at this machine, to reach it from a web page.
    pub(crate) fn knows_host(&self, headers: &HeaderMap) -> bool {
        host(headers).is_some_and(|host| {
            address_in(&host).is_some()
                || !host.contains('.')
                || LOCAL_DOMAINS.iter().any(|ending| host.ends_with(ending))
                || self.public_url.as_ref().is_some_and(|url| url.host == host)
        })
    }

    /// Browsers always name the page that opens a socket; other programs need not.
    pub(crate) fn knows_origin(&self, headers: &HeaderMap) -> bool {
        let Some(origin) = headers.get(header::ORIGIN) else { return true };
        let origin = origin.to_str().unwrap_or_default();
        let same_host = |(_, authority): (&str, &str)| {
            headers
                .get(header::HOST)
                .is_some_and(|host| host.as_bytes().eq_ignore_ascii_case(authority.as_bytes()))
        };
        origin.split_once("://").is_some_and(same_host)
            || self.public_url.as_ref().is_some_and(|url| url.origin == origin)
    }

    pub(crate) fn trusts(&self, address: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|proxy| proxy.0.contains(&address.to_canonical()))
    }

    /// What limits are counted by: the nearest address that is not a trusted proxy's. A household
    /// has a whole IPv6 /64.
    pub(crate) fn address(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").into_iter();
        let mut hops = lines.flat_map(|line| line.to_str().unwrap_or_default().split(',')).rev();
        let mut address = peer.to_canonical();
        while self.trusts(address)
            && let Some(hop) = hops.next().and_then(forwarded_address)
        {
            address = hop.to_canonical();
        }
        match address {
            IpAddr::V4(_) => address,
            IpAddr::V6(full) => Ipv6Addr::from_bits(full.to_bits() >> 64 << 64).into(),
        }
    }
}

/// Whether the request names this machine in a way that works only on it.
pub(crate) fn names_loopback(headers: &HeaderMap) -> bool {
    host(headers).is_some_and(|host| {
        host == "localhost"
            || host.ends_with(".localhost")
            || address_in(&host).is_some_and(|ip| ip.is_loopback() || ip.is_unspecified())
    })
}

/// Some proxies add the port.
fn forwarded_address(hop: &str) -> Option<IpAddr> {
    address_in(hop.trim()).or_else(|| Some(hop.trim().parse::<SocketAddr>().ok()?.ip()))
}

/// Empty if it is missing, or is not text.
pub(crate) fn text_of(headers: &HeaderMap, name: header::HeaderName) -> &str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

/// Another program on this host may have set cookies that are not ASCII.
pub(crate) fn cookie_in(headers: &HeaderMap, name: &str) -> Option<Cookie<'static>> {
    let lines = headers.get_all(header::COOKIE).into_iter();
    let mut cookies = lines.flat_map(|line| {
        Cookie::split_parse(String::from_utf8_lossy(line.as_bytes()).into_owned())
    });
    cookies.find_map(|cookie| cookie.ok().filter(|cookie| cookie.name() == name))
}

fn host(headers: &HeaderMap) -> Option<String> {
    let authority = Authority::try_from(headers.get(header::HOST)?.as_bytes()).ok()?;
    Some(authority.host().to_ascii_lowercase())
}

fn address_in(host: &str) -> Option<IpAddr> {
    host.trim_matches(['[', ']']).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headers(lines: &[(&'static str, &str)]) -> HeaderMap {
        lines.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect()
    }

    fn behind_proxy() -> Access {
        Access {
            public_url: Some("https://Cards.example:443/spades".parse().unwrap()),
            trusted_proxies: vec!["127.0.0.1".parse().unwrap(), "10.0.0.0/8".parse().unwrap()],
            ..Access::default()
        }
    }

    #[test]
    fn a_public_url_is_tidied_or_refused() {
        assert_eq!(behind_proxy().public_url.unwrap().to_string(), "https://cards.example/spades/");
        for bad in ["cards.example", "ftp://cards.example", "https://", "http://a.example/#b", ""] {
            assert_eq!(bad.parse::<PublicUrl>(), Err(UrlError), "{bad}");
        }
    }

    #[test]
    fn only_addresses_local_names_and_the_public_name_are_hosts() {
        let knows = |host| behind_proxy().knows_host(&headers(&[("host", host)]));
        for host in ["192.168.1.9:7233", "[::1]:1", "localhost", "den.local:7233", "CARDS.example"]
        {
            assert!(knows(host), "{host}");
        }
        for host in ["other.example", "localhost.other.example", "127.0.0.1.other.example", ""] {
            assert!(!knows(host), "{host}");
        }
    }

    #[test]
    fn an_origin_is_the_host_or_the_public_url() {
        let knows = |origin| {
            behind_proxy().knows_origin(&headers(&[("host", "127.0.0.1:7233"), ("origin", origin)]))
        };
        assert!(knows("http://127.0.0.1:7233") && knows("https://cards.example"));
        for origin in ["http://127.0.0.1:8000", "http://cards.example", "null", ""] {
            assert!(!knows(origin), "{origin}");
        }
    }

    #[test]
    fn forwarded_addresses_count_only_from_a_trusted_proxy() {
        let address = |peer: &str, forwarded| {
            let headers = headers(&[("x-forwarded-for", forwarded)]);
            behind_proxy().address(peer.parse().unwrap(), &headers).to_string()
        };
        assert_eq!(address("192.0.2.1", "192.0.2.9"), "192.0.2.1");
        assert_eq!(address("127.0.0.1", "192.0.2.8, 192.0.2.9, 10.1.1.1"), "192.0.2.9");
        assert_eq!(address("::ffff:127.0.0.1", "2001:db8::7"), "2001:db8::");
        assert_eq!(address("127.0.0.1", "192.0.2.8, unknown"), "127.0.0.1");
        assert_eq!(address("127.0.0.1", "192.0.2.8:51234, 10.1.1.1:80"), "192.0.2.8");
        assert_eq!(address("127.0.0.1", "[2001:db8::7]:51234"), "2001:db8::");
        assert_eq!(address("127.0.0.1", "[2001:db8::7]"), "2001:db8::");
    }
}
