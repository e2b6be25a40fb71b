//! Reviewing a record without adding it to the history.

use leptos::prelude::*;
use spades_archive::{Entry, Loan};
use spades_rules::{Record, Seat};
use spades_table::Notes;
use spades_ui::{Dialog, ImportButton, warn};

use crate::kept;
use crate::route::{self, Source};
use crate::subject::FILE;

pub(super) fn button() -> AnyView {
    let unplaced = RwSignal::new(None::<Record>);
    let chosen = move |bytes: Vec<u8>| match Record::read(&bytes)
        .and_then(|record| record.replay().map(|_| record))
    {
        Err(why) => warn(format!("That file was not opened: {why}.")),
        Ok(record) => match people(&record)[..] {
            [seat] => review(&record, seat),
            _ => unplaced.set(Some(record)),
        },
    };
    let ask = move |record: Record| {
        let choice = move |seat: Seat| {
            let name = record.names.get(seat.index()).cloned();
            let name = name.unwrap_or_else(|| format!("Seat {}", seat.index()));
            let choose = move |_| unplaced.get().map_or((), |record| review(&record, seat));
            view! { <button class="btn" on:click=choose>{name}</button> }
        };
        let seats = unplaced.read().as_ref().map(people).unwrap_or_default();
        view! {
            <Dialog title="Whose play to review?" on_close=move || unplaced.set(None)>
                <div class="actions">{seats.into_iter().map(choice).collect_view()}</div>
            </Dialog>
        }
    };
    view! {
        <ImportButton label="Review a match file" on_file=chosen />
        {move || unplaced.get().map(ask)}
    }
    .into_any()
}

/// The seats that bots did not play, or all of them if there are none.
fn people(record: &Record) -> Vec<Seat> {
    let bots = Notes::of(record).map(|notes| notes.bots).filter(|bots| bots.contains(&None));
    let is_person = |seat: &Seat| bots.as_ref().is_none_or(|bots| bots[seat.index()].is_none());
    record.rules.seats().filter(is_person).collect()
}

fn review(record: &Record, seat: Seat) {
    let entry = Entry { id: FILE.into(), when: kept::now(), seat, record: record.write() };
    Loan::slot(FILE).save(&Loan { entry, back: None });
    route::go(&Source::Lent(FILE.into()).fragment());
}
