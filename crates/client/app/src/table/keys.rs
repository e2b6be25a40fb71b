//! Playing by keyboard, and keeping the focus where the next decision is.

use std::cell::RefCell;

use leptos::{ev, prelude::*};
use spades_ui::{change_settings, find, listen, notify, settings};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};

use crate::{play::Play, route::Panel, router, taps};

/// Keys typed within this time are one number.
const NUMBER_MS: f64 = 1500.0;
const LOST: &str = "body, [inert] *, :disabled, .hand";
/// The same, or a card that the player has moved to and cannot play.
const IDLE: &str = "body, [inert] *, :disabled, .hand, .held:not(.playable)";
const DECISIONS: [&str; 5] =
    [".summary [data-first]", ".ask [data-first]", ".ask:has(.key)", ".held.playable", ".hand"];
const ASKED: &str = ".ask button:not([aria-disabled])";

pub(super) fn start(play: Play) {
    let typed = RefCell::new((String::new(), 0.0));
    listen(ev::keydown, move |event: KeyboardEvent| {
        let busy = focus_is("input, textarea, select, .site-bar:has([aria-expanded=true]) *")
            || find("dialog[open]").is_some();
        if event.ctrl_key() || event.meta_key() || event.alt_key() || busy {
            return;
        }
        match event.key().as_str() {
            "ArrowLeft" => step(-1),
            "ArrowRight" => step(1),
            "Escape" => _ = find(".ask [data-cancel]").map(|button| button.click()),
            "+" => {
                let next = find(".possibles [aria-pressed=true] + *");
                _ = next.or(find(".possibles button")).map(|button| button.click());
            }
            "?" => router::open(Panel::Keys),
            "m" | "M" if !event.repeat() => {
                change_settings(|settings| settings.muted ^= true);
                notify(if untrack(settings).muted { "Sound off" } else { "Sound on" });
            }
            key if matches!(key.as_bytes(), [b'0'..=b'9' | b'-' | b'.']) => {
                let (text, at) = &mut *typed.borrow_mut();
                // Only a 1 starts a longer bid. After any other digit, a digit is a change of mind.
                let complete = text.parse::<u8>().is_ok_and(|number| number != 1);
                if event.time_stamp() - *at > NUMBER_MS
                    || (complete && key != ".")
                    || text.len() > 2
                {
                    text.clear();
                }
                text.push_str(key);
                *at = event.time_stamp();
                jump_to_bid(play, text);
            }
            "Enter" if focus_is(".ask") && play.remark().is_none() => {
                play.say("Type a number, or choose one with the arrows.".into());
            }
            "Enter" => return typed.borrow_mut().0.clear(),
            _ => return,
        }
        event.prevent_default();
    });
    // Whatever has the focus may go, or be disabled, at any press and with any snapshot.
    listen(ev::keyup, |event| _ = (event.key() != "Tab").then(|| settle_focus(LOST)));
    listen(ev::click, |_| settle_focus(LOST));
    Effect::new(move || {
        _ = (play.scene(), play.shows_result(), play.pending(), router::address());
        settle_focus(if play.scene().is_my_turn() { IDLE } else { LOST });
    });
}

fn jump_to_bid(play: Play, typed: &str) {
    match find(&format!("[data-bid='{typed}']")) {
        Some(key) => _ = key.focus(),
        None if find("[data-bid]").is_some() => {
            // Or Enter would make whichever bid had the focus.
            _ = find(".ask").map(|ask| ask.focus());
            let is_blind = play.scene().view.hand.is_none();
            play.refuse(format!("You cannot bid {typed}{}.", if is_blind { " blind" } else { "" }));
        }
        None => {}
    }
}

/// Moves along the buttons of the decision on show, or along the hand if Tab has gone there.
fn step(by: isize) {
    let asked = find(ASKED).is_some() && !focus_is(".held");
    let (row, first) = match find(".summary") {
        Some(_) => (".summary footer button:not([hidden])", ".summary [data-first]"),
        None if asked => (ASKED, ".ask [data-first], .key:not(.nil)"),
        None => ("button.held", ".held.playable"),
    };
    let Ok(buttons) = document().query_selector_all(row) else { return };
    let buttons: Vec<HtmlElement> =
        (0..buttons.length()).filter_map(|at| Some(buttons.get(at)?.unchecked_into())).collect();
    let active = document().active_element();
    let next = match buttons.iter().position(|button| Some::<&Element>(button) == active.as_ref()) {
        Some(at) => {
            buttons.get((at as isize + by).rem_euclid(buttons.len() as isize) as usize).cloned()
        }
        None => find(first).or(buttons.first().cloned()),
    };
    _ = next.map(|button| button.focus());
}

/// Once the page is redrawn, puts a keyboard's idle focus on whatever is to be decided. At a bid it
/// rests on no number, so that Enter makes only one that the player has chosen.
fn settle_focus(from: &'static str) {
    let settle = move || {
        if !focus_is(from) || find("dialog[open]").is_some() {
            return;
        }
        _ = DECISIONS.into_iter().find_map(find).map(|element| element.focus());
    };
    if taps::by_keyboard() {
        set_timeout(settle, Default::default());
    }
}

fn focus_is(selector: &str) -> bool {
    document().active_element().is_some_and(|element| element.matches(selector) == Ok(true))
}
