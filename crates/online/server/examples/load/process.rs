//! The server under test. Its memory and CPU time are read from `/proc`, and are 0 without it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::http;

/// Dropping it is `kill -9`.
pub(crate) struct Process {
    child: Child,
    port: u16,
}

impl Process {
    /// Returns once it is listening, so that no load is ever sent to another program's port.
    pub(crate) fn start(binary: &Path, port: u16, data: &Path) -> Result<Process> {
        let mut command = Command::new(binary);
        command.args(["serve", "--no-open", "--host", "127.0.0.1", "--port", &port.to_string()]);
        // As a proxy, so that each player can sign up from an address of their own.
        command.args(["--public-play", "--trusted-proxy", "127.0.0.1"]);
        for limit in ["--max-tables-per-address", "--max-sockets-per-address", "--max-sockets"] {
            command.args([limit, "100000"]);
        }
        let log = data.join("log");
        command.arg("--data").arg(data).stdout(Stdio::piped()).stderr(fs::File::create(&log)?);
        let child = command.spawn().with_context(|| format!("cannot run {}", binary.display()))?;
        let mut process = Process { child, port };
        let mut line = String::new();
        BufReader::new(process.child.stdout.as_mut().context("no output")?).read_line(&mut line)?;
        ensure!(line.contains("http://"), "the server did not start: {}", fs::read_to_string(log)?);
        Ok(process)
    }

    pub(crate) async fn get(&self, path: &str) -> Result<String> {
        let reply =
            http::exchange(self.port, &format!("GET /{path} HTTP/1.0\r\nHost: localhost\r\n\r\n"))
                .await?;
        Ok(http::body(&reply)?.into())
    }

    pub(crate) fn peak_mb(&self) -> f64 {
        let status = self.read("status");
        let kibibytes = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok()
        });
        kibibytes.unwrap_or(0.0) * 1024.0 / 1e6
    }

    /// User and system time, which Linux reports in hundredths of a second.
    pub(crate) fn cpu(&self) -> Duration {
        let stat = self.read("stat");
        let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
        let ticks = fields.skip(11).take(2).filter_map(|field| field.parse::<u64>().ok());
        Duration::from_millis(10 * ticks.sum::<u64>())
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).unwrap_or_default()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
