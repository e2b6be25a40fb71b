//! Every option in plain words. A pick's values follow the order of its enum.

use crate::Control::{self, Pick, Switch};
use crate::code::Coded;
use crate::{Group, Rule};

macro_rules! rule {
    ($key:ident, $group:ident, $label:literal, $help:literal, $control:expr) => {
        Rule {
            key: stringify!($key),
            group: Group::$group,
            label: $label,
            help: $help,
            control: $control,
            get: |options| (options.$key.code(), options.$key.word()),
            set: |options, code| options.$key = Coded::from_code(code),
        }
    };
}

const fn number(min: i32, max: i32, step: i32) -> Control {
    Control::Number { min, max, step, none: None }
}

const fn optional(min: i32, max: i32, step: i32) -> Control {
    Control::Number { min, max, step, none: Some("None") }
}

const BEHIND: Control = Control::Number { min: 1, max: 500, step: 50, none: Some("Any") };
const PASS: Control = Pick(&[(0, "None"), (1, "1"), (2, "2"), (3, "3"), (4, "4")]);

#[rustfmt::skip]
pub(crate) const CATALOGUE: [Rule; 44] = [
    rule!(players, Table, "Players", "", Pick(&[(2, "2"), (3, "3"), (4, "4"), (5, "5"), (6, "6")])),
    rule!(target, Ending, "Winning score", "", number(50, 5000, 50)),
    rule!(teams, Table, "Sides", "", Pick(&[(0, "Partners"), (1, "Solo")])),
    rule!(bidding, Bidding, "Style of bidding", "", Pick(&[
        (0, "Free: each player bids any number"),
        (1, "Team: partners name one contract"),
        (2, "Mirror: bid your number of spades"),
        (3, "Whiz: your number of spades, or Nil"),
        (4, "Suicide: one partner must bid Nil"),
    ])),
    rule!(deck, Table, "Highest trumps", "", Pick(&[
        (0, "Ace of spades, no jokers"),
        (1, "Joker, joker, ace"),
        (2, "Joker, joker, 2♠, ace"),
        (3, "Joker, joker, 2♦, 2♠, ace"),
        (4, "All four deuces, no jokers"),
    ])),
    rule!(twos_out, Table, "Twos taken out first", "So that the pack divides evenly.",
        Pick(&[(0, "2♣ 2♥"), (1, "2♦ 2♥"), (2, "2♣ 2♦")])),
    rule!(zero_bid, Bidding, "A bid of 0", "", Pick(&[
        (0, "Is Nil"),
        (1, "Is an ordinary bid"),
        (2, "Is not allowed: everyone bids 1 or more"),
    ])),
    rule!(min_bid, Bidding, "Least bid", "Other than 0 or Nil.", Pick(&[(1, "1"), (2, "2")])),
    rule!(min_team_bid, Bidding, "Board", "The least a pair may bid together.", optional(1, 6, 1)),
    rule!(min_table_bid, Bidding, "Least for the table", "The last bid must bring the total up to it.",
        optional(1, 13, 1)),
    rule!(dealer_bids_first, Bidding, "Dealer bids first", "", Switch),
    rule!(blind_bid, Bidding, "Blind contract", "A pair may bid unseen, for double.",
        Pick(&[(0, "None"), (6, "Blind six"), (7, "Blind seven")])),
    rule!(blind_bid_behind, Bidding, "Blind contract only when behind by", "", BEHIND),
    rule!(blind_bid_doubles_set, Bidding, "A missed blind contract costs double", "", Switch),
    rule!(first_hand_bids_itself, Bidding, "First hand bids itself",
        "No bids on hand 1: 10 a trick.", Switch),
    rule!(first_hand_board, Bidding, "Make board on the first hand", "A pair that takes fewer loses.",
        Switch),
    rule!(misdeal, Bidding, "Call a misdeal", "", Pick(&[
        (0, "Never"),
        (1, "With no spades"),
        (2, "With no spades, or no face cards"),
    ])),
    rule!(nil_value, Nil, "Nil is worth", "", number(10, 500, 10)),
    rule!(failed_nil, Nil, "A failed Nil’s tricks", "", Pick(&[
        (0, "Are bags"),
        (1, "Help partner’s contract"),
        (2, "Count for nothing"),
    ])),
    rule!(nil_pass, Nil, "Cards passed for Nil", "Swapped with partner after the bids.", PASS),
    rule!(blind_nil, Nil, "Blind Nil", "Nil, bid before looking.", Switch),
    rule!(blind_nil_value, Nil, "Blind Nil is worth", "", number(10, 1000, 10)),
    rule!(blind_nil_behind, Nil, "Blind Nil only when behind by", "", BEHIND),
    rule!(blind_nil_pass, Nil, "Cards passed for blind Nil", "", PASS),
    rule!(first_lead, Play, "First lead", "", Pick(&[
        (0, "The dealer’s left leads"),
        (1, "The lowest club is led"),
        (2, "Everyone plays their lowest club"),
    ])),
    rule!(high_bidder_leads, Play, "Highest bidder leads", "In place of the dealer’s left.", Switch),
    rule!(break_spades, Play, "Spades must be broken",
        "No leading them until one is played.", Switch),
    rule!(set, Scoring, "A set (a missed contract)", "", Pick(&[
        (0, "Loses 10 for each trick bid"),
        (1, "Scores nothing"),
        (2, "Loses 10 for each trick short"),
    ])),
    rule!(ten_for_200, Scoring, "Ten for 200", "Making 10 or more bid scores 200.", Switch),
    rule!(ten_value, Scoring, "Ten is worth", "If not 200.", number(130, 500, 10)),
    rule!(bag_points, Scoring, "Each bag scores", "A bag is a trick over the contract.",
        Pick(&[(1, "+1"), (0, "0"), (-1, "−1"), (-10, "−10")])),
    rule!(bag_limit, Scoring, "Bag limit", "This many bring the penalty.", optional(2, 20, 1)),
    rule!(bag_penalty, Scoring, "Bag penalty", "", number(0, 500, 10)),
    rule!(bags_carry, Scoring, "Bags carry over", "From one hand to the next.", Switch),
    rule!(floor, Ending, "Losing score", "Falling this low ends it.", optional(i32::MIN, -1, 50)),
    rule!(hand_limit, Ending, "Hand limit", "Stop after this many.", optional(1, 200, 1)),
    rule!(sets_to_lose, Ending, "Sets that lose the match", "",
        Pick(&[(0, "No limit"), (2, "2"), (3, "3")])),
    rule!(sets_in_a_row, Ending, "Only sets in a row count", "", Switch),
    rule!(boston, Ending, "Boston", "Taking every trick wins the match.", Switch),
    rule!(boston_bonus, Ending, "Boston bonus", "Points for taking every trick.", optional(1, 1000, 50)),
    rule!(boston_must_be_bid, Ending, "A Boston must be bid", "", Switch),
    // The signals come last: see `Rule::SIGNALS`.
    rule!(high_low, Play, "High-low",
        "Following high, then low, shows just two cards in the suit.", Switch),
    rule!(top_of_sequence, Play, "Top of a sequence",
        "A queen led shows the jack; a king, the ace or queen.", Switch),
    rule!(big_five, Bidding, "Big five",
        "Bidding 5 before partner shows a top spade and invites Nil.", Switch),
];
