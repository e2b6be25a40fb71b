//! Whether the deals were fair, and whether they were lucky.

use std::sync::Arc;

use leptos::prelude::*;
use spades_coach::{Count, Luck};
use spades_ui::{Dialog, Glyph, Icon, Proof};

use crate::judging::subject::Subject;
use crate::router;

pub(super) fn dialog(subject: Arc<Subject>) -> AnyView {
    view! { <Dialog title="Fair deal" on_close=router::close>{luck(&subject)}{proof(&subject)}</Dialog> }.into_any()
}

/// A subject has been replayed, and replaying checks every deal against the key.
pub(super) fn proof(subject: &Subject) -> AnyView {
    let fairness = subject.record.fairness.as_ref();
    let Some(fairness) = fairness.filter(|each| each.from < subject.game.hand_count()) else {
        return view! { <p>"These cards come with no deal key, so they cannot be checked."</p> }
            .into_any();
    };
    let key = fairness.key.as_ref().filter(|_| !subject.live);
    let checked = key.map(|_| {
        let words = match (subject.game.hand_count() - fairness.from, fairness.from) {
            (1, 0) => "The deal matches the key, and the key matches the commitment.".to_owned(),
            (count, 0) => {
                format!("All {count} deals match the key, and the key matches the commitment.")
            }
            (_, from) => format!(
                "From hand {} on, the deals match the key. Earlier hands came from elsewhere.",
                from + 1
            ),
        };
        view! { <p class="verified"><Icon glyph=Glyph::Check />{words}</p> }
    });
    let nonces = key.map_or(Vec::new(), |key| key.nonces().to_vec());
    let key = key.map(|key| key.secret().to_owned());
    view! { {checked}<Proof commitment=fairness.commitment.clone() key nonces /> }.into_any()
}

fn luck(subject: &Subject) -> AnyView {
    let rules = subject.rules();
    let own = Luck::of(&subject.game, subject.seat);
    let cell = |count: Count| view! { <td>{count.dealt}</td> };
    let row = |seat| {
        let luck = Luck::of(&subject.game, seat);
        view! { <tr><th scope="row">{subject.names[seat.index()].clone()}</th>{cell(luck.aces)}{cell(luck.spades)}</tr> }
    };
    let run = |count: Count| match count.surprise() {
        ..-2.0 => "unusually few",
        ..-1.0 => "rather few",
        ..=1.0 => "an ordinary number of",
        ..=2.0 => "rather many",
        _ => "unusually many",
    };
    let drawn = if rules.players() == 2 { " to draw from" } else { "" };
    let name = &subject.names[subject.seat.index()];
    view! {
        <p>{format!("{name} had {} aces and {} spades{drawn}.", run(own.aces), run(own.spades))}</p>
        <table class="luck" aria-label="Luck of the deal">
            <thead><tr><th scope="col">"Dealt to"</th><th scope="col">"Aces"</th><th scope="col">"Spades"</th></tr></thead>
            <tbody>{rules.seats_from(subject.seat).map(row).collect_view()}</tbody>
            <tfoot class="muted">
                <tr>
                    <th scope="row">"Expected"</th>
                    <td>{format!("{:.1}", own.aces.expected)}</td>
                    <td>{format!("{:.1}", own.spades.expected)}</td>
                </tr>
            </tfoot>
        </table>
    }
    .into_any()
}
