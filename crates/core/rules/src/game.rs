//! A match: the one authority on what is allowed and who holds what.

use crate::auction::require;
use crate::earlier::MOST_EARLIER;
use crate::hand::Hand;
use crate::{
    Action, Adjustment, BySeat, Cards, Deal, DealKey, EarlierHand, Ending, HandRecord, Outcome,
    Phase, Refusal, Rules, ScoredHand, Seat, Standing, View, Word,
};

/// A match, hidden cards and all. It cannot be serialised: send a [`View`], store a
/// [`Record`](crate::Record).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    start: Standing,
    sheet: Vec<ScoredHand>,
    /// One for each row of the sheet, then the hand in play.
    hands: Vec<Played>,
    stopped: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Played {
    Here(Hand),
    /// With real cards, so that only its bids and tricks are known.
    Elsewhere(HandRecord),
}

impl Played {
    fn hand(&self) -> Option<&Hand> {
        match self {
            Played::Here(hand) => Some(hand),
            Played::Elsewhere(_) => None,
        }
    }
}

impl Game {
    /// A match with no cards dealt yet.
    pub fn new(rules: Rules) -> Game {
        Game::starting_at(rules, Standing::default())
    }

    pub fn starting_at(rules: Rules, start: Standing) -> Game {
        Game { rules, start, sheet: Vec::new(), hands: Vec::new(), stopped: false }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The finished hands.
    pub fn sheet(&self) -> &[ScoredHand] {
        &self.sheet
    }

    pub fn standing(&self) -> &Standing {
        self.sheet.last().map_or(&self.start, |hand| &hand.after)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.sheet.last().and_then(|hand| hand.outcome).or_else(|| {
            let winner = self.standing().leader_of(self.rules.sides());
            self.stopped.then_some(Outcome { winner, ending: Ending::Stopped })
        })
    }

    /// `None` when a deal is due, a misdeal's included, or the match is over.
    pub fn turn(&self) -> Option<Seat> {
        self.unscored().filter(|_| !self.stopped)?.turn(&self.rules)
    }

    /// Whether the last deal was thrown in, so that the same hand is to be dealt again.
    pub fn is_misdealt(&self) -> bool {
        self.unscored().is_some_and(|hand| hand.phase == Phase::Over)
    }

    /// How many times the latest hand has been dealt again.
    pub fn misdeal_count(&self) -> usize {
        self.hands.last().and_then(Played::hand).map_or(0, |hand| hand.misdeals.len())
    }

    /// `None` before the first hand.
    pub fn next_dealer(&self) -> Option<Seat> {
        match self.unscored() {
            Some(hand) if hand.phase == Phase::Over => Some(hand.auction.dealer()),
            Some(hand) => Some(self.rules.left_of(hand.auction.dealer())),
            None => self.sheet.last().map(|hand| self.rules.left_of(hand.auction.dealer())),
        }
    }

    /// Deals the next hand as the key dictates.
    pub fn deal_by(&mut self, key: &DealKey) -> Result<(), Refusal> {
        let dealer = self.next_dealer().unwrap_or_else(|| key.first_dealer(&self.rules));
        self.deal(dealer, key.deal(&self.rules, self.standing().hands, self.misdeals().len()))
    }

    pub fn deal(&mut self, dealer: Seat, deal: Deal) -> Result<(), Refusal> {
        self.deal_after(dealer, deal, self.misdeals())
    }

    pub(crate) fn deal_after(
        &mut self,
        dealer: Seat,
        deal: Deal,
        misdeals: Vec<Seat>,
    ) -> Result<(), Refusal> {
        self.check_between_hands()?;
        require(self.rules.has_seat(dealer) && deal.fits(&self.rules), Refusal::WrongDeal)?;
        self.hands.truncate(self.sheet.len());
        let hand = Hand::new(&self.rules, *self.standing(), dealer, deal, misdeals);
        self.hands.push(Played::Here(hand));
        Ok(())
    }

    /// Changes nothing if it refuses.
    pub fn act(&mut self, seat: Seat, action: Action) -> Result<(), Refusal> {
        require(self.outcome().is_none(), Refusal::MatchOver)?;
        let Some(Played::Here(hand)) = self.hands.get_mut(self.sheet.len()) else {
            return Err(Refusal::NoHand);
        };
        hand.act(&self.rules, seat, action)?;
        if hand.tricks.is_over() {
            let won = *hand.tricks.won();
            self.sheet.push(ScoredHand::new(
                &self.rules,
                hand.before,
                hand.auction,
                won,
                Vec::new(),
            ));
        }
        Ok(())
    }

    /// In team bidding, the second partner whose side may [`say`](Self::say) its words now.
    pub fn namer(&self) -> Option<Seat> {
        self.unscored().filter(|_| !self.stopped)?.namer(&self.rules)
    }

    /// Adds a word to a side's talk. A side need not talk: its second partner may simply bid.
    pub fn say(&mut self, seat: Seat, word: Word) -> Result<(), Refusal> {
        require(self.outcome().is_none(), Refusal::MatchOver)?;
        match self.hands.get_mut(self.sheet.len()) {
            Some(Played::Here(hand)) => hand.say(&self.rules, seat, word),
            _ => Err(Refusal::NoHand),
        }
    }

    /// What has been said over the bids of the latest hand, in order. All of it is public.
    pub fn talk(&self) -> &[(Seat, Word)] {
        self.hands.last().and_then(Played::hand).map_or(&[], |hand| &hand.talk)
    }

    /// Ends the match where it stands; the leader wins.
    pub fn stop(&mut self) {
        self.stopped = self.sheet.last().is_none_or(|hand| hand.outcome.is_none());
    }

    /// What a seat may know of the latest hand; `None` for a seat is a spectator.
    pub fn view(&self, seat: impl Into<Option<Seat>>) -> View {
        let mut view = match self.hands.last() {
            Some(Played::Here(hand)) => View::new(&self.rules, hand, seat.into()),
            _ => View::new(&self.rules, &self.empty_hand(), seat.into()),
        };
        view.standing = *self.standing();
        view.outcome = self.outcome();
        if view.outcome.is_some() {
            (view.phase, view.turn, view.legal) = (Phase::Over, None, Vec::new());
        }
        view
    }

    /// The [`view`](Self::view) with the last 12 finished hands at most, for a bot to learn from.
    /// Hands played with real cards are left out.
    pub fn view_with_earlier(&self, seat: impl Into<Option<Seat>>) -> View {
        let finished = self.hands[..self.sheet.len()].iter().filter_map(Played::hand);
        let latest = finished.rev().take(MOST_EARLIER).map(|hand| EarlierHand {
            standing: hand.before,
            auction: hand.auction,
            plays: hand.plays().collect(),
        });
        let mut view = View { earlier: latest.collect(), ..self.view(seat) };
        view.earlier.reverse();
        view
    }

    /// Every seat's cards, for a review of finished play. Never show them to a player in the hand.
    pub fn open_hands(&self) -> BySeat<Cards> {
        self.hands.last().and_then(Played::hand).map_or_else(BySeat::default, |hand| hand.held)
    }

    /// How many hands have been started, the one in play included.
    pub fn hand_count(&self) -> usize {
        self.hands.len()
    }

    /// Everything done in a hand (from 0), in order. Empty if it was played with real cards.
    pub fn actions(&self, hand: usize) -> &[(Seat, Action)] {
        self.hands.get(hand).and_then(Played::hand).map_or(&[], |hand| &hand.actions)
    }

    /// The match as it was after the first `actions` actions of a hand, if it has such a point.
    /// A side that has no contract by then has not begun to talk.
    pub fn rewound(&self, hand: usize, actions: usize) -> Option<Game> {
        let played = self.hands.get(hand)?.hand()?;
        let mut game = Game {
            sheet: self.sheet[..hand].to_vec(),
            hands: self.hands[..hand].to_vec(),
            ..Game::starting_at(self.rules, self.start)
        };
        game.deal_after(played.auction.dealer(), played.deal.clone(), played.misdeals.clone())
            .ok()?;
        for &(seat, action) in played.actions.get(..actions)? {
            game.act(seat, action).ok()?;
        }
        if let Some(Played::Here(Hand { auction, talk, .. })) = game.hands.last_mut() {
            let has_bid = |seat| auction.contract(&self.rules, self.rules.side_of(seat)).is_some();
            talk.extend(played.talk.iter().filter(|said| has_bid(said.0)));
        }
        Some(game)
    }

    /// Adds a hand that was played with real cards.
    pub(crate) fn enter(&mut self, entry: HandRecord, hand: ScoredHand) {
        self.hands.truncate(self.sheet.len());
        self.hands.push(Played::Elsewhere(entry));
        self.sheet.push(hand);
    }

    /// Applies a real table's rulings to the hand just scored.
    pub(crate) fn adjust(&mut self, adjustments: &[Adjustment]) {
        if let Some(hand) = self.sheet.last_mut() {
            let ScoredHand { before, auction, tricks, .. } = *hand;
            *hand = ScoredHand::new(&self.rules, before, auction, tricks, adjustments.to_vec());
        }
    }

    pub(crate) fn check_between_hands(&self) -> Result<(), Refusal> {
        require(self.outcome().is_none(), Refusal::MatchOver)?;
        require(self.turn().is_none(), Refusal::HandInPlay)
    }

    pub(crate) fn start(&self) -> &Standing {
        &self.start
    }

    pub(crate) fn hands(&self) -> &[Played] {
        &self.hands
    }

    fn unscored(&self) -> Option<&Hand> {
        self.hands.get(self.sheet.len())?.hand()
    }

    /// Who has thrown in each deal of the coming hand.
    fn misdeals(&self) -> Vec<Seat> {
        self.unscored().map_or(Vec::new(), |hand| {
            hand.misdeals
                .iter()
                .copied()
                .chain(hand.actions.last().map(|&(seat, _)| seat))
                .collect()
        })
    }

    /// What there is to see when no cards have been dealt here.
    fn empty_hand(&self) -> Hand {
        let nothing = Deal { hands: BySeat::default(), stock: Vec::new() };
        let mut hand = Hand::new(&self.rules, self.start, Seat::default(), nothing, Vec::new());
        hand.phase = Phase::Over;
        if let Some(scored) = self.sheet.last() {
            hand.auction = scored.auction;
        }
        hand
    }
}
