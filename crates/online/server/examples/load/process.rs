//! The programs that a run starts: servers, and the proxy in front of them.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

/// Dropping it is `kill -9`.
pub(crate) struct Process(Child);

impl Process {
    /// Returns once it is listening, so that no load is ever sent to another program's port.
    pub(crate) fn server(
        binary: &Path,
        port: u16,
        data: &Path,
        database: Option<&str>,
    ) -> Result<Process> {
        let mut command = Command::new(binary);
        command.args(["serve", "--no-open", "--host", "127.0.0.1", "--port", &port.to_string()]);
        // As a proxy, so that each player can sign up from an address of their own.
        command.args(["--public-play", "--trusted-proxy", "127.0.0.1"]);
        for limit in ["--max-tables-per-address", "--max-sockets-per-address", "--max-sockets"] {
            command.args([limit, "100000"]);
        }
        command
            .env_remove("SPADES_DATABASE")
            .args(database.into_iter().flat_map(|url| ["--database", url]));
        let log = data.join("log");
        command.arg("--data").arg(data).stdout(Stdio::piped());
        command.stderr(File::options().create(true).append(true).open(&log)?);
        let child = command.spawn().with_context(|| format!("cannot run {}", binary.display()))?;
        let (mut process, mut line) = (Process(child), String::new());
        BufReader::new(process.0.stdout.as_mut().context("no output")?).read_line(&mut line)?;
        ensure!(line.contains("http://"), "the server did not start: {}", fs::read_to_string(log)?);
        Ok(process)
    }

    /// Caddy with the file that hosts are given, but on loopback and with no certificate.
    pub(crate) fn proxy(port: u16, servers: &[u16], data: &Path) -> Result<Process> {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("port {port} is in use"))?;
        let log = data.join("proxy.log");
        let upstreams =
            Vec::from_iter(servers.iter().map(|port| format!("127.0.0.1:{port}"))).join(" ");
        let mut command = Command::new("caddy");
        command.args([
            "run",
            "--adapter",
            "caddyfile",
            "--config",
            "e2e/support/Caddyfile.loopback",
        ]);
        command
            .env("SPADES_CADDYFILE", std::path::absolute("deploy/Caddyfile.many")?)
            .stderr(File::create(&log)?);
        command.env("SPADES_SITE", format!("http://:{port}")).env("SPADES_UPSTREAMS", upstreams);
        command.env("XDG_CONFIG_HOME", data).env("XDG_DATA_HOME", data);
        let mut process = Process(command.spawn().context("cannot run caddy")?);
        while TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_err() {
            ensure!(
                process.0.try_wait()?.is_none(),
                "Caddy did not start: {}",
                fs::read_to_string(log)?
            );
            std::thread::sleep(Duration::from_millis(50));
        }
        Ok(process)
    }

    pub(crate) fn id(&self) -> u32 {
        self.0.id()
    }

    pub(crate) fn signal(&self, name: &str) -> Result<()> {
        let sent =
            Command::new("sh").args(["-c", &format!("kill -{name} {}", self.id())]).status()?;
        ensure!(sent.success(), "cannot send {name}");
        Ok(())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
