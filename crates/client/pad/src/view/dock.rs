//! The foot of the page, under the thumb: the hand in play, or the result.

use leptos::prelude::*;
use spades_rules::{Ending, Outcome};
use spades_ui::{Confirm, Dialog, Glyph, Icon};

use super::editor::{Editor, dealer, steppers};
use super::{Page, Panel, adjustments::adjustments, button, reword};
use crate::model::{Pad, Step};

pub(super) fn dock(page: Page) -> AnyView {
    let outcome = Memo::new(move |_| page.desk.reckoning.read().game.outcome());
    let body = move || match outcome.get() {
        Some(outcome) => result(page, outcome),
        None => untrack(|| entry(page)),
    };
    view! { <section class="pad-dock" aria-label="This hand">{body}</section> }.into_any()
}

/// The editor of the hand in play.
pub(super) fn in_play(page: Page) -> Editor {
    let desk = page.desk;
    Editor {
        page,
        setting: Memo::new(move |_| desk.reckoning.read().next_setting()).into(),
        form: Memo::new(move |_| desk.pad.read().form.clone()).into(),
        save: Callback::new(move |form| desk.change(|pad| pad.form = form)),
    }
}

fn entry(page: Page) -> AnyView {
    let editor = in_play(page);
    let (adjusting, doubting) = (RwSignal::new(false), RwSignal::new(false));
    let bidding = move || editor.step() == Step::Bids;
    let go_on = move || match editor.step() {
        Step::Bids => editor.edit(|form| form.step = Step::Tricks),
        Step::Tricks => page.desk.change(Pad::write_hand),
    };
    let press = move |event: web_sys::MouseEvent| {
        // The second half of a double tap would land on the next step's button.
        if event.detail() > 1 {
            return;
        }
        if editor.fault().is_some() { doubting.set(true) } else { go_on() }
    };
    let doubt = move || {
        let (title, action) = match untrack(bidding) {
            true => ("Check the bids", "Go on anyway"),
            false => ("That doesn’t add up", "Keep it unscored"),
        };
        let fault = untrack(|| editor.fault()).unwrap_or_default();
        view! {
            <Confirm title action rather="Correct it" on_confirm=move |()| go_on() on_close=move |()| doubting.set(false)>
                {fault + ". You can keep the hand and correct it later, but it scores nothing until then."}
            </Confirm>
        }
    };
    let adjust = move || {
        let close = move || adjusting.set(false);
        view! {
            <Dialog title="Adjust this hand" on_close=move |()| close()>
                {adjustments(editor)}
                <footer class="actions">{button("btn primary", Glyph::Check, "Done", close)}</footer>
            </Dialog>
        }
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
                on:click=move |_| editor.edit(|form| form.step = Step::Bids)
            >
                <Icon glyph=Glyph::Left />
            </button>
            <button type="button" class="btn pad-adjust" on:click=move |_| adjusting.set(true)>{adjusted}</button>
            <button type="button" class="btn primary" on:click=press>
                {move || reword(if bidding() { "Enter tricks" } else { "Score hand" })}
            </button>
        </div>
        {move || doubting.get().then(doubt)}
        {move || adjusting.get().then(|| untrack(adjust))}
    }
    .into_any()
}

fn result(page: Page, outcome: Outcome) -> AnyView {
    let desk = page.desk;
    let rules = desk.rules.get();
    let verb = if rules.side_count() < rules.players() { "win" } else { "wins" };
    let verdict =
        outcome.winner.map_or("A draw".into(), |s| format!("{} {verb}", page.side_name(s)));
    let how = match outcome.ending {
        Ending::Target => format!("The match was to {}.", rules.options().target),
        Ending::Floor => "A side fell to the losing score.".into(),
        Ending::HandLimit => "That was the last hand.".into(),
        Ending::Sets => "A side was set too many times in a row.".into(),
        Ending::Boston => reword("A Boston: every trick."),
        _ => "Finished early.".into(),
    };
    let last = desk.reckoning.read().rows.len().saturating_sub(1);
    let back = match outcome.ending {
        Ending::Stopped => {
            button("btn", Glyph::Undo, "Play on", move || desk.change(|pad| pad.set_stopped(false)))
        }
        _ => button("btn", Glyph::Edit, "Correct", move || page.panel.set(Some(Panel::Hand(last)))),
    };
    // The last hand's button was here a moment ago.
    let rematch = move |event: web_sys::MouseEvent| {
        if event.detail() <= 1 {
            desk.rematch();
        }
    };
    view! {
        <div class="pad-result" role="status">
            <h2 class="eyebrow">"Match over"</h2>
            <p><Icon glyph=Glyph::Trophy /> " " {verdict}</p>
            <small>{how}</small>
        </div>
        <div class="actions">
            {back}
            <button type="button" class="btn primary" on:click=rematch>"Rematch"</button>
        </div>
    }
    .into_any()
}
