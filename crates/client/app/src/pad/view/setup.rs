//! Who is playing, and by what rules. Every change is stored as it is made.

use leptos::prelude::*;
use spades_rules::{Rules, Seat, Side};
use spades_ui::{Glyph, HousePicker, button, keep_storage, remember_rules, rules_are_settled};

use super::dock::in_play;
use super::editor::dealer;
use crate::pad::model::{Form, Pad};
use crate::pad::scorer::Scorer;

pub(super) fn setup(scorer: Scorer) -> AnyView {
    let rules = RwSignal::new(scorer.rules.get());
    // Another seating starts a fresh form, so each is kept in case the player comes back to it.
    let forms = StoredValue::new(Vec::<((usize, usize), Form)>::new());
    let change = move |pad: &mut Pad, chosen: Rules| {
        let (from, to) = (pad.rules().seating(), chosen.seating());
        let mut forms = forms.write_value();
        forms.push((from, pad.form.clone()));
        if pad.set_rules(chosen).is_ok()
            && let Some((_, form)) =
                forms.iter().rfind(|kept| kept.0 == to && to != from && kept.1.is_begun())
        {
            pad.form = form.clone();
        }
    };
    Effect::watch(
        move || rules.get(),
        move |&chosen, _, _| {
            if chosen != scorer.rules.get_untracked() {
                scorer.change(|pad| change(pad, chosen));
            }
        },
        false,
    );
    let seating = Memo::new(move |_| scorer.rules.get().seating());
    let paired = move || seating.get().0 != seating.get().1;
    let sides = move || {
        seating.track();
        untrack(|| scorer.rules.get().sides().map(|each| side(scorer, each)).collect_view())
    };
    let order = move || match paired() {
        true => "Partners sit opposite. The numbers go clockwise.",
        false => "The numbers go clockwise round the table.",
    };
    let begun = !scorer.pad.read().hands().is_empty();
    let fixed_seats = scorer.pad.read().has_fixed_seats();
    let start = move || {
        if !rules_are_settled() {
            return;
        }
        remember_rules(&scorer.rules.get_untracked());
        leptos::task::spawn_local(async { _ = keep_storage().await });
        scorer.change(|pad| pad.seated = true);
    };
    let dealer_label = if begun { "Next to deal" } else { "First to deal" };
    view! {
        <main class="pad-setup">
            <div class="pad-setup-parts">
                <section class="panel">
                    <h2>"Who’s playing?"</h2>
                    <p class="muted">{order}</p>
                    <div class="pad-names" class:paired=paired>{sides}</div>
                    <div class="field inline">
                        <span class="caption">{dealer_label}</span>
                        {dealer(in_play(scorer), dealer_label, "")}
                    </div>
                </section>
                <section class="panel">
                    <h2>"Rules"</h2>
                    <p class="muted" hidden=!begun>"A change rescores every hand."</p>
                    <HousePicker rules for_scoring=true fixed_seats />
                </section>
            </div>
            <footer class="actions">
                {button("btn primary", Glyph::Check, if begun { "Done" } else { "Start scoring" }, start)}
            </footer>
        </main>
    }
    .into_any()
}

fn side(scorer: Scorer, side: Side) -> AnyView {
    let name = move |seat: Seat| {
        let number = seat.index() + 1;
        view! {
            <label>
                <span aria-hidden="true">{number.to_string()}</span>
                <input
                    class="input"
                    aria-label=format!("Name of player {number}")
                    autocomplete="off"
                    autocapitalize="words"
                    maxlength=Pad::MAX_NAME.to_string()
                    placeholder=scorer.pad.read().stand_in(seat)
                    prop:value=scorer.pad.read().typed_names[seat].clone()
                    on:input=move |event| {
                        scorer.change(|pad| pad.typed_names[seat] = event_target_value(&event));
                    }
                />
            </label>
        }
    };
    let names = scorer.rules.get().seats_of(side).map(name).collect_view();
    view! { <div class=format!("pad-side side-{}", side.index())>{names}</div> }.into_any()
}
