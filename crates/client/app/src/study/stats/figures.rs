//! The figures: Standard as the headline, then whatever else has been played.

use leptos::prelude::*;
use spades_house::preset_name;
use spades_rules::Preset;
use spades_storage::{Row, Tries};
use spades_ui::points;

pub(super) fn figures(mut rows: Vec<Row>) -> AnyView {
    if rows.is_empty() {
        rows.push(Row { preset: Some(Preset::Standard), ..Row::default() });
    }
    rows.sort_by_key(|row| row.preset != Some(Preset::Standard) || row.assisted);
    view! { <div>{rows.into_iter().map(section).collect_view()}</div> }.into_any()
}

fn section(row: Row) -> AnyView {
    let title = row.preset.map_or("House rules", preset_name).to_owned()
        + if row.assisted { ", with hints or undo" } else { "" };
    let none = || "–".to_owned();
    let tries = |Tries { tried, made }| format!("{made} of {tried}");
    let figures = [
        ("Played", row.played.to_string()),
        ("Won", row.won.to_string()),
        (
            "Win rate",
            (u64::from(row.won) * 100 + u64::from(row.played) / 2)
                .checked_div(row.played.into())
                .map_or_else(none, |rate| format!("{rate}%")),
        ),
        ("Win streak", row.streak.to_string()),
        ("Best streak", row.best_streak.to_string()),
        ("Best winning score", row.best_score.map_or_else(none, points)),
        ("Nils made", tries(row.nils)),
        ("Blind Nils made", tries(row.blind_nils)),
    ];
    let figure = |(name, value)| view! { <div><dt>{name}</dt><dd>{value}</dd></div> };
    view! {
        <section class="stats" aria-label=title.clone()>
            <h2 class="eyebrow">{title.clone()}</h2>
            <dl>{figures.into_iter().map(figure).collect_view()}</dl>
        </section>
    }
    .into_any()
}
