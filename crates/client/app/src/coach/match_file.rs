//! Putting a match from a file on the table.

use leptos::prelude::*;
use spades_rules::{Record, RecordError};
use spades_table::{Command, Notes};
use spades_ui::{Confirm, ImportButton, notify, warn};

use super::new_match::cost_of_leaving;
use crate::{play::Play, route::Panel, router};

/// A record to open, and what opening it would cost.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Import {
    record: String,
    is_same_match: bool,
}

/// `None` if the file is the match on the table, just as it stands.
fn prepare(bytes: &[u8], playing: Option<Record>) -> Result<Option<Import>, RecordError> {
    let mut record = Record::read(bytes)?;
    record.replay()?;
    let Some(mut notes) = Notes::of(&record) else {
        return Ok(Some(Import { record: record.write(), is_same_match: false }));
    };
    let ours = playing
        .and_then(|playing| Some((Notes::of(&playing).filter(|it| it.id == notes.id)?, playing)));
    match &ours {
        Some((_, playing)) if playing.hands == record.hands => return Ok(None),
        // Going back to an earlier copy is an undo.
        Some((ours, playing)) => {
            notes.counted = ours.counted && playing.replay()?.outcome().is_none();
            notes.assisted |= ours.assisted || record.write().len() < playing.write().len();
        }
        None => notes.counted = false,
    }
    notes.put_in(&mut record);
    Ok(Some(Import { record: record.write(), is_same_match: ours.is_some() }))
}

/// A file that needs the player's word waits in `asking`.
pub(super) fn button(play: Play, asking: RwSignal<Option<Import>>) -> AnyView {
    let chosen = move |bytes: Vec<u8>| {
        let playing = play.host().record().and_then(|text| Record::read(text.as_bytes()).ok());
        match prepare(&bytes, playing) {
            Err(why) => warn(format!("That file was not opened: {why}.")),
            Ok(None) => notify("That file is the match on the table, just as it stands."),
            Ok(Some(import)) if cost_of_leaving(play).is_some() => {
                asking.set(Some(import));
                router::open(Panel::Confirm);
            }
            Ok(Some(Import { record, .. })) => play.host().send(Command::Open { record }),
        }
    };
    view! { <ImportButton label="Import match" class="item" on_file=chosen /> }.into_any()
}

pub(super) fn confirm(play: Play, Import { record, is_same_match }: Import) -> AnyView {
    let cost = match is_same_match {
        true => Some("The file is this same match at another point. Going back counts as an undo."),
        false => cost_of_leaving(play),
    };
    let open = move || play.host().send(Command::Open { record: record.clone() });
    view! { <Confirm title="Replace this match?" on_confirm=open on_close=router::close>{cost}</Confirm> }.into_any()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(id: &str, hands: usize) -> Record {
        let hands = vec![serde_json::json!({"bids": [3, 3, 3, 3], "tricks": [4, 3, 3, 3]}); hands];
        let table = serde_json::json!({"id": id, "bots": [null, "easy", "easy", "easy"], "seed": 0, "counted": true});
        Record::read(serde_json::json!({"table": table, "hands": hands}).to_string().as_bytes())
            .unwrap()
    }

    #[test]
    fn only_a_copy_of_the_match_on_the_table_goes_on_counting() {
        let flags = |id, hands| {
            let import =
                prepare(record(id, hands).write().as_bytes(), Some(record("a", 2))).unwrap()?;
            let notes = Notes::of(&Record::read(import.record.as_bytes()).unwrap()).unwrap();
            Some((notes.counted, notes.assisted))
        };
        assert_eq!(flags("a", 2), None);
        assert_eq!([flags("a", 3), flags("a", 1)], [Some((true, false)), Some((true, true))]);
        assert_eq!(flags("b", 2), Some((false, false)));
    }
}
