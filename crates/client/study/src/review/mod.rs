//! The review of a hand or a match.

mod comment;
mod controls;
mod costliest;
mod graph;
mod proof;
mod state;

use std::sync::Arc;

use leptos::{prelude::*, task::spawn_local};
use spades_coach::write_link;
use spades_ui::{Choice, Glyph, Icon, ScoreLines, copy_text, download};

use self::state::Study;
use crate::board::board;
use crate::route::{self, Address, Source};
use crate::subject::Subject;

pub(crate) fn page(address: Address) -> AnyView {
    let loaded = RwSignal::new(None);
    let source = address.source.clone();
    spawn_local(async move {
        loaded.try_set(Some(
            Subject::load(&source).await.map(Arc::new).map_err(|why| why.to_string()),
        ));
    });
    let body = move || {
        loaded.get().map(|loaded| match loaded {
            Ok(subject) if subject.hands().next().is_some() => {
                untrack(|| review(subject, &address))
            }
            Ok(subject) => frame(subject.back.clone(), ().into_any(), nothing_played(&subject)),
            Err(why) => frame(
                None,
                ().into_any(),
                view! { <div class="page"><p class="panel" role="alert">{why}</p></div> }
                    .into_any(),
            ),
        })
    };
    body.into_any()
}

fn frame(back: Option<String>, tools: AnyView, body: AnyView) -> AnyView {
    let (href, name) = back.map_or(("#".into(), "History"), |back| (back, "Table"));
    view! {
        <header class="site-bar review-bar">
            <a class="back" href=href><Icon glyph=Glyph::Left />{name}</a>
            <h1>"Review"</h1>
            <div class="which">{tools}</div>
        </header>
        <main>{body}</main>
    }
    .into_any()
}

fn nothing_played(subject: &Subject) -> AnyView {
    view! {
        <div class="page">
            <section class="panel">
                <h2>"No hand to review"</h2>
                <p>"No hand of this match was played to its end with its cards on record."</p>
                {proof::proof(subject)}
            </section>
        </div>
    }
    .into_any()
}

fn review(subject: Arc<Subject>, address: &Address) -> AnyView {
    let study = Study::new(Arc::clone(&subject), address);
    let proving = RwSignal::new(address.proof);
    let position = Memo::new(move |_| study.position());
    let several = subject.hands().nth(1).is_some();
    let scope = several.then(|| {
        view! {
            <Choice
                label="What to review"
                options=[(false, "This hand"), (true, "Whole match")]
                value=move || study.whole.get()
                on_change=move |whole| study.widen(whole)
            />
        }
    });
    let score = move || {
        let subject = study.subject();
        let hand = subject.game.sheet()[study.hand.get()].clone();
        view! { <ScoreLines rules=subject.rules() hand names=subject.names.clone() /> }
    };
    let share = move |_| {
        let link = write_link(&study.subject().excerpt(study.hand.get(), None));
        copy_text(route::absolute(&Source::Shared(link).fragment()));
    };
    let export =
        move |_| download("spades-match.json", "application/json", &study.subject().record.write());
    let body = view! {
        <div class="review">
            <section class="lessons">{scope}{costliest::costliest(study)}</section>
            <div class="table">
                <section class="stage" aria-label="The hand">
                    {board(position.into(), &subject.names, subject.seat, Some(Callback::new(move |deed| study.show(deed))))}
                </section>
                {controls::steps(study)}
            </div>
            <section class="panel comment" aria-label="Comment">{comment::comment(study)}</section>
            <section class="panel odds">{graph::graph(study)}</section>
            <div class="rest">
                <section class="panel outcome" aria-label="The hand's score">{score}</section>
                <div class="actions more">
                    <button class="btn" on:click=share><Icon glyph=Glyph::Link />"Share hand"</button>
                    <button class="btn" on:click=move |_| proving.set(true)><Icon glyph=Glyph::Check />"Fair deal"</button>
                    <button class="btn" hidden=subject.live on:click=export><Icon glyph=Glyph::Download />"Export"</button>
                </div>
            </div>
        </div>
        {move || proving.get().then(|| proof::dialog(study.subject(), move || proving.set(false)))}
    };
    frame(subject.back.clone(), controls::hands(study), body.into_any())
}
