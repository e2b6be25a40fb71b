//! Reloads a page whose server has become another build. Its address brings it back to its place.

use std::time::Duration;

use leptos::prelude::*;
use spades_ui::Timer;
use wasm_bindgen::JsCast;
use web_sys::Storage;

/// In the tab's session storage: the number of reloads in a row, and the time of the last.
const KEY: &str = "spades.reloads";
/// The seconds before each reload in a row. One may bring the old build again, from a cache or from
/// the service worker on a slow network. After the last, the player is left to reload.
const WAITS: [u64; 4] = [0, 3, 10, 30];
/// A reload this long after the last is for another upgrade.
const ROW_MS: u64 = 5 * 60 * 1000;

pub(crate) fn reload_when(is_outdated: impl Fn() -> bool + 'static) {
    let timer = Timer::default();
    Effect::new(move || if is_outdated() { _ = plan(timer) } else { timer.stop() });
}

/// Where reloads cannot be counted none is made, since they might never end.
fn plan(timer: Timer) -> Option<()> {
    // `Window::session_storage` would add an import to the first download.
    let storage = js_sys::Reflect::get(&window(), &"sessionStorage".into()).ok()?;
    let storage: Storage = storage.unchecked_into();
    let now = js_sys::Date::now() as u64;
    let done = reloads_in_a_row(&storage.get_item(KEY).ok()?.unwrap_or_default(), now);
    timer.start(Duration::from_secs(*WAITS.get(done)?), move || {
        if storage.set_item(KEY, &format!("{} {now}", done + 1)).is_ok() {
            _ = window().location().reload();
        }
    });
    Some(())
}

fn reloads_in_a_row(stored: &str, now: u64) -> usize {
    let (count, last) = stored.split_once(' ').unwrap_or_default();
    let is_recent = last.parse().is_ok_and(|last| now.abs_diff(last) < ROW_MS);
    if is_recent { count.parse().unwrap_or(0) } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_recent_reloads_count() {
        assert_eq!(reloads_in_a_row("2 1000", 60_000), 2);
        assert_eq!(reloads_in_a_row("2 1000", 1000 + ROW_MS), 0);
        assert_eq!(reloads_in_a_row("", 1000), 0);
    }
}
