//! No level peeks, panics or acts illegally, whatever the rules and the history.

use spades_bots::{Bot, Budget, Level};
use spades_rules::{Action, Bid, Card, Deal, DealKey, Game, Phase, Rng, Seat, View};

use crate::support::{pick, random_game};

/// Searching levels take far longer over a hand.
fn hands_for(level: Level, hands: u64) -> u64 {
    if level <= Level::Normal { hands } else { hands / 200 }
}

/// Plays a hand under random rules. Each move is the bot's or a random one, so that the bot meets
/// odd histories, its own seat's included. `check` sees each of the bot's.
pub(crate) fn play_odd_hand(bot: &Bot, seed: u64, check: impl FnMut(&Game, &View, Action)) {
    let mut rng = Rng::new(seed);
    let mut game = random_game(&mut rng);
    let rules = *game.rules();
    let dealer = Seat::new(rng.below(rules.players() as u32) as usize);
    game.deal(dealer, Deal::random(&rules, &mut rng)).unwrap();
    play_oddly(bot, &mut game, &mut rng, check);
}

fn play_oddly(
    bot: &Bot,
    game: &mut Game,
    rng: &mut Rng,
    mut check: impl FnMut(&Game, &View, Action),
) {
    while let Some(seat) = game.turn() {
        let view = game.view_with_earlier(seat);
        let action = if rng.below(2) == 0 {
            pick(rng, &view.legal)
        } else {
            let decision = bot.decide(&view, 0).expect("it is this seat's turn");
            assert!(decision.reason.to_string().ends_with(['.', '?']));
            check(game, &view, decision.action);
            decision.action
        };
        if let Err(refusal) = game.act(seat, action) {
            panic!("{} chose {action:?}: {refusal}\n{}", bot.level(), view.to_request());
        }
    }
}

fn survives(bot: &Bot, hands: u64) {
    (0..hands).for_each(|seed| play_odd_hand(bot, seed, |_, _, _| {}));
}

#[test]
fn no_history_makes_a_bot_act_illegally() {
    Level::ALL.into_iter().for_each(|level| survives(&Bot::new(level), hands_for(level, 2_000)));
}

#[test]
#[ignore = "takes a minute"]
fn the_rule_based_levels_survive_100_000_hands() {
    for level in [Level::Random, Level::Easy, Level::Normal] {
        survives(&Bot::new(level), 100_000);
    }
}

#[test]
#[ignore = "takes many minutes"]
fn search_survives_100_000_hands_at_the_smallest_budget_and_500_at_the_full_one() {
    for bot in [Level::Hard, Level::Expert].map(Bot::new) {
        survives(&bot, 500);
        survives(&bot.with_budget(Budget::SMALLEST), 100_000);
    }
}

/// The same hand with the cards that `view` has not seen dealt afresh, if it replays that way.
fn redealt(game: &Game, view: &View, rng: &mut Rng) -> Option<Game> {
    let (rules, me) = (game.rules(), view.seat?);
    let start = game.rewound(0, 0)?;
    let held = game.open_hands();
    let mut hands: Vec<Vec<Card>> =
        rules.seats().map(|seat| start.open_hands()[seat].into_iter().collect()).collect();
    let hidden: Vec<(usize, usize)> = rules
        .seats()
        .filter(|&seat| seat != me || view.hand.is_none())
        .flat_map(|seat| {
            let places = hands[seat.index()].iter().enumerate();
            places
                .filter(move |&(_, &card)| held[seat].contains(card))
                .map(move |(place, _)| (seat.index(), place))
        })
        .collect();
    let mut best = None;
    for _ in 0..if hidden.is_empty() { 0 } else { 6 } {
        let ((a, i), (b, j)) = (pick(rng, &hidden), pick(rng, &hidden));
        let mut tried = hands.clone();
        (tried[a][i], tried[b][j]) = (hands[b][j], hands[a][i]);
        let mut other = Game::starting_at(*rules, view.standing);
        other.deal(view.auction.dealer(), Deal::from_hands(rules, &tried).ok()?).ok()?;
        let replays = game.actions(0).iter().all(|&(seat, action)| other.act(seat, action).is_ok());
        // Where the lowest club leads, moving it changes whose turn it is.
        if replays && a != b && other.turn() == Some(me) {
            (hands, best) = (tried, Some(other));
        }
    }
    best
}

#[test]
fn redealing_the_unseen_cards_changes_no_action() {
    for level in Level::ALL {
        let (bot, mut rng, mut compared) = (Bot::new(level), Rng::new(1), 0);
        for seed in 0..hands_for(level, 200).max(3) {
            play_odd_hand(&bot, seed, |game, view, action| {
                if let Some(other) = redealt(game, view, &mut rng) {
                    assert_eq!(bot.act(&other.view(view.seat), 0), Some(action), "{level}");
                    compared += 1;
                }
            });
        }
        assert!(compared > 10, "{level}: only {compared} redeals");
    }
}

#[test]
fn a_request_gets_the_same_action_as_the_view_it_came_from() {
    let bot = Bot::new(Level::Normal);
    for seed in 0..150 {
        play_odd_hand(&bot, seed, |_, view, action| {
            let request = view.to_request().to_string();
            let read = View::from_request(request.as_bytes()).expect(&request);
            assert_eq!(bot.act(&read, 0), Some(action), "{request}");
        });
    }
}

#[test]
fn odd_earlier_hands_lead_to_the_same_legal_action_from_a_view_and_its_request() {
    for level in [Level::Hard, Level::Expert] {
        let (bot, mut compared) = (Bot::new(level).with_budget(Budget::SMALLEST), 0);
        for seed in 0..60 {
            let (mut rng, key) = (Rng::new(seed), DealKey::new(seed.to_string()));
            let mut game = random_game(&mut rng);
            while game.sheet().len() < 3 && game.deal_by(&key).is_ok() {
                play_oddly(&bot, &mut game, &mut rng, |_, view, action| {
                    if !view.earlier.is_empty() {
                        let request = view.to_request().to_string();
                        let read = View::from_request(request.as_bytes()).expect(&request);
                        assert_eq!(bot.act(&read, 0), Some(action), "{request}");
                        compared += 1;
                    }
                });
            }
        }
        assert!(compared > 300, "{level}: only {compared} decisions had earlier hands");
    }
}

#[test]
fn a_bot_keeps_to_the_actions_that_it_is_offered() {
    for level in Level::ALL {
        let (bot, mut rng) = (Bot::new(level), Rng::new(2));
        for seed in 0..hands_for(level, 400) {
            play_odd_hand(&bot, seed, |_, view, _| {
                let mut fewer = view.clone();
                let offered = [pick(&mut rng, &view.legal), pick(&mut rng, &view.legal)];
                fewer.legal.retain(|action| offered.contains(action));
                let action = match bot.act(&fewer, 0).expect("it is this seat's turn") {
                    Action::Announce { sure, .. } => Action::Bid(Bid::Tricks(sure)),
                    action => action,
                };
                assert!(offered.contains(&action), "{level}: {}", fewer.to_request());
            });
        }
    }
}

#[test]
fn a_stand_in_bids_nil_or_blind_only_when_it_must() {
    let plain = |action: &Action| matches!(action, Action::Look | Action::Bid(Bid::Tricks(_)));
    let (bot, mut forced) = (Bot::new(Level::Normal).stand_in(), 0);
    for seed in 0..1000 {
        play_odd_hand(&bot, seed, |_, view, action| {
            if matches!(action, Action::Bid(_)) && !plain(&action) {
                assert!(!view.legal.iter().any(plain), "{}", view.to_request());
                forced += 1;
            }
        });
    }
    assert!(forced > 0);
}

#[test]
fn a_bot_does_nothing_out_of_turn() {
    let bot = Bot::new(Level::Normal);
    play_odd_hand(&bot, 3, |game, view, _| {
        assert_ne!(view.phase, Phase::Over);
        assert_eq!(bot.act(&game.view(None), 0), None);
        assert_eq!(bot.act(&game.view(view.seat.map(|seat| view.rules.left_of(seat))), 0), None);
    });
}
