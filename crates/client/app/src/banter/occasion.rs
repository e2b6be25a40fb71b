//! What is worth a remark, and which bot makes it.

use spades_rules::{Auction, Bid, BySeat, Rules, Seat, Side, Trick};

use crate::play::Scene;

/// Something that happened, as the speaker stands to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Occasion {
    Covered,
    Covering,
    LostOwnNil,
    AnotherLostNil,
    MadeOwnNil,
    AnotherMadeNil,
    OwnSet,
    OthersSet,
    OwnBoston,
    OthersBoston,
}

/// All that a remark may depend on. It has no room for a card that is still held.
pub(super) struct Public<'a> {
    rules: &'a Rules,
    auction: &'a Auction,
    won: BySeat<u8>,
    trick: Option<Trick<'a>>,
    /// Once the hand is over, the sides that were set.
    set: Option<Vec<Side>>,
    boston: Option<Side>,
    bots: Vec<Seat>,
}

impl<'a> Public<'a> {
    pub(super) fn of(scene: &'a Scene) -> Public<'a> {
        let (view, rules) = (&scene.view, &scene.view.rules);
        let scored = scene.sheet.last().filter(|_| view.tricks.is_over());
        Public {
            rules,
            auction: &view.auction,
            won: *view.tricks.won(),
            trick: view.last_trick(),
            set: scored.map(|hand| rules.sides().filter(|&side| hand.was_set(side)).collect()),
            boston: scored.and_then(|hand| hand.boston(rules)),
            bots: rules.seats().filter(|&seat| scene.is_bot(seat)).collect(),
        }
    }

    pub(super) fn occasion(&self) -> Option<(Seat, Occasion)> {
        let Some(set) = &self.set else { return self.in_play() };
        let rules = self.rules;
        let made_nil = rules.seats().find(|&seat| self.is_nil(seat) && self.won[seat] == 0);
        if let Some(side) = self.boston {
            self.of_side(side, Occasion::OwnBoston, Occasion::OthersBoston)
        } else if let Some(seat) = made_nil {
            self.of_seat(seat, Occasion::MadeOwnNil, Occasion::AnotherMadeNil)
        } else {
            self.of_side(*set.first()?, Occasion::OwnSet, Occasion::OthersSet)
        }
    }

    fn in_play(&self) -> Option<(Seat, Occasion)> {
        let Trick { plays, winner, .. } = self.trick?;
        if self.is_nil(winner) && self.won[winner] == 1 {
            return self.of_seat(winner, Occasion::LostOwnNil, Occasion::AnotherLostNil);
        }
        // A good cover: but for partner's card, the Nil would have taken this trick.
        let nil =
            self.rules.partner(winner).filter(|&seat| self.is_nil(seat) && self.won[seat] == 0)?;
        let place = plays.iter().position(|play| play.0 == winner)?;
        let others = plays.iter().filter(|play| play.0 != winner);
        let best = others.reduce(|best, play| if play.1.beats(best.1) { play } else { best })?;
        let was_saved = best.0 == nil && plays[..place].contains(best) && !self.is_nil(winner);
        let speakers = [(nil, Occasion::Covered), (winner, Occasion::Covering)];
        speakers.into_iter().find(|speaker| was_saved && self.bots.contains(&speaker.0))
    }

    fn is_nil(&self, seat: Seat) -> bool {
        self.auction.bid(seat).is_some_and(Bid::is_nil)
    }

    /// The seat speaks for itself if it is a bot's. Otherwise its partner does, or any bot.
    fn of_seat(&self, seat: Seat, own: Occasion, others: Occasion) -> Option<(Seat, Occasion)> {
        let mut speakers =
            [seat].into_iter().chain(self.rules.partner(seat)).chain(self.rules.seats());
        let speaker = speakers.find(|speaker| self.bots.contains(speaker))?;
        Some((speaker, if speaker == seat { own } else { others }))
    }

    fn of_side(&self, side: Side, own: Occasion, others: Occasion) -> Option<(Seat, Occasion)> {
        let (speaker, _) = self.of_seat(self.rules.seats_of(side).next()?, own, others)?;
        Some((speaker, if self.rules.side_of(speaker) == side { own } else { others }))
    }
}
