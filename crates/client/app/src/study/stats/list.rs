//! The list of past matches.

use leptos::{prelude::*, task::spawn_local};
use spades_house::preset_name;
use spades_storage::{Fate, Kind, Summary, history};
use spades_ui::{Glyph, button, count, dates, level_name, offer, points, warn};

use crate::route::{Route, Source};
use crate::router;
use crate::study::rows::{empty, show_more};

pub(super) const DELETED: &str = "The match is deleted.";

/// `matches` has the oldest first. `changed` runs when one has been deleted or put back.
pub(super) fn list(
    matches: Vec<Summary>,
    shown: RwSignal<usize>,
    changed: Callback<()>,
) -> AnyView {
    let all = matches.len();
    if all == 0 {
        return empty(
            Glyph::History,
            "No matches yet",
            "Every match you finish is kept here, ready to go over card by card.",
        );
    }
    let rows = move || {
        matches.iter().rev().take(shown.get()).map(|each| row(each, changed)).collect_view()
    };
    view! {
        <h2 class="eyebrow">{count(all, "match")}</h2>
        <ul class="rows panel" aria-label="Past matches">{rows}</ul>
        {show_more(shown, all)}
    }
    .into_any()
}

fn row(summary: &Summary, changed: Callback<()>) -> AnyView {
    let (class, fate) = match summary.fate {
        Fate::Won => ("best", "Won"),
        Fate::Lost => ("mistake", "Lost"),
        Fate::Drawn => ("", "Drawn"),
        Fate::Abandoned => ("", "Left"),
    };
    let (rules, hands) =
        (summary.preset.map_or("House rules", preset_name), count(summary.hands, "hand"));
    let facts = [
        Some(if summary.kind == Some(Kind::Daily) { "Daily deal" } else { rules }),
        match summary.kind {
            Some(Kind::Friends) => Some("Friends"),
            Some(Kind::Online) => Some("Online"),
            _ => summary.against.map(level_name),
        },
        Some(&hands),
        summary.assisted.then_some("Assisted"),
    ];
    let facts = Vec::from_iter(facts.into_iter().flatten()).join(" · ");
    let score = format!("{} to {}", points(summary.scores[0]), points(summary.scores[1]));
    let (date, to_delete) = (dates::short(summary.when), summary.clone());
    let label = format!("Delete the match of {date}, {score}");
    view! {
        <li>
            <a href=router::href(Route::review(Source::History(summary.id.clone()), None))>
                <span class=format!("badge {class}")>{fate}</span>
                <span class="about"><b>{score}</b><small>{facts}</small></span>
                <small>{date}</small>
            </a>
            {button("btn icon-only quiet", Glyph::Trash, &label, move || spawn_local(delete(to_delete.clone(), changed)))}
        </li>
    }
    .into_any()
}

async fn delete(summary: Summary, changed: Callback<()>) {
    let deleted = match history::delete(&summary).await {
        Ok(deleted) => deleted,
        Err(why) => return warn(format!("The match could not be deleted: {why}.")),
    };
    changed.try_run(());
    offer(DELETED.into(), "Undo", move || {
        let deleted = deleted.clone();
        spawn_local(async move {
            _ = deleted
                .undo()
                .await
                .map_err(|why| warn(format!("The match could not be put back: {why}.")));
            changed.try_run(());
        });
    });
}
