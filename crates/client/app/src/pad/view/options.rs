//! What is done to a pad as a whole.

use leptos::prelude::*;
use spades_ui::{
    Confirm, Dialog, Glyph, ImportButton, button, dates, download, reword, saved_house,
};

use crate::pad::model::Pad;
use crate::pad::scorer::{Scorer, usual_rules};
use crate::{route::Panel, route::Route, router};

pub(super) fn options(scorer: Scorer) -> AnyView {
    let item = |glyph, label, act: Box<dyn Fn()>| {
        button("btn", glyph, label, move || {
            router::close();
            act();
        })
    };
    let opens = |glyph, label, panel| button("btn", glyph, label, move || router::open(panel));
    let record = move || {
        let pad = scorer.pad.read();
        download(&file_name(&pad, "json"), "application/json", &pad.export().write());
    };
    let csv = move || {
        let pad = scorer.pad.read();
        download(&file_name(&pad, "csv"), "text/csv", &pad.to_csv(&reword));
    };
    let import = move |bytes: Vec<u8>| scorer.import(&bytes);
    let reseat = move || scorer.change(|pad| pad.seated = false);
    let running = scorer.pad.read().seated && scorer.reckoning.read().game.outcome().is_none();
    let items = [
        item(Glyph::Plus, "New pad", Box::new(move || scorer.begin(usual_rules()))),
        opens(Glyph::List, "All pads", Panel::Pads),
        opens(Glyph::Link, "Share live", Panel::Invite),
        item(Glyph::Download, "Export record", Box::new(record)),
        item(Glyph::Download, "Export CSV", Box::new(csv)),
        item(Glyph::People, "Names and rules", Box::new(reseat)),
        button("btn", Glyph::List, "Print the rules", move || {
            router::go(Route::Cribsheet(saved_house(&scorer.rules.get()).to_link()));
        }),
    ];
    let finish = running.then(|| opens(Glyph::Trophy, "Finish early", Panel::Leave));
    view! {
        <Dialog title="Pad options" on_close=router::close>
            <div class="pad-menu">
                {items.into_iter().chain(finish).collect_view()}
                <ImportButton label="Import record" on_file=import />
            </div>
        </Dialog>
    }
    .into_any()
}

pub(super) fn finish(scorer: Scorer) -> AnyView {
    let stop = move |()| scorer.change(|pad| pad.set_stopped(true));
    view! {
        <Confirm title="Finish the match here?" action="Finish" on_confirm=stop on_close=router::close>
            "The highest score wins. You can still change your mind and play on."
        </Confirm>
    }
    .into_any()
}

/// `spades-pad-2026-03-14.csv`, by the day that the pad was begun.
fn file_name(pad: &Pad, extension: &str) -> String {
    format!("spades-pad-{}.{extension}", dates::iso(dates::day_of((pad.id / 1000) as u32)))
}
