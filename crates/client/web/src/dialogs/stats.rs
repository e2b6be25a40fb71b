//! The Stats screen: Standard as the headline, then whatever else has been played.

use leptos::prelude::*;
use spades_rules::Preset;
use spades_ui::{Confirm, points};

use crate::{
    scene::preset_title,
    stats::{Row, STORED, Stats, Tries},
};

pub(super) fn stats() -> AnyView {
    let rows = RwSignal::new(STORED.load().unwrap_or_default().rows);
    let asking = RwSignal::new(false);
    let reset = move || {
        Stats::update(|stats| stats.rows.clear());
        rows.set(Vec::new());
    };
    let sections = move || {
        let standard = Row { preset: Some(Preset::Standard), ..Row::default() };
        let (headline, others): (Vec<_>, Vec<_>) =
            rows.get().into_iter().partition(|row| row.preset == standard.preset && !row.assisted);
        let blank = (headline.is_empty() && others.is_empty()).then_some(standard);
        headline.into_iter().chain(blank).chain(others).map(section).collect_view()
    };
    view! {
        {sections}
        <p class="stats-note">"Kept in this browser only. Imported matches and fixed deals do not count."</p>
        <button class="btn danger" disabled=move || rows.read().is_empty() on:click=move |_| asking.set(true)>"Reset stats"</button>
        <Show when=move || asking.get()>
            <Confirm title="Reset your stats?" on_confirm=reset on_close=move || asking.set(false)>
                "Every figure goes back to zero, under all rules. This cannot be undone."
            </Confirm>
        </Show>
    }
    .into_any()
}

fn section(row: Row) -> AnyView {
    let title = preset_title(row.preset) + if row.assisted { ", with hints or undo" } else { "" };
    let none = || "–".to_owned();
    let tries = |Tries { tried, made }| format!("{made} of {tried}");
    let figures = [
        ("Played", row.played.to_string()),
        ("Won", row.won.to_string()),
        (
            "Win rate",
            (row.won * 100 + row.played / 2)
                .checked_div(row.played)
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
            <h3 class="eyebrow">{title.clone()}</h3>
            <dl>{figures.into_iter().map(figure).collect_view()}</dl>
        </section>
    }
    .into_any()
}
