//! How much a hall takes on.

const HOUR_MS: u64 = 60 * 60 * 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub tables: usize,
    /// Tables made from one address since the server started.
    pub tables_per_address: usize,
    /// At each table.
    pub spectators: usize,
    /// How long a table is kept after anything last happened at it.
    pub keep_idle_ms: u64,
    /// How long a table is kept after its match ends, unless there is a rematch.
    pub keep_finished_ms: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            tables: 10_000,
            tables_per_address: 30,
            spectators: 20,
            keep_idle_ms: 7 * 24 * HOUR_MS,
            keep_finished_ms: 24 * HOUR_MS,
        }
    }
}
