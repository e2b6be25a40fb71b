//! Each usual failure says what to do.

use std::fs;
use std::net::TcpListener;

use crate::authority::{Options, Pebble, start_limited_authority};
use crate::process::{Process, free_port};
use crate::server::{NAME, Setup, fetch, tcp};

const CANNOT: &str = "cannot get a certificate for spades.test.";

#[track_caller]
fn assert_says(spades: &Process, parts: &[&str]) {
    let line = spades.line(CANNOT);
    assert!(parts.iter().all(|part| line.contains(part)), "{line}");
}

fn refusal(mut spades: Process) -> String {
    let line = spades.line("error: ");
    assert_eq!(spades.wait().code(), Some(2));
    line
}

#[test]
#[ignore = "needs pebble; scripts/test runs it"]
fn a_name_that_points_nowhere() {
    let setup = Setup::new();
    let _pebble = Pebble::start(&setup, setup.port, Options { address: "", ..Options::default() });
    assert_says(&setup.serve(&[]), &["points nowhere", "an A record", "in 2 minutes"]);
}

#[test]
#[ignore = "needs pebble; scripts/test runs it"]
fn a_name_that_points_at_another_server() {
    let (setup, other) = (Setup::new(), free_port());
    start_limited_authority(&setup, other);
    let _pebble = Pebble::start(&setup, other, Options::default());
    assert_says(&setup.serve(&[]), &["Another server answers", "at this machine", "in 2 minutes"]);
}

#[test]
#[ignore = "needs pebble; scripts/test runs it"]
fn a_closed_port() {
    let setup = Setup::new();
    let pebble = Pebble::start(&setup, free_port(), Options::default());
    let spades = setup.serve(&[]);
    assert_says(&spades, &["firewall", &format!("port {} here", setup.port), "in 2 minutes"]);
    assert_eq!(pebble.orders(), 1);
    assert!(fetch(tcp(setup.http_port), NAME, "/").contains("no certificate yet"));
}

#[test]
#[ignore = "needs pebble; scripts/test runs it"]
fn an_unreachable_authority_is_named_once_and_tried_until_it_answers() {
    let setup = Setup::new();
    let broken = TcpListener::bind(("127.0.0.1", setup.authority_port)).unwrap();
    let spades = setup.serve(&[]);
    broken.set_nonblocking(true).unwrap();
    (0..2).for_each(|_| spades.wait_until(|| broken.accept().is_ok()));
    drop(broken);
    assert_says(&spades, &["cannot be reached", &setup.authority_port.to_string()]);
    let _pebble = Pebble::start(&setup, setup.port, Options::default());
    spades.line("got a certificate");
    assert_eq!(spades.count(CANNOT), 1);
}

#[test]
fn a_rate_limit_is_waited_out_as_the_authority_asks() {
    let setup = Setup::new();
    start_limited_authority(&setup, setup.authority_port);
    assert_says(&setup.serve(&[]), &["rate limit", "Leave the server running", "in 5 hours"]);
}

#[test]
fn a_machine_with_no_roots() {
    let setup = Setup::new();
    fs::write(setup.path("authority.pem"), "").unwrap();
    assert_says(&setup.serve(&[]), &["no root certificates", "ca-certificates"]);
}

#[test]
fn a_data_folder_that_cannot_keep_keys() {
    let setup = Setup::new();
    fs::write(setup.path("data"), "a file").unwrap();
    assert_says(&setup.serve(&[]), &["cannot be kept in", "--data"]);
}

#[test]
fn a_port_in_use_is_named_with_its_flag() {
    let setup = Setup::new();
    for (port, flag) in [(setup.port, "with --port"), (setup.http_port, "with --http-port")] {
        let _taken = TcpListener::bind(("127.0.0.1", port)).unwrap();
        let message = refusal(setup.serve(&[]));
        assert!(message.starts_with(&format!("error: port {port} is in use")), "{message}");
        assert!(message.contains(flag), "{message}");
    }
}

#[test]
fn a_public_url_that_is_not_the_domains() {
    for url in ["http://spades.test", "https://spades.test.example", "https://spades.test/game"] {
        let message = refusal(Setup::new().serve(&["--public-url", url]));
        assert!(message.contains("--public-url can only add a port"), "{message}");
    }
}
