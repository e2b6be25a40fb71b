//! One deal, from the first draw or bid to the last card.

use crate::auction::require;
use crate::exchange::{self, Pass};
use crate::{
    Action, Auction, BySeat, Card, Cards, Deal, Phase, Play, Refusal, Rules, Seat, Standing,
    Tricks, Word,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hand {
    pub(crate) deal: Deal,
    /// Who threw in each earlier deal of this hand.
    pub(crate) misdeals: Vec<Seat>,
    pub(crate) before: Standing,
    pub(crate) phase: Phase,
    pub(crate) held: BySeat<Cards>,
    pub(crate) discards: BySeat<Cards>,
    pub(crate) auction: Auction,
    pub(crate) passes: Vec<Pass>,
    pub(crate) tricks: Tricks,
    pub(crate) actions: Vec<(Seat, Action)>,
    pub(crate) talk: Vec<(Seat, Word)>,
}

impl Hand {
    pub(crate) fn new(
        rules: &Rules,
        before: Standing,
        dealer: Seat,
        deal: Deal,
        misdeals: Vec<Seat>,
    ) -> Hand {
        let mut hand = Hand {
            phase: Phase::Drawing,
            held: deal.hands,
            discards: BySeat::default(),
            auction: Auction::new(rules, &before, dealer),
            passes: Vec::new(),
            tricks: Tricks::new(rules, rules.left_of(dealer)),
            actions: Vec::new(),
            talk: Vec::new(),
            deal,
            misdeals,
            before,
        };
        hand.advance(rules);
        hand
    }

    pub(crate) fn turn(&self, rules: &Rules) -> Option<Seat> {
        match self.phase {
            Phase::Drawing => {
                rules.seats_from(self.auction.dealer()).nth(1 - self.actions.len() % 2)
            }
            Phase::Bidding => self.auction.turn(rules),
            Phase::Passing => self.pass().map(|pass| pass.from),
            Phase::Playing => Some(self.tricks.turn()),
            Phase::Over => None,
        }
    }

    /// The pass being chosen.
    pub(crate) fn pass(&self) -> Option<&Pass> {
        self.passes.iter().find(|pass| !pass.is_done())
    }

    /// The card on offer to the drawer, and the one under it.
    pub(crate) fn top_of_stock(&self) -> Option<[Card; 2]> {
        self.deal.stock.as_chunks().0.get(self.actions.len()).copied()
    }

    pub(crate) fn legal(&self, rules: &Rules, seat: Seat) -> Vec<Action> {
        let held = self.held[seat];
        match self.phase {
            Phase::Bidding => self.auction.legal(rules, &self.before, seat, held),
            _ if self.turn(rules) != Some(seat) => Vec::new(),
            Phase::Drawing => vec![Action::Keep, Action::Discard],
            Phase::Passing => held.into_iter().map(Action::Pass).collect(),
            Phase::Playing | Phase::Over => {
                self.tricks.legal(held).into_iter().map(Action::Play).collect()
            }
        }
    }

    /// Changes nothing if it refuses.
    pub(crate) fn act(&mut self, rules: &Rules, seat: Seat, action: Action) -> Result<(), Refusal> {
        require(rules.has_seat(seat), Refusal::NotYourTurn)?;
        match (self.phase, action) {
            (Phase::Bidding, _) => {
                self.auction.check(rules, &self.before, seat, Some(self.held[seat]), action)?;
                self.auction.apply(rules, seat, action);
            }
            (Phase::Over, _) => return Err(Refusal::NoHand),
            (_, Action::Look) => return Err(Refusal::AlreadyLooked),
            _ if self.turn(rules) != Some(seat) => return Err(Refusal::NotYourTurn),
            (Phase::Drawing, Action::Keep | Action::Discard) => self.draw(seat, action),
            (Phase::Passing, Action::Pass(card)) => self.give(seat, card)?,
            (Phase::Playing, Action::Play(card)) => {
                self.tricks.check(self.held[seat], card)?;
                self.held[seat] -= card;
                self.tricks.play(card);
            }
            _ => return Err(Refusal::WrongPhase),
        }
        self.actions.push((seat, action));
        self.advance(rules);
        Ok(())
    }

    fn draw(&mut self, seat: Seat, choice: Action) {
        let Some([top, next]) = self.top_of_stock() else { return };
        let (kept, discarded) = if choice == Action::Keep { (top, next) } else { (next, top) };
        self.held[seat] |= kept;
        self.discards[seat] |= discarded;
    }

    fn give(&mut self, seat: Seat, card: Card) -> Result<(), Refusal> {
        require(self.held[seat].contains(card), Refusal::NotHeld)?;
        let pass =
            self.passes.iter_mut().find(|pass| !pass.is_done()).ok_or(Refusal::WrongPhase)?;
        self.held[seat] -= card;
        pass.cards |= card;
        if pass.is_done() {
            self.held[pass.to] |= pass.cards;
        }
        Ok(())
    }

    /// Moves past every phase that has nothing left to do.
    fn advance(&mut self, rules: &Rules) {
        if self.phase == Phase::Drawing && self.top_of_stock().is_none() {
            self.phase = Phase::Bidding;
        }
        if self.phase == Phase::Bidding
            && (self.before.bids_itself(rules) || self.auction.turn(rules).is_none())
        {
            self.passes = exchange::passes(rules, &self.auction);
            self.phase = Phase::Passing;
        }
        if self.phase == Phase::Passing && self.pass().is_none() {
            self.tricks = *Play::after_bids(rules, &self.auction, self.held).tricks();
            self.phase = Phase::Playing;
        }
        if self.tricks.is_over() || matches!(self.actions.last(), Some((_, Action::Misdeal))) {
            self.phase = Phase::Over;
        }
    }

    pub(crate) fn plays(&self) -> impl Iterator<Item = (Seat, Card)> {
        self.actions.iter().filter_map(|&(seat, action)| match action {
            Action::Play(card) => Some((seat, card)),
            _ => None,
        })
    }

    /// The hands as dealt, or as drawn so far: before any pass.
    pub(crate) fn dealt(&self) -> BySeat<Cards> {
        let mut hands = self.deal.hands;
        for (&(seat, action), &[top, next]) in
            self.actions.iter().zip(self.deal.stock.as_chunks().0)
        {
            hands[seat] |= if action == Action::Keep { top } else { next };
        }
        hands
    }
}
