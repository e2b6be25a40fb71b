//! Choosing the rules and the bots for a new match.

use super::house::HousePicker;
use leptos::prelude::*;
use spades_rules::{Auction, Rules, Seat, Standing, Teams};
use spades_table::{FaceDown, Level};
use spades_ui::{Choice, settings};

use crate::{
    setup::{self, Setup},
    stage::Stage,
    stats, taps,
};

const LEVELS: [(Level, &str); 4] = [
    (Level::Easy, "Easy"),
    (Level::Normal, "Normal"),
    (Level::Hard, "Hard"),
    (Level::Expert, "Expert"),
];

pub(super) fn new_match(stage: Stage) -> AnyView {
    let last = Setup::load();
    let options = RwSignal::new(*last.rules.options());
    let (partner, opponents) = (RwSignal::new(last.partner), RwSignal::new(last.opponents));
    let rules = move || Rules::new(options.get()).ok();
    let start = move |face_down| {
        let Some(rules) = rules() else { return };
        let setup = Setup { rules, partner: partner.get(), opponents: opponents.get() };
        setup::STORED.save(&setup);
        taps::acted();
        stage.host().send(setup.command(face_down));
        stage.close();
    };
    let level = |label: &'static str, level: RwSignal<Level>| {
        view! { <Choice label options=LEVELS value=move || level.get() on_change=move |new| level.set(new) /> }
    };
    let offers_face_down = move || {
        let me = Seat::new(0);
        let blind_open = |rules| Auction::new(&rules, &Standing::default(), me).is_face_down(me);
        settings().face_down == FaceDown::WhenBehind && rules().is_some_and(blind_open)
    };
    let cost = Memo::new(move |_| cost_of_leaving(stage));
    view! {
        <HousePicker options />
        <p class="eyebrow">"Bots"</p>
        <div hidden=move || options.get().teams == Teams::Solo>{level("Partner", partner)}</div>
        {level("Opponents", opponents)}
        <footer class="actions">
            {move || cost.get().map(|cost| view! { <p class="cost">{cost}</p> })}
            <button class="btn" hidden=move || !offers_face_down() on:click=move |_| start(FaceDown::Always)>"Deal face down"</button>
            <button class="btn primary" disabled=move || rules().is_none() on:click=move |_| start(settings().face_down)>
                {move || if cost.get().is_some() { "Confirm" } else { "Deal" }}
            </button>
        </footer>
    }
    .into_any()
}

/// How the match on the table will be counted if it is given up. `None` if it is over.
pub(super) fn cost_of_leaving(stage: Stage) -> Option<&'static str> {
    let scene =
        stage.is_set().then(|| stage.scene()).filter(|scene| scene.view.outcome.is_none())?;
    Some(if stats::STORED.load().is_some_and(|stats| stats.is_at_stake(&scene.match_id)) {
        "This ends the match in progress, which will count as a loss."
    } else {
        "This ends the match in progress. It will not count in your stats."
    })
}
