//! Choosing the rules and the bots for a new match.

use leptos::{ev, prelude::*};
use spades_house::House;
use spades_rules::{Auction, Rules, Seat, Standing, Teams};
use spades_table::{FaceDown, Level};
use spades_ui::{Choice, HousePicker, linked_house, remember_rules, settings};

use crate::{
    setup::{self, Setup},
    stage::Stage,
    stats, taps,
};

pub(crate) const LEVELS: [(Level, &str); 4] = [
    (Level::Easy, "Easy"),
    (Level::Normal, "Normal"),
    (Level::Hard, "Hard"),
    (Level::Expert, "Expert"),
];

pub(super) fn new_match(stage: Stage) -> AnyView {
    let last = Setup::load();
    let offered = RwSignal::new(linked_house());
    let rules = RwSignal::new(offered.read_untracked().as_ref().map_or(last.rules, House::rules));
    let listener = window_event_listener(ev::hashchange, move |_| {
        if let Some(house) = linked_house() {
            rules.set(house.rules());
            offered.set(Some(house));
        }
    });
    on_cleanup(|| listener.remove());
    let (partner, opponents) = (RwSignal::new(last.partner), RwSignal::new(last.opponents));
    let start = move |face_down| {
        let rules = rules.get();
        remember_rules(&rules);
        let setup = Setup { rules, partner: partner.get(), opponents: opponents.get() };
        setup::STORED.save(&setup);
        taps::acted();
        stage.host().send(setup.command(face_down));
        stage.close();
    };
    let level = |label: &'static str, level: RwSignal<Level>| {
        view! { <Choice label options=LEVELS value=move || level.get() on_change=move |new| level.set(new) /> }
    };
    let cost = Memo::new(move |_| cost_of_leaving(stage));
    view! {
        {move || view! { <HousePicker rules offered=offered.get() /> }}
        <p class="eyebrow">"Bots"</p>
        <div hidden=move || rules.get().options().teams == Teams::Solo>{level("Partner", partner)}</div>
        {level("Opponents", opponents)}
        // A link opens this before the saved match is back, and so before its cost is known.
        <footer class="actions" inert=move || !stage.is_set()>
            {move || cost.get().map(|cost| view! { <p class="cost">{cost}</p> })}
            <button class="btn" hidden=move || !offers_face_down(&rules.get()) on:click=move |_| start(FaceDown::Always)>"Deal face down"</button>
            <button class="btn primary" on:click=move |_| start(settings().face_down)>
                {move || if cost.get().is_some() { "Confirm" } else { "Deal" }}
            </button>
        </footer>
    }
    .into_any()
}

/// Whether the first hand has a blind bid, and the player's setting leaves the choice open.
pub(crate) fn offers_face_down(rules: &Rules) -> bool {
    let me = Seat::new(0);
    let blind_open = Auction::new(rules, &Standing::default(), me).is_face_down(me);
    settings().face_down == FaceDown::WhenBehind && blind_open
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
