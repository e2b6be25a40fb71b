//! The checks that turn options into rules.

use std::ops::RangeInclusive;

use crate::{Bidding, Deck, FirstLead, Options, Teams, ZeroBid};

/// Why some options are not a game. Each names the options by their keys.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionsError {
    #[error("{key} must be {allowed}, not {value}")]
    OutOfRange { key: &'static str, allowed: String, value: i32 },
    #[error("{first} cannot go with {second}: {why}")]
    Conflict { first: &'static str, second: &'static str, why: &'static str },
}

pub(crate) fn check(options: &Options) -> Result<(), OptionsError> {
    check_ranges(options)?;
    check_conflicts(options)
}

fn check_ranges(o: &Options) -> Result<(), OptionsError> {
    let ranges: [(&str, Option<i32>, RangeInclusive<i32>); 18] = [
        ("players", Some(o.players.into()), 2..=6),
        ("target", Some(o.target), 50..=5000),
        ("hand_limit", o.hand_limit.map(i32::from), 1..=200),
        ("bag_limit", o.bag_limit.map(i32::from), 2..=20),
        ("bag_penalty", Some(o.bag_penalty), 0..=500),
        ("nil_value", Some(o.nil_value), 10..=500),
        ("blind_nil_value", Some(o.blind_nil_value), 10..=1000),
        ("blind_nil_behind", Some(o.blind_nil_behind), 0..=500),
        ("nil_pass", Some(o.nil_pass.into()), 0..=4),
        ("blind_nil_pass", Some(o.blind_nil_pass.into()), 0..=4),
        ("min_team_bid", Some(o.min_team_bid.into()), 0..=6),
        ("blind_bid", o.blind_bid.map(i32::from), 6..=7),
        ("sets_to_lose", o.sets_to_lose.map(i32::from), 2..=3),
        ("ten_value", Some(o.ten_value), 130..=500),
        ("boston_bonus", Some(o.boston_bonus), 0..=1000),
        ("min_bid", Some(o.min_bid.into()), 1..=2),
        ("min_table_bid", Some(o.min_table_bid.into()), 0..=13),
        ("blind_bid_behind", Some(o.blind_bid_behind), 0..=500),
    ];
    let refuse = |key, allowed, value| Err(OptionsError::OutOfRange { key, allowed, value });
    for (key, value, range) in ranges {
        if let Some(value) = value.filter(|value| !range.contains(value)) {
            return refuse(key, format!("from {} to {}", range.start(), range.end()), value);
        }
    }
    if let Some(floor @ 0..) = o.floor {
        return refuse("floor", "below 0".into(), floor);
    }
    if ![1, 0, -1, -10].contains(&o.bag_points) {
        return refuse("bag_points", "1, 0, -1 or -10".into(), o.bag_points);
    }
    Ok(())
}

fn check_conflicts(o: &Options) -> Result<(), OptionsError> {
    let solo = o.teams == Teams::Solo;
    let forced = matches!(o.bidding, Bidding::Mirror | Bidding::Whiz | Bidding::Suicide);
    let team = o.bidding == Bidding::Team;
    let (board, blind) = (o.min_team_bid > 0, o.blind_bid.is_some());
    let nil = o.zero_bid == ZeroBid::Nil;
    let no_partner = "a solo game has no partners";
    let no_freedom = "Mirror, Whiz and Suicide already say what may be bid";
    let two_sides = "only a game of two sides can be lost on the first hand";
    #[rustfmt::skip]
    let conflicts = [
        (!solo && !matches!(o.players, 4 | 6), "teams", "players", "pairs need 4 or 6 players"),
        (solo && o.nil_pass > 0, "nil_pass", "teams", no_partner),
        (solo && o.blind_nil_pass > 0, "blind_nil_pass", "teams", no_partner),
        (solo && board, "min_team_bid", "teams", no_partner),
        (solo && blind, "blind_bid", "teams", no_partner),
        (solo && (team || o.bidding == Bidding::Suicide), "bidding", "teams", no_partner),
        (forced && board, "min_team_bid", "bidding", no_freedom),
        (forced && blind, "blind_bid", "bidding", no_freedom),
        (forced && !nil, "bidding", "zero_bid", "Mirror, Whiz and Suicide need Nil"),
        (team && nil, "bidding", "zero_bid", "team bidding has no Nil"),
        (o.bidding == Bidding::Mirror && o.deck != Deck::Standard, "bidding", "deck",
            "Mirror needs the standard deck"),
        (o.players == 2 && o.first_lead != FirstLead::Left, "first_lead", "players",
            "with two players the lowest club may never be drawn"),
        (o.first_hand_board && !matches!(o.players, 2 | 4), "first_hand_board", "players", two_sides),
        (o.first_hand_board && solo && o.players == 4, "first_hand_board", "teams", two_sides),
        (o.high_bidder_leads && o.first_lead != FirstLead::Left, "high_bidder_leads", "first_lead",
            "the lowest club already says who leads"),
    ];
    match conflicts.into_iter().find(|&(clash, ..)| clash) {
        Some((_, first, second, why)) => Err(OptionsError::Conflict { first, second, why }),
        None => Ok(()),
    }
}
