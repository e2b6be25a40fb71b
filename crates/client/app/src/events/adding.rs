//! Adding people by a typed, pasted or imported list.

use std::collections::BTreeMap;
use std::time::Duration;

use leptos::{prelude::*, task::spawn_local};
use spades_events::ask::Ask;
use spades_events::list::{Entry, MOST_BYTES, Question, Reading};
use spades_ui::{ImportButton, Timer, count};

use super::entrants::entry_name;
use super::parts::{dialog, line};
use crate::feed;

/// After the last key, so that half a name is not read.
const PAUSE: Duration = Duration::from_millis(250);

pub(super) fn adding(add: Callback<Vec<Entry>>) -> AnyView {
    let (bytes, answers) =
        (RwSignal::<Vec<u8>>::default(), RwSignal::<BTreeMap<String, usize>>::default());
    // `None` while it is not known what the list now says.
    let (reading, is_current) =
        (RwSignal::new(None::<Result<Reading, String>>), RwSignal::new(false));
    let (timer, latest) = (Timer::default(), StoredValue::new(0u32));
    Effect::new(move || {
        let (bytes, answers) = (bytes.get(), answers.get());
        let number = latest.get_value() + 1;
        latest.set_value(number);
        is_current.set(false);
        timer.start(PAUSE, move || {
            spawn_local(async move {
                let read = read(bytes, answers).await;
                if latest.try_get_value() == Some(number) {
                    reading.set(read);
                    is_current.set(true);
                }
            });
        });
    });
    let take = move |new: Vec<u8>| {
        answers.write().clear();
        bytes.set(new);
    };
    let ready = move || {
        let reading =
            reading.get()?.ok().filter(|it| is_current.get() && !it.entries.is_empty())?;
        reading
            .questions
            .iter()
            .all(|question| answers.read().contains_key(&question.key))
            .then_some(reading.entries)
    };
    let words = move || {
        ready().map_or("Add".into(), |entries| {
            format!(
                "Add {}",
                count(entries.iter().map(|it| it.names.len()).sum::<usize>(), "player")
            )
        })
    };
    let body = view! {
        <label class="field typed">
            <span class="caption">"Names"<small>"One on each line, or a pair as “Ann & Bo”. You can paste from a spreadsheet."</small></span>
            <textarea class="input" rows="5" autofocus on:input=move |event| take(event_target_value(&event).into_bytes())></textarea>
        </label>
        <div aria-live="polite">{move || reading.get().map(|reading| shown(reading, answers))}</div>
        <footer class="actions">
            <ImportButton label="Choose a CSV" on_file=take />
            <button class="btn primary" disabled=move || ready().is_none() on:click=move |_| ready().into_iter().for_each(|it| add.run(it))>{words}</button>
        </footer>
    };
    dialog("Add people", body.into_any())
}

async fn read(
    mut bytes: Vec<u8>,
    answers: BTreeMap<String, usize>,
) -> Option<Result<Reading, String>> {
    (!bytes.trim_ascii().is_empty()).then_some(())?;
    // Enough for the server to say that it is too long.
    bytes.truncate(MOST_BYTES + 1);
    Some(feed::ask(&Ask::ReadList { bytes, answers }).await.map_err(String::from))
}

fn shown(reading: Result<Reading, String>, answers: RwSignal<BTreeMap<String, usize>>) -> AnyView {
    let Reading { entries, questions, notes } = match reading {
        Ok(reading) => reading,
        Err(why) => return line("bad", why),
    };
    let question = move |Question { key, words, options }| {
        let option = |(at, words): (usize, String)| {
            let (name, asked, answered) = (key.clone(), key.clone(), key.clone());
            let is_chosen = move || answers.read().get(&asked) == Some(&at);
            view! { <label><input type="radio" name=name prop:checked=is_chosen on:change=move |_| _ = answers.write().insert(answered.clone(), at) />{words}</label> }
        };
        view! { <fieldset class="asked"><legend>{words}</legend>{options.into_iter().enumerate().map(option).collect_view()}</fieldset> }
    };
    view! {
        {questions.into_iter().map(question).collect_view()}
        {Vec::from_iter(notes.into_iter().map(|note| line("muted fine", note)))}
        <ul class="names read" aria-label="As read">{entries.iter().map(|entry| view! { <li>{entry_name(entry)}</li> }).collect_view()}</ul>
    }
    .into_any()
}
