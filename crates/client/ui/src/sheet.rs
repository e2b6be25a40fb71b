//! A hand's score explained, and the match's running sheet. `names` go by seat.

use leptos::prelude::*;
use spades_rules::{Bid, LineKind, Rules, ScoreLine, ScoredHand, Seat, Side};

use crate::words::{count, points, reword, side_name, signed};

/// Each side's points for one hand, line by line.
#[component]
pub fn ScoreLines(
    rules: Rules,
    hand: ScoredHand,
    names: Vec<String>,
    /// Also gives each partner's own bid and tricks.
    #[prop(optional)]
    by_player: bool,
) -> impl IntoView {
    let player = |(seat, name): (Seat, &String)| match hand.auction.own_bid(&rules, seat) {
        Some(Bid::Tricks(bid)) => format!("{name} {} of {bid}", hand.tricks[seat]),
        Some(Bid::Nil | Bid::BlindNil) => format!("{name} {} on Nil", hand.tricks[seat]),
        _ => format!("{name} took {}", hand.tricks[seat]),
    };
    let line = |ScoreLine { kind, seat, text, points, .. }| {
        let who = seat
            .filter(|&seat| rules.partner(seat).is_some())
            .and_then(|seat| names.get(seat.index()))
            .map_or(String::new(), |name| format!("{name}: "));
        let text = move || match kind {
            LineKind::Adjustment => text.clone(),
            _ => format!("{who}{}", reword(&text)),
        };
        view! { <li><span>{text}</span> <b class:bad={points < 0}>{signed(points)}</b></li> }
    };
    let side = |side| {
        let change = hand.points(side);
        let bags = hand.after.bags[side];
        let seats = rules.seats_of(side).filter_map(|seat| Some((seat, names.get(seat.index())?)));
        let players: Vec<String> = seats.map(player).collect();
        view! {
            <div class="score-side">
                <h3>
                    <span>{side_name(&rules, &names, side)}</span>
                    <b class:good={change > 0} class:bad={change < 0}>{signed(change)}</b>
                </h3>
                <span class="players" hidden=!by_player || players.len() == 1>{players.join(" · ")}</span>
                <ul>{hand.lines(&rules, side).into_iter().map(line).collect_view()}</ul>
                <p>
                    <span>{format!("Total, with {}", count(bags, "bag"))}</span>
                    <b>{points(hand.after.scores[side])}</b>
                </p>
            </div>
        }
    };
    view! { <div class="score-lines">{rules.sides().map(side).collect_view()}</div> }.into_any()
}

/// One row a hand: each side's tricks against its bids, its points, and its total.
#[component]
pub fn RunningSheet(rules: Rules, sheet: Vec<ScoredHand>, names: Vec<String>) -> impl IntoView {
    let row = |hand: &ScoredHand| {
        view! {
            <tr>
                <th scope="row">{hand.after.hands.to_string()}</th>
                <SheetCells rules hand=hand.clone() />
            </tr>
        }
    };
    sheet_table(&rules, &names, sheet.iter().map(row).collect_view().into_any())
}

/// The running sheet around its rows.
pub fn sheet_table(rules: &Rules, names: &[String], rows: AnyView) -> AnyView {
    let head = |side| view! { <th scope="col">{side_name(rules, names, side)}</th> };
    view! {
        <table class="sheet" class:many={rules.side_count() > 2} aria-label="Running score">
            <thead><tr><th scope="col">"Hand"</th>{rules.sides().map(head).collect_view()}</tr></thead>
            <tbody>{rows}</tbody>
        </table>
    }
    .into_any()
}

/// One hand's cells in a row of the running sheet.
#[component]
pub fn SheetCells(rules: Rules, hand: ScoredHand) -> impl IntoView {
    let cell = |side| {
        let change = hand.points(side);
        view! {
            <td>
                <small>{took_of_bid(&rules, &hand, side)}</small>
                <span class:bad={change < 0}>{signed(change)}</span>
                <b>{points(hand.after.scores[side])}</b>
            </td>
        }
    };
    rules.sides().map(cell).collect_view().into_any()
}

/// `7/6`, `4/4 Nil`, `4/4 Nil✗` for one that failed, `7/6 Renege`, or just `7` on a hand that bids itself.
fn took_of_bid(rules: &Rules, hand: &ScoredHand, side: Side) -> String {
    let took = hand.auction.tricks_toward_contract(rules, &hand.tricks, side);
    let mut parts: Vec<String> = Vec::new();
    parts.extend(hand.auction.contract(rules, side).map(|contract| format!("{took}/{contract}")));
    let nils = rules.seats_of(side).filter(|&seat| hand.auction.bid(seat).is_some_and(Bid::is_nil));
    parts.extend(nils.map(|seat| if hand.tricks[seat] == 0 { "Nil" } else { "Nil✗" }.to_owned()));
    if parts.is_empty() {
        parts.push(took.to_string());
    }
    let rulings = || hand.adjustments.iter().filter(|each| each.side == side);
    parts.extend(rulings().any(|each| each.tricks > 0).then(|| "Renege".to_owned()));
    parts.extend(rulings().any(|each| each.points != 0).then(|| "Adjusted".to_owned()));
    parts.join(" ")
}
