//! Plays a deal out with each seat in its own style, and seeing only its own cards. The search
//! imagines hands with it, and the network is trained with it.

use std::collections::BTreeMap;

use spades_net::{Context, Network, Offers, Payoff, Playout, Ratings, Situation, Skill, Style};
use spades_rules::{
    Auction, Bid, BySeat, Card, Cards, Deal, Play, Rng, Rules, Seat, Standing, Tricks,
};

use crate::bidding::Bidder;
use crate::cards::key;
use crate::policy::Policy;
use crate::{draw, easy, exchange};

/// Where the cards lie, and how each seat plays.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct World {
    pub hands: BySeat<Cards>,
    /// What each seat remembers throwing away in a two-player draw.
    pub discards: BySeat<Cards>,
    pub styles: BySeat<Style>,
}

impl World {
    /// A fresh deal to experts. Two players draw by rule of thumb.
    pub fn random(rules: &Rules, rng: &mut Rng) -> World {
        let mut world = World::default();
        if rules.players() == 2 {
            let stock = draw::shuffled(rules.pack(), rng);
            draw::finish(rules, Seat::new(0), &stock, &mut world.hands, &mut world.discards);
        } else {
            world.hands = Deal::random(rules, rng).hands();
        }
        world
    }
}

/// A hand that has been bid, part-way through its play.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Line {
    pub auction: Auction,
    pub play: Play,
    pub discards: BySeat<Cards>,
    pub styles: BySeat<Style>,
}

impl Line {
    pub(crate) fn new(auction: Auction, play: Play, world: &World) -> Line {
        Line { auction, play, discards: world.discards, styles: world.styles }
    }

    /// With this card played.
    #[must_use]
    pub fn after(mut self, card: Card) -> Line {
        self.play.play(card);
        self
    }
}

/// All that is worked out once for a set of bids.
struct Bids {
    situation: Option<Situation>,
    policy: Option<Policy>,
}

/// For the hands that can be dealt at one score.
pub struct Simulator<'a> {
    /// Without it, an expert plays as a steady player does.
    network: Option<&'a Network>,
    payoff: Payoff,
    /// Whether the match may end with this hand, so that even a rule of thumb bids to the score.
    last_hand: bool,
    offers: BTreeMap<u128, Offers>,
    bids: BTreeMap<u128, Bids>,
}

impl<'a> Simulator<'a> {
    pub fn new(rules: &Rules, standing: &Standing, network: Option<&'a Network>) -> Simulator<'a> {
        Simulator {
            network,
            payoff: Payoff::new(rules, standing),
            last_hand: spades_net::Outlook::new(rules).hands_left(standing) < 2.0,
            offers: BTreeMap::new(),
            bids: BTreeMap::new(),
        }
    }

    pub fn payoff(&self) -> &Payoff {
        &self.payoff
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.payoff.rules()
    }

    pub(crate) fn has_network(&self) -> bool {
        self.network.is_some()
    }

    pub(crate) fn is_last_hand(&self) -> bool {
        self.last_hand
    }

    /// How many different auctions, whole or not, it has had to value.
    pub(crate) fn auctions_known(&self) -> u32 {
        (self.offers.len() + self.bids.len()) as u32
    }

    pub fn offers(&mut self, auction: &Auction, seat: Seat) -> &Offers {
        let offers = self.offers.entry(key(auction) << 8 | seat.index() as u128);
        offers.or_insert_with(|| Offers::new(&self.payoff, auction, seat))
    }

    /// The network's ratings, if it is what bids for the seat whose turn it is. An announcement
    /// has to be honest, so it is always counted.
    pub fn rate_bids(
        &mut self,
        auction: &Auction,
        seat: Seat,
        world: &World,
    ) -> Option<Ratings<Bid>> {
        let learned = world.styles[seat].skill == Skill::Expert;
        let network = self.network.filter(|_| learned && !auction.announces(self.rules(), seat))?;
        let offers = self.offers(auction, seat);
        Some(network.rate_offers(offers, &world.styles, world.hands[seat], world.discards[seat]))
    }

    /// The auction once the seat whose turn it is has looked and bid.
    pub fn bid(&mut self, auction: &Auction, seat: Seat, world: &World) -> Auction {
        let (hand, style) = (world.hands[seat], world.styles[seat]);
        let learned = self.rate_bids(auction, seat, world).map(|ratings| ratings.best());
        let (rules, standing) = (self.payoff.rules(), self.payoff.standing());
        let bidder = Bidder::new(rules, standing, auction, seat).without(world.discards[seat]);
        let (bid, possibles) = match (learned, style.skill) {
            (Some(bid), _) => (bid, 0),
            (_, Skill::Beginner) => (easy::bid(&bidder, hand), 0),
            _ if auction.announces(rules, seat) => bidder.announcement(hand),
            _ if self.last_hand => (bidder.bid(hand), 0),
            _ => (bidder.counted_bid(hand), 0),
        };
        let bid = leaning(rules, auction, seat, hand, bid, style.lean);
        auction.with_bid(rules, seat, bid).with_possibles(seat, possibles)
    }

    /// Finishes the bidding and any Nil exchange.
    pub fn start(&mut self, mut auction: Auction, world: &World) -> Line {
        let rules = *self.rules();
        while let Some(seat) = auction.turn(&rules)
            && !self.payoff.standing().bids_itself(&rules)
        {
            auction = self.bid(&auction, seat, world);
        }
        let mut hands = world.hands;
        exchange::make_all(&rules, &auction, &mut hands);
        Line::new(auction, Play::after_bids(&rules, &auction, hands), world)
    }

    /// How the seats play their cards after these bids.
    pub fn card_play(&mut self, auction: &Auction, styles: &BySeat<Style>) -> CardPlay<'_> {
        self.prepare(auction, styles);
        self.prepared(auction)
    }

    /// Plays each line to the end of its hand.
    pub fn finish(&mut self, lines: &mut [Line]) {
        lines.iter().for_each(|line| self.prepare(&line.auction, &line.styles));
        let plays: Vec<CardPlay> = lines.iter().map(|line| self.prepared(&line.auction)).collect();
        let stranger = |index: usize, skill, play: &Play| {
            plays[index].ruled(skill, play.tricks(), play.hand(play.tricks().turn()))
        };
        let Some(network) = self.network else {
            for (index, Line { play, styles, .. }) in lines.iter_mut().enumerate() {
                while !play.tricks().is_over() {
                    play.play(stranger(index, styles[play.tricks().turn()].skill, play));
                }
            }
            return;
        };
        let mut playouts = Vec::with_capacity(lines.len());
        for (line, cards) in lines.iter().zip(&plays) {
            let context = cards.context(&line.styles, &line.discards);
            playouts.extend(context.map(|context| Playout { context, play: line.play }));
        }
        network.finish(&mut playouts, &stranger);
        lines.iter_mut().zip(playouts).for_each(|(line, playout)| line.play = playout.play);
    }

    fn prepare(&mut self, auction: &Auction, styles: &BySeat<Style>) {
        let Simulator { network, payoff, .. } = self;
        let situation = || network.map(|_| Situation::at(payoff, auction));
        let bids = self.bids.entry(key(auction));
        let bids = bids.or_insert_with(|| Bids { situation: situation(), policy: None });
        let by_rule = network.is_none() || styles.iter().any(|style| style.skill != Skill::Expert);
        if by_rule && bids.policy.is_none() {
            bids.policy = Some(Policy::new(payoff.rules(), payoff.standing(), auction));
        }
    }

    fn prepared(&self, auction: &Auction) -> CardPlay<'_> {
        CardPlay { network: self.network, bids: &self.bids[&key(auction)] }
    }
}

/// A number moved by `lean`, if the rules allow that. A Nil stays a Nil.
pub(crate) fn leaning(
    rules: &Rules,
    auction: &Auction,
    seat: Seat,
    hand: Cards,
    bid: Bid,
    lean: i8,
) -> Bid {
    let moved = Bid::Tricks(bid.tricks().saturating_add_signed(lean));
    if lean != 0 && !bid.is_nil() && auction.allows(rules, seat, hand, moved) { moved } else { bid }
}

/// Card play for one set of bids, by the styles that it was asked for.
#[derive(Clone, Copy)]
pub struct CardPlay<'a> {
    network: Option<&'a Network>,
    bids: &'a Bids,
}

impl<'a> CardPlay<'a> {
    /// `None` without a network.
    pub fn context(&self, styles: &BySeat<Style>, discards: &BySeat<Cards>) -> Option<Context<'a>> {
        let situation = self.bids.situation.as_ref()?;
        Some(Context { situation, styles: *styles, discards: *discards })
    }

    /// The network's ratings, if it is what plays for the seat to play.
    pub fn rate(&self, line: &Line) -> Option<Ratings<Card>> {
        let tricks = line.play.tricks();
        self.rate_hand(&line.styles, &line.discards, tricks, line.play.hand(tricks.turn()))
    }

    pub(crate) fn rate_hand(
        &self,
        styles: &BySeat<Style>,
        discards: &BySeat<Cards>,
        tricks: &Tricks,
        hand: Cards,
    ) -> Option<Ratings<Card>> {
        let network = self.network.filter(|_| styles[tricks.turn()].skill == Skill::Expert)?;
        Some(network.rate_cards_in(&self.context(styles, discards)?, tricks, hand))
    }

    /// The card of the seat to play.
    pub fn card(&self, line: &Line) -> Card {
        let (tricks, seat) = (line.play.tricks(), line.play.tricks().turn());
        let ruled = || self.ruled(line.styles[seat].skill, tricks, line.play.hand(seat));
        self.rate(line).map_or_else(ruled, |ratings| ratings.best())
    }

    pub(crate) fn ruled(&self, skill: Skill, tricks: &Tricks, hand: Cards) -> Card {
        let policy = self.bids.policy.as_ref().expect("it was prepared for these styles");
        policy.card_as(skill == Skill::Beginner, tricks, hand)
    }
}
