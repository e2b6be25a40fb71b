//! The table's parts, put together.

use leptos::{prelude::*, tachys::view::keyed::keyed};
use spades_rules::Seat;
use spades_ui::{Glyph, Icon, change_settings, reword, settings};

use super::{centre, hand, keys, scores, seats, summary};
use crate::play::{Play, pace};
use crate::{route::Panel, router};

/// The places on the table that its host's screen fills.
#[derive(Clone, Copy)]
pub(crate) struct Parts {
    /// In place of the name of the rules.
    pub(crate) title: Option<&'static str>,
    /// The tools across from Mute.
    pub(crate) extras: Callback<(), AnyView>,
    /// Over a seat's face.
    pub(crate) seat: Callback<Seat, AnyView>,
    /// The buttons under a hand's score, or with `true`, under the result.
    pub(crate) next_step: Callback<bool, AnyView>,
}

pub(crate) fn table(play: Play, parts: Parts) -> AnyView {
    keys::start(play);
    let commentary = move || {
        let (deal, lines) = (play.deal_number(), play.spoken().into_iter().enumerate());
        keyed(lines, move |line| (deal, line.0), |_, line| (|_| (), view! { <p>{line.1}</p> }))
    };
    let muted = || settings().muted;
    view! {
        <main class="game" style=|| format!("--beat:{}ms", pace::beat_ms())>
            <h1 class="sr-only">"Spades"</h1>
            {scores::scores(play)}
            // The summary of a hand covers all this.
            <div class="in-play" inert=move || play.shows_summary()>
                {scores::facts(play, parts.title)}
                <div class="arena">
                    {seats::others(play, parts.seat)}
                    {centre::centre(play)}
                </div>
                {seats::mine(play, parts.seat)}
                {hand::hand(play)}
                <div class="tools">
                    <button
                        class="btn quiet icon-only"
                        aria-label="Mute"
                        title="Mute (M)"
                        aria-pressed=move || muted().to_string()
                        on:click=|_| change_settings(|settings| settings.muted ^= true)
                    >
                        {move || view! { <Icon glyph=if muted() { Glyph::Muted } else { Glyph::Sound } /> }}
                    </button>
                    <button
                        class="btn quiet tool"
                        disabled=move || play.scene().view.last_trick().is_none()
                        on:click=|_| router::open(Panel::LastTrick)
                    >
                        <Icon glyph=Glyph::History />
                        {|| reword("Last trick")}
                    </button>
                </div>
                {parts.extras.run(())}
                {move || play.remark().map(|text| view! { <p class="remark">{text}</p> })}
            </div>
            {summary::summary(play, parts.next_step)}
            <div class="sr-only" role="log" aria-live="polite" aria-label="Commentary">
                {commentary}
            </div>
        </main>
    }
    .into_any()
}
