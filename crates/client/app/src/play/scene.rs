//! A snapshot as its viewer sees it: who is "you", and who sits where.

use std::ops::Deref;

use spades_rules::{Bid, Phase, Seat, Side, View};
use spades_table::Snapshot;

#[derive(Debug)]
pub(crate) struct Scene(pub(crate) Snapshot);

impl Deref for Scene {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.0
    }
}

impl Scene {
    /// The seat drawn at the bottom.
    pub(crate) fn bottom(&self) -> Seat {
        self.view.seat.unwrap_or_default()
    }

    /// The seat's compass point on the screen.
    pub(crate) fn place(&self, seat: Seat) -> &'static str {
        let places: &[&str] = match self.view.rules.players() {
            2 => &["s", "n"],
            3 => &["s", "nw", "ne"],
            4 => &["s", "w", "n", "e"],
            5 => &["s", "sw", "nw", "ne", "se"],
            _ => &["s", "sw", "nw", "n", "ne", "se"],
        };
        places[(seat.index() + places.len() - self.bottom().index()) % places.len()]
    }

    /// The number of a side's colour; the viewer's is 0.
    pub(crate) fn colour(&self, side: Side) -> usize {
        let rules = &self.view.rules;
        (side.index() + rules.side_count() - rules.side_of(self.bottom()).index())
            % rules.side_count()
    }

    pub(crate) fn is_bot(&self, seat: Seat) -> bool {
        self.players.get(seat.index()).is_some_and(|player| player.bot.is_some())
    }

    pub(crate) fn name(&self, seat: Seat) -> &str {
        match self.players.get(seat.index()) {
            _ if self.view.seat == Some(seat) => "You",
            player => player.map_or("", |player| &player.name),
        }
    }

    /// By seat.
    pub(crate) fn names(&self) -> Vec<String> {
        self.view.rules.seats().map(|seat| self.name(seat).to_owned()).collect()
    }

    pub(crate) fn side_name(&self, side: Side) -> String {
        spades_ui::side_name(&self.view.rules, &self.names(), side)
    }

    /// `You bid`, `Sam bids`.
    pub(crate) fn does(&self, seat: Seat, verb: &str) -> String {
        format!("{} {verb}{}", self.name(seat), if self.view.seat == Some(seat) { "" } else { "s" })
    }

    /// `Sam is bidding…`.
    pub(crate) fn is_doing(&self, seat: Seat, doing: &str) -> String {
        format!("{} is {doing}…", self.name(seat))
    }

    /// From 1. Between hands, the one just played.
    pub(crate) fn hand_number(&self) -> u16 {
        self.view.standing.hands + u16::from(self.view.phase != Phase::Over)
    }

    /// Whether this is a later moment of the deal in `earlier`. An undo goes back, so it is not.
    pub(crate) fn continues(&self, earlier: &Scene) -> bool {
        let bids_stand = self.view.rules.seats().all(|seat| {
            earlier.view.auction.bid(seat).is_none() || self.view.auction.bid(seat).is_some()
        });
        self.is_same_deal(earlier)
            && bids_stand
            && self.talk.starts_with(&earlier.talk)
            && self.view.plays.starts_with(&earlier.view.plays)
    }

    pub(crate) fn is_same_deal(&self, other: &Scene) -> bool {
        self.match_id == other.match_id
            && self.hand_number() == other.hand_number()
            && self.view.misdeals == other.view.misdeals
            && self.view.seat == other.view.seat
    }

    pub(crate) fn is_my_turn(&self) -> bool {
        self.view.seat.is_some() && self.view.turn == self.view.seat
    }

    /// The view in which the viewer's choice is judged: a word of talk is judged as a bid.
    pub(crate) fn deciding(&self) -> View {
        match self.asked.filter(|_| self.is_my_turn()) {
            Some(_) => self.view.for_talk(&self.talk),
            None => self.view.clone(),
        }
    }

    /// Whether a trick won by this seat is good news for the viewer.
    pub(crate) fn is_glad_of_trick(&self, winner: Seat) -> bool {
        self.is_mine(self.view.rules.side_of(winner))
            && !self.view.auction.bid(winner).is_some_and(Bid::is_nil)
    }

    pub(crate) fn has_won(&self) -> bool {
        self.winner().is_some_and(|side| self.is_mine(side))
    }

    pub(crate) fn verdict(&self) -> String {
        spades_ui::verdict(&self.view.rules, &self.names(), self.winner(), self.view.seat)
    }

    /// What to tell the viewer on their turn to play.
    pub(crate) fn prompt(&self) -> String {
        let hand = self.view.hand.unwrap_or_default();
        match self.view.tricks.led() {
            None => "Your lead".to_owned(),
            Some(suit) if hand.in_suit(suit).is_empty() => "Your turn".to_owned(),
            Some(suit) => format!("Follow {}", suit.name()),
        }
    }

    fn winner(&self) -> Option<Side> {
        self.view.outcome?.winner
    }

    pub(super) fn is_mine(&self, side: Side) -> bool {
        self.view.seat.is_some_and(|seat| self.view.rules.side_of(seat) == side)
    }
}
