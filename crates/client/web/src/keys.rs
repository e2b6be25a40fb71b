//! Playing by keyboard, and keeping the focus where the next decision is.

use std::cell::RefCell;

use leptos::{ev, prelude::*};
use spades_ui::{change_settings, notify, settings};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};

use crate::{dialogs::Screen, stage::Stage, taps};

/// Keys typed within this time are one number.
const NUMBER_MS: f64 = 1500.0;

pub(crate) fn listen(stage: Stage) {
    let typed = RefCell::new((String::new(), 0.0));
    window_event_listener(ev::keydown, move |event: KeyboardEvent| {
        let typing = focus_is("input, textarea, select");
        if event.ctrl_key() || event.meta_key() || event.alt_key() || typing || dialog_is_open() {
            return;
        }
        match event.key().as_str() {
            "ArrowLeft" => step(-1),
            "ArrowRight" => step(1),
            "Escape" => _ = find(".ask [data-cancel]").map(|button| button.click()),
            "?" => stage.open(Screen::Keys),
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
                jump_to_bid(stage, text);
            }
            "Enter" => return typed.borrow_mut().0.clear(),
            _ => return,
        }
        event.prevent_default();
    });
}

fn jump_to_bid(stage: Stage, typed: &str) {
    match find(&format!("[data-bid='{typed}']")) {
        Some(key) => _ = key.focus(),
        None if find("[data-bid]").is_some() => {
            // Or Enter would make whichever bid had the focus.
            _ = find(".hand").map(|hand| hand.focus());
            stage.refuse(format!("You cannot bid {typed}."));
        }
        None => {}
    }
}

/// Moves along the bids or buttons that have the focus, or else along the hand.
fn step(by: isize) {
    let row = if focus_is(".ask button") {
        ".ask button"
    } else if find(".summary").is_some() {
        ".summary footer button:not([hidden])"
    } else {
        "button.held"
    };
    let Ok(buttons) = document().query_selector_all(row) else { return };
    let buttons: Vec<HtmlElement> =
        (0..buttons.length()).filter_map(|at| Some(buttons.get(at)?.unchecked_into())).collect();
    let active = document().active_element();
    let next = match buttons.iter().position(|button| Some::<&Element>(button) == active.as_ref()) {
        Some(at) => {
            buttons.get((at as isize + by).rem_euclid(buttons.len() as isize) as usize).cloned()
        }
        None => find(".held.playable").or(buttons.first().cloned()),
    };
    if let Some(button) = next {
        _ = button.focus();
    }
}

/// Once the page is redrawn, puts a keyboard's idle focus on whatever is to be decided.
pub(crate) fn settle_focus() {
    if !taps::by_keyboard() {
        return;
    }
    set_timeout(
        || {
            let idle = focus_is("body, .hand, .held[aria-disabled], [inert] *");
            if !idle || dialog_is_open() {
                return;
            }
            let wanted = [
                ".summary [data-first]",
                ".ask [data-first]",
                ".key:not(.nil)",
                ".key",
                ".held.playable",
            ];
            let resting = || find(".hand").filter(|_| focus_is("body"));
            if let Some(element) = wanted.into_iter().find_map(find).or_else(resting) {
                _ = element.focus();
            }
        },
        Default::default(),
    );
}

fn find(selector: &str) -> Option<HtmlElement> {
    Some(document().query_selector(selector).ok()??.unchecked_into())
}

fn focus_is(selector: &str) -> bool {
    document().active_element().is_some_and(|element| element.matches(selector) == Ok(true))
}

fn dialog_is_open() -> bool {
    find("dialog[open]").is_some()
}
