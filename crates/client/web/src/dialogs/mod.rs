//! Everything that opens over the table, one screen at a time.

mod help;
mod menu;
mod new_match;
mod settings;
mod stats;

use leptos::{ev, prelude::*};
use spades_house::House;
use spades_ui::{Dialog, settings};

use crate::{address, coach, host::Part, stage::Stage};
pub(crate) use menu::Links;
pub(crate) use new_match::{LEVELS, offers_face_down};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Screen {
    Menu,
    NewMatch,
    Settings,
    Stats,
    Keys,
    Rules,
    Sheet,
    LastTrick,
    FairDeal,
    /// Another tab has the match.
    Elsewhere,
    /// The host has failed for good.
    Stalled,
}

impl Screen {
    /// The screen that `#fragment` opens.
    fn linked(fragment: &str) -> Option<Screen> {
        match fragment {
            "stats" => Some(Screen::Stats),
            "settings" => Some(Screen::Settings),
            _ => None,
        }
    }
}

#[component]
pub(crate) fn Dialogs(stage: Stage) -> impl IntoView {
    let follow_link = move || {
        if let Some(screen) = Screen::linked(&address::fragment()) {
            address::clear_fragment();
            stage.open(screen);
        } else if House::is_link(&address::fragment()) {
            // That screen takes the rules out of the address.
            stage.open(Screen::NewMatch);
        }
    };
    follow_link();
    window_event_listener(ev::hashchange, move |_| follow_link());
    // Keyed, so that each screen is a new dialog rather than a repaint of the last.
    view! { <For each=move || stage.screen() key=|&screen| screen as u8 children=move |screen| dialog(stage, screen) /> }
}

fn dialog(stage: Stage, screen: Screen) -> AnyView {
    let (title, body) = match screen {
        Screen::Menu => {
            ("Spades", stage.host().part(Part::Menu).unwrap_or_else(|| menu::menu(stage)))
        }
        Screen::NewMatch => {
            ("New match", coach::leave(stage).unwrap_or_else(|| new_match::new_match(stage)))
        }
        Screen::Settings => ("Settings", settings::form()),
        Screen::Stats => ("Stats", stats::stats()),
        Screen::Keys => ("Keyboard", help::keys()),
        Screen::Rules => ("Rules in force", help::rules(stage)),
        Screen::Sheet => ("Score sheet", help::sheet(stage)),
        Screen::LastTrick => ("Last trick", help::last_trick(stage)),
        Screen::FairDeal => ("Fair deal", coach::fair_deal(stage)),
        Screen::Elsewhere => (
            "Open in another tab",
            halt(stage, "The match is being played in another tab. Nothing is lost.", "Play here"),
        ),
        Screen::Stalled => (
            "The game has stopped",
            halt(
                stage,
                "The part that deals and plays the bots will not start. Your match is saved.",
                "Try again",
            ),
        ),
    };
    let close = move || match screen {
        Screen::Elsewhere | Screen::Stalled => stage.host().resume(),
        _ => stage.close(),
    };
    view! { <Dialog title=settings().reword(title) on_close=close>{body}</Dialog> }.into_any()
}

fn halt(stage: Stage, why: &'static str, remedy: &'static str) -> AnyView {
    view! {
        <p>{why}</p>
        <footer class="actions">
            <button class="btn primary" on:click=move |_| stage.host().resume()>{remedy}</button>
        </footer>
    }
    .into_any()
}
