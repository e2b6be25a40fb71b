//! An event's terms, and how far it has got, in words.

use spades_events::page::EventPage;
use spades_events::{Format, RoundEnd, Setup};
use spades_rules::Rules;
use spades_ui::{count, dates, level_name};

pub(super) fn about(format: Format) -> &'static str {
    match format {
        Format::Rotating => "A new partner each round, and everyone has their own score.",
        Format::RoundRobin => "Each side plays every other once.",
        Format::Knockout => "Winners go on, until one side is left.",
        Format::SameDeals => "Everyone plays the same secret hands with bots, in their own time.",
    }
}

pub(super) fn house_name(name: &str, rules: &Rules) -> String {
    if name.is_empty() { spades_house::title(rules) } else { name.into() }
}

pub(super) fn rules_name(setup: &Setup) -> String {
    house_name(&setup.house, &setup.table.rules)
}

/// `Round robin · Standard · 4 hands a round`.
pub(super) fn summary(setup: &Setup) -> String {
    let format = if setup.format == Format::Knockout && setup.double {
        "Double knockout"
    } else {
        setup.format.name()
    };
    let length = match (setup.format, setup.round_end) {
        (Format::SameDeals, _) => {
            format!("{} with {} bots", count(setup.deals, "deal"), level_name(setup.table.bots))
        }
        (_, RoundEnd::Score) => format!("each round to {}", setup.table.rules.options().target),
        (_, RoundEnd::Hands(hands)) => format!("{} a round", count(hands, "hand")),
        (_, RoundEnd::Minutes(minutes)) => format!("{} a round", count(minutes, "minute")),
    };
    format!("{format} · {} · {length}", rules_name(setup))
}

/// Stated before play, and under the standings.
pub(super) fn ranking(page: &EventPage) -> String {
    let first = match page.setup.format {
        Format::Knockout => {
            return "Places go by how far a side gets. A tied match plays another hand.".into();
        }
        _ if page.setup.rewards_sitting_out() => {
            "Places go by wins. A draw, or a round sat out, is half a win."
        }
        Format::Rotating | Format::RoundRobin => "Places go by wins. A draw is half a win.",
        Format::SameDeals => {
            "On each deal you get a matchpoint for everyone whose margin you beat, and half for a tie."
        }
    };
    let tie_breaks = Vec::from_iter(page.tie_breaks.iter().map(|tie_break| tie_break.name()));
    format!("{first} Ties go by {}, or else are shared.", tie_breaks.join(", then "))
}

/// `Round 2 of 7`.
pub(super) fn stage(page: &EventPage) -> String {
    match (page.rounds.len(), page.planned_rounds) {
        _ if page.is_over => "Finished".into(),
        (0, _) => "Check-in".into(),
        _ if page.setup.format == Format::SameDeals => {
            format!("Closes {}", dates::with_time(page.setup.deadline))
        }
        (round, Some(all)) => format!("Round {round} of {all}"),
        (round, None) => format!("Round {round}"),
    }
}

/// `3`, `3½`.
pub(super) fn halves(halves: u32) -> String {
    match (halves / 2, halves % 2) {
        (0, 1) => "½".into(),
        (whole, half) => format!("{whole}{}", "½".repeat(half as usize)),
    }
}
