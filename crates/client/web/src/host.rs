//! The page's one link to whatever runs the match.

use leptos::prelude::AnyView;
use spades_archive::SideGame;
use spades_rules::Seat;
use spades_table::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Venue {
    /// The match in progress, against bots.
    Solo,
    Side(SideGame),
    Friends,
}

/// A place on the page that a host may fill in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// The button at the end of a wide screen's links.
    Corner,
    /// The tools across from Mute.
    Extras,
    /// Over a seat's face.
    Seat(Seat),
    /// The buttons under a hand's score, or under the result.
    NextStep,
    Menu,
}

/// A host answers by handing snapshots to [`Stage::receive`](crate::stage::Stage::receive).
pub(crate) trait Host {
    fn send(&self, command: Command);

    /// The match as a record to export, if this host lets the player have it.
    fn record(&self) -> Option<String>;

    /// Takes the match up again, after another tab has had it or the link has failed.
    fn resume(&self);

    fn venue(&self) -> Venue;

    /// `None` leaves the place as solo play has it.
    fn part(&self, _: Part) -> Option<AnyView> {
        None
    }
}
