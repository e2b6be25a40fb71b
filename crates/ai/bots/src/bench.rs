//! Fixed work, for timing the bots and for checking that every machine decides alike.

use std::hint::black_box;
use std::sync::Arc;

use spades_net::{Network, Situation};
use spades_rules::{Action, Auction, Deal, Game, Play, Preset, Rng, Rules, Seat, Standing, View};

use crate::{Bot, Budget, Level, Policy};

/// A digest of random hands, and of every figure that `expert` measures under several rules.
pub fn signature(network: &Arc<Network>) -> u64 {
    let bot =
        Bot::new(Level::Expert).with_network(Arc::clone(network)).with_budget(Budget::new(8_000));
    let mut digest = spades_rules::play_random_hands(0, 10_000);
    let mut add = |number: u32| digest = (digest ^ u64::from(number)).wrapping_mul(0x100_0000_01b3);
    for preset in
        [Preset::Standard, Preset::Tournament, Preset::Whiz, Preset::TwoPlayer, Preset::SixPlayer]
    {
        play_hands(preset.rules(), 2, |view, seed| {
            for estimate in bot.analyse(view, seed).iter().flat_map(|analysis| &analysis.estimates)
            {
                add(estimate.points.to_bits());
                add(estimate.chance.to_bits());
            }
            let action = bot.act(view, seed)?;
            add(view.legal.iter().take_while(|&&legal| legal != action).count() as u32);
            Some(action)
        });
    }
    digest
}

/// How long the bot took over each real choice in that many hands, shortest first.
pub fn decision_times(bot: &Bot, rules: Rules, hands: u32, now: impl Fn() -> f64) -> Vec<f64> {
    let mut times = Vec::new();
    play_hands(rules, hands, |view, seed| {
        let began = now();
        let action = bot.act(view, seed);
        times.extend((view.legal.len() > 1).then(|| now() - began));
        action
    });
    times.sort_by(f64::total_cmp);
    times
}

fn play_hands(rules: Rules, hands: u32, mut act: impl FnMut(&View, u64) -> Option<Action>) {
    let (mut game, mut rng) = (Game::new(rules), Rng::new(0));
    for _ in 0..hands {
        if game.outcome().is_some() {
            game = Game::new(rules);
        }
        let dealer = game.next_dealer().unwrap_or_default();
        game.deal(dealer, Deal::random(&rules, &mut rng)).expect("the last hand is over");
        while let Some(seat) = game.turn() {
            let action =
                act(&game.view_with_earlier(seat), rng.next_u64()).expect("it is this seat's turn");
            game.act(seat, action).expect("bots act legally");
        }
    }
}

/// Hands of Standard, bid and ready to be played out.
pub struct Playouts(Vec<(Play, Situation, Policy)>);

impl Playouts {
    pub fn new(network: &Network, hands: usize) -> Playouts {
        let (rules, standing, mut rng) = (Rules::default(), Standing::default(), Rng::new(0));
        let hand = |_| {
            let hands = Deal::random(&rules, &mut rng).hands();
            let mut auction = Auction::new(&rules, &standing, Seat::new(0));
            while let Some(seat) = auction.turn(&rules) {
                let bid = network.rate_bids(&rules, &standing, &auction, seat, hands[seat]).best();
                auction = auction.with_bid(&rules, seat, bid);
            }
            let play = Play::after_bids(&rules, &auction, hands);
            (
                play,
                Situation::new(&rules, &standing, &auction),
                Policy::new(&rules, &standing, &auction),
            )
        };
        Playouts((0..hands).map(hand).collect())
    }

    /// Plays every hand by rule of thumb.
    pub fn by_rule(&self) {
        for &(mut play, _, ref policy) in &self.0 {
            policy.play_out(&mut play);
            black_box(play);
        }
    }

    /// Plays every hand by the network, once from each opening lead, as search does. Returns how
    /// many playouts that made, and how many choices the network rated.
    pub fn by_network(&self, network: &Network) -> (u64, u64) {
        let (mut playouts, mut rated) = (0, 0);
        for &(play, ref situation, _) in &self.0 {
            let hand = play.hand(play.tricks().turn());
            let leads = spades_net::choices(situation.pack(), play.tricks(), hand);
            let mut plays = vec![play; leads.len().into()];
            plays.iter_mut().zip(leads).for_each(|(play, lead)| _ = play.play(lead));
            playouts += plays.len() as u64;
            rated += network.play_out(situation, &mut plays);
        }
        (playouts, rated)
    }
}
