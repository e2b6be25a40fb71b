//! What one seat may know. Bots, pages and sockets get this and never the game.

use serde::{Deserialize, Serialize};

use crate::hand::Hand;
use crate::{
    Action, Auction, BySeat, Card, Cards, EarlierHand, Outcome, Refusal, Rules, Seat, Standing,
    Tricks,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    /// Two players build their hands from the stock.
    Drawing,
    Bidding,
    /// A Nil bidder and their partner trade cards.
    Passing,
    Playing,
    /// Between hands, or after the match. The last hand's bids and cards are still shown.
    Over,
}

/// A seat's knowledge, or a spectator's. It has no room for a hidden card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    pub rules: Rules,
    /// `None` for a spectator.
    pub seat: Option<Seat>,
    /// Before this hand while it lasts; after it once it is scored.
    pub standing: Standing,
    pub outcome: Option<Outcome>,
    pub phase: Phase,
    pub turn: Option<Seat>,
    /// Who threw in each earlier deal of this hand.
    pub misdeals: Vec<Seat>,
    pub auction: Auction,
    /// Its leader is settled only once play begins.
    pub tricks: Tricks,
    /// Every card played in this hand, in order.
    pub plays: Vec<(Seat, Card)>,
    /// How many cards each seat holds.
    pub counts: BySeat<u8>,
    /// The cards still held. `None` while they lie face down, and for a spectator.
    pub hand: Option<Cards>,
    /// How many more cards the seat to act must pass.
    pub to_pass: u8,
    /// What this seat has passed to its partner.
    pub given: Cards,
    /// What this seat's partner has passed to it.
    pub received: Cards,
    /// The top of the stock, on this seat's turn to draw.
    pub offered: Option<Card>,
    /// What this seat has thrown away in the draw.
    pub discards: Cards,
    /// What this seat may do now. `Look` and a blind contract can be open on another's turn.
    pub legal: Vec<Action>,
    /// Finished hands, oldest first. [`Game::view`](crate::Game::view) leaves it empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<EarlierHand>,
}

/// A trick of the hand, finished or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trick<'a> {
    pub plays: &'a [(Seat, Card)],
    /// Who took it, or is taking it so far.
    pub winner: Seat,
}

impl View {
    pub(crate) fn new(rules: &Rules, hand: &Hand, seat: Option<Seat>) -> View {
        let turn = hand.turn(rules);
        let seat = seat.filter(|&seat| rules.has_seat(seat));
        let given = hand.passes.iter().find(|pass| Some(pass.from) == seat);
        let received = hand.passes.iter().find(|pass| Some(pass.to) == seat && pass.is_done());
        View {
            rules: *rules,
            seat,
            standing: hand.before,
            outcome: None,
            phase: hand.phase,
            turn,
            misdeals: hand.misdeals.clone(),
            auction: hand.auction,
            tricks: hand.tricks,
            plays: hand.plays().collect(),
            counts: hand.held.map(Cards::len),
            hand: seat.filter(|&seat| !hand.auction.is_face_down(seat)).map(|seat| hand.held[seat]),
            to_pass: hand.pass().map_or(0, |pass| pass.count - pass.cards.len()),
            given: given.map_or(Cards::EMPTY, |pass| pass.cards),
            received: received.map_or(Cards::EMPTY, |pass| pass.cards),
            offered: hand
                .top_of_stock()
                .filter(|_| seat.is_some() && turn == seat)
                .map(|[top, _]| top),
            discards: seat.map_or(Cards::EMPTY, |seat| hand.discards[seat]),
            legal: seat.map_or(Vec::new(), |seat| hand.legal(rules, seat)),
            earlier: Vec::new(),
        }
    }

    /// The cards that this seat has not seen, or has passed on and not seen since.
    pub fn unseen(&self) -> Cards {
        let offered = self.offered.map_or(Cards::EMPTY, Cards::from);
        let mine = self.hand.unwrap_or_default() | self.discards | offered;
        self.rules.pack() - self.tricks.played() - mine
    }

    /// The tricks of this hand in order, the unfinished one included.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Trick<'_>> {
        self.plays.chunks(self.rules.players()).map(|plays| {
            let best = |best: (Seat, Card), &play: &(Seat, Card)| {
                if play.1.beats(best.1) { play } else { best }
            };
            Trick { plays, winner: plays.iter().fold(plays[0], best).0 }
        })
    }

    /// The latest finished trick.
    pub fn last_trick(&self) -> Option<Trick<'_>> {
        self.history().rfind(|trick| trick.plays.len() == self.rules.players())
    }

    /// Whether the game would take this action from this seat, and if not, why.
    pub fn check(&self, action: Action) -> Result<(), Refusal> {
        let seat = self.seat.ok_or(Refusal::NotYourTurn)?;
        match (self.phase, action) {
            _ if self.legal.contains(&action) => Ok(()),
            _ if self.outcome.is_some() => Err(Refusal::MatchOver),
            (Phase::Over, _) => Err(Refusal::NoHand),
            (Phase::Bidding, _) => {
                self.auction.check(&self.rules, &self.standing, seat, self.hand, action)
            }
            (_, Action::Look) => Err(Refusal::AlreadyLooked),
            _ if self.turn != self.seat => Err(Refusal::NotYourTurn),
            (Phase::Passing, Action::Pass(_)) => Err(Refusal::NotHeld),
            (Phase::Playing, Action::Play(card)) => {
                self.tricks.check(self.hand.unwrap_or_default(), card)
            }
            _ => Err(Refusal::WrongPhase),
        }
    }
}
