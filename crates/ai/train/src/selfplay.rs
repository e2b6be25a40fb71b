//! Plays hands, and tries rival choices at their decisions.

use spades_bots::simulator::{Line, Simulator, World};
use spades_net::{Network, Question, Ratings};
use spades_rules::{Action, Auction, Bid, BySeat, Card, Cards, Rng, Seat};

use crate::batch::{Batch, Trial};
use crate::matches::Match;

/// No choice is tried less often than this.
const LEAST_INTEREST: f32 = 0.025;
/// A rare swing of a whole match, at a hopeless score, must not drown the other hands.
const LARGEST_GAIN: f32 = 500.0;

/// A choice that is rated `spread` points worse than the best is tried half as often as an equal one.
trait Choice: Copy + PartialEq {
    /// Its place among a worker's batches.
    const BATCH: usize;

    fn spread(self) -> f32;
}

impl Choice for Card {
    const BATCH: usize = 0;

    fn spread(self) -> f32 {
        2.5
    }
}

impl Choice for Bid {
    const BATCH: usize = 1;

    fn spread(self) -> f32 {
        if self.is_nil() { 40.0 } else { 12.0 }
    }
}

/// How hands of Standard among experts went.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) hands: u64,
    pub(crate) bid: u64,
    pub(crate) sets: u64,
    pub(crate) nils: u64,
    pub(crate) nils_made: u64,
}

impl Tally {
    pub(crate) fn plus(self, other: Tally) -> Tally {
        Tally {
            hands: self.hands + other.hands,
            bid: self.bid + other.bid,
            sets: self.sets + other.sets,
            nils: self.nils + other.nils,
            nils_made: self.nils_made + other.nils_made,
        }
    }
}

/// One thread's matches.
pub(crate) struct SelfPlay {
    rng: Rng,
    matches: Vec<Match>,
    /// Of cards, and of bids.
    pub(crate) batches: [Batch; 2],
    pub(crate) tally: Tally,
}

/// A trial that awaits the end of its line, and that of the network's own choice.
struct Pending {
    batch: usize,
    trial: usize,
    seat: Seat,
    lines: [usize; 2],
}

/// One hand, and the lines that branch from it.
struct Hand<'a> {
    simulator: Simulator<'a>,
    rng: &'a mut Rng,
    batches: &'a mut [Batch; 2],
    lines: Vec<Line>,
    pending: Vec<Pending>,
    /// The line that the hand follows until somebody strays.
    expected: Option<usize>,
}

impl SelfPlay {
    pub(crate) fn new(seed: u64) -> SelfPlay {
        let mut rng = Rng::new(seed);
        let matches = Match::all(&mut rng);
        SelfPlay { rng, matches, batches: Default::default(), tally: Tally::default() }
    }

    /// Plays the next hand of one of the matches, and adds its decisions to the batches.
    pub(crate) fn hand(&mut self, network: &Network) {
        let SelfPlay { rng, matches, batches, tally } = self;
        let place = rng.below(matches.len() as u32) as usize;
        let Match { rules, standing, styles, .. } = matches[place];
        let mut world = World::random(&rules, rng);
        world.styles = styles;
        // The search does not know what the other player threw away, so it plays that seat without.
        if rng.below(3) == 0 {
            world.discards[rng.below(2) as usize] = Cards::EMPTY;
        }
        let simulator = Simulator::new(&rules, &standing, Some(network));
        let (lines, pending) = (Vec::new(), Vec::new());
        let mut hand = Hand { simulator, rng, batches, lines, pending, expected: None };
        let auction = hand.bid(&world);
        let won = hand.play(auction, &world);
        hand.score_trials();

        let (after, outcome) = standing.after(&rules, &auction, &won);
        if matches[place].is_standard_among_experts() {
            tally.hands += 1;
            tally.sets += rules.sides().filter(|&side| after.sets[side] > 0).count() as u64;
            for (bid, won) in auction.bids().iter().flatten().zip(won) {
                tally.bid += u64::from(bid.tricks());
                tally.nils += u64::from(*bid == Bid::Nil);
                tally.nils_made += u64::from(*bid == Bid::Nil && won == 0);
            }
        }
        matches[place].standing = after;
        if outcome.is_some() {
            matches[place] = matches[place].next(rng);
        }
    }
}

impl Hand<'_> {
    fn bid(&mut self, world: &World) -> Auction {
        let (rules, standing) =
            (*self.simulator.payoff().rules(), *self.simulator.payoff().standing());
        let dealer = Seat::new(self.rng.below(rules.players() as u32) as usize);
        let mut auction = Auction::new(&rules, &standing, dealer);
        while let Some(seat) = auction.turn(&rules).filter(|_| !standing.bids_itself(&rules)) {
            let before = auction;
            let with = |bid| before.with_bid(&rules, seat, bid);
            auction = self.simulator.bid(&before, seat, world);
            let usual = auction;
            let ratings = self.simulator.rate_bids(&before, seat, world);
            if let Some(ratings) = ratings.filter(|_| world.styles[seat].lean == 0) {
                let (hand, discards) = (world.hands[seat], world.discards[seat]);
                let offers = self.simulator.offers(&before, seat);
                let question = Question::bid_among(offers, &world.styles, hand, discards);
                // A bid costs a whole hand to try.
                if self.rng.below(2) == 0 {
                    self.study(&question, &ratings, seat, |simulator, bid| {
                        simulator.start(with(bid), world)
                    });
                }
                // People bid Nil on worse hands than the network would, and must be covered.
                let may_go_nil = question.choices().contains(&Bid::Nil);
                auction = match self.rng.below(100) {
                    0..8 => with(stray(&ratings, self.rng, 15.0)),
                    8..16 if may_go_nil && ratings.best().tricks() == 1 => with(Bid::Nil),
                    _ => auction,
                };
            }
            // Blind bids are the search's to choose, but the network has to play them.
            let far_behind = standing.behind(&rules, rules.side_of(seat)) >= 100;
            let helped = rules.options().blind_nil_pass > 0 || rules.options().blind_bid.is_some();
            if self.rng.below(if far_behind && helped { 8 } else { 300 }) == 0
                && before.is_face_down(seat)
            {
                let legal = before.legal(&rules, &standing, seat, Cards::EMPTY);
                if let Some(&Action::Bid(blind)) = legal.get(1) {
                    auction = with(blind);
                }
            }
            self.expected = self.expected.filter(|_| auction == usual);
        }
        auction
    }

    fn play(&mut self, auction: Auction, world: &World) -> BySeat<u8> {
        let mut line = self.simulator.start(auction, world);
        while !line.play.tricks().is_over() {
            let (tricks, seat) = (line.play.tricks(), line.play.tricks().turn());
            let cards = self.simulator.card_play(&auction, &line.styles);
            let context = cards.context(&line.styles, &line.discards).expect("it has a network");
            let choices =
                spades_net::choices(context.situation.pack(), tricks, line.play.hand(seat));
            let card = if choices.len() == 1 {
                choices.lowest().unwrap_or_default()
            } else if let Some(ratings) = cards.rate(&line) {
                let question = Question::card_in(&context, tricks, line.play.hand(seat));
                self.study(&question, &ratings, seat, |_, card| line.after(card));
                let strays = self.rng.below(20) == 0;
                let card = if strays { stray(&ratings, self.rng, 5.0) } else { ratings.best() };
                self.expected = self.expected.filter(|_| card == ratings.best());
                card
            } else {
                cards.card(&line)
            };
            line = line.after(card);
        }
        *line.play.tricks().won()
    }

    /// Tries some rivals of the network's choice, the closer ones more often.
    fn study<T: Choice>(
        &mut self,
        question: &Question<T>,
        ratings: &Ratings<T>,
        seat: Seat,
        line: impl Fn(&mut Simulator, T) -> Line,
    ) {
        let (best, batch) = (ratings.best(), &mut self.batches[T::BATCH]);
        let mut rivals = Vec::new();
        for (index, (choice, cost)) in ratings.costs().enumerate() {
            let interest = 1.0 / (1.0 + (cost / choice.spread()).powi(2));
            if choice != best && self.rng.fraction() < interest.max(LEAST_INTEREST) {
                // A clearly bad choice needs only to stay bad: its large errors must not drown the rest.
                let weight = (interest / LEAST_INTEREST).clamp(0.05, 1.0);
                rivals.push((Trial::new(question, index, weight), choice));
            }
        }
        if rivals.is_empty() {
            return;
        }
        let mut branch = |choice| {
            self.lines.push(line(&mut self.simulator, choice));
            self.lines.len() - 1
        };
        let own = *self.expected.get_or_insert_with(|| branch(best));
        for (trial, choice) in rivals {
            let lines = [branch(choice), own];
            self.pending.push(Pending { batch: T::BATCH, trial: batch.trials.len(), seat, lines });
            batch.trials.push(trial);
        }
        let index = question.choices().iter().take_while(|&&choice| choice != best).count();
        batch.trials.push(Trial::new(question, index, 1.0));
        batch.end_decision(question.features());
    }

    fn score_trials(&mut self) {
        self.simulator.finish(&mut self.lines);
        let payoff = self.simulator.payoff();
        for &Pending { batch, trial, seat, lines } in &self.pending {
            let [its, own] = lines.map(|line| {
                let Line { auction, play, .. } = &self.lines[line];
                payoff.of(auction, play.tricks().won(), payoff.rules().side_of(seat))
            });
            self.batches[batch].trials[trial].value =
                (its - own).clamp(-LARGEST_GAIN, LARGEST_GAIN);
        }
    }
}

/// The best choice once each rating is blurred by about `points`.
fn stray<T: Copy>(ratings: &Ratings<T>, rng: &mut Rng, points: f32) -> T {
    let noisy =
        ratings.costs().map(|(choice, cost)| (choice, cost + points * (1.0 - rng.fraction()).ln()));
    noisy.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(ratings.best(), |(choice, _)| choice)
}
