//! A program that a test starts, and what it prints.

use std::fs::{self, File};
use std::net::TcpListener;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicU16, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

/// Below the ports that systems hand out, so that no connection takes it before its program does.
pub(crate) fn free_port() -> u16 {
    static TAKEN: AtomicU16 = AtomicU16::new(0);
    let first = 10_000 + (std::process::id() % 200) as u16 * 100;
    let mut ports = std::iter::repeat_with(|| first + TAKEN.fetch_add(1, Ordering::Relaxed));
    ports.find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}

/// It is killed when dropped.
pub(crate) struct Process {
    child: Child,
    output: NamedTempFile,
}

impl Process {
    pub(crate) fn start(command: &mut Command) -> Process {
        let output = NamedTempFile::new().unwrap();
        let file = || File::options().append(true).open(&output).unwrap();
        let child = command.stdout(file()).stderr(file()).spawn();
        Process { child: child.unwrap_or_else(|error| panic!("{command:?}: {error}")), output }
    }

    pub(crate) fn output(&self) -> String {
        fs::read_to_string(&self.output).unwrap()
    }

    pub(crate) fn count(&self, words: &str) -> usize {
        self.output().matches(words).count()
    }

    pub(crate) fn wait_until(&self, is_done: impl Fn() -> bool) {
        let start = Instant::now();
        while !is_done() {
            assert!(start.elapsed() < Duration::from_secs(60), "gave up on:\n{}", self.output());
            sleep(Duration::from_millis(20));
        }
    }

    /// Waits for the first line with these words.
    pub(crate) fn line(&self, words: &str) -> String {
        let find = || {
            let output = self.output();
            let mut lines = output.split_inclusive('\n');
            lines.find(|line| line.contains(words) && line.ends_with('\n')).map(String::from)
        };
        self.wait_until(|| find().is_some());
        find().unwrap()
    }

    pub(crate) fn wait(&mut self) -> ExitStatus {
        self.child.wait().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
