//! From a [`Record`] to its [`Game`], by making every action again.

use super::{HandError, HandRecord, Record, RecordError, entry};
use crate::{Action, Bid, Cards, Deal, Game, Misdeal, Phase, Refusal, Seat};

impl Record {
    /// Checks every hand against the rules, and against the deal key if the record has one.
    pub fn replay(&self) -> Result<Game, RecordError> {
        let mut game = Game::starting_at(self.rules, self.start);
        for (index, hand) in self.hands.iter().enumerate() {
            game.add_in_place(hand).map_err(|cause| RecordError::Hand { index, cause })?;
            if game.sheet().len() == index && index + 1 < self.hands.len() {
                return Err(RecordError::Hand { index, cause: HandError::Unfinished });
            }
        }
        if let Some(fairness) = &self.fairness {
            fairness.verify(&game)?;
        }
        if self.stopped {
            game.stop();
        }
        Ok(game)
    }

    /// Who is to act in this record's `game`, and how they may. A last hand that has only bids
    /// counts, though no cards are known for it.
    pub fn turn(&self, game: &Game) -> Option<(Seat, Vec<Action>)> {
        match self.hands.get(game.hand_count()) {
            Some(hand) if game.outcome().is_none() => entry::turn(game, hand),
            _ => game.turn().map(|seat| (seat, game.view(seat).legal)),
        }
    }
}

impl Game {
    /// Adds a recorded hand, or changes nothing and says what is wrong with it. A hand that has
    /// only bids is checked, but adds nothing.
    pub fn add(&mut self, hand: &HandRecord) -> Result<(), HandError> {
        let mut game = self.clone();
        game.add_in_place(hand).map(|()| *self = game)
    }

    fn add_in_place(&mut self, hand: &HandRecord) -> Result<(), HandError> {
        self.check_between_hands().map_err(|refusal| match refusal {
            Refusal::MatchOver => HandError::MatchOver,
            _ => HandError::Unfinished,
        })?;
        hand.check_no_early_bids(self.rules(), self.standing())?;
        if !hand.is_dealt() {
            return entry::add(self, hand);
        }
        let row = self.sheet().len();
        self.deal_recorded(hand)?;
        self.replay_bids(hand)?;
        self.replay_passes(hand)?;
        self.replay_plays(hand)?;
        let won = self.sheet().get(row).map(|row| row.tricks.map(Some));
        if !hand.tricks.is_empty() && won.is_none_or(|won| !won.starts_with(&hand.tricks)) {
            return Err(HandError::field("tricks", "they are not what the deal and plays give"));
        }
        match won {
            Some(_) => self.adjust(&hand.adjustments),
            None if hand.adjustments.is_empty() => {}
            None => return Err(HandError::field("adjustments", "the hand is not finished")),
        }
        Ok(())
    }

    fn deal_recorded(&mut self, hand: &HandRecord) -> Result<(), HandError> {
        let rules = *self.rules();
        let dealer = hand.dealer.or(self.next_dealer());
        let dealer =
            dealer.ok_or_else(|| HandError::field("dealer", "the first hand needs one"))?;
        if rules.options().misdeal == Misdeal::Never && !hand.misdeals.is_empty() {
            return Err(HandError::field("misdeals", Refusal::NoMisdeal));
        }
        let deal = match hand.stock.as_slice() {
            [] => Deal::from_hands(&rules, &hand.deal)?,
            stock => Deal::from_stock(&rules, stock)?,
        };
        self.deal_after(dealer, deal, hand.misdeals.clone())
            .map_err(|cause| HandError::field("dealer", cause))?;
        for &draw in &hand.draws {
            let seat = self.turn().unwrap_or_default();
            self.act(seat, draw).map_err(|cause| HandError::field("draws", cause))?;
        }
        let held = self.open_hands();
        let stated = hand.deal.iter().map(|cards| cards.iter().copied().collect::<Cards>());
        if !hand.deal.is_empty() && !stated.eq(rules.seats().map(|seat| held[seat])) {
            return Err(HandError::field("deal", "it is not what the stock and draws give"));
        }
        Ok(())
    }

    fn replay_bids(&mut self, hand: &HandRecord) -> Result<(), HandError> {
        let rules = *self.rules();
        let start = self.view(None);
        let (auction, actions) = hand.bidding(&rules, &start.standing, start.auction)?;
        for (seat, action) in actions {
            if action != Action::Look && self.namer() == Some(seat) {
                self.replay_talk(hand, false)?;
                // The last word of the talk makes the bid.
                if self.namer() != Some(seat) {
                    continue;
                }
            }
            self.act(seat, action).map_err(|cause| hand.refused_bid(seat, cause))?;
        }
        self.replay_talk(hand, true)?;
        let played_on = !hand.plays.is_empty() || !hand.passes.is_empty();
        match auction.turn(&rules) {
            Some(seat) if played_on && !start.standing.bids_itself(&rules) => {
                Err(HandError::MissingBid(seat))
            }
            _ => Ok(()),
        }
    }

    /// Sides' exchanges do not touch each other, so they may be listed in either order.
    fn replay_passes(&mut self, hand: &HandRecord) -> Result<(), HandError> {
        let rules = *self.rules();
        let mut passes: Vec<_> = hand.passes.iter().collect();
        while !passes.is_empty() {
            let view = self.view(None);
            let due = passes.iter().position(|(from, _)| Some(*from) == view.turn);
            let (seat, cards) = passes.remove(due.unwrap_or(0));
            let wanted = usize::from(view.to_pass);
            if view.phase != Phase::Passing || due.is_none() {
                return Err(HandError::field(
                    "passes",
                    format_args!("{seat} has no pass to make here"),
                ));
            }
            let last = passes.is_empty() && hand.plays.is_empty();
            if cards.len() > wanted || cards.len() < wanted && !last {
                let cause = format_args!("{seat} passes {} cards, not {wanted}", cards.len());
                return Err(HandError::field("passes", cause));
            }
            for &card in cards {
                self.act(*seat, Action::Pass(card)).map_err(|cause| HandError::Pass {
                    seat: *seat,
                    card: rules.face(card),
                    cause,
                })?;
            }
        }
        Ok(())
    }

    fn replay_plays(&mut self, hand: &HandRecord) -> Result<(), HandError> {
        let rules = *self.rules();
        let view = self.view(None);
        if let (Phase::Passing, Some(seat), [_, ..]) = (view.phase, view.turn, &hand.plays[..]) {
            return Err(HandError::field("passes", format_args!("{seat} has yet to pass")));
        }
        for (index, &card) in hand.plays.iter().enumerate() {
            let seat = self.turn().ok_or_else(|| {
                let cause =
                    format_args!("there are {} cards, but the hand has {index}", hand.plays.len());
                HandError::field("plays", cause)
            })?;
            self.act(seat, Action::Play(card)).map_err(|cause| {
                let trick = index / rules.players() + 1;
                HandError::Play { trick, seat, card: rules.face(card), cause }
            })?;
        }
        Ok(())
    }
}

impl HandRecord {
    pub(crate) fn refused_bid(&self, seat: Seat, cause: Refusal) -> HandError {
        HandError::Bid { seat, bid: self.bid(seat).unwrap_or(Bid::Nil), cause }
    }
}
