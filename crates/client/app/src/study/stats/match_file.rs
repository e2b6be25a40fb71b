//! Reviewing a record without adding it to the history.

use leptos::prelude::*;
use spades_rules::{Record, Seat};
use spades_storage::{Entry, Opened, keys::OPENED};
use spades_table::Notes;
use spades_ui::{Dialog, ImportButton, warn};

use crate::route::{Panel, Route, Source};
use crate::{judging::subject::FILE, router};

pub(super) fn button() -> AnyView {
    let unplaced = StoredValue::new(None::<Record>);
    let chosen = move |bytes: Vec<u8>| match Record::read(&bytes)
        .and_then(|record| record.replay().map(|_| record))
    {
        Err(why) => warn(format!("That file was not opened: {why}.")),
        Ok(record) => match people(&record)[..] {
            [seat] => review(&record, seat),
            _ => {
                unplaced.set_value(Some(record));
                router::open_item(Panel::Confirm, "seat");
            }
        },
    };
    view! {
        <ImportButton label="Review a match file" on_file=chosen />
        {router::dialogs(move |_, item| unplaced.get_value().filter(|_| item == "seat").map(ask))}
    }
    .into_any()
}

fn ask(record: Record) -> AnyView {
    let choice = |seat: Seat| {
        let (record, name) = (record.clone(), record.names.get(seat.index()).cloned());
        let name = name.unwrap_or_else(|| format!("Seat {}", seat.index()));
        view! { <button class="btn" on:click=move |_| review(&record, seat)>{name}</button> }
    };
    let choices = people(&record).into_iter().map(choice).collect_view();
    view! { <Dialog title="Whose play to review?" on_close=router::close><div class="actions">{choices}</div></Dialog> }.into_any()
}

/// The seats that bots did not play, or all of them if there are none.
fn people(record: &Record) -> Vec<Seat> {
    let bots = Notes::of(record).map(|notes| notes.bots).filter(|bots| bots.contains(&None));
    let is_person = |seat: &Seat| bots.as_ref().is_none_or(|bots| bots[seat.index()].is_none());
    record.rules.seats().filter(is_person).collect()
}

fn review(record: &Record, seat: Seat) {
    OPENED.save(&Opened { entry: Entry::now(FILE.into(), seat, record.write()) });
    router::go(Route::review(Source::Table(FILE.into()), None));
}
