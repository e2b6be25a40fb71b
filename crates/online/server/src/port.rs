//! Takes a port, by the same rules on every system.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use socket2::{Domain, Socket, Type};
use tokio::net::{TcpListener, lookup_host};

/// Connections that may wait to be accepted.
const BACKLOG: i32 = 1024;

/// On the first of the host's addresses that allows it.
pub(crate) async fn listen(host: &str, port: u16) -> io::Result<TcpListener> {
    let mut outcome = Err(io::Error::new(io::ErrorKind::InvalidInput, "the host has no address"));
    for address in lookup_host((host, port)).await? {
        outcome = outcome.or_else(|_| listen_at(address));
    }
    outcome
}

/// On every interface, with IPv6 if the machine has it.
pub(crate) fn listen_everywhere(port: u16) -> io::Result<TcpListener> {
    listen_at((Ipv6Addr::UNSPECIFIED, port).into()).or_else(|error| match error.kind() {
        io::ErrorKind::AddrInUse => Err(error),
        _ => listen_at((Ipv4Addr::UNSPECIFIED, port).into()),
    })
}

fn listen_at(address: SocketAddr) -> io::Result<TcpListener> {
    // macOS and Windows let 0.0.0.0 and 127.0.0.1 have one port, and split the visitors between them.
    if !cfg!(target_os = "linux") && address.port() != 0 {
        check_overlaps(address)?;
    }
    let socket = bind(address)?;
    socket.listen(BACKLOG)?;
    socket.set_nonblocking(true)?;
    TcpListener::from_std(socket.into())
}

/// Every system refuses an address that is taken exactly, so each one that overlaps is tried.
fn check_overlaps(address: SocketAddr) -> io::Result<()> {
    let own = getifs::interface_addrs().unwrap_or_default();
    let mut refusals = overlaps(address.ip(), own.iter().map(|each| each.addr()))
        .into_iter()
        .filter_map(|ip| bind((ip, address.port()).into()).err());
    refusals.find(|error| error.kind() == io::ErrorKind::AddrInUse).map_or(Ok(()), Err)
}

/// The other addresses at which a server would take some of the visitors of `ip`.
fn overlaps(ip: IpAddr, own: impl Iterator<Item = IpAddr>) -> Vec<IpAddr> {
    let covers = |wide: IpAddr, narrow: IpAddr| {
        wide.is_unspecified() && (wide.is_ipv6() || narrow.is_ipv4())
    };
    let all = own.chain([Ipv4Addr::UNSPECIFIED.into(), Ipv6Addr::UNSPECIFIED.into()]);
    all.filter(|&other| other != ip && (covers(ip, other) || covers(other, ip))).collect()
}

fn bind(address: SocketAddr) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // So that a restart need not wait for old connections. On Windows it would share the port.
    socket.set_reuse_address(cfg!(unix))?;
    if address.ip() == Ipv6Addr::UNSPECIFIED {
        socket.set_only_v6(false)?;
    }
    socket.bind(&address.into())?;
    Ok(socket)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_overlaps_those_that_share_its_visitors() {
        let of = |ip: &str| {
            let own = ["127.0.0.1", "10.0.0.7", "::1"].map(|ip| ip.parse().unwrap());
            let found = overlaps(ip.parse().unwrap(), own.into_iter());
            Vec::from_iter(found.iter().map(IpAddr::to_string)).join(" ")
        };
        assert_eq!(of("0.0.0.0"), "127.0.0.1 10.0.0.7 ::");
        assert_eq!(of("::"), "127.0.0.1 10.0.0.7 ::1 0.0.0.0");
        assert_eq!(of("127.0.0.1"), "0.0.0.0 ::");
        assert_eq!(of("::1"), "::");
    }

    #[tokio::test]
    async fn a_port_is_in_use_when_an_overlapping_address_has_it() {
        for (first, second) in [("127.0.0.1", "0.0.0.0"), ("0.0.0.0", "127.0.0.1")] {
            let running = listen(first, 0).await.unwrap();
            let port = running.local_addr().unwrap().port();
            let address = SocketAddr::new(second.parse().unwrap(), port);
            assert_eq!(check_overlaps(address).unwrap_err().kind(), io::ErrorKind::AddrInUse);
            assert_eq!(listen(second, port).await.unwrap_err().kind(), io::ErrorKind::AddrInUse);
            assert_eq!(listen_everywhere(port).unwrap_err().kind(), io::ErrorKind::AddrInUse);
            drop(running);
            check_overlaps(address).unwrap();
        }
    }

    #[tokio::test]
    async fn everywhere_is_both_kinds_of_address() {
        let has_ipv6 = listen("::1", 0).await.is_ok();
        let listener = listen_everywhere(0).unwrap();
        let port = listener.local_addr().unwrap().port();
        let answers = |host| std::net::TcpStream::connect((host, port)).is_ok();
        assert_eq!((answers("127.0.0.1"), answers("::1")), (true, has_ipv6));
    }
}
