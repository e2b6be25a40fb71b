//! What was just done, and why: the coach's verdict on the player, or a bot's own reason.

use leptos::prelude::*;
use spades_coach::{Account, Reason, Turn};
use spades_rules::Action;
use spades_ui::{Glyph, Icon, reword, score_line};

use super::state::Study;
use crate::judging::{Place, Work, subject::Subject};
use crate::study::choices::{badge, explanation};

pub(super) fn comment(study: Study) -> AnyView {
    let words = move || {
        study.turn().map_or_else(|| opening(study), |(place, turn)| on_turn(study, place, &turn))
    };
    let again = move || {
        let subject = study.subject();
        match study.turn() {
            Some(((hand, index), _)) if index + 1 == subject.turns[hand].len() => {
                "Play the hand again"
            }
            Some((_, turn)) if turn.seat == subject.seat => "Try again",
            Some(_) => "Play on from here",
            None => "Play this hand",
        }
    };
    view! {
        <div class="said" aria-live="polite">{words}</div>
        <button class="btn again" on:click=move |_| study.try_again()><Icon glyph=Glyph::Undo />{again}</button>
    }
    .into_any()
}

fn opening(study: Study) -> AnyView {
    let (subject, number) = (study.subject(), study.hand.get());
    let (rules, hand) = (subject.rules(), &subject.game.sheet()[number]);
    view! {
        <h2>{format!("{} dealt", subject.name(number, hand.auction.dealer()))}</h2>
        <p class="reason">{score_line(&rules, &subject.names_in(number), &hand.before)}</p>
        <p class="muted">"Step through the hand, or tap any bid or card to see why it was chosen."</p>
    }
    .into_any()
}

fn on_turn(study: Study, place: Place, turn: &Turn) -> AnyView {
    let subject = study.subject();
    let wording = subject.wording(turn.hand);
    let plain = |words: String| (().into_any(), view! { <p class="reason">{words}</p> }.into_any());
    let judged = |verdict| (badge(verdict, &wording).into_any(), explanation(verdict, &wording));
    let (verdicts, accounts) = (study.judging.verdicts.read(), study.accounts.read());
    let (mark, why) = match (verdicts.get(&place), accounts.get(&place)) {
        _ if turn.view.legal.len() == 1 => plain(wording.reason(&Reason::forced(turn.action))),
        (Some(verdict), _) | (_, Some(Some(Account::Judged(verdict)))) => judged(verdict),
        (_, Some(Some(Account::Own(reason)))) => plain(wording.reason(reason)),
        _ if !turn.is_choice() => plain("It was made out of turn, so it is not priced.".into()),
        (_, Some(None)) => plain("The coach could not be reached. Reload to try again.".into()),
        _ if turn.seat == subject.seat && study.judging.work.get() == Work::Stopped => {
            plain("Not reviewed yet.".into())
        }
        _ => (().into_any(), view! { <p class="reason muted thinking">"Thinking…"</p> }.into_any()),
    };
    let taker = subject.turns[place.0].get(place.1 + 1).filter(|next| {
        matches!(turn.action, Action::Play(_)) && next.view.tricks.trick().is_empty()
    });
    let taken = taker.map(|next| {
        let words = format!("{} {}", subject.name(turn.hand, next.seat), reword("took the trick."));
        view! { <p class="muted">{words}</p> }
    });
    view! { <h2><span>{deed(&subject, turn)}</span>{mark}</h2>{why}{taken} }.into_any()
}

/// `Sam played Q♠`.
fn deed(subject: &Subject, turn: &Turn) -> String {
    let named = subject.wording(turn.hand).action(turn.action);
    let top = turn
        .view
        .offered
        .map_or(String::new(), |card| subject.wording(turn.hand).action(Action::Play(card)));
    let did = match turn.action {
        Action::Play(_) if turn.view.tricks.trick().is_empty() => format!("led {named}"),
        Action::Play(_) => format!("played {named}"),
        Action::Pass(_) => format!("passed {named}"),
        Action::Bid(bid) => format!("bid {}", bid.name()),
        Action::Keep => format!("kept {top}"),
        Action::Discard => format!("discarded {top}"),
        _ => format!("bid {named}"),
    };
    format!("{} {did}", subject.name(turn.hand, turn.seat))
}
