//! The foot of the page, under the thumb: the hand in play, or the result.

use leptos::prelude::*;
use spades_rules::{Ending, Outcome};
use spades_ui::{Confirm, Dialog, Glyph, Icon, button, ending, reword, verdict};

use super::adjustments::adjustments;
use super::editor::{Editor, dealer};
use super::steppers::steppers;
use crate::pad::model::{Pad, Step};
use crate::pad::scorer::Scorer;
use crate::place::Place;
use crate::route::Panel;
use crate::router;

pub(super) fn dock(scorer: Scorer) -> AnyView {
    let outcome = Memo::new(move |_| scorer.reckoning.read().game.outcome());
    let body = move || match outcome.get() {
        Some(outcome) => result(scorer, outcome),
        None => untrack(|| entry(scorer)),
    };
    view! { <section class="pad-dock" aria-label="This hand">{body}</section> }.into_any()
}

/// The editor of the hand in play.
pub(super) fn in_play(scorer: Scorer) -> Editor {
    Editor {
        scorer,
        setting: Memo::new(move |_| scorer.reckoning.read().next_setting()).into(),
        form: Memo::new(move |_| scorer.pad.read().form.clone()).into(),
        save: Callback::new(move |form| scorer.change(|pad| pad.form = form)),
    }
}

fn go_on(editor: Editor) {
    match editor.step() {
        Step::Bids => editor.edit(|form| form.accept_bids(&editor.scorer.rules.get())),
        Step::Tricks => editor.scorer.change(Pad::write_hand),
    }
}

/// Asks before going on with a hand that is at fault, if it is.
pub(super) fn doubt(scorer: Scorer) -> Option<AnyView> {
    let editor = in_play(scorer);
    let (title, action) = match editor.step() {
        Step::Bids => ("Check the bids", "Go on anyway"),
        Step::Tricks => ("That doesn’t add up", "Keep it unscored"),
    };
    let fault = editor.fault()?;
    let confirm = view! {
        <Confirm title action rather="Correct it" on_confirm=move || go_on(editor) on_close=router::close>
            {fault + ". You can keep the hand and correct it later, but it scores nothing until then."}
        </Confirm>
    };
    Some(confirm.into_any())
}

pub(super) fn adjust(scorer: Scorer) -> AnyView {
    view! {
        <Dialog title="Adjust this hand" on_close=router::close>
            {adjustments(in_play(scorer))}
            <footer class="actions">{button("btn primary", Glyph::Check, "Done", router::close)}</footer>
        </Dialog>
    }
    .into_any()
}

fn entry(scorer: Scorer) -> AnyView {
    let editor = in_play(scorer);
    let bidding = move || editor.step() == Step::Bids;
    let press = move |_| {
        if editor.fault().is_some() { router::open(Panel::Confirm) } else { go_on(editor) }
    };
    let heading = move || {
        let step = if bidding() { "bids" } else { "tricks" };
        reword(&format!("Hand {} {step}", editor.setting.get().number()))
    };
    let adjusted = move || match editor.form.read().adjustments.len() {
        0 => "Adjust".to_owned(),
        count => format!("Adjust · {count}"),
    };
    // On a small phone the steppers leave little room to read the sheet.
    let folded = RwSignal::new(false);
    view! {
        <button
            type="button"
            class="pad-fold"
            aria-label="Steppers"
            aria-expanded=move || (!folded.get()).to_string()
            on:click=move |_| folded.set(!folded.get())
        >
            <Icon glyph=Glyph::Right />
        </button>
        <div class="pad-head">
            <h2 aria-live="polite">{heading}</h2>
            {dealer(editor, "Dealer", "Dealer: ")}
        </div>
        {steppers(editor)}
        <div class="actions">
            <button
                type="button"
                class="btn icon-only"
                aria-label="Back to bids"
                hidden=move || bidding() || editor.setting.get().bids_itself()
                on:click=move |_| editor.edit(|form| form.show(Step::Bids))
            >
                <Icon glyph=Glyph::Left />
            </button>
            <button type="button" class="btn pad-adjust" on:click=|_| router::open(Panel::Adjust)>{adjusted}</button>
            <button type="button" class="btn primary" on:click=press>
                {move || reword(if bidding() { "Enter tricks" } else { "Score hand" })}
            </button>
        </div>
    }
    .into_any()
}

fn result(scorer: Scorer, outcome: Outcome) -> AnyView {
    let rules = scorer.rules.get();
    let verdict = verdict(&rules, &scorer.names.read(), outcome.winner, None);
    let how = ending(&rules, outcome.ending, scorer.reckoning.read().game.standing().hands);
    let last = scorer.reckoning.read().rows.len().saturating_sub(1);
    let back = match outcome.ending {
        Ending::Stopped => button("btn", Glyph::Undo, "Play on", move || {
            scorer.change(|pad| pad.set_stopped(false))
        }),
        _ => button("btn", Glyph::Edit, "Correct", move || router::open_item(Panel::Hand, last)),
    };
    let onward = match untrack(|| scorer.table()) {
        Some((event, _)) => view! { <a class="btn primary" href=Place::Event(event).href()>"Back to the event"</a> }.into_any(),
        None => view! { <button type="button" class="btn primary" on:click=move |_| scorer.rematch()>"Rematch"</button> }.into_any(),
    };
    view! {
        <div class="pad-result" role="status">
            <h2 class="eyebrow">"Match over"</h2>
            <p><Icon glyph=Glyph::Trophy /> " " {verdict}</p>
            <small>{how}</small>
        </div>
        <div class="actions">
            {back}
            {onward}
        </div>
    }
    .into_any()
}
