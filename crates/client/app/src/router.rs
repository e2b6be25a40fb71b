//! The one way around. `leptos_router` follows links, Back and Forward. Each entry of the
//! browser's history notes the address before it, so that closing a dialog can be a step back.

use std::cell::Cell;

use leptos::prelude::*;
use leptos_router::location::{BrowserUrl, LocationProvider, Url};
use spades_ui::lasting;

use crate::route::{Address, Panel, Route};

/// Which entry of the browser's history an address goes in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    New,
    Same,
}

thread_local! {
    static ADDRESS: ArcRwSignal<Address> = ArcRwSignal::new(Address::read(&location().href().unwrap_or_default()));
    static VISIT: ArcRwSignal<u32> = ArcRwSignal::default();
    /// A step back takes a moment. What is asked for meanwhile is written after it.
    static GOING_BACK: Cell<bool> = const { Cell::new(false) };
    static QUEUED: Cell<Option<Step>> = const { Cell::new(None) };
    /// Counts the dialogs opened, so that one opened again is drawn again.
    static OPENED: Cell<u32> = const { Cell::new(0) };
}

pub(crate) fn start() {
    let browser = BrowserUrl::new().expect("a page has an address");
    browser.init(None);
    let url = browser.as_url().clone();
    Effect::new(move |before: Option<()>| {
        let asked = url.get();
        // The library writes the history itself for a link within what it takes for the current
        // page. It would miss our entries, and panics when Safari refuses a write.
        url.write_untracked().origin_mut().clear();
        before.inspect(|()| untrack(|| follow(&asked)));
    });
    if let Ok(history) = window().history() {
        _ = history.replace_state_with_url(
            &came_from().unwrap_or_default().into(),
            "",
            Some(&here().href()),
        );
    }
    // What a question was about has gone with the page that asked it.
    if here().panel.is_some_and(|(panel, _)| panel == Panel::Confirm) {
        close();
    }
}

pub(crate) fn address() -> Address {
    ADDRESS.with(|address| lasting(address).get())
}

fn here() -> Address {
    untrack(address)
}

/// Goes up each time that a screen is to be drawn afresh.
pub(crate) fn visit() -> u32 {
    VISIT.with(Get::get)
}

pub(crate) fn restart_screen() {
    VISIT.with(|visit| *visit.write() += 1);
}

pub(crate) fn href(route: Route) -> String {
    here().to(route).href()
}

/// From a dialog, the screen takes the dialog's place in the history.
pub(crate) fn go(route: Route) {
    go_to(here().to(route));
}

pub(crate) fn go_to(address: Address) {
    show(address, if here().panel.is_some() { Step::Same } else { Step::New });
}

pub(crate) fn redirect(route: Route) {
    show(here().to(route), Step::Same);
}

/// A step back, if that is where the player came from.
pub(crate) fn back_to(route: Route) {
    if !step_back_to(&here().to(route.clone())) {
        go(route);
    }
}

/// Notes where the screen has got to, so that a reload comes back there.
pub(crate) fn remember(change: impl FnOnce(&mut Address)) {
    let mut next = here();
    change(&mut next);
    if next != here() {
        ADDRESS.with(|address| address.set(next.clone()));
        show(next, Step::Same);
    }
}

pub(crate) fn open(panel: Panel) {
    open_item(panel, "");
}

pub(crate) fn open_item(panel: Panel, item: impl ToString) {
    OPENED.set(OPENED.get() + 1);
    go_to(here().with(panel, &item.to_string()));
}

pub(crate) fn close() {
    let under = Address { panel: None, ..here() };
    if under == here() {
        return;
    }
    if GOING_BACK.get() || step_back_to(&under) {
        QUEUED.take();
        ADDRESS.with(|address| address.set(under));
    } else {
        show(under, Step::Same);
    }
}

/// The dialog that the address names, if `draw` knows it.
pub(crate) fn dialogs(
    draw: impl Fn(Panel, String) -> Option<AnyView> + Send + Sync + 'static,
) -> AnyView {
    let draw = Callback::new(move |(panel, item)| draw(panel, item));
    // Keyed, so that each is a new dialog rather than a repaint of the last.
    view! { <For each=|| address().panel key=|panel| (OPENED.get(), panel.clone()) children=move |panel| draw.run(panel) /> }
        .into_any()
}

/// A link has been followed, or the browser has gone back or forward.
fn follow(url: &Url) {
    let asked = Address::read(&format!("{}?{}{}", url.path(), url.search(), url.hash()));
    let next = Address { route: asked.route, panel: asked.panel, ..here() };
    GOING_BACK.set(false);
    if let Some(step) = QUEUED.take() {
        write(&here(), step, &next);
    } else {
        let is_link = BrowserUrl::current().is_ok_and(|current| current != *url);
        show(next.clone(), if is_link && next != here() { Step::New } else { Step::Same });
    }
}

fn show(next: Address, step: Step) {
    if GOING_BACK.get() {
        QUEUED.set(QUEUED.get().filter(|&queued| queued == Step::New).or(Some(step)));
    } else {
        write(&next, step, &here());
    }
    if next.route != here().route {
        restart_screen();
    }
    ADDRESS.with(|address| address.set(next));
}

/// `from` is noted in an entry that is new, or that the browser has just made.
fn write(address: &Address, step: Step, from: &Address) {
    let (Ok(history), href) = (window().history(), address.href()) else { return };
    _ = match step {
        Step::New => history.push_state_with_url(&from.href().into(), "", Some(&href)),
        Step::Same => history.replace_state_with_url(
            &came_from().unwrap_or(from.href()).into(),
            "",
            Some(&href),
        ),
    };
}

fn came_from() -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()
}

/// Where Back leads, if that is in the app.
pub(crate) fn previous() -> Option<Address> {
    came_from().filter(|from| !from.is_empty()).map(|from| Address::read(&from))
}

fn step_back_to(address: &Address) -> bool {
    let is_before = previous()
        .is_some_and(|from| (&from.route, &from.panel) == (&address.route, &address.panel));
    if is_before && !GOING_BACK.replace(true) {
        _ = window().history().and_then(|history| history.back());
    }
    is_before
}
