//! The coach at the table: hints, undo, claims, the way to a review, and games on the side.
//! Whatever is heavy lives on the study page.

mod aside;
mod hint;
mod lesson;

use leptos::prelude::*;
use spades_archive::{Loan, SideGame};
use spades_rules::Record;
use spades_table::{Command, Snapshot, sure_winner};
use spades_ui::{Glyph, Icon, Proof};

pub(crate) use self::aside::{
    closing_button, leave, start as start_side_game, title as side_title,
};
use self::hint::Hints;
pub(crate) use self::hint::is_suggested;
use crate::{host::Venue, later, stage::Stage, taps};

/// What follows the `#` on the way back from a review.
pub(crate) const FROM_REVIEW: &str = "reviewed";

/// Hint and Undo, and the note over the table that the coach speaks in. Nothing among friends.
#[component]
pub(crate) fn Coach(stage: Stage) -> impl IntoView {
    let venue = stage.host().venue();
    if venue == Venue::Friends {
        return ().into_any();
    }
    let (hints, teaches) = (Hints::new(stage), venue == Venue::Side(SideGame::Lesson));
    let undo = move |_| {
        taps::acted();
        stage.host().send(Command::Undo { decision: stage.scene().decision });
    };
    let note = move || {
        let note = hints.note().or_else(|| claim(stage));
        note.or_else(|| teaches.then(|| lesson::tip(stage)).flatten())
    };
    view! {
        <div class="extras">
            <button class="btn quiet tool" disabled=move || !stage.scene().can_undo on:click=undo>
                <Icon glyph=Glyph::Undo />
                "Undo"
            </button>
            <button class="btn quiet tool" disabled=move || !stage.scene().is_my_turn() on:click=move |_| hints.ask()>
                <Icon glyph=Glyph::Bulb />
                "Hint"
            </button>
        </div>
        <div class="coach" role="status">{note}</div>
        {teaches.then(|| lesson::introduction(stage))}
    }
    .into_any()
}

fn claim(stage: Stage) -> Option<AnyView> {
    let scene = stage.scene();
    let winner = sure_winner(&scene.view).filter(|_| !stage.holds_trick())?;
    let words = format!("{} the rest, whatever is played.", scene.does(winner, "take"));
    let finish = move |_| {
        taps::acted();
        stage.host().send(Command::Claim { decision: scene.decision });
    };
    let offer = view! {
        <div class="note claim"><p>{words}</p><button class="btn primary" on:click=finish>"Finish hand"</button></div>
    };
    Some(offer.into_any())
}

/// Reviews the hand just played, or with `whole`, the match.
pub(crate) fn review_button(stage: Stage, whole: bool) -> AnyView {
    let review = move |_| {
        let hand = stage.scene().sheet.len().checked_sub(1).filter(|_| !whole);
        study(stage, hand, "");
    };
    view! { <button class="btn" on:click=review>"Review"</button> }.into_any()
}

/// Among friends the study page gets a tab of its own, so that the seat is not left.
fn study(stage: Stage, hand: Option<usize>, more: &str) {
    let Some(record) = stage.host().record() else { return };
    let location = window().location();
    let back = (stage.host().venue() != Venue::Friends)
        .then(|| format!("./{}#{FROM_REVIEW}", location.search().unwrap_or_default()));
    let stays = back.is_none();
    let Some(address) =
        Loan::offer(&stage.scene(), record, hand, back).map(|address| address + more)
    else {
        return;
    };
    if stays {
        _ = window().open_with_url_and_target(&address, "_blank");
    } else {
        _ = location.set_href(&address);
    }
}

/// The commitment, and once the match is over, its key.
pub(crate) fn fair_deal(stage: Stage) -> AnyView {
    let scene = stage.scene();
    let check = if scene.key.is_some() { "Check every deal" } else { "Luck so far" };
    let shared = stage.host().venue() == Venue::Friends;
    let nonces = scene.key.as_ref().and_then(|_| nonces(stage)).unwrap_or_default();
    view! {
        <Proof commitment=scene.commitment.clone() key=scene.key.clone() nonces shared />
        <footer class="actions" hidden=scene.sheet.is_empty()>
            <button class="btn" on:click=move |_| study(stage, None, "&proof")>{check}</button>
        </footer>
    }
    .into_any()
}

fn nonces(stage: Stage) -> Option<Vec<String>> {
    let record = Record::read(stage.host().record()?.as_bytes()).ok()?;
    Some(record.fairness?.key?.nonces().to_vec())
}

/// Files each match in the history as it ends, or is given up for another.
#[derive(Default)]
pub(crate) struct Keeper {
    latest: Option<(Snapshot, String)>,
}

impl Keeper {
    pub(crate) fn observe(&mut self, snapshot: &Snapshot, record: &str) {
        let Some((before, its_record)) = self.latest.replace((snapshot.clone(), record.to_owned()))
        else {
            return;
        };
        let (same, was_over) =
            (before.match_id == snapshot.match_id, before.view.outcome.is_some());
        if !same && !was_over {
            file(before, its_record);
        }
        if snapshot.view.outcome.is_some() && !(same && was_over) {
            file(snapshot.clone(), record.to_owned());
        }
    }
}

fn file(snapshot: Snapshot, record: String) {
    later::with(move |parts| (parts.file)(&snapshot, record));
}
