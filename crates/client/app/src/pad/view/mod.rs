//! The screen: who is playing, then the scores above and the steppers below.

mod adjustments;
mod board;
mod correction;
mod dock;
mod editor;
mod event;
mod options;
mod pads;
mod setup;
mod share;
mod sheet;
mod split;
mod steppers;
mod watching;

use leptos::prelude::*;
use spades_ui::{Dialog, Glyph, RulesInWords, button, house_title, speak_of};

use super::scorer::Scorer;
use crate::{awake::stay_awake, backup, place::SharedPad, route::Panel, router};

/// `which` names a pad, or the rules for a new one.
pub(crate) fn screen(which: &str) -> AnyView {
    match SharedPad::read(which) {
        Some(SharedPad::Table { event, table, keep }) => event::table(event, table, keep),
        Some(SharedPad::Watch(link)) => watching::pad(link, ().into_any(), None),
        Some(SharedPad::Broken) => {
            watching::message("This link is cut short. Ask for it again.".into())
        }
        None => own(which),
    }
}

fn own(which: &str) -> AnyView {
    let scorer = Scorer::new(which);
    let seated = Memo::new(move |_| scorer.pad.read().seated);
    let is_over = Memo::new(move |_| scorer.reckoning.read().game.outcome().is_some());
    stay_awake(Memo::new(move |_| seated.get() && !is_over.get()));
    // An event has no time for the reminder.
    backup::remind(Memo::new(move |_| is_over.get() && scorer.table().is_none()));
    Effect::watch(move || scorer.replaced.track(), |(), _, _| router::close(), false);
    // A house may be saved on the setup screen.
    let title = move || {
        _ = seated.get();
        house_title(&scorer.rules.get())
    };
    let body = move || {
        scorer.replaced.track();
        speak_of(&scorer.rules.get_untracked());
        let body = if seated.get() { scoring } else { setup::setup };
        untrack(|| body(scorer))
    };
    view! {
        <div class="pad">
            <section class="toolbar" aria-label="This pad">
                <h1>"Score pad"</h1>
                <button
                    type="button"
                    class="btn quiet pad-rules"
                    aria-label=move || format!("Rules: {}", title())
                    on:click=|_| router::open(Panel::Rules)
                >
                    <span>{title}</span>
                </button>
                {button("btn icon-only quiet", Glyph::More, "Pad options", || router::open(Panel::Options))}
            </section>
            {share::strip(scorer)}
            {body}
        </div>
        {router::dialogs(move |panel, item| dialog(scorer, panel, &item))}
    }
    .into_any()
}

fn scoring(scorer: Scorer) -> AnyView {
    view! { <main class="pad-scoring">{board::board(scorer)}{sheet::history(scorer)}{dock::dock(scorer)}</main> }.into_any()
}

fn dialog(scorer: Scorer, panel: Panel, item: &str) -> Option<AnyView> {
    let rules = scorer.rules.get();
    Some(match panel {
        Panel::Options => options::options(scorer),
        Panel::Invite => share::dialog(scorer),
        Panel::Pads => pads::pads(scorer),
        Panel::Leave => options::finish(scorer),
        Panel::Hand => correction::correction(scorer, item.parse().ok()?),
        Panel::Adjust => dock::adjust(scorer),
        Panel::Confirm => dock::doubt(scorer)?,
        Panel::Rules => view! { <Dialog title=house_title(&rules) on_close=router::close><RulesInWords rules /></Dialog> }.into_any(),
        _ => return None,
    })
}
