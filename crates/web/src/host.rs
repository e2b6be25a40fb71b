//! The page's one link to whatever runs the match.

use spades_archive::SideGame;
use spades_table::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Venue {
    /// The match in progress, against bots.
    Solo,
    Side(SideGame),
    Friends,
}

/// A host answers by handing snapshots to [`Stage::receive`](crate::stage::Stage::receive).
pub(crate) trait Host {
    fn send(&self, command: Command);

    /// The match as a record to export, if this host lets the player have it.
    fn record(&self) -> Option<String>;

    /// Takes the match up again, after another tab has had it or the link has failed.
    fn resume(&self);

    fn venue(&self) -> Venue;
}
