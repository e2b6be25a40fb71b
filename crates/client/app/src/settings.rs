//! The Settings screen.

use leptos::prelude::*;
use spades_storage::{HandOrder, Settings, Theme};
use spades_table::FaceDown;
use spades_ui::{Choice, Dialog, Switch, change_settings, settings};

use crate::{play::pace, route::PACES, router};

pub(crate) fn dialog() -> AnyView {
    view! { <Dialog title="Settings" on_close=router::close>{form()}</Dialog> }.into_any()
}

fn form() -> AnyView {
    view! {
        <Choice label="Pace" options=PACES value=pace::current on_change=pace::choose />
        <Choice
            label="Theme"
            options=[(Theme::Auto, "Auto"), (Theme::Light, "Light"), (Theme::Dark, "Dark")]
            value=|| settings().theme
            on_change=|theme| change_settings(|settings| settings.theme = theme)
        />
        {switch("Mute sounds", "", |settings| &mut settings.muted)}
        <p class="eyebrow">"Cards"</p>
        <Choice
            label="Hand order"
            options=[(HandOrder::HighFirst, "High to low"), (HandOrder::LowFirst, "Low to high")]
            value=|| settings().hand_order
            on_change=|order| change_settings(|settings| settings.hand_order = order)
        />
        {switch("Spades on the right", "", |settings| &mut settings.spades_right)}
        {switch("Four-colour suits", "Blue diamonds and green clubs", |settings| &mut settings.four_colour)}
        <p class="eyebrow">"Play"</p>
        {switch("Two taps to play", "The first lifts a card, the second plays it", |settings| &mut settings.two_taps)}
        {switch("Say “books” for tricks", "", |settings| &mut settings.books)}
        {switch("Review each match", "Shows your accuracy when it ends", |settings| &mut settings.reviews_matches)}
        <Choice
            label="Cards come face down"
            help="So that you can bid blind"
            options=[(FaceDown::WhenBehind, "100 behind"), (FaceDown::Always, "Always"), (FaceDown::Never, "Never")]
            value=|| settings().face_down
            on_change=|when| change_settings(|settings| settings.face_down = when)
        />
    }
    .into_any()
}

fn switch(
    label: &'static str,
    help: &'static str,
    field: fn(&mut Settings) -> &mut bool,
) -> AnyView {
    let value = Signal::derive(move || *field(&mut settings()));
    view! { <Switch label help value on_change=move |on| change_settings(|settings| *field(settings) = on) /> }.into_any()
}
