//! A running server, as its operator meets it: its log, health, figures, players and backups.
#![cfg(all(feature = "site", target_os = "linux"))]

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{thread::sleep, time::Duration};

const SPADES: &str = env!("CARGO_BIN_EXE_spades");

struct Server {
    child: Child,
    address: String,
    metrics: String,
}

impl Server {
    /// `before` is a shell's commands, which may limit the process or close its standard error.
    fn start(data: &Path, before: &str, stderr: impl Into<Stdio>) -> Server {
        let script = format!(
            r#"{before} exec "$0" serve --no-open --port 0 --metrics 127.0.0.1:0 --data "$1""#
        );
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, SPADES]).arg(data).stdout(Stdio::piped()).stderr(stderr);
        let mut child = shell.spawn().unwrap();
        let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        let mut addresses =
            lines.filter_map(|line| line.unwrap().split('/').nth(2).map(String::from));
        let [address, metrics] =
            [(); 2].map(|()| addresses.next().expect("it prints its addresses"));
        Server { child, address, metrics }
    }

    fn ask(&self, request: &str, body: &str) -> String {
        ask(&self.address, request, body)
    }

    fn health(&self) -> String {
        self.ask("GET /health", "")[9..12].into()
    }

    fn wait_for_health(&self) {
        assert!((0..600).any(|_| self.health() == "200" || {
            sleep(Duration::from_millis(100));
            false
        }));
    }

    fn sign_up(&self, name: &str) -> String {
        self.ask(
            "POST /api/player",
            &format!(r#"{{"SignUp":{{"name":"{name}","portrait":null}}}}"#),
        )
    }

    fn signal(&self, program: &str, args: &[&str]) {
        let pid = self.child.id().to_string();
        assert!(Command::new(program).args(args).arg(pid).status().unwrap().success());
    }

    fn stop(mut self) {
        self.signal("sh", &["-c", "kill $0"]);
        assert!(self.child.wait().unwrap().success());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn ask(address: &str, request: &str, body: &str) -> String {
    let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
    let headers = format!("Content-Type: application/json\r\nContent-Length: {}", body.len());
    write!(stream, "{request} HTTP/1.0\r\nHost: localhost\r\n{headers}\r\n\r\n{body}").unwrap();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

fn spades(data: &Path, args: &[&str]) -> Result<Vec<u8>, String> {
    let output =
        Command::new(SPADES).args(args).arg("--data").arg(data).current_dir(data).output().unwrap();
    match output.status.code() {
        Some(0) => Ok(output.stdout),
        Some(2) => Err(String::from_utf8(output.stderr).unwrap()),
        other => panic!("it ended with {other:?}"),
    }
}

fn players(data: &Path, args: &[&str]) -> Result<String, String> {
    spades(data, &[&["players"], args].concat()).map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn it_carries_on_with_standard_error_full_closed_or_unread() {
    let full = File::options().write(true).open("/dev/full").unwrap();
    let unread = std::io::pipe().unwrap().1;
    for (before, stderr) in [("", full.into()), ("exec 2>&-;", Stdio::null()), ("", unread.into())]
    {
        let data = tempfile::tempdir().unwrap();
        // So that it has something to say.
        fs::write(data.path().join("tables.sqlite"), [7; 4096]).unwrap();
        let server = Server::start(data.path(), before, stderr);
        assert_eq!(server.health(), "503");
        fs::remove_file(data.path().join("tables.sqlite")).unwrap();
        server.wait_for_health();
        server.stop();
    }
}

#[test]
fn a_database_with_no_room_to_grow_is_503_until_there_is_room() {
    let data = tempfile::tempdir().unwrap();
    Server::start(data.path(), "", Stdio::null()).stop();
    let server = Server::start(data.path(), "trap '' XFSZ; ulimit -S -f 0;", Stdio::null());
    assert_eq!(server.health(), "503");
    server.signal("prlimit", &["--fsize=unlimited", "--pid"]);
    server.wait_for_health();
    assert!(server.sign_up("Ann").contains(r#""name":"Ann""#));
}

#[test]
fn a_read_only_database_is_503_until_it_can_be_written() {
    let data = tempfile::tempdir().unwrap();
    Server::start(data.path(), "", Stdio::null()).stop();
    // Permissions would not stop root. SQLite only reads a file whose write version is above 2.
    let file = File::options().write(true).open(data.path().join("tables.sqlite")).unwrap();
    file.write_all_at(&[3], 18).unwrap();
    let server = Server::start(data.path(), "", Stdio::null());
    assert_eq!(server.health(), "503");
    file.write_all_at(&[2], 18).unwrap();
    server.wait_for_health();
    assert!(server.sign_up("Ann").contains(r#""name":"Ann""#));
}

#[test]
fn an_operator_finds_renames_and_bans_a_player_while_the_server_runs() {
    let data = tempfile::tempdir().unwrap();
    let run = |args: &[&str]| players(data.path(), args);
    assert!(run(&["reports"]).unwrap_err().starts_with("error: "), "there is no database yet");
    let server = Server::start(data.path(), "", Stdio::null());
    server.sign_up("Rude 100%");
    server.sign_up("Ann");
    let found: serde_json::Value =
        serde_json::from_str(&run(&["find", "%", "--json"]).unwrap()).unwrap();
    assert_eq!(found["players"].as_array().unwrap().len(), 1);
    let id = format!("#{}", found["players"][0]["id"]);
    assert!(run(&["rename", &id, "YOU"]).unwrap_err().contains("would read as “You”"));
    assert_eq!(run(&["rename", &id, "Bo"]).unwrap(), "Rude 100% is now Bo\n");
    assert_eq!(run(&["ban", &id]).unwrap(), "Bo is barred from public play.\n");
    assert!(run(&["find", "bo"]).unwrap().ends_with("Bo (banned)\n"));
    assert!(run(&["ban", "1"]).unwrap_err().contains("There is no such player."));
    assert!(run(&["ban", "Bo"]).unwrap_err().contains("expected a number"));
    assert_eq!(run(&["reports"]).unwrap(), "No open reports.\n");
}

#[test]
fn a_backup_is_private_replaces_nothing_and_restores_the_players() {
    let [data, restored, piped] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let backup = |file: &str| spades(data.path(), &["backup", file]);
    assert!(backup("copy").unwrap_err().contains("there is no tables.sqlite"));
    let server = Server::start(data.path(), "", Stdio::null());
    server.sign_up("Ann");
    backup("it's a copy").unwrap();
    fs::write(piped.path().join("tables.sqlite"), backup("-").unwrap()).unwrap();
    for (file, why) in [
        ("it's a copy", "exists already"),
        ("tables.sqlite", "exists already"),
        ("no/where", "there is no folder"),
    ] {
        assert!(backup(file).unwrap_err().contains(why), "{file}");
    }
    let mut unread = Command::new(SPADES);
    unread.args(["backup", "-", "--data"]).arg(data.path()).stdout(std::io::pipe().unwrap().1);
    assert_eq!(unread.output().unwrap().status.code(), Some(2));
    server.stop();
    backup(restored.path().join("tables.sqlite").to_str().unwrap()).unwrap();

    assert_eq!(data.path().join("it's a copy").metadata().unwrap().mode() & 0o777, 0o600);
    let names =
        fs::read_dir(data.path()).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    assert_eq!(Vec::from_iter(names.filter(|name| !name.starts_with("tables."))), ["it's a copy"]);
    for folder in [restored, piped] {
        assert_eq!(Server::start(folder.path(), "", Stdio::null()).health(), "200");
        assert!(players(folder.path(), &["find", "ann"]).unwrap().ends_with("Ann\n"));
    }
}

#[test]
fn figures_are_served_only_on_their_own_address_and_follow_the_servers_health() {
    let data = tempfile::tempdir().unwrap();
    fs::write(data.path().join("tables.sqlite"), [7; 4096]).unwrap();
    let server = Server::start(data.path(), "", Stdio::null());
    assert!(ask(&server.metrics, "GET /metrics", "").contains("\nspades_healthy 0\n"));
    fs::remove_file(data.path().join("tables.sqlite")).unwrap();
    server.wait_for_health();
    let figures = ask(&server.metrics, "GET /metrics", "");
    assert!(
        figures.contains("\nspades_healthy 1\n") && figures.contains("\nspades_tables 0\n"),
        "{figures}"
    );
    assert!(
        server.ask("GET /metrics", "").contains(" 404 ")
            && ask(&server.metrics, "GET /", "").contains(" 404 ")
    );
}

#[test]
fn a_mistake_in_a_database_address_is_explained_without_its_password() {
    let data = tempfile::tempdir().unwrap();
    for command in [
        &["serve", "--no-open", "--port", "0"][..],
        &["players", "reports"],
        &["move"],
        &["backup", "copy"],
    ] {
        let error = spades(
            data.path(),
            &[command, &["--database", "postgres//ann:hush@db/cards"]].concat(),
        )
        .unwrap_err();
        assert!(error.contains("expected an address") && !error.contains("hush"), "{error}");
    }
}
