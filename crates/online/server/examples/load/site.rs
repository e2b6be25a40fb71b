//! What is under test: one server on SQLite, or several on PostgreSQL behind Caddy.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::database::Database;
use crate::process::Process;
use crate::{http, usage};

pub(crate) struct Site {
    binary: PathBuf,
    /// The servers' own.
    pub(crate) ports: Vec<u16>,
    servers: Vec<Process>,
    proxy: Option<Process>,
    pub(crate) database: Option<Database>,
    data: TempDir,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// Of one server, which is started again at once.
    Kill,
    /// Of one server, which wakes to find its tables in play elsewhere.
    Pause,
    RestartDatabase,
}

/// What has been used so far. Times are in seconds of CPU.
#[derive(Clone, Copy, Default)]
pub(crate) struct Costs {
    pub(crate) servers: f64,
    pub(crate) proxy: f64,
    pub(crate) database: f64,
    pub(crate) clients: f64,
    pub(crate) commits: f64,
    pub(crate) log_bytes: f64,
}

impl Costs {
    pub(crate) fn add(&mut self, before: Costs, after: Costs) {
        self.servers += after.servers - before.servers;
        self.proxy += after.proxy - before.proxy;
        self.database += after.database - before.database;
        self.clients += after.clients - before.clients;
        self.commits += after.commits - before.commits;
        self.log_bytes += after.log_bytes - before.log_bytes;
    }
}

impl Site {
    /// Players come to `port`. Several `processes` take the ports that follow it.
    pub(crate) fn start(binary: &Path, port: u16, processes: Option<u16>) -> Result<Site> {
        let data = tempfile::tempdir()?;
        let database = processes.map(|_| Database::start(data.path())).transpose()?;
        let ports = processes.map_or(vec![port], |count| (port + 1..=port + count).collect());
        let mut site =
            Site { binary: binary.into(), ports, servers: Vec::new(), proxy: None, database, data };
        site.servers = site.ports.iter().map(|&port| site.server(port)).collect::<Result<_>>()?;
        site.proxy =
            processes.map(|_| Process::proxy(port, &site.ports, site.data.path())).transpose()?;
        Ok(site)
    }

    fn server(&self, port: u16) -> Result<Process> {
        Process::server(
            &self.binary,
            port,
            self.data.path(),
            self.database.as_ref().map(|it| it.url.as_str()),
        )
    }

    /// The server with the most tables.
    pub(crate) async fn busiest(&self) -> usize {
        let mut tables = Vec::new();
        for &port in &self.ports {
            let health = http::get(port, "health").await.unwrap_or_default();
            tables.push(
                serde_json::from_str(&health)
                    .ok()
                    .and_then(|it: serde_json::Value| it["tables"].as_u64()),
            );
        }
        (0..tables.len()).max_by_key(|&server| tables[server]).unwrap_or(0)
    }

    pub(crate) async fn begin(&mut self, fault: Fault, server: usize) -> Result<()> {
        match fault {
            Fault::Kill => {
                drop(self.servers.remove(server));
                self.servers.insert(server, self.server(self.ports[server])?);
                Ok(())
            }
            Fault::Pause => self.servers[server].signal("STOP"),
            Fault::RestartDatabase => {
                self.database.as_ref().context("no database")?.restart().await
            }
        }
    }

    pub(crate) fn end(&self, fault: Fault, server: usize) -> Result<()> {
        if fault == Fault::Pause { self.servers[server].signal("CONT") } else { Ok(()) }
    }

    /// Of the servers together.
    pub(crate) fn peak_mb(&self) -> f64 {
        self.servers.iter().map(|server| usage::peak_mb(server.id())).sum()
    }

    pub(crate) async fn costs(&self) -> Result<Costs> {
        let cpu = |process: &Process| usage::cpu(process.id()).as_secs_f64();
        let (database, [commits, log_bytes]) = match &self.database {
            Some(it) => (usage::cpu_with_children(it.pid()?).as_secs_f64(), it.writes().await?),
            None => Default::default(),
        };
        let (servers, proxy) =
            (self.servers.iter().map(cpu).sum(), self.proxy.iter().map(cpu).sum());
        let clients = usage::cpu(std::process::id()).as_secs_f64();
        Ok(Costs { servers, proxy, database, clients, commits, log_bytes })
    }

    /// How many of the servers' log lines have these words.
    pub(crate) fn logged(&self, words: &str) -> Result<usize> {
        Ok(std::fs::read_to_string(self.data.path().join("log"))?.matches(words).count())
    }
}
