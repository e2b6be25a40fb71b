//! The seven things that players most often hold against a computer partner.

use serde_json::json;
use spades_rules::{Card, Suit};

use crate::situations::{
    EAST, NORTH, SOUND, THEM, Table, Turn, US, WELL_MEANING, answer, expect_answer,
};

/// Whether the side has made its contract, and so have the opponents.
fn all_made(turn: &Turn) -> bool {
    turn.need(US) == 0 && turn.need(THEM) == 0
}

/// With one, a later trick is certain and this one can be let go.
fn holds_top_spade(turn: &Turn) -> bool {
    let spades = turn.hand.in_suit(Suit::Spades);
    spades.into_iter().any(|spade| turn.unseen().above(spade).len() < spades.len())
}

mod nil_bids {
    use super::*;

    #[test]
    fn a_weak_hand_bids_nil_opposite_a_big_bid() {
        let hand = "7S 3S QH 6H 4H 2H JD 8D 3D TC 7C 5C 2C";
        expect_answer(SOUND, json!({"hand": hand, "bids": [null, 3, 6, 2]}), json!(["nil"]));
    }

    #[test]
    fn the_top_trump_rules_out_nil_at_any_score() {
        for (deck, top) in [("standard", "AS"), ("jja", "BJ"), ("deuces", "2S")] {
            for scores in [[100, 100], [0, 480]] {
                let hand = format!("{top} 3S 6H 5H 4H 3H 6D 5D 4D 3D 5C 4C 3C");
                let fields = json!({"rules": {"deck": deck}, "hand": hand, "bids": [null, 3, 5, 3], "scores": scores});
                WELL_MEANING
                    .iter()
                    .for_each(|&level| assert_ne!(answer(level, &fields), "nil", "{level}"));
            }
        }
    }

    #[test]
    fn the_top_trump_is_no_bar_when_it_can_be_passed() {
        let hand = "AS 3S 6H 5H 4H 2H KD 5D 4D 2D 5C 4C 3C";
        let fields = json!({"rules": {"nil_pass": 2}, "hand": hand, "bids": [null, 3, 4, 3]});
        expect_answer(SOUND, fields, json!(["nil"]));
    }

    #[test]
    fn blind_nil_is_for_a_side_that_has_nothing_else() {
        let at = |scores| json!({"hand": null, "bids": [null, 3, 5, 2], "scores": scores});
        expect_answer(SOUND, at([290, 480]), json!(["blind-nil"]));
        expect_answer(WELL_MEANING, at([100, 100]), json!(["look"]));
        expect_answer(SOUND, at([100, 200]), json!(["look"]));
    }
}

mod covering {
    use super::*;

    fn table() -> Table {
        Table { nil: Some(NORTH), ..Table::default() }
    }

    #[test]
    fn a_nil_that_is_winning_is_overtaken_or_trumped() {
        for trumping in [false, true] {
            let follows = |turn: &Turn| turn.tricks.led() == turn.legal().lowest().map(Card::suit);
            let when = |turn: &Turn| {
                turn.won(NORTH) == 0
                    && turn.last_under(NORTH)
                    && turn.can_win()
                    && follows(turn) != trumping
            };
            table().expect(WELL_MEANING, when, Turn::wins);
        }
    }

    #[test]
    fn partners_void_is_led_before_a_card_it_may_have_to_beat() {
        let void = |turn: &Turn, card: Card| turn.tricks.is_void(NORTH, card.suit());
        let when = |turn: &Turn| {
            let (safe, risky): (Vec<Card>, _) =
                turn.legal().into_iter().partition(|&card| void(turn, card));
            let low = |&card: &Card| turn.unseen().above(card).len() > 3;
            turn.leads() && turn.won(NORTH) == 0 && !safe.is_empty() && risky.iter().all(low)
        };
        table().expect(SOUND, when, void);
    }

    #[test]
    fn the_cover_still_makes_its_own_contract() {
        let when =
            |turn: &Turn| turn.last_under(EAST) && turn.can_run() && turn.need(US) == turn.left();
        table().expect(WELL_MEANING, when, Turn::wins);
    }

    #[test]
    fn a_failed_nil_gets_no_more_cover() {
        let when = |turn: &Turn| {
            let second = turn.tricks.trick().len() == 1;
            turn.won(NORTH) > 0 && all_made(turn) && second && turn.can_lose()
        };
        let trumps =
            |turn: &Turn, card: Card| card.is_spade() && turn.tricks.led() != Some(Suit::Spades);
        table().expect(SOUND, when, |turn, card| !trumps(turn, card));
    }
}

mod the_score {
    use super::*;

    const FIVE_TRICKS: &str = "AS KS 8S 4S AH KH 5H AD 7D 3D 9C 6C 2C";

    #[test]
    fn the_last_hand_is_bid_for_what_wins_and_no_more() {
        let at = |scores| json!({"hand": FIVE_TRICKS, "bids": [null, 2, 3, 3], "scores": scores});
        expect_answer(SOUND, at([100, 100]), json!([4, 5]));
        expect_answer(SOUND, at([460, 300]), json!([1]));
    }

    #[test]
    fn a_bid_is_stretched_to_pass_opponents_who_are_going_out() {
        let fields = json!({"hand": FIVE_TRICKS, "bids": [null, 1, 3, 2], "scores": [415, 470]});
        expect_answer(SOUND, fields, json!([6]));
    }

    #[test]
    fn opponents_who_are_going_out_are_set_whatever_the_bags() {
        let table = Table { scores: [300, 490], bags: [9, 0], ..Table::default() };
        let when = |turn: &Turn| {
            turn.last_under(EAST)
                && turn.can_win()
                && !holds_top_spade(turn)
                && turn.need(THEM) == turn.left()
        };
        table.expect(SOUND, when, |turn, card| turn.wins(card));
    }

    #[test]
    fn the_contract_is_given_up_to_bag_opponents_who_are_going_out() {
        let table = Table { scores: [300, 490], bags: [0, 9], ..Table::default() };
        let when = |turn: &Turn| {
            turn.last_under(EAST)
                && turn.can_lose()
                && turn.over(THEM) == 0
                && turn.need(US) == 2
                && turn.left() == 2
        };
        table.expect(SOUND, when, Turn::loses);
    }
}

mod sets_and_bags {
    use super::*;

    #[test]
    fn a_sure_set_is_worth_a_bag() {
        let when = |turn: &Turn| {
            turn.last_under(EAST)
                && turn.can_win()
                && !holds_top_spade(turn)
                && turn.need(US) == 0
                && turn.need(THEM) == turn.left()
        };
        Table::default().expect(SOUND, when, Turn::wins);
    }

    #[test]
    fn a_side_on_eight_bags_is_fed_more() {
        let when = |turn: &Turn| turn.last_under(EAST) && turn.can_lose() && all_made(turn);
        Table { bags: [0, 8], ..Table::default() }.expect(SOUND, when, Turn::loses);
    }

    #[test]
    fn a_trick_that_gains_nothing_is_ducked() {
        let when = |turn: &Turn| turn.last_under(EAST) && turn.can_lose() && all_made(turn);
        Table { bags: [5, 0], ..Table::default() }.expect(SOUND, when, Turn::loses);
    }

    #[test]
    fn free_bags_are_not_ducked() {
        for rules in [json!({"bag_limit": null}), json!("casual"), json!({"bag_penalty": 0})] {
            let when = |turn: &Turn| turn.last_under(EAST) && turn.can_win() && all_made(turn);
            Table { rules, ..Table::default() }.expect(WELL_MEANING, when, Turn::wins);
        }
    }
}

mod waste {
    use super::*;

    fn tight(turn: &Turn) -> bool {
        (turn.left() - 1..=turn.left()).contains(&turn.need(US))
    }

    #[test]
    fn the_last_seat_wins_as_cheaply_as_it_can() {
        let when =
            |turn: &Turn| turn.last_under(EAST) && turn.can_win() && turn.need(US) == turn.left();
        let cheapest = |turn: &Turn, card| {
            turn.legal().into_iter().find(|&card| turn.wins(card)) == Some(card)
        };
        Table::default().expect(WELL_MEANING, when, cheapest);
    }

    #[test]
    fn partners_winner_is_neither_trumped_nor_overtaken() {
        let when =
            |turn: &Turn| turn.last_under(NORTH) && turn.can_lose() && turn.need(US) == turn.left();
        Table::default().expect(WELL_MEANING, when, Turn::loses);
    }

    #[test]
    fn partners_ace_is_not_trumped_from_any_seat() {
        let ace = |(seat, card): (_, Card)| seat == NORTH && card.strength() == 12;
        let when = |turn: &Turn| turn.tricks.winning().is_some_and(ace) && turn.can_lose();
        Table::default().expect(WELL_MEANING, when, Turn::loses);
    }

    #[test]
    fn of_equal_losers_the_lowest_is_played() {
        let when = |turn: &Turn| !turn.can_win() && turn.need(US) > 0 && tight(turn);
        let lowest = |turn: &Turn, card| {
            let next = (turn.legal() | turn.unseen()).below(card).highest();
            next.is_none_or(|next| !turn.hand.contains(next))
        };
        Table::default().expect(WELL_MEANING, when, lowest);
    }
}

mod attacking {
    use super::*;

    fn caught(turn: &Turn) -> bool {
        turn.won(EAST) == 0 && turn.last_under(EAST)
    }

    #[test]
    fn a_nil_that_is_winning_is_left_with_the_trick() {
        let table = Table { nil: Some(EAST), ..Table::default() };
        table.expect(SOUND, |turn| caught(turn) && turn.can_lose(), Turn::loses);
    }

    #[test]
    fn no_sure_winner_is_led_at_a_nil_once_the_contract_is_made() {
        let catches = |turn: &Turn, card: Card| {
            !turn.tricks.is_void(EAST, card.suit()) && turn.unseen().above(card).len() > 2
        };
        let when = |turn: &Turn| {
            let has_low = turn.legal().into_iter().any(|card| catches(turn, card));
            turn.leads() && turn.won(EAST) == 0 && all_made(turn) && has_low
        };
        let beatable = |turn: &Turn, card| !turn.unseen().above(card).is_empty();
        Table { nil: Some(EAST), ..Table::default() }.expect(SOUND, when, beatable);
    }

    #[test]
    fn a_contract_that_wins_the_match_comes_before_their_nil() {
        let table = Table { nil: Some(EAST), scores: [490, 200], ..Table::default() };
        let when = |turn: &Turn| {
            caught(turn)
                && turn.can_win()
                && turn.need(US) == 1
                && turn.left() <= 4
                && !holds_top_spade(turn)
        };
        table.expect(SOUND, when, Turn::wins);
    }
}

mod passing {
    use super::*;

    #[test]
    fn a_nil_bidder_passes_the_top_spades_first() {
        let rest = "4S AH 7H 3H 2H KD 6D 2D 8C 5C 3C";
        let fields = |hand: String, passes| json!({"rules": {"nil_pass": 2}, "hand": hand, "bids": ["nil", 3, 4, 3], "passes": passes});
        expect_answer(WELL_MEANING, fields(format!("AS QS {rest}"), json!([])), json!(["AS"]));
        let passed = json!([{"from": 0, "cards": "AS"}]);
        expect_answer(WELL_MEANING, fields(format!("QS {rest}"), passed), json!(["QS"]));
    }

    #[test]
    fn the_partner_returns_low_side_cards() {
        let fields = json!({
            "rules": {"nil_pass": 2},
            "hand": "AS QS 9S 3S 2S AH JH 9H KD TD 3D QC 9C 8C 4C",
            "bids": [4, 3, "nil", 3],
            "passes": [{"from": 2, "cards": "AS QS"}],
        });
        expect_answer(WELL_MEANING, fields, json!(["3D", "4C"]));
    }
}
