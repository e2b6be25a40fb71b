//! What is done to a pad as a whole.

use leptos::prelude::*;
use spades_ui::{
    Confirm, Dialog, Glyph, ImportButton, PAGES, Switch, change_settings, download, settings,
};

use super::{Page, Panel, button, reword};
use crate::desk::usual_rules;
use crate::model::Pad;

pub(super) fn menu(page: Page) -> AnyView {
    let Page { desk, panel } = page;
    let item = |glyph, label, act: Box<dyn Fn()>| {
        button("btn", glyph, label, move || {
            panel.set(None);
            act();
        })
    };
    let show = |next| Box::new(move || panel.set(Some(next)));
    let record = move || {
        let pad = desk.pad.read();
        download(&file_name(&pad, "json"), "application/json", &pad.export().write());
    };
    let csv = move || {
        let pad = desk.pad.read();
        download(&file_name(&pad, "csv"), "text/csv", &pad.to_csv(&reword));
    };
    let import = move |bytes: Vec<u8>| desk.import(&bytes);
    let reseat = move || desk.change(|pad| pad.seated = false);
    let running = desk.pad.read().seated && desk.reckoning.read().game.outcome().is_none();
    let items = [
        item(Glyph::Plus, "New pad", Box::new(move || desk.begin(usual_rules()))),
        item(Glyph::List, "All pads", show(Panel::Pads)),
        item(Glyph::Download, "Export record", Box::new(record)),
        item(Glyph::Download, "Export CSV", Box::new(csv)),
        item(Glyph::People, "Names and rules", Box::new(reseat)),
    ];
    let finish = running.then(|| item(Glyph::Trophy, "Finish early", show(Panel::Finish)));
    let elsewhere = PAGES.iter().filter(|page| page.0 != "pad.html");
    let links = elsewhere.map(|&(href, name, _)| view! { <a href=href>{name}</a> }).collect_view();
    view! {
        <Dialog title="Menu" on_close=page.close()>
            <div class="pad-menu">
                {items.into_iter().chain(finish).collect_view()}
                <ImportButton label="Import record" on_file=import />
            </div>
            <Switch
                label="Say “books” for tricks"
                value=Signal::derive(|| settings().books)
                on_change=|books: bool| change_settings(|settings| settings.books = books)
            />
            <nav class="pad-links" aria-label="Site"><a href="./">"Play"</a> {links}</nav>
        </Dialog>
    }
    .into_any()
}

pub(super) fn finish(page: Page) -> AnyView {
    let stop = move |()| page.desk.change(|pad| pad.set_stopped(true));
    view! {
        <Confirm title="Finish the match here?" action="Finish" on_confirm=stop on_close=page.close()>
            "The highest score wins. You can still change your mind and play on."
        </Confirm>
    }
    .into_any()
}

/// `spades-pad-2026-03-14.csv`, by the day that the pad was begun.
fn file_name(pad: &Pad, extension: &str) -> String {
    let date = js_sys::Date::new(&(pad.id as f64).into());
    let (year, month, day) = (date.get_full_year(), date.get_month() + 1, date.get_date());
    format!("spades-pad-{year}-{month:02}-{day:02}.{extension}")
}
