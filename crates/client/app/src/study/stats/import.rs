//! Importing a file of progress.

use std::sync::Arc;

use gloo_timers::future::TimeoutFuture;
use leptos::{prelude::*, task::spawn_local};
use spades_storage::Summary;
use spades_storage::progress::{BadFile, Progress};
use spades_ui::{Confirm, ImportButton, Switch, count, notify, reload_settings, warn};

use crate::{route::Panel, router};

const MAX_MEGABYTES: u64 = 300;
/// How many matches are checked between repaints.
const SLICE: usize = 50;

/// A file that has passed every check, and its matches summed up.
type Checked = Arc<(Progress, Vec<Summary>)>;

pub(super) fn button(on_import: Callback<()>) -> AnyView {
    let (checked, progress) =
        (StoredValue::new(None::<Checked>), RwSignal::new(None::<(usize, usize)>));
    let chosen = move |bytes: Vec<u8>| {
        spawn_local(async move {
            let result = check(&bytes, progress).await;
            progress.try_set(None);
            match result {
                Ok(file) if checked.try_set_value(Some(file.clone())).is_none() => {
                    router::open_item(Panel::Confirm, "import")
                }
                Ok(_) => {}
                Err(why) => refuse(why),
            }
        });
    };
    let dialog = move |_, item| {
        checked.get_value().filter(|_| item == "import").map(|file| confirm(file, on_import))
    };
    view! {
        <ImportButton label="Import progress" max_megabytes=MAX_MEGABYTES on_file=chosen />
        {move || progress.get().map(|(done, all)| view! { <progress aria-label="Checking the file" max=all value=done></progress> })}
        {router::dialogs(dialog)}
    }
    .into_any()
}

fn refuse(why: impl std::fmt::Display) {
    warn(format!("That file was not imported: {why}. Nothing has changed."));
}

async fn check(
    bytes: &[u8],
    progress: RwSignal<Option<(usize, usize)>>,
) -> Result<Checked, BadFile> {
    let (file, mut summaries) = (Progress::read(bytes)?, Vec::new());
    for index in 0..file.matches.len() {
        summaries.push(file.check(index)?);
        if index % SLICE == SLICE - 1 {
            progress.try_set(Some((index, file.matches.len())));
            TimeoutFuture::new(0).await;
        }
    }
    Ok(Arc::new((file, summaries)))
}

fn confirm(file: Checked, on_import: Callback<()>) -> AnyView {
    let (matches, drills) =
        (count(file.1.len(), "match"), count(file.0.practice.len(), "position"));
    let replace = RwSignal::new(false);
    let import = move || {
        let (file, replace) = (Arc::clone(&file), replace.get());
        spawn_local(async move {
            file.0
                .import(&file.1, replace)
                .await
                .map_or_else(refuse, |()| notify("Your progress is imported."));
            reload_settings();
            on_import.try_run(());
        });
    };
    view! {
        <Confirm title="Import progress" action="Import" on_confirm=import on_close=router::close>
            <p>{format!("The file has {matches} and {drills} to practise. They are added to what is here, and so are its stats, daily results, house rules and score pads.")}</p>
            <Switch
                label="Also take its settings and its match in progress"
                help="Any match in progress here would be given up."
                value=replace
                on_change=move |value| replace.set(value)
            />
        </Confirm>
    }
    .into_any()
}
