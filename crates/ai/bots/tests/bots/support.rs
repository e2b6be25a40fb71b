//! Random rules and scores.

use spades_rules::{
    Bidding, Deck, FailedNil, FirstLead, Game, Misdeal, Options, Rng, Rules, SetScore, Standing,
    Teams, TwosOut, ZeroBid,
};

pub(crate) fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.below(choices.len() as u32) as usize]
}

/// Any valid rules, extremes included.
pub(crate) fn random_rules(rng: &mut Rng) -> Rules {
    loop {
        let mut options = Options::default();
        options.players = pick(rng, &[2, 3, 4, 4, 4, 5, 6, 6]);
        options.teams = pick(rng, Teams::ALL);
        options.target = pick(rng, &[50, 200, 500, 5000]);
        options.floor = pick(rng, &[None, Some(-1), Some(-200)]);
        options.hand_limit = pick(rng, &[None, None, Some(1), Some(3)]);
        options.set = pick(rng, SetScore::ALL);
        options.bag_points = pick(rng, &[1, 0, -1, -10]);
        options.bag_limit = pick(rng, &[None, Some(2), Some(10), Some(20)]);
        options.bag_penalty = pick(rng, &[0, 100, 500]);
        options.zero_bid =
            pick(rng, &[ZeroBid::Nil, ZeroBid::Nil, ZeroBid::Plain, ZeroBid::Forbidden]);
        options.nil_value = pick(rng, &[10, 100, 500]);
        options.blind_nil_value = pick(rng, &[10, 200, 1000]);
        options.blind_nil_behind = pick(rng, &[0, 100]);
        options.failed_nil = pick(rng, FailedNil::ALL);
        options.misdeal = pick(rng, Misdeal::ALL);
        options.sets_to_lose = pick(rng, &[None, Some(2), Some(3)]);
        options.bidding = pick(rng, Bidding::ALL);
        options.deck = pick(rng, Deck::ALL);
        options.first_lead = pick(rng, FirstLead::ALL);
        [
            options.bags_carry,
            options.blind_nil,
            options.ten_for_200,
            options.boston,
            options.first_hand_bids_itself,
            options.break_spades,
            options.sets_in_a_row,
            options.boston_must_be_bid,
            options.dealer_bids_first,
            options.blind_bid_doubles_set,
        ] = std::array::from_fn(|_| rng.below(2) == 0);
        options.twos_out = pick(rng, TwosOut::ALL);
        options.ten_value = pick(rng, &[130, 200, 500]);
        options.boston_bonus = pick(rng, &[0, 1000]);
        options.min_bid = pick(rng, &[1, 1, 2]);
        options.min_table_bid = pick(rng, &[0, 0, 10, 13]);
        options.blind_bid_behind = pick(rng, &[0, 100]);
        options.high_bidder_leads = options.first_lead == FirstLead::Left && rng.below(2) == 0;
        options.first_hand_board = options.players == 4 && rng.below(4) == 0;
        if options.teams == Teams::Pairs {
            options.nil_pass = pick(rng, &[0, 0, 1, 4]);
            options.blind_nil_pass = pick(rng, &[0, 2, 4]);
            options.min_team_bid = pick(rng, &[0, 0, 4, 6]);
            options.blind_bid = pick(rng, &[None, None, Some(6), Some(7)]);
        }
        if let Ok(rules) = Rules::new(options) {
            return rules;
        }
    }
}

/// A match under random rules, joined at a random score.
pub(crate) fn random_game(rng: &mut Rng) -> Game {
    let rules = random_rules(rng);
    let options = rules.options();
    let mut start = Standing {
        hands: rng.below(3).min(options.hand_limit.unwrap_or(9) as u32 - 1) as u16,
        ..Standing::default()
    };
    for side in rules.sides() {
        start.scores[side] = rng.below(options.target as u32) as i32;
        start.bags[side] = rng.below(options.bag_limit.unwrap_or(30).into()) as u16;
        start.sets[side] = rng.below(2) as u8;
    }
    Game::starting_at(rules, start)
}
