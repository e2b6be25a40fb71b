//! Plays hands, and tries rival choices at their decisions.

use spades_bots::{Bidder, Policy};
use spades_net::{Network, Outlook, Question, Ratings, Situation};
use spades_rules::{Auction, Bid, BySeat, Card, Cards, Deal, Play, Rng, Rules, Seat, Standing};

use crate::batch::{Batch, Trial};

/// One seat in this many is the rule-based player, so that the network learns to suit a stranger.
const STRANGERS: u32 = 6;
/// No choice is tried less often than this.
const LEAST_INTEREST: f32 = 0.025;

/// A choice that is rated `spread` points worse than the best is tried half as often as an equal one.
trait Choice: Copy + PartialEq {
    fn spread(self) -> f32;
}

impl Choice for Card {
    fn spread(self) -> f32 {
        2.0
    }
}

impl Choice for Bid {
    fn spread(self) -> f32 {
        if self.is_nil() { 40.0 } else { 12.0 }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) hands: u64,
    pub(crate) bid: u64,
    pub(crate) sets: u64,
    pub(crate) nils: u64,
    pub(crate) nils_made: u64,
}

pub(crate) struct SelfPlay {
    rules: Rules,
    rng: Rng,
    standing: Standing,
    pub(crate) cards: Batch,
    pub(crate) bids: Batch,
    pub(crate) tally: Tally,
}

/// One deal at one score.
struct Table<'a> {
    rules: &'a Rules,
    network: &'a Network,
    standing: Standing,
    hands: BySeat<Cards>,
    strangers: BySeat<bool>,
}

/// Card play for one set of bids.
struct Styles {
    situation: Situation,
    policy: Option<Policy>,
}

impl SelfPlay {
    pub(crate) fn new(seed: u64) -> SelfPlay {
        SelfPlay {
            rules: Rules::default(),
            rng: Rng::new(seed),
            standing: Standing::default(),
            cards: Batch::default(),
            bids: Batch::default(),
            tally: Tally::default(),
        }
    }

    /// Plays the match's next hand, and adds its decisions to the batches.
    pub(crate) fn hand(&mut self, network: &Network) {
        let rules = self.rules;
        let hands = Deal::random(&rules, &mut self.rng).hands();
        let strangers = std::array::from_fn(|seat| seat < 4 && self.rng.below(STRANGERS) == 0);
        let table = Table { rules: &rules, network, standing: self.standing, hands, strangers };
        let auction = self.bid(&table);
        let won = self.play(&table, &auction);
        let (after, outcome) = self.standing.after(&rules, &auction, &won);
        self.standing = if outcome.is_some() { Standing::default() } else { after };

        self.tally.hands += 1;
        self.tally.sets += rules.sides().filter(|&side| after.sets[side] > 0).count() as u64;
        for (bid, won) in auction.bids().iter().flatten().zip(won) {
            self.tally.bid += u64::from(bid.tricks());
            self.tally.nils += u64::from(*bid == Bid::Nil);
            self.tally.nils_made += u64::from(*bid == Bid::Nil && won == 0);
        }
    }

    fn bid(&mut self, table: &Table) -> Auction {
        let Table { rules, standing, .. } = table;
        let mut auction = Auction::new(rules, standing, Seat::new(self.rng.below(4) as usize));
        // Bids cost a whole hand to try, and are fewer to learn.
        let studied = Seat::new(self.rng.below(4) as usize);
        for seat in auction.order(rules) {
            if table.strangers[seat] {
                auction = auction.with_bid(rules, seat, table.bid(&auction, seat));
                continue;
            }
            let ratings = table.rate_bids(&auction, seat);
            if seat == studied {
                let question = Question::bid(rules, standing, &auction, seat, table.hands[seat]);
                study(&mut self.bids, &mut self.rng, &question, &ratings, |bid| {
                    let auction = table.finish_bidding(auction.with_bid(rules, seat, bid));
                    let play = Play::new(rules, auction.dealer(), table.hands);
                    table.points(
                        &auction,
                        &table.finish(&table.styles(&auction), play),
                        seat,
                        false,
                    )
                });
            }
            // People bid Nil on worse hands than the network would, and must be covered.
            let bid = match self.rng.below(200) {
                0 => Bid::BlindNil,
                1..=24 => stray(&ratings, &mut self.rng, 15.0),
                25..=50 if ratings.best() == Bid::Tricks(1) => Bid::Nil,
                _ => ratings.best(),
            };
            auction = auction.with_bid(rules, seat, bid);
        }
        auction
    }

    fn play(&mut self, table: &Table, auction: &Auction) -> BySeat<u8> {
        let styles = table.styles(auction);
        let mut play = Play::new(table.rules, auction.dealer(), table.hands);
        // How the hand ends if nobody strays again.
        let mut expected = None;
        while !play.tricks().is_over() {
            let (tricks, seat) = (play.tricks(), play.tricks().turn());
            if table.strangers[seat] {
                play.play(table.card(&styles, &play));
                continue;
            }
            let question = Question::card(&styles.situation, tricks, play.hand(seat));
            if let &[only] = question.choices() {
                play.play(only);
                continue;
            }
            let ratings = table.network.rate_cards(&styles.situation, tricks, play.hand(seat));
            let best = ratings.best();
            study(&mut self.cards, &mut self.rng, &question, &ratings, |card| {
                let finish = || {
                    let mut play = play;
                    play.play(card);
                    table.finish(&styles, play)
                };
                let won =
                    if card == best { *expected.get_or_insert_with(finish) } else { finish() };
                table.points(auction, &won, seat, true)
            });
            let card: Card = match self.rng.below(20) {
                0 => stray(&ratings, &mut self.rng, 5.0),
                _ => best,
            };
            expected = expected.filter(|_| card == best);
            play.play(card);
        }
        *play.tricks().won()
    }
}

impl Table<'_> {
    fn rate_bids(&self, auction: &Auction, seat: Seat) -> Ratings<Bid> {
        self.network.rate_bids(self.rules, &self.standing, auction, seat, self.hands[seat])
    }

    fn finish_bidding(&self, mut auction: Auction) -> Auction {
        while let Some(seat) = auction.turn(self.rules) {
            auction = auction.with_bid(self.rules, seat, self.bid(&auction, seat));
        }
        auction
    }

    fn bid(&self, auction: &Auction, seat: Seat) -> Bid {
        if self.strangers[seat] {
            return Bidder::new(self.rules, &self.standing, auction, seat).bid(self.hands[seat]);
        }
        self.rate_bids(auction, seat).best()
    }

    fn styles(&self, auction: &Auction) -> Styles {
        let policy = || Policy::new(self.rules, &self.standing, auction);
        let situation = Situation::new(self.rules, &self.standing, auction);
        Styles { situation, policy: self.strangers.contains(&true).then(policy) }
    }

    fn card(&self, styles: &Styles, play: &Play) -> Card {
        let (tricks, seat) = (play.tricks(), play.tricks().turn());
        match &styles.policy {
            Some(policy) if self.strangers[seat] => policy.card(tricks, play.hand(seat)),
            _ => self.network.card(&styles.situation, tricks, play.hand(seat)),
        }
    }

    fn finish(&self, styles: &Styles, mut play: Play) -> BySeat<u8> {
        while !play.tricks().is_over() {
            play.play(self.card(styles, &play));
        }
        *play.tricks().won()
    }

    /// The bid network is not told the score, so it is not asked to play for the match.
    fn points(&self, auction: &Auction, won: &BySeat<u8>, seat: Seat, for_match: bool) -> f32 {
        let (after, outcome) = self.standing.after(self.rules, auction, won);
        let outcome = outcome.filter(|_| for_match);
        Outlook::new(self.rules).worth(&self.standing, &after, outcome, self.rules.side_of(seat))
    }
}

/// Tries some rivals of the network's choice, the closer ones more often.
fn study<T: Choice>(
    batch: &mut Batch,
    rng: &mut Rng,
    question: &Question<T>,
    ratings: &Ratings<T>,
    mut value: impl FnMut(T) -> f32,
) {
    let best = ratings.best();
    let chosen = question.heads()[question.choices().iter().take_while(|&&it| it != best).count()];
    let mut rivals = Vec::new();
    for ((choice, cost), &heads) in ratings.costs().zip(question.heads()) {
        let interest = 1.0 / (1.0 + (cost / choice.spread()).powi(2));
        if choice != best && uniform(rng) < interest.max(LEAST_INTEREST) {
            // A clearly bad choice needs only to stay bad: its large errors must not drown the rest.
            let weight = (interest / LEAST_INTEREST).clamp(0.05, 1.0);
            rivals.push(Trial { rival: heads, chosen, gain: value(choice), weight });
        }
    }
    if !rivals.is_empty() {
        let own = value(best);
        rivals.iter_mut().for_each(|rival| rival.gain -= own);
        batch.push(question.features(), &rivals);
    }
}

/// The best choice once each rating is blurred by about `points`.
fn stray<T: Copy>(ratings: &Ratings<T>, rng: &mut Rng, points: f32) -> T {
    let noisy =
        ratings.costs().map(|(choice, cost)| (choice, cost + points * (1.0 - uniform(rng)).ln()));
    noisy.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(ratings.best(), |(choice, _)| choice)
}

pub(crate) fn uniform(rng: &mut Rng) -> f32 {
    rng.below(1 << 24) as f32 / (1 << 24) as f32
}
