//! Who is playing, and by what rules. Every change is stored as it is made.

use leptos::prelude::*;
use spades_rules::{Seat, Side};
use spades_ui::{Glyph, HousePicker, keep_storage, notify, remember_rules};

use super::{Page, button, dock::in_play, editor::dealer};
use crate::model::Pad;

pub(super) fn setup(page: Page) -> AnyView {
    let desk = page.desk;
    let rules = RwSignal::new(desk.rules.get());
    Effect::watch(
        move || rules.get(),
        move |&chosen, _, _| {
            if chosen == desk.rules.get_untracked() {
                return;
            }
            desk.change(|pad| {
                if pad.set_rules(chosen).is_err() {
                    notify(
                        "The seats can’t change once hands are written. Start a new pad for that.",
                    );
                    rules.set(pad.rules());
                }
            });
        },
        false,
    );
    let seating = Memo::new(move |_| (desk.rules.get().players(), desk.rules.get().side_count()));
    let paired = move || seating.get().0 != seating.get().1;
    let sides = move || {
        seating.track();
        untrack(|| desk.rules.get().sides().map(|each| side(page, each)).collect_view())
    };
    let order = move || match paired() {
        true => "Partners sit opposite. The numbers go clockwise.",
        false => "The numbers go clockwise round the table.",
    };
    let begun = !desk.pad.read().hands().is_empty();
    let start = move || {
        remember_rules(&desk.rules.get_untracked());
        keep_storage();
        desk.change(|pad| pad.seated = true);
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
                        {dealer(in_play(page), dealer_label, "")}
                    </div>
                </section>
                <section class="panel">
                    <h2>"Rules"</h2>
                    <p class="muted" hidden=!begun>"A change rescores every hand."</p>
                    <HousePicker rules for_scoring=true />
                </section>
            </div>
            <footer class="actions">
                {button("btn primary", Glyph::Check, if begun { "Done" } else { "Start scoring" }, start)}
            </footer>
        </main>
    }
    .into_any()
}

fn side(page: Page, side: Side) -> AnyView {
    let desk = page.desk;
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
                    placeholder=desk.pad.read().stand_in(seat)
                    prop:value=desk.pad.read().typed_names[seat].clone()
                    on:input=move |event| {
                        desk.change(|pad| pad.typed_names[seat] = event_target_value(&event));
                    }
                />
            </label>
        }
    };
    let names = desk.rules.get().seats_of(side).map(name).collect_view();
    view! { <div class=format!("pad-side side-{}", side.index())>{names}</div> }.into_any()
}
