//! The control for any one option, drawn from its [`Rule`].

use leptos::prelude::*;
use spades_house::{Blocked, Control, Rule};
use spades_rules::Rules;

use crate::controls::{Switch, caption, radios};
use crate::{icon::Glyph, icon::Icon, words::reword};

/// Names longer than this are listed, not set side by side.
const SEGMENT_LETTERS: usize = 12;

/// The rules being edited, and what the last change has to say for itself.
#[derive(Clone, Copy)]
pub(super) struct Form {
    pub(super) rules: RwSignal<Rules>,
    /// The label of the control that it stands under, and its text.
    note: RwSignal<(&'static str, String)>,
}

impl Form {
    pub(super) fn new(rules: RwSignal<Rules>) -> Form {
        Form { rules, note: RwSignal::default() }
    }

    pub(super) fn replace(self, rules: Rules) {
        self.note.set(Default::default());
        self.rules.set(rules);
    }

    fn value(self, rule: &Rule) -> i32 {
        rule.value(&self.rules.get())
    }

    fn change(self, field: Field, value: i32) {
        match field.rule.change(&self.rules.get_untracked(), value) {
            Ok((rules, moved)) => {
                self.rules.set(rules);
                self.note.set((field.label, moved.join(" ")));
            }
            Err(why) => self.refuse(field, why),
        }
    }

    fn refuse(self, field: Field, why: Blocked) {
        self.note.set((field.label, format!("Not changed: {why}.")));
        // Puts the real value back in the box.
        self.rules.notify();
    }

    /// Why the option cannot take this value, or would do nothing with it.
    fn obstacle(self, rule: &Rule, value: i32) -> Option<&'static str> {
        let rules = self.rules.get();
        rule.idle(&rules).or(match rule.change(&rules, value) {
            Err(Blocked::Clash(why)) => Some(why),
            _ => None,
        })
    }
}

/// A rule as one place in the picker shows it.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) rule: &'static Rule,
    pub(super) label: &'static str,
    pub(super) control: Control,
}

impl From<&'static Rule> for Field {
    fn from(rule: &'static Rule) -> Field {
        Field { rule, label: rule.label, control: rule.control }
    }
}

pub(super) fn field(form: Form, field: Field) -> AnyView {
    let rule = field.rule;
    let obstacle = move || match field.control {
        Control::Switch => form.obstacle(rule, 1),
        Control::Pick(picks) => picks.iter().find_map(|pick| form.obstacle(rule, pick.0)),
        Control::Number { max, .. } => form.obstacle(rule, max),
    };
    let control = match field.control {
        Control::Switch => view! {
            <Switch
                label=reword(field.label)
                help=reword(rule.help)
                value=Signal::derive(move || form.value(rule) == 1)
                disabled=Signal::derive(move || obstacle().is_some())
                on_change=move |on: bool| form.change(field, on.into())
            />
        }
        .into_any(),
        Control::Pick(picks) => pick(form, field, picks),
        Control::Number { max, .. } => number(form, field, max),
    };
    let why = move || obstacle().map_or(String::new(), |why| format!("Greyed out because {why}."));
    let note = move || {
        form.note.with(|(at, text)| if *at == field.label { reword(text) } else { String::new() })
    };
    view! {
        <div class="house-field">
            {control}
            <p class="house-why" prop:textContent=why></p>
            <p class="house-note" aria-live="polite" prop:textContent=note></p>
        </div>
    }
    .into_any()
}

fn pick(form: Form, field: Field, picks: &'static [(i32, &'static str)]) -> AnyView {
    let listed = picks.iter().any(|pick| pick.1.len() > SEGMENT_LETTERS);
    radios(
        [field.label, field.rule.help].map(reword),
        if listed { "house-list" } else { "segments" },
        picks.iter().map(|pick| reword(pick.1)).collect(),
        Signal::derive(move || picks.iter().position(|pick| pick.0 == form.value(field.rule))),
        Callback::new(move |at: usize| form.change(field, picks[at].0)),
        Callback::new(move |at: usize| form.obstacle(field.rule, picks[at].0).is_some()),
    )
}

fn number(form: Form, field: Field, max: i32) -> AnyView {
    let rule = field.rule;
    let barred = move || form.obstacle(rule, max).is_some();
    let button = |word: &str, glyph, up| {
        let next = move || rule.step(form.value(rule), up);
        view! {
            <button
                type="button"
                class="btn icon-only"
                aria-label=format!("{word}: {}", field.label)
                aria-disabled=move || (barred() || next() == form.value(rule)).to_string()
                on:click=move |_| if !barred() { form.change(field, next()) }
            >
                <Icon glyph />
            </button>
        }
    };
    let typed = move |event| match rule.read(&event_target_value(&event)) {
        Ok(value) => form.change(field, value),
        Err(why) => form.refuse(field, why),
    };
    view! {
        <div class="field inline">
            {caption(reword(field.label), reword(rule.help))}
            <div class="stepper" data-repeats>
                {button("Less", Glyph::Minus, false)}
                <input
                    class="input"
                    inputmode="numeric"
                    aria-label=field.label
                    prop:value=move || rule.name_of(form.value(rule))
                    prop:disabled=barred
                    on:focus:target=|event| event.target().select()
                    on:change=typed
                />
                {button("More", Glyph::Plus, true)}
            </div>
        </div>
    }
    .into_any()
}
