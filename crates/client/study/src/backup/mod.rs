//! Exporting all progress to one file, and importing it on another device.

mod file;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use leptos::{prelude::*, task::spawn_local};
use spades_archive::{DatabaseError, Entry, Filed, Shelf, Summary, waiting};
use spades_rules::{Record, Seat};
use spades_table::Notes;
use spades_ui::{Dialog, Glyph, Icon, ImportButton, Switch, download, notify, warn};
use wasm_bindgen_futures::JsFuture;

use self::file::{Backup, BadFile, MATCH_KEY, stored_record, travels};
use crate::daily::{self, days};
use crate::kept::{self, Drill, Kept, Losses};
use crate::subject::summed_up;

const MAX_MEGABYTES: u32 = 300;
/// How many matches are checked between repaints.
const SLICE: usize = 50;

/// A file that has passed every check.
struct Checked {
    backup: Backup,
    matches: Vec<Filed>,
}

/// `is_new` says that nothing has been played here, so that there is nothing to overwrite.
pub(crate) fn buttons(is_new: Signal<bool>, on_import: Callback<()>) -> AnyView {
    let (checked, progress) =
        (RwSignal::new(None::<Arc<Checked>>), RwSignal::new(None::<(usize, usize)>));
    let chosen = move |bytes: Vec<u8>| {
        spawn_local(async move {
            let result = check(&bytes, progress).await;
            progress.try_set(None);
            match result {
                Ok(file) => _ = checked.try_set(Some(Arc::new(file))),
                Err(why) => {
                    warn(format!("That file was not imported: {why}. Nothing has changed."))
                }
            }
        });
    };
    let export = |_| spawn_local(export());
    view! {
        <button class="btn" on:click=export><Icon glyph=Glyph::Download />"Export progress"</button>
        <ImportButton label="Import progress" max_megabytes=MAX_MEGABYTES on_file=chosen />
        {move || progress.get().map(|(done, all)| view! { <progress aria-label="Checking the file" max=all value=done></progress> })}
        {move || checked.get().map(|file| confirm(file, is_new.get_untracked(), on_import, move || checked.set(None)))}
    }
    .into_any()
}

fn local() -> Option<web_sys::Storage> {
    window().local_storage().ok().flatten()
}

fn is_stored(key: &str) -> bool {
    local().is_some_and(|storage| storage.get_item(key).is_ok_and(|text| text.is_some()))
}

async fn export() {
    daily::collect();
    let daily = days::STORED.load().unwrap_or_default();
    let shelves = async {
        let matches = kept::all(Shelf::Matches, Entry::FORMAT).await?;
        Ok((
            matches,
            kept::all(Losses::SHELF, Losses::FORMAT).await?,
            kept::all(Drill::SHELF, Drill::FORMAT).await?,
        ))
    };
    let unfiled = waiting();
    let (mut matches, losses, practice) = shelves.await.unwrap_or_else(|why: DatabaseError| {
        warn(format!("Your history could not be read: {why}. The file holds only what could be."));
        Default::default()
    });
    matches.retain(|entry| unfiled.iter().all(|filed| filed.entry.id != entry.id));
    matches.extend(unfiled.into_iter().map(|filed| filed.entry));
    let items = local().map(|storage| {
        let keys = (0..storage.length().unwrap_or(0)).filter_map(|at| storage.key(at).ok()?);
        let item = |key: String| Some((key.clone(), storage.get_item(&key).ok()??));
        keys.filter(|key| travels(key)).filter_map(item).collect()
    });
    let backup = Backup::new(matches, losses, practice, daily, items.unwrap_or_default());
    download("spades-progress.json", "application/json", &backup.write());
}

async fn check(
    bytes: &[u8],
    progress: RwSignal<Option<(usize, usize)>>,
) -> Result<Checked, BadFile> {
    let (backup, mut matches) = (Backup::read(bytes)?, Vec::new());
    for index in 0..backup.matches.len() {
        matches.push(backup.check(index)?);
        if index % SLICE == SLICE - 1 {
            progress.try_set(Some((index, backup.matches.len())));
            let later = |done: js_sys::Function, _| {
                set_timeout(move || _ = done.call0(&done), Duration::ZERO)
            };
            _ = JsFuture::from(js_sys::Promise::new(&mut { later })).await;
        }
    }
    Ok(Checked { backup, matches })
}

fn confirm(
    file: Arc<Checked>,
    is_new: bool,
    on_import: Callback<()>,
    on_close: impl Fn() + Copy + Send + Sync + 'static,
) -> AnyView {
    let replace =
        RwSignal::new(is_new && !["spades.pads", "spades.houses"].into_iter().any(is_stored));
    let (matches, drills) = (file.matches.len(), file.backup.practice.len());
    let import = move |_| {
        let (file, replace) = (Arc::clone(&file), replace.get());
        on_close();
        spawn_local(async move {
            match import(&file, replace).await {
                Ok(()) => notify("Your progress is imported."),
                Err(why) => {
                    warn(format!("That file was not imported: {why}. Nothing has changed."))
                }
            }
            on_import.try_run(());
        });
    };
    view! {
        <Dialog title="Import progress" on_close>
            <p>{format!("Matches in the file: {matches}. Positions to practise: {drills}. These and its daily results are added to what is here.")}</p>
            <Switch
                label="Take its settings and stats too"
                help="Its settings, statistics, house rules, score pad and match in progress replace those here. The match in progress here goes to your history."
                value=replace
                on_change=move |value| replace.set(value)
            />
            <footer class="actions">
                <button class="btn" on:click=move |_| on_close()>"Cancel"</button>
                <button class="btn primary" on:click=import>"Import"</button>
            </footer>
        </Dialog>
    }
    .into_any()
}

async fn import(file: &Checked, replace: bool) -> Result<(), DatabaseError> {
    let Checked { backup, matches } = file;
    daily::collect();
    let here = kept::all(Shelf::Summaries, Summary::FORMAT).await?;
    let lengths: BTreeMap<_, _> = here.iter().map(|each| (&each.id, each.hands)).collect();
    // A match that only comes back from another device has not been given up.
    let incoming = backup.local.get(MATCH_KEY).filter(|_| replace).and_then(|text| filed(text));
    let playing = local().and_then(|storage| filed(&storage.get_item(MATCH_KEY).ok()??));
    let (displaced, is_ahead) = match (playing, incoming) {
        (Some(here), Some(there)) if here.entry.id == there.entry.id => {
            (None, here.entry.record.len() > there.entry.record.len())
        }
        (here, there) => (there.and(here), false),
    };
    // Of two copies of a match, the one that got further is kept.
    let is_news = |filed: &&Filed| {
        lengths.get(&filed.entry.id).is_none_or(|&hands| hands < filed.summary.hands)
    };
    let mut changes: Vec<_> =
        displaced.iter().chain(matches).filter(is_news).flat_map(Filed::changes).collect();

    let losses = kept::all(Losses::SHELF, Losses::FORMAT).await?;
    let reviewed: BTreeMap<_, _> = losses.iter().map(|each| (&each.id, each.hands.len())).collect();
    let fuller =
        |each: &&Losses| reviewed.get(&each.id).is_none_or(|&hands| hands < each.hands.len());
    changes.extend(backup.losses.iter().filter(fuller).map(Kept::change));
    let drills = kept::all(Drill::SHELF, Drill::FORMAT).await?;
    let known: BTreeMap<_, _> = drills.iter().map(|each| (&each.key, each.solved)).collect();
    let further = |each: &&Drill| known.get(&each.key).is_none_or(|&solved| each.solved && !solved);
    changes.extend(backup.practice.iter().filter(further).map(Kept::change));

    let storage = local().ok_or(DatabaseError::Blocked)?;
    let items = backup.local.iter().filter(|(key, _)| replace && !(is_ahead && *key == MATCH_KEY));
    let before: Vec<_> =
        items.clone().map(|(key, _)| (key, storage.get_item(key).ok().flatten())).collect();
    let mut written = items
        .into_iter()
        .try_for_each(|(key, text)| storage.set_item(key, text))
        .map_err(DatabaseError::from);
    if written.is_ok() {
        written = kept::write(&changes).await;
    }
    if written.is_err() {
        before.iter().for_each(|(key, _)| _ = storage.remove_item(key));
        before
            .iter()
            .for_each(|(key, text)| _ = text.as_ref().map(|text| storage.set_item(key, text)));
        return written;
    }
    if replace {
        // A table that is open in another tab stands aside, and does not save over the import.
        _ = storage.set_item("spades.tab", r#"{"version":1,"id":0}"#);
    }
    let mut daily = days::STORED.load().unwrap_or_default();
    daily.merge(backup.daily.clone());
    days::STORED.save(&daily);
    Ok(())
}

/// A stored match in progress, as the history would hold it.
fn filed(text: &str) -> Option<Filed> {
    let record = stored_record(text)?;
    let id = Notes::of(&Record::read(record.as_bytes()).ok()?)?.id;
    summed_up(Entry { id, when: kept::now(), seat: Seat::default(), record }).ok()
}
