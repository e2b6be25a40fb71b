//! Keeps one gesture from acting twice, on every screen.

use std::cell::{Cell, RefCell};

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, KeyboardEvent, MouseEvent};

const DOUBLE_TAP_MS: f64 = 250.0;
const SAME_SPOT_PX: i32 = 14;

#[derive(Clone, Copy)]
struct Tap {
    x: i32,
    y: i32,
    time: f64,
}

impl Tap {
    fn of(event: &Event) -> Self {
        let mouse: &MouseEvent = event.unchecked_ref();
        Self { x: mouse.client_x(), y: mouse.client_y(), time: event.time_stamp() }
    }

    fn repeats(self, earlier: Self) -> bool {
        self.time - earlier.time < DOUBLE_TAP_MS
            && (self.x - earlier.x).abs().max((self.y - earlier.y).abs()) <= SAME_SPOT_PX
    }
}

thread_local! {
    /// The end of the latest tap that was let through, and the repeating control that it was on.
    static LATEST: RefCell<Option<(Tap, Option<Element>)>> = const { RefCell::new(None) };
    /// When Enter was pressed, if it was the latest key.
    static ENTERED: Cell<Option<f64>> = const { Cell::new(None) };
    static KEYED: Cell<bool> = const { Cell::new(false) };
    static IGNORING: Cell<bool> = const { Cell::new(false) };
}

/// Whether the player's last input came from the keyboard or a screen reader.
pub(crate) fn by_keyboard() -> bool {
    KEYED.get()
}

/// Starts ignoring a held Enter, and a second tap on the same spot. A control that is meant to be
/// tapped again and again has `data-repeats`.
pub(crate) fn guard() {
    intercept("pointerdown", |event| {
        KEYED.set(false);
        let control = within(event, "[data-repeats]");
        let is_second = |(tap, its): &(Tap, _)| {
            Tap::of(event).repeats(*tap) && (control.is_none() || control != *its)
        };
        IGNORING.set(LATEST.with_borrow(|latest| latest.as_ref().is_some_and(is_second)));
        IGNORING.get()
    });
    intercept("pointerup", |event| {
        if !IGNORING.get() {
            LATEST.set(Some((Tap::of(event), within(event, "[data-repeats]"))));
        }
        IGNORING.get()
    });
    intercept("click", |event| {
        let is_recent = |(tap, _): &(Tap, _)| event.time_stamp() - tap.time < DOUBLE_TAP_MS;
        let after_a_tap = LATEST.with_borrow(|latest| latest.as_ref().is_some_and(is_recent));
        KEYED.set(event.unchecked_ref::<MouseEvent>().detail() == 0 && !after_a_tap);
        // A mouse's double click may be slower than a finger's.
        let is_double = event.unchecked_ref::<MouseEvent>().detail() > 1
            && within(event, "[data-repeats]").is_none();
        (IGNORING.take() || is_double) && !KEYED.get()
    });
    intercept("keydown", |event| {
        LATEST.set(None);
        KEYED.set(true);
        let (key, now) = (event.unchecked_ref::<KeyboardEvent>(), event.time_stamp());
        if !matches!(&*key.key(), "Enter" | " ") {
            ENTERED.set(None);
            return false;
        }
        // The focus moves to these by itself, and what they do cannot be taken back.
        let is_second = ENTERED.get().is_some_and(|time| now - time < DOUBLE_TAP_MS);
        let ignored = (key.repeat() && key.key() == "Enter")
            || (is_second && within(event, ".held, .ask [data-first]").is_some());
        if !ignored {
            ENTERED.set(Some(now));
        }
        ignored
    });
}

fn within(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_ref::<Element>()?.closest(selector).ok()?
}

/// Sees each event before the page does, and drops it if `ignore` says so.
fn intercept(name: &'static str, ignore: fn(&Event) -> bool) {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    let listener = move |event: &Event| {
        if ignore(event) {
            event.prevent_default();
            event.stop_propagation();
        }
    };
    EventListener::new_with_options(&window(), name, options, listener).forget();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_quick_tap_on_the_same_spot_repeats() {
        let first = Tap { x: 100, y: 500, time: 1000.0 };
        assert!(Tap { x: 103, y: 498, time: 1080.0 }.repeats(first));
        assert!(!Tap { time: 1250.0, ..first }.repeats(first));
        assert!(!Tap { x: 125, time: 1080.0, ..first }.repeats(first));
    }
}
