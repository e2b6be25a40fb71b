//! Someone else's pad, as they write on it.

use leptos::prelude::*;
use spades_events::ask::Subject;
use spades_room::Token;
use spades_ui::{speak_of, verdict};

use super::{board, sheet};
use crate::awake::stay_awake;
use crate::feed::{Feed, PROMPT};
use crate::pad::model::Pad;
use crate::pad::scorer::Scorer;

/// `latest` is given the pad whenever it changes.
pub(super) fn pad(link: Token, strip: AnyView, latest: Option<RwSignal<Option<Pad>>>) -> AnyView {
    let feed = Feed::<String>::start(Subject::Pad(link), PROMPT);
    let pad = Memo::new(move |_| feed.seen(|record| Pad::import(0, record.as_bytes()).ok()));
    Effect::new(move || _ = latest.map(|latest| latest.set(pad.get())));
    let state = Memo::new(move |_| (feed.gone(), pad.read().is_some()));
    let body = move |(gone, _): (Option<String>, bool)| match (gone, pad.get_untracked()) {
        (None, Some(first)) => scores(Scorer::watching(first, pad)),
        (gone, _) => words(gone.unwrap_or("Connecting…".into())),
    };
    // The keeper may not have sent the first copy yet, or may share it again.
    let again = move || _ = feed.gone().map(|_| feed.refresh.notify());
    StoredValue::new_local(gloo_timers::callback::Interval::new(3000, move || untrack(again)));
    let status = move || if feed.is_offline() { "Reconnecting…" } else { "Watching" };
    view! {
        <div class="pad">
            <section class="toolbar" aria-label="This pad"><h1>"Score pad"</h1><span class="pad-watching" role="status">{status}</span></section>
            {strip}
            <For each=move || [state.get()] key=Clone::clone children=body />
        </div>
    }
    .into_any()
}

pub(super) fn message(text: String) -> AnyView {
    view! { <div class="pad"><section class="toolbar" aria-label="This pad"><h1>"Score pad"</h1></section>{words(text)}</div> }.into_any()
}

fn words(text: String) -> AnyView {
    view! { <main><p class="pad-empty" role="status">{text}</p></main> }.into_any()
}

fn scores(scorer: Scorer) -> AnyView {
    speak_of(&scorer.rules.get_untracked());
    stay_awake(Memo::new(move |_| scorer.reckoning.read().game.outcome().is_none()));
    view! {
        <main class="pad-scoring watched">
            {board::board(scorer)}
            {sheet::history(scorer)}
            <p class="pad-now" role="status">{move || now(scorer)}</p>
        </main>
    }
    .into_any()
}

/// The result, or the bids of the hand in play.
fn now(scorer: Scorer) -> String {
    let (rules, names, reckoning) =
        (scorer.rules.get(), scorer.names.get(), scorer.reckoning.read());
    if let Some(outcome) = reckoning.game.outcome() {
        return format!("{}.", verdict(&rules, &names, outcome.winner, None));
    }
    let pad = scorer.pad.read();
    let in_play =
        pad.export().hands.pop().filter(|hand| hand.tricks.is_empty()).unwrap_or_default();
    let bid = |seat: spades_rules::Seat| {
        let bid = (*in_play.bids.get(seat.index())?)?;
        let is_pairs = in_play.by_side
            && rules.partner(seat).is_some_and(|it| in_play.bids[it.index()].is_none());
        let who = if is_pairs {
            scorer.side_name(rules.side_of(seat))
        } else {
            names[seat.index()].clone()
        };
        Some(format!("{who} {}", bid.name()))
    };
    let (hand, bids) =
        (reckoning.next_setting().number(), Vec::from_iter(rules.seats().filter_map(bid)));
    if bids.is_empty() {
        format!("Hand {hand} is next.")
    } else {
        format!("Hand {hand} bids: {}.", bids.join(", "))
    }
}
