use spades_bots::{Bot, Budget, Level};
use spades_coach::Coach;
use spades_rules::{Action, DealKey, Game, Record, Rng, Rules, View};

pub(crate) fn quick_coach() -> Coach {
    Coach::default().with_budget(Budget::new(3000))
}

/// One hand with sensible bids, in which every third card or so is random.
pub(crate) fn play_hand(game: &mut Game, seed: u64) {
    let (key, rng, hands) =
        (DealKey::new(seed.to_string()), &mut Rng::new(seed), game.sheet().len());
    while game.sheet().len() == hands {
        let Some(seat) = game.turn() else {
            game.deal_by(&key).unwrap();
            continue;
        };
        let view = game.view(seat);
        let random = matches!(view.legal[0], Action::Play(_)) && rng.below(3) == 0;
        let bot = Bot::new(if random { Level::Random } else { Level::Normal });
        game.act(seat, bot.act(&view, rng.next_u64()).unwrap()).unwrap();
    }
}

pub(crate) fn one_hand(rules: Rules, seed: u64) -> Game {
    let mut game = Game::new(rules);
    play_hand(&mut game, seed);
    game
}

/// Seat 0's view, from a request of the bot protocol.
pub(crate) fn view(request: &str) -> View {
    let mut request: serde_json::Value = serde_json::from_str(request).unwrap();
    request["seat"] = 0.into();
    View::from_request(request.to_string().as_bytes()).unwrap()
}

/// The bots' test positions: a name, the game with a seat to play, and the right cards.
pub(crate) fn positions() -> Vec<(String, Game, Vec<Action>)> {
    let position = |line: &str| {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let game = Record::read(case["record"].to_string().as_bytes()).unwrap().replay().unwrap();
        let mut right = game.view(game.turn()).legal;
        right.retain(|action| {
            case["accept"].as_array().unwrap().contains(&action.to_json(game.rules()))
        });
        (case["name"].as_str().unwrap().to_owned(), game, right)
    };
    include_str!("../../../bots/tests/cases/positions.jsonl").lines().map(position).collect()
}

pub(crate) fn position(name: &str) -> Game {
    positions().into_iter().find(|case| case.0 == name).unwrap().1
}
