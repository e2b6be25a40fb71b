//! The Settings screen.

use leptos::prelude::*;
use spades_rules::Suit;
use spades_storage::{Colour, HandOrder, Settings, Theme};
use spades_table::FaceDown;
use spades_ui::{
    CardBack, CardFace, Choice, Dialog, Switch, change_settings, settings, suit_order,
};

use crate::table::{framed, persons_portrait};
use crate::{play::pace, route::PACES, router};

const COLOURS: [(Colour, &str); 4] = [
    (Colour::Green, "Green"),
    (Colour::Blue, "Blue"),
    (Colour::Red, "Red"),
    (Colour::Black, "Black"),
];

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
        {switch("Quiet bots", "No remarks on the play", |settings| &mut settings.quiet_bots)}
        <p class="eyebrow">"Table"</p>
        {portraits()}
        <Choice label="Felt" options=COLOURS value=|| settings().felt on_change=|felt| change_settings(|settings| settings.felt = felt) />
        <Choice label="Card back" options=COLOURS value=|| settings().back on_change=|back| change_settings(|settings| settings.back = back) />
        <div class="sample" aria-hidden="true"><CardBack /><CardBack /><CardFace code="AS" /></div>
        <p class="eyebrow">"Cards"</p>
        <Choice
            label="Hand order"
            options=[(HandOrder::HighFirst, "High to low"), (HandOrder::LowFirst, "Low to high")]
            value=|| settings().hand_order
            on_change=|order| change_settings(|settings| settings.hand_order = order)
        />
        {suits()}
        {switch("Four-colour suits", "Blue diamonds and green clubs", |settings| &mut settings.four_colour)}
        <p class="eyebrow">"Play"</p>
        {switch("Two taps to play", "The first lifts a card, the second plays it", |settings| &mut settings.two_taps)}
        <Choice
            label="Say “books” for tricks"
            options=[((false, false), "With jokers"), ((true, false), "Always"), ((false, true), "Never")]
            value=|| (settings().books, settings().tricks)
            on_change=|words| change_settings(|settings| (settings.books, settings.tricks) = words)
        />
        {switch("Review each match", "Shows your accuracy when it ends", |settings| &mut settings.reviews_matches)}
        <Choice
            label="Cards come face down"
            help="So that you can bid blind"
            options=[(FaceDown::WhenBehind, "When behind"), (FaceDown::Always, "Always"), (FaceDown::Never, "Never")]
            value=|| settings().face_down
            on_change=|when| change_settings(|settings| settings.face_down = when)
        />
    }
    .into_any()
}

/// The face that the player shows at any table. Tapping the chosen one again gives it up.
pub(crate) fn portraits() -> AnyView {
    let choice = |number: u8| {
        let picture = persons_portrait(number)?;
        let chosen = move || settings().portrait == Some(number);
        let choose = move |_| {
            let portrait = (!chosen()).then_some(number);
            change_settings(|settings| settings.portrait = portrait);
        };
        Some(view! {
            <button type="button" aria-label=format!("Portrait {}", number + 1) aria-pressed=move || chosen().to_string() on:click=choose>
                {framed(&picture, None)}
            </button>
        })
    };
    view! {
        <div class="field" role="group" aria-label="Your portrait">
            <span class="caption">"Your portrait"</span>
            <div class="portraits">{(0..).map_while(choice).collect_view()}</div>
        </div>
    }
    .into_any()
}

fn suits() -> AnyView {
    let button = |suit: Suit| {
        let move_left = move |_| {
            let mut suits = suit_order(settings());
            match suits.iter().position(|&each| each == suit) {
                Some(place @ 1..) => suits.swap(place - 1, place),
                _ => suits.rotate_left(1),
            }
            change_settings(|settings| settings.suits = Some(suits));
        };
        view! {
            <button type="button" aria-label=format!("Move {} left", suit.name()) on:click=move_left>
                <svg viewBox="0 0 100 100" aria-hidden="true"><use href=format!("#suit-{}", suit.letter()) /></svg>
            </button>
        }
    };
    view! {
        <div class="field" role="group" aria-label="Order of the suits">
            <span class="caption">"Order of the suits" <small>"Tap one to move it left"</small></span>
            <div class="suit-order"><For each=|| suit_order(settings()) key=|&suit| suit as u8 children=button /></div>
        </div>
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
