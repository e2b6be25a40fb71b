use serde_json::{Value, json};
use spades_rules::{
    Action, Bidding, Card, DealKey, Deck, FailedNil, FirstLead, Game, Misdeal, Options, Record,
    Rng, Rules, Seat, SetScore, Teams, TwosOut, Word, ZeroBid,
};

pub(crate) fn rules(json: Value) -> Rules {
    Rules::from_json(&json).unwrap()
}

pub(crate) fn try_replay(json: &Value) -> Result<Game, String> {
    let record = Record::read(json.to_string().as_bytes());
    record.and_then(|record| record.replay()).map_err(|error| error.to_string())
}

#[track_caller]
pub(crate) fn replay(json: Value) -> Game {
    try_replay(&json).unwrap()
}

#[track_caller]
pub(crate) fn assert_refused(json: Value, words: &str) {
    let error = try_replay(&json).map(|_| "accepted").unwrap_err();
    assert!(error.contains(words), "{error:?} lacks {words:?}");
}

pub(crate) fn card(rules: &Rules, face: &str) -> Card {
    rules.card(face.parse().unwrap()).unwrap()
}

/// The legal actions of the seat to act, in record notation.
pub(crate) fn legal(game: &Game) -> String {
    let words = game.view(game.turn()).legal.into_iter().map(|action| action.to_json(game.rules()));
    words.map(|word| word.to_string().replace('"', "")).collect::<Vec<_>>().join(" ")
}

/// East deals: South has three spades, West none, North six and East four.
pub(crate) fn hand(bids: Value, plays: &str) -> Value {
    json!({"dealer": 3, "bids": bids, "plays": plays, "deal": [
        "AS KS 2S AH KH 2H AD KD 2D AC KC 4C 3C",
        "QH JH TH 9H 8H QD JD TD 9D 8D QC JC 2C",
        "QS JS TS 9S 8S 7S 7H 6H 5H 7D 6D 5D 4D",
        "6S 5S 4S 3S 4H 3H 3D TC 9C 8C 7C 6C 5C",
    ]})
}

pub(crate) fn choose<T: Copy>(rng: &mut Rng, from: &[T]) -> T {
    from[rng.below(from.len() as u32) as usize]
}

/// Changes Standard one option at a time, keeping each change that the gate allows.
pub(crate) fn random_rules(rng: &mut Rng) -> Rules {
    let mut rules = Rules::default();
    for _ in 0..rng.below(80) {
        let mut o: Options = *rules.options();
        let flag = rng.below(2) == 0;
        match rng.below(44) {
            0 => o.players = choose(rng, &[2, 3, 4, 5, 6]),
            1 => (o.teams, o.players) = (choose(rng, Teams::ALL), choose(rng, &[2, 3, 4, 5, 6])),
            2 => o.target = choose(rng, &[50, 200, 500, 5000]),
            3 => o.floor = choose(rng, &[None, Some(-1), Some(-200), Some(-1000)]),
            4 => o.hand_limit = choose(rng, &[None, Some(1), Some(5)]),
            5 => o.set = choose(rng, SetScore::ALL),
            6 => o.bag_points = choose(rng, &[1, 0, -1, -10]),
            7 => o.bag_limit = choose(rng, &[None, Some(2), Some(5), Some(20)]),
            8 => o.bag_penalty = choose(rng, &[0, 50, 500]),
            9 => o.bags_carry = flag,
            10 => o.zero_bid = choose(rng, ZeroBid::ALL),
            11 => o.nil_value = choose(rng, &[10, 50, 500]),
            12 => o.blind_nil = flag,
            13 => o.blind_nil_value = choose(rng, &[10, 100, 1000]),
            14 => o.blind_nil_behind = choose(rng, &[0, 100, 500]),
            15 => o.nil_pass = choose(rng, &[0, 1, 4]),
            16 => o.blind_nil_pass = choose(rng, &[0, 2, 3]),
            17 => o.failed_nil = choose(rng, FailedNil::ALL),
            18 => o.min_team_bid = choose(rng, &[0, 4, 6]),
            19 => o.blind_bid = choose(rng, &[None, Some(6), Some(7)]),
            20 => o.misdeal = choose(rng, Misdeal::ALL),
            21 => o.sets_to_lose = choose(rng, &[None, Some(2), Some(3)]),
            22 => o.ten_for_200 = flag,
            23 => o.boston = flag,
            24 => o.first_hand_bids_itself = flag,
            25 if flag => (o.bidding, o.zero_bid) = (Bidding::Team, ZeroBid::Plain),
            25 => o.bidding = choose(rng, Bidding::ALL),
            26 => o.deck = choose(rng, Deck::ALL),
            27 => o.first_lead = choose(rng, FirstLead::ALL),
            28 => o.high_low = flag,
            29 => o.top_of_sequence = flag,
            30 => o.big_five = flag,
            31 => o.twos_out = choose(rng, TwosOut::ALL),
            32 => o.sets_in_a_row = flag,
            33 => o.ten_value = choose(rng, &[130, 500]),
            34 => o.boston_bonus = choose(rng, &[0, 200, 1000]),
            35 => o.boston_must_be_bid = flag,
            36 => (o.first_hand_board, o.first_hand_bids_itself, o.min_team_bid) = (flag, true, 6),
            37 => o.min_bid = choose(rng, &[1, 2]),
            38 => o.min_table_bid = choose(rng, &[0, 10, 13]),
            39 => o.dealer_bids_first = flag,
            40 => o.high_bidder_leads = flag,
            41 => o.blind_bid_behind = choose(rng, &[0, 0, 500]),
            42 => o.blind_bid_doubles_set = flag,
            _ => o.break_spades = flag,
        }
        rules = Rules::new(o).unwrap_or(rules);
    }
    rules
}

/// A random legal action, sometimes out of turn. Low bids are favoured so that contracts get made.
pub(crate) fn random_action(game: &Game, rng: &mut Rng) -> (Seat, Action) {
    let anyone = game.view(Seat::new(rng.below(game.rules().players() as u32) as usize));
    let view = if anyone.legal.is_empty() { game.view(game.turn()) } else { anyone };
    assert!(!view.legal.is_empty(), "no legal action in {view:?}");
    let seat = view.seat.unwrap();
    let announce = Action::Announce { sure: rng.below(4) as u8, possible: 1 + rng.below(2) as u8 };
    let low = matches!(view.legal[0], Action::Bid(_)) && rng.below(8) > 0;
    let action = match view.legal.last() {
        Some(Action::Misdeal) if rng.below(2) == 0 => Action::Misdeal,
        _ if view.check(announce).is_ok() && rng.below(2) == 0 => announce,
        _ => choose(rng, &view.legal[..view.legal.len().min(if low { 5 } else { 64 })]),
    };
    (seat, action)
}

/// The next word of a side's talk. Now and then a side bids without finishing it.
fn random_word(game: &Game, rng: &mut Rng) -> Option<(Seat, Word)> {
    let (rules, namer) = (game.rules(), game.namer().filter(|_| rng.below(6) > 0)?);
    let Action::Bid(bid) = choose(rng, &game.view(namer).legal) else { return None };
    let last = game.talk().last().filter(|said| rules.side_of(said.0) == rules.side_of(namer));
    Some(match last {
        None => (namer, Word::Holds { sure: rng.below(4) as u8, possible: rng.below(3) as u8 }),
        Some((_, Word::Holds { .. })) => {
            (choose(rng, &[namer, rules.partner(namer)?]), Word::Proposes(bid.tricks()))
        }
        Some(&(proposer, _)) => (rules.partner(proposer)?, Word::Settles(bid.tricks())),
    })
}

/// Plays at random for up to `hands` hands, calling `each` before every action and at the end.
pub(crate) fn play_out(seed: u64, hands: usize, mut each: impl FnMut(&Game, &mut Rng)) -> Game {
    let mut rng = Rng::new(seed);
    let mut game = Game::new(random_rules(&mut rng));
    let key = DealKey::new(seed.to_string());
    while game.outcome().is_none() && game.sheet().len() < hands {
        if game.turn().is_none() {
            game.deal_by(&key).unwrap();
        }
        each(&game, &mut rng);
        match random_word(&game, &mut rng) {
            Some((seat, word)) => game.say(seat, word).unwrap(),
            None => {
                let (seat, action) = random_action(&game, &mut rng);
                game.act(seat, action).unwrap();
            }
        }
    }
    each(&game, &mut rng);
    game
}
