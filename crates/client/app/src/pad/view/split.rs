//! Asking for a player's own number where only the pair's was entered. The pad never guesses it.

use leptos::prelude::*;
use spades_rules::{Bid, Seat};
use spades_ui::reword;

use super::editor::Editor;
use crate::pad::model::{Step, Tile};

/// A list of the shares that the player may have had of the pair's `joint` number.
pub(super) fn share(editor: Editor, step: Step, tile: Tile, joint: u8, label: String) -> AnyView {
    let setting = editor.setting.get_untracked();
    let shares: Vec<Bid> = match step {
        Step::Tricks => (0..=joint).map(Bid::Tricks).collect(),
        Step::Bids => {
            let ladder = setting.ladder(tile, false);
            let leaves_a_bid = |own: &Bid| {
                joint
                    .checked_sub(own.tricks())
                    .is_some_and(|rest| ladder.contains(&Bid::Tricks(rest)))
            };
            ladder.iter().copied().filter(leaves_a_bid).collect()
        }
    };
    let options =
        shares.iter().map(|share| view! { <option>{share.name()}</option> }).collect_view();
    let choose = move |event| {
        let Some(&share) = shares.iter().find(|it| it.name() == event_target_value(&event)) else {
            return;
        };
        editor.edit(|form| match step {
            Step::Bids => form.set_bid(&setting.rules, tile, share),
            Step::Tricks => form.set_tricks(&setting.rules, tile, share.tricks()),
        });
    };
    view! {
        <select class="input pad-share" aria-label=label on:change=choose>
            <option>{format!("? of {joint}")}</option>
            {options}
        </select>
    }
    .into_any()
}

/// A Nil cannot be scored from the side's count.
pub(super) fn nil_question(editor: Editor, seat: Seat) -> AnyView {
    let (tile, rules) = (Tile { seat, pair: false }, editor.setting.get().rules);
    let joint = editor.form.read().unsplit(&rules, Step::Tricks, tile).unwrap_or(0);
    let name = editor.scorer.names.read()[seat.index()].clone();
    let question = format!("{} did {name} take?", reword("How many tricks"));
    view! {
        <div class="pad-flag">
            <span role="alert">{question.clone()} " The Nil is not scored until you say."</span>
            {share(editor, Step::Tricks, tile, joint, question.clone())}
        </div>
    }
    .into_any()
}
