//! The review of a hand or a match.

mod comment;
mod controls;
mod graph;
mod headline;
mod outcome;
mod proof;
mod state;
mod tricks;

use std::sync::Arc;

use leptos::prelude::*;
use spades_coach::write_link;
use spades_storage::Game;
use spades_ui::{Choice, Glyph, Icon, absolute, copy_text, download};

use self::state::Study;
use super::{board::board, daily};
use crate::judging::{subject::Subject, with_subject};
use crate::route::{Panel, Review, Route, Source};
use crate::{place::Place, router};

pub(super) fn screen(address: Review) -> AnyView {
    daily::collect();
    let missing =
        |why| view! { <div class="page"><p class="panel" role="alert">{why}</p></div> }.into_any();
    with_subject(address.source.clone(), move |loaded| match loaded {
        Ok(subject) if subject.hands().next().is_some() => review(subject, &address),
        Ok(subject) => frame(subject.table, None, nothing_played(&subject)),
        Err(why) => frame(None, None, missing(why)),
    })
}

fn frame(table: Option<Game>, hands: Option<AnyView>, body: AnyView) -> AnyView {
    // A friends' table opens its review in a tab of its own, and waits in the other.
    let from_table = matches!(
        untrack(router::address).route,
        Route::Review(Review { source: Source::Table(_), .. })
    );
    let closes = from_table && table.is_none() && window().opener().is_ok_and(|it| it.is_truthy());
    let profile = Place::Profile.route();
    let (route, name) = match table {
        Some(game) => (Route::Table(game), "Table"),
        None if router::previous().is_some_and(|it| it.route == profile) => (profile, "Profile"),
        None => (Route::Stats, if closes { "Table" } else { "Stats" }),
    };
    let href = router::href(route.clone());
    let back = move |event: web_sys::MouseEvent| {
        event.prevent_default();
        if closes { _ = window().close() } else { router::back_to(route.clone()) }
    };
    view! {
        <section class="toolbar" aria-label="This review">
            <a class="btn quiet" href=href on:click=back><Icon glyph=Glyph::Left />{name}</a>
            <h1>"Review"</h1>
            {hands}
        </section>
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

fn review(subject: Arc<Subject>, address: &Review) -> AnyView {
    spades_ui::speak_of(subject.game.rules());
    let study = Study::new(Arc::clone(&subject), address);
    let position = Memo::new(move |_| study.position());
    let (names, seat) =
        (Memo::new(move |_| study.subject().names_in(study.hand.get())), subject.seat);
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
    let share = move |_| {
        let link = write_link(&study.subject().excerpt(study.hand.get(), None));
        copy_text(absolute(&Route::review(Source::Shared(link), None).plain()));
    };
    let export =
        move |_| download("spades-match.json", "application/json", &study.subject().record.write());
    let body = view! {
        <div class="review">
            <section class="lessons">{scope}{headline::headline(study)}</section>
            <div class="table">
                <section class="stage" aria-label="The hand">
                    {move || board(position.into(), &names.get(), seat, Callback::new(move |deed| study.show(deed)))}
                </section>
                {controls::steps(study)}
            </div>
            <section class="panel comment" aria-label="Comment">{comment::comment(study)}</section>
            <div class="panel trick-list">{tricks::tricks(study)}</div>
            <div class="rest">
                {outcome::outcome(study)}
                <section class="panel odds">{graph::graph(study)}</section>
                <div class="actions more">
                    <button class="btn" on:click=share><Icon glyph=Glyph::Link />"Share hand"</button>
                    <button class="btn" on:click=|_| router::open(Panel::FairDeal)><Icon glyph=Glyph::Check />"Fair deal"</button>
                    <button class="btn" hidden=subject.live on:click=export><Icon glyph=Glyph::Download />"Export"</button>
                </div>
            </div>
        </div>
        {router::dialogs(move |panel, _| (panel == Panel::FairDeal).then(|| proof::dialog(study.subject())))}
    };
    frame(subject.table, Some(controls::hands(study)), body.into_any())
}
