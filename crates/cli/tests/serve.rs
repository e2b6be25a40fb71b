//! How `spades serve` and `spades site` fail. The browser tests cover how they succeed.
#![cfg(feature = "site")]

use std::net::TcpListener;
use std::process::Command;

fn refusal(args: &[&str]) -> String {
    let dir = tempfile::tempdir().unwrap();
    std::fs::write(dir.path().join("notes"), "mine").unwrap();
    let mut spades = Command::new(env!("CARGO_BIN_EXE_spades"));
    spades.current_dir(&dir).env("HOME", dir.path()).env("XDG_DATA_HOME", dir.path());
    let output = spades.args(args).output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &b""[..]));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_busy_port_is_refused_with_or_without_the_command_name() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let args = ["serve", "--no-open", "--port", &port];
    for message in [refusal(&args), refusal(&args[1..])] {
        assert!(message.starts_with(&format!("error: port {port} is in use")), "{message}");
    }
}

#[test]
fn the_site_is_not_written_over_a_file() {
    assert_eq!(
        refusal(&["site", "notes"]),
        "error: cannot write the site to notes: it is a file, not a folder\n"
    );
}
