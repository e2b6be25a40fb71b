//! The form of one hand: the one in play, or one being corrected.

use leptos::prelude::*;
use spades_rules::{Rules, Seat};
use spades_ui::reword;

use crate::pad::model::{Flag, Form, Setting, Step, Tile};
use crate::pad::scorer::Scorer;

/// A form, wherever it is kept.
#[derive(Clone, Copy)]
pub(super) struct Editor {
    pub(super) scorer: Scorer,
    pub(super) setting: Signal<Setting>,
    pub(super) form: Signal<Form>,
    pub(super) save: Callback<Form>,
}

impl Editor {
    pub(super) fn edit(self, change: impl FnOnce(&mut Form)) {
        let mut form = self.form.get_untracked();
        change(&mut form);
        self.save.run(form);
    }

    pub(super) fn step(self) -> Step {
        self.form.read().step(&self.setting.get())
    }

    /// What is wrong with the hand as far as the step shown, in words.
    pub(super) fn fault(self) -> Option<String> {
        let setting = self.setting.get();
        let flag: Flag = setting.check(&self.form.read().write(&setting, self.step())).err()?;
        Some(flag.words(&self.scorer.names.read(), &reword))
    }

    pub(super) fn rules(self) -> Rules {
        self.setting.get().rules
    }

    pub(super) fn name(self, tile: Tile) -> String {
        match tile.pair {
            true => self.scorer.side_name(self.rules().side_of(tile.seat)),
            false => self.scorer.names.read().get(tile.seat.index()).cloned().unwrap_or_default(),
        }
    }
}

pub(super) fn dealer(editor: Editor, label: &'static str, prefix: &'static str) -> AnyView {
    let option = move |(index, name): (usize, String)| {
        let chosen = move || editor.form.read().dealer.index() == index;
        view! { <option value=index.to_string() prop:selected=chosen>{format!("{prefix}{name}")}</option> }
    };
    let choose = move |event| {
        if let Ok(index) = event_target_value(&event).parse() {
            editor.edit(|form| form.dealer = Seat::new(index));
        }
    };
    view! {
        <select class="input pad-dealer" aria-label=label on:change=choose>
            {move || editor.scorer.names.get().into_iter().enumerate().map(option).collect_view()}
        </select>
    }
    .into_any()
}
