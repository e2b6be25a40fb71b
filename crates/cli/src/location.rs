//! The flags that say where a site's tables and players are kept.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use spades_server::operator::{DatabaseUrl, Location};

#[derive(clap::Args)]
#[group(id = "location")]
pub(crate) struct Args {
    /// Where tables and players are kept [default: `spades` in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// A PostgreSQL database in its place, which several servers may share: postgres://USER:PASSWORD@HOST/NAME
    // Text, since clap would quote a value that it refuses, password and all.
    #[arg(long, value_name = "URL", env = "SPADES_DATABASE", hide_env_values = true)]
    database: Option<String>,
}

impl Args {
    pub(crate) fn folder(&self) -> Result<PathBuf> {
        let usual = || Some(dirs::data_local_dir()?.join("spades"));
        self.data.clone().or_else(usual).context("this user has no data folder")
    }

    pub(crate) fn database(&self) -> Result<Option<DatabaseUrl>> {
        self.database
            .as_deref()
            .map(str::parse)
            .transpose()
            .map_err(|why| anyhow!("--database: {why}"))
    }

    pub(crate) fn location(&self) -> Result<Location> {
        self.database()?
            .map_or_else(|| self.folder().map(Location::Folder), |url| Ok(Location::Postgres(url)))
    }
}
