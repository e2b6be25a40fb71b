//! The network and the outlook, through their public interface.

use spades_net::{
    Floats, Kernel, Layers, Network, NetworkError, Outlook, Payoff, Question, Situation, WIDTHS,
    choices,
};
use spades_rules::{
    Auction, Bid, Card, Cards, Deal, Play, Preset, Rng, Rules, Seat, Standing, Suit, Tricks,
};

/// Weights anywhere up to `range`: a wide one drives sums and activations to their limits.
fn random_network(range: f32) -> Network {
    let mut rng = Rng::new(7);
    let mut numbers =
        |count| (0..count).map(|_| (rng.below(2001) as f32 / 1000.0 - 1.0) * range).collect();
    let mut layers = |inputs| {
        let rows = [inputs, WIDTHS[0], WIDTHS[1], WIDTHS[2]];
        let weights = [0, 1, 2, 3].map(|layer| numbers(rows[layer] * WIDTHS[layer]));
        Layers::quantise(&Floats { weights, biases: [0, 1, 2].map(|layer| numbers(WIDTHS[layer])) })
    };
    Network::new(layers(Question::<Card>::INPUTS), layers(Question::<Bid>::INPUTS)).unwrap()
}

/// Every turn of some hands that are bid and played at random.
fn positions(rules: &Rules, hands: u64) -> Vec<(Auction, Tricks, Cards)> {
    let (mut rng, mut positions) = (Rng::new(1), Vec::new());
    for _ in 0..hands {
        let mut auction = Auction::new(rules, &Standing::default(), Seat::new(0));
        for seat in rules.seats() {
            let bid = [Bid::Nil, Bid::BlindNil, Bid::Tricks(2), Bid::Tricks(4), Bid::Tricks(13)];
            auction = auction.with_bid(rules, seat, bid[rng.below(5) as usize]);
        }
        let mut play = Play::new(rules, Seat::new(0), Deal::random(rules, &mut rng).hands());
        while !play.tricks().is_over() {
            positions.push((auction, *play.tricks(), play.hand(play.tricks().turn())));
            play.play(play.legal().pick(&mut rng));
        }
    }
    positions
}

#[test]
fn every_kernel_gives_the_same_ratings() {
    let (rules, standing) = (Rules::default(), Standing::default());
    for network in [random_network(0.2), random_network(2.0)] {
        let networks: Vec<_> =
            Kernel::available().map(|kernel| network.clone().with_kernel(kernel)).collect();
        for (auction, tricks, hand) in positions(&rules, 10) {
            let situation = Situation::new(&rules, &standing, &auction);
            let rate = |network: &Network| {
                let bids = network.rate_bids(&rules, &standing, &auction, tricks.turn(), hand);
                (network.rate_cards(&situation, &tricks, hand), bids)
            };
            let portable = rate(&networks[0]);
            assert!(portable.1.costs().any(|(_, cost)| cost > 0.0));
            networks.iter().for_each(|network| assert_eq!(rate(network), portable));
        }
    }
}

#[test]
fn a_card_is_a_choice_unless_it_equals_a_lower_one() {
    for rules in [Preset::Standard, Preset::Jokers, Preset::SixPlayer].map(Preset::rules) {
        for (_, tricks, hand) in positions(&rules, 30) {
            let (legal, best) = (tricks.legal(hand), tricks.winning().map(|(_, best)| best));
            let live: Cards = (rules.pack() - tricks.played()).into_iter().chain(best).collect();
            let differs =
                |&card: &Card| live.below(card).highest().is_none_or(|next| !legal.contains(next));
            assert_eq!(
                choices(rules.pack(), &tricks, hand),
                legal.into_iter().filter(differs).collect()
            );
        }
    }
}

#[test]
fn the_names_of_the_side_suits_do_not_matter() {
    let (rules, standing, network) = (Rules::default(), Standing::default(), random_network(0.2));
    let renamed =
        |card: Card| Card::new(Suit::ALL[[1, 2, 0, 3][card.suit() as usize]], card.strength());
    for (auction, tricks, hand) in positions(&rules, 20).into_iter().step_by(52) {
        let situation = Situation::new(&rules, &standing, &auction);
        let best = |hand| network.rate_cards(&situation, &tricks, hand).best();
        assert_eq!(best(hand.into_iter().map(renamed).collect()), renamed(best(hand)));
    }
}

#[test]
fn a_file_is_read_back_whole_or_refused() {
    let bytes = random_network(0.2).to_bytes();
    assert_eq!(Network::from_bytes(&bytes).unwrap().to_bytes(), bytes);
    let mut changed = bytes.clone();
    changed[1000] ^= 1;
    assert_eq!(Network::from_bytes(&changed).unwrap_err(), NetworkError::Damaged);
    assert_eq!(Network::from_bytes(&bytes[..20]).unwrap_err(), NetworkError::Damaged);
    assert_eq!(Network::from_bytes(b"<!doctype html>").unwrap_err(), NetworkError::Format);
}

#[test]
fn a_lead_counts_for_more_near_the_end_and_bags_count_against_it() {
    let rules = Rules::default();
    let chance = |ours, theirs, bags| {
        let standing = Standing {
            scores: [ours, theirs, 0, 0, 0, 0],
            bags: [bags, 0, 0, 0, 0, 0],
            ..Standing::default()
        };
        Outlook::new(&rules).chances(&standing)[0]
    };
    assert_eq!(chance(0, 0, 0), 0.5);
    assert!(0.5 < chance(100, 20, 0) && chance(100, 20, 0) < chance(480, 400, 0));
    assert!(chance(300, 300, 9) < chance(300, 300, 4) && chance(300, 300, 4) < 0.5);
}

#[test]
fn the_chances_add_up_under_every_preset() {
    for rules in Preset::ALL.iter().map(|preset| preset.rules()) {
        let mut standing = Standing::default();
        (standing.scores[0], standing.scores[1]) = (150, -90_000);
        let chances = Outlook::new(&rules).chances(&standing);
        assert!((chances.iter().sum::<f32>() - 1.0).abs() < 1e-5, "{chances:?}");
        assert!(chances[0] > chances[1]);
    }
}

#[test]
fn hands_played_side_by_side_end_as_each_does_alone() {
    let (rules, network, mut rng) = (Rules::default(), random_network(0.2), Rng::new(2));
    let situation = Situation::new(&rules, &Standing::default(), &positions(&rules, 1)[0].0);
    let mut plays = Vec::new();
    for played in 0..=52 {
        let mut play = Play::new(&rules, Seat::new(0), Deal::random(&rules, &mut rng).hands());
        (0..played).for_each(|_| _ = play.play(play.legal().pick(&mut rng)));
        plays.push(play);
    }
    let mut alone = plays.clone();
    for play in &mut alone {
        while !play.tricks().is_over() {
            play.play(network.card(&situation, play.tricks(), play.hand(play.tricks().turn())));
        }
    }
    for kernel in Kernel::available() {
        let mut together = plays.clone();
        network.clone().with_kernel(kernel).play_out(&situation, &mut together);
        assert_eq!(together, alone, "{}", kernel.name());
    }
}

#[test]
fn a_solo_player_far_behind_does_not_throw_its_score_at_a_long_shot() {
    let (rules, me) = (Preset::FivePlayer.rules(), Seat::new(0));
    let mut standing = Standing::default();
    standing.scores[..5].copy_from_slice(&[100, 400, 300, 250, 200]);
    let payoff = Payoff::new(&rules, &standing);
    let worth = |bid, won: [u8; 5]| {
        let mut auction = Auction::new(&rules, &standing, Seat::new(4));
        for seat in rules.seats() {
            auction = auction.with_bid(&rules, seat, if seat == me { bid } else { Bid::Tricks(2) });
        }
        let won = std::array::from_fn(|seat| won.get(seat).copied().unwrap_or(0));
        payoff.of(&auction, &won, rules.side_of(me))
    };
    let (made, failed) = ([0, 2, 2, 3, 3], [2; 5]);
    let gamble = 0.3 * worth(Bid::BlindNil, made) + 0.7 * worth(Bid::BlindNil, failed);
    assert!(gamble < worth(Bid::Tricks(2), [2; 5]), "{gamble}");
}
