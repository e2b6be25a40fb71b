//! What differs between kinds of table: who seats people, who is in charge, and who may talk.

use serde::{Deserialize, Serialize};

use super::Room;
use crate::{Listing, Mode, Objection, Presence, Request, Terms};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) enum Policy {
    /// People seat themselves under a host, and an absence costs nothing.
    #[default]
    Friends,
    /// The server seats `people` and deals by `deal_by`. There is no host, and leaving has a price.
    Quick { mode: Mode, people: usize, deal_by: u64 },
    /// An event seats people, and its organiser mends what a host would.
    Event(Terms),
}

impl Room {
    /// `None` outside Quick play.
    pub(crate) fn mode(&self) -> Option<Mode> {
        match self.state.policy {
            Policy::Friends | Policy::Event(_) => None,
            Policy::Quick { mode, .. } => Some(mode),
        }
    }

    pub(super) fn is_rated(&self) -> bool {
        self.mode().is_some_and(|mode| mode.rated)
    }

    pub(crate) fn is_public(&self) -> bool {
        self.mode().is_some() || self.state.listed
    }

    /// Whether someone here may not know the others, or may come in who does not.
    pub(super) fn has_strangers(&self) -> bool {
        self.is_public() || self.state.people.iter().any(|person| person.stranger)
    }

    pub(super) fn check_policy(&self, request: &Request, is_seated: bool) -> Result<(), Objection> {
        use Request::{Claim, Leave, Rematch, Sit, StandIn};
        match request {
            Sit { .. } | Claim { .. } | StandIn { .. } | Rematch { .. }
                if self.mode().is_some() =>
            {
                Err(Objection::FixedSeats)
            }
            Sit { .. } | Claim { .. } | Rematch { .. } if self.terms().is_some() => {
                Err(Objection::EventSeats)
            }
            Leave if self.terms().is_some() && is_seated => Err(Objection::EventSeats),
            _ => Ok(()),
        }
    }

    /// What friends said among themselves is not for those who come in from the list.
    pub(crate) fn list(&mut self, listed: bool) {
        if std::mem::replace(&mut self.state.listed, listed) != listed {
            self.chat.retain(|_| !listed);
            self.mark_bots();
            self.lobby_changed();
        }
    }

    pub(crate) fn is_on_offer(&self) -> bool {
        let host = self.host().and_then(|host| self.person(host).ok());
        self.state.listed
            && !self.state.locked
            && !self.is_finished()
            && host.is_some_and(|host| host.presence() == Presence::Here)
            && self.free_seats().next().is_some()
    }

    pub(crate) fn listing(&self) -> Listing {
        Listing {
            link: self.state.link_hash,
            names: self.seated().map(|person| person.name.clone()).collect(),
            rules: self.rules_title(),
            mode: self.mode(),
            open_seats: self.free_seats().count(),
            hand: self.hand_count(),
            finished: self.is_finished(),
        }
    }

    /// For its own players, who have no use for Quick play's once it is over.
    pub(crate) fn own_listing(&self) -> Option<Listing> {
        (self.mode().is_none() || !self.is_finished()).then(|| self.listing())
    }

    /// Never the host's own name for them, which nobody has checked.
    pub(super) fn rules_title(&self) -> String {
        let title = || spades_house::title(&self.state.settings.rules);
        self.mode().map_or_else(title, |mode| mode.game.name().into())
    }
}
