//! One printed page on how to play a house's rules with real cards.

mod pack;
mod sheet;

use leptos::prelude::*;
use spades_house::House;
use spades_ui::{Dialog, HousePicker, last_rules, rules_are_settled, saved_house, speak_of, warn};

use crate::route::{Panel, Route};
use crate::router;

/// `link` is a link to rules or a preset's key. With none, the sheet is for the rules last played.
pub(crate) fn screen(link: &str) -> AnyView {
    let linked = Some(link).filter(|link| !link.is_empty()).map(House::from_link).transpose();
    let house = linked.unwrap_or_else(|why| {
        warn(format!(
            "The rules in that link could not be opened: {why}. These are your usual rules."
        ));
        None
    });
    let shown = house.as_ref().map_or_else(last_rules, House::rules);
    let house =
        house.filter(|house| !house.name().is_empty()).unwrap_or_else(|| saved_house(&shown));
    speak_of(&shown);
    view! {
        <main class="page">
            <div class="actions">
                <button class="btn" on:click=|_| router::open(Panel::Rules)>"Change rules"</button>
                <button class="btn primary" on:click=|_| _ = window().print()>"Print"</button>
            </div>
            {move || sheet::sheet(&house)}
        </main>
        {router::dialogs(move |panel, _| (panel == Panel::Rules).then(|| chooser(shown)))}
    }
    .into_any()
}

/// The choice goes into the address, so that the sheet can be reloaded and shared.
fn chooser(shown: spades_rules::Rules) -> AnyView {
    let rules = RwSignal::new(shown);
    let show = move |_| match rules.get() {
        _ if !rules_are_settled() => {}
        same if same == shown => router::close(),
        rules => router::go(Route::Cribsheet(saved_house(&rules).to_link())),
    };
    view! {
        <Dialog title="Rules to print" class="wide" on_close=router::close>
            <HousePicker rules />
            <footer class="actions"><button class="btn primary" on:click=show>"Show the sheet"</button></footer>
        </Dialog>
    }
    .into_any()
}
