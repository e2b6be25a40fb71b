//! Keeps one gesture from acting twice, when something new slides under the finger or the focus.

use std::cell::Cell;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Event, KeyboardEvent, MouseEvent};

use crate::sound;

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
    /// The latest release of a finger, unless a key has been pressed since.
    static LATEST: Cell<Option<Tap>> = const { Cell::new(None) };
    static ACTED: Cell<Option<Tap>> = const { Cell::new(None) };
    static KEYED: Cell<bool> = const { Cell::new(false) };
    static IGNORING: Cell<bool> = const { Cell::new(false) };
}

/// Notes that the tap being handled has changed the game.
pub(crate) fn acted() {
    ACTED.set(LATEST.get());
}

/// Whether the player's last input came from the keyboard or a screen reader.
pub(crate) fn by_keyboard() -> bool {
    KEYED.get()
}

/// Starts ignoring key repeat, and a second tap on a spot that has just acted.
pub(crate) fn guard() {
    intercept("pointerdown", |event| {
        KEYED.set(false);
        IGNORING.set(ACTED.get().is_some_and(|acted| Tap::of(event).repeats(acted)));
        IGNORING.get()
    });
    intercept("pointerup", |event| {
        LATEST.set(Some(Tap::of(event)));
        sound::unlock();
        IGNORING.get()
    });
    intercept("click", |event| {
        let after_a_tap =
            LATEST.get().is_some_and(|tap| event.time_stamp() - tap.time < DOUBLE_TAP_MS);
        KEYED.set(event.unchecked_ref::<MouseEvent>().detail() == 0 && !after_a_tap);
        IGNORING.take() && !KEYED.get()
    });
    intercept("keydown", |event| {
        LATEST.set(None);
        KEYED.set(true);
        sound::unlock();
        let event: &KeyboardEvent = event.unchecked_ref();
        event.repeat() && event.key() == "Enter"
    });
}

/// Sees each event before the page does, and drops it if `ignore` says so.
fn intercept(name: &str, ignore: fn(&Event) -> bool) {
    let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
        if ignore(&event) {
            event.prevent_default();
            event.stop_propagation();
        }
    });
    _ = window().add_event_listener_with_callback_and_bool(
        name,
        listener.into_js_value().unchecked_ref(),
        true,
    );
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
