//! Choosing the rules and the bots for a new match.

use leptos::prelude::*;
use spades_house::House;
use spades_rules::{Seat, Teams};
use spades_storage::{Setup, keys::SETUP};
use spades_table::{FaceDown, Level};
use spades_ui::{
    Choice, Dialog, HousePicker, LEVELS, linked_house, remember_rules, rules_are_settled, settings,
};

use crate::{play::Play, router, solo::new_match, table::offers_face_down};

/// `link` may hold rules to offer.
pub(super) fn dialog(play: Play, link: &str) -> AnyView {
    let (last, offered) = (SETUP.load().unwrap_or_default(), linked_house(link));
    let rules = RwSignal::new(offered.as_ref().map_or(last.rules, House::rules));
    let (partner, opponents) = (RwSignal::new(last.partner), RwSignal::new(last.opponents));
    let start = move |face_down| {
        if !rules_are_settled() {
            return;
        }
        remember_rules(&rules.get());
        SETUP.save(&Setup {
            rules: rules.get(),
            partner: partner.get(),
            opponents: opponents.get(),
        });
        play.host().send(new_match(None, face_down));
        router::close();
    };
    let level = |label: &'static str, level: RwSignal<Level>| {
        view! { <Choice label options=LEVELS value=move || level.get() on_change=move |new| level.set(new) /> }
    };
    let cost = Memo::new(move |_| cost_of_leaving(play));
    let is_face_up = move || !offers_face_down(&rules.get(), &Default::default(), Seat::default());
    view! {
        <Dialog title="New match" on_close=router::close>
            <HousePicker rules offered />
            <p class="eyebrow">"Bots"</p>
            <div hidden=move || rules.get().options().teams == Teams::Solo>{level("Partner", partner)}</div>
            {level("Opponents", opponents)}
            <footer class="actions">
                {move || cost.get().map(|cost| view! { <p class="cost">{cost}</p> })}
                <button class="btn" hidden=is_face_up on:click=move |_| start(FaceDown::Always)>"Deal face down"</button>
                <button class="btn primary" on:click=move |_| start(settings().face_down)>
                    {move || if cost.get().is_some() { "Confirm" } else { "Deal" }}
                </button>
            </footer>
        </Dialog>
    }
    .into_any()
}

/// How the match on the table will be counted if it is given up. `None` if it is over.
pub(super) fn cost_of_leaving(play: Play) -> Option<&'static str> {
    let scene = Some(play.scene()).filter(|scene| scene.view.outcome.is_none())?;
    Some(if scene.counted && !scene.sheet.is_empty() {
        "This ends the match in progress, which will count as a loss."
    } else {
        "This ends the match in progress. It will not count in your stats."
    })
}
