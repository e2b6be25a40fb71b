//! The control for any one option, drawn from its [`Rule`].

use leptos::prelude::*;
use spades_house::{Blocked, Control, Edits, Rule, with_signals_of};
use spades_rules::{Preset, Rules};

use crate::controls::{Switch, caption, radios};
use crate::{icon::Glyph, icon::Icon, notice::notify, page::find, words::reword};

/// Names longer than this are listed, not set side by side.
const SEGMENT_LETTERS: usize = 12;
const SEATS_FIXED: &str =
    "The seats can’t change once hands are written. Start a new pad for that.";

/// Whether every number in the picker on show was taken. If not, the player is led to the first
/// that was refused, and nothing should be done with the rules.
pub fn rules_are_settled() -> bool {
    let Some(refused) = find(".house [aria-invalid=true]") else { return true };
    _ = refused.focus();
    false
}

/// The rules being edited, and what the last change has to say for itself.
#[derive(Clone, Copy)]
pub(super) struct Form {
    pub(super) rules: RwSignal<Rules>,
    /// The label of the control that it stands under, and its text.
    note: RwSignal<(&'static str, String)>,
    edits: StoredValue<Edits>,
    /// The winning score that the player chose, which outlasts a change of preset.
    length: StoredValue<i32>,
    fixed_seats: bool,
}

impl Form {
    pub(super) fn new(rules: RwSignal<Rules>, fixed_seats: bool) -> Form {
        let length = StoredValue::new(rules.get_untracked().options().target);
        Form {
            rules,
            note: RwSignal::default(),
            edits: StoredValue::default(),
            length,
            fixed_seats,
        }
    }

    pub(super) fn choose_house(self, rules: Rules) {
        if self.replace(rules) {
            self.length.set_value(rules.options().target);
        }
    }

    /// Only Short has a length of its own.
    pub(super) fn choose_preset(self, preset: Preset) {
        let rules = with_signals_of(&preset.rules(), &self.rules.get_untracked());
        let kept = Rule::TARGET.change(&rules, self.length.get_value()).ok();
        self.replace(kept.filter(|_| preset != Preset::Short).map_or(rules, |(kept, _)| kept));
    }

    fn replace(self, rules: Rules) -> bool {
        let taken = self.take(rules, Default::default());
        if taken {
            self.edits.set_value(Edits::default());
        }
        taken
    }

    fn take(self, rules: Rules, note: (&'static str, String)) -> bool {
        let refused = self.fixed_seats && rules.seating() != self.rules.get_untracked().seating();
        if refused {
            notify(SEATS_FIXED);
            self.note.set(Default::default());
            // Puts the controls back.
            self.rules.notify();
        } else {
            self.note.set(note);
            self.rules.set(rules);
        }
        !refused
    }

    fn value(self, rule: &Rule) -> i32 {
        rule.value(&self.rules.get())
    }

    fn change(self, field: Field, value: i32) {
        let mut edits = self.edits.get_value();
        match edits.change(field.rule, &self.rules.get_untracked(), value) {
            Ok((rules, moved)) => {
                if self.take(rules, (field.label, moved.join(" "))) {
                    self.edits.set_value(edits);
                }
                if field.rule == Rule::TARGET {
                    self.length.set_value(value);
                }
            }
            Err(why) => {
                self.note.set((field.label, format!("Not changed: {why}.")));
                self.rules.notify();
            }
        }
    }

    fn is_barred(self, rule: &Rule, value: i32) -> bool {
        matches!(rule.change(&self.rules.get(), value), Err(Blocked::Clash(_)))
    }

    /// Whether the option makes a difference, and has another value to take.
    pub(super) fn applies(self, rule: &Rule) -> bool {
        let has_choice = match rule.control {
            Control::Switch => !self.is_barred(rule, 1),
            Control::Pick(picks) => {
                picks.iter().filter(|pick| !self.is_barred(rule, pick.0)).count() > 1
            }
            Control::Number { max, .. } => !self.is_barred(rule, max),
        };
        has_choice && rule.idle(&self.rules.get()).is_none()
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
    let control = match field.control {
        Control::Switch => view! {
            <Switch
                label=reword(field.label)
                help=reword(rule.help)
                value=Signal::derive(move || form.value(rule) == 1)
                on_change=move |on: bool| form.change(field, on.into())
            />
        }
        .into_any(),
        Control::Pick(picks) => pick(form, field, picks),
        Control::Number { .. } => number(form, field),
    };
    let note = move || {
        form.note.with(|(at, text)| if *at == field.label { reword(text) } else { String::new() })
    };
    view! {
        <div class="house-field" hidden=move || !form.applies(rule)>
            {control}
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
        Callback::new(move |at: usize| form.is_barred(field.rule, picks[at].0)),
    )
}

fn number(form: Form, field: Field) -> AnyView {
    let rule = field.rule;
    // What was typed and refused. It stays in the box, with its reason, until the rules change.
    let refused = RwSignal::new(None::<(String, Blocked)>);
    Effect::watch(move || form.rules.track(), move |(), _, _| refused.set(None), false);
    let button = |word: &str, glyph, up| {
        let next = move || rule.step(form.value(rule), up);
        view! {
            <button
                type="button"
                class="btn icon-only"
                aria-label=format!("{word}: {}", field.label)
                aria-disabled=move || (next() == form.value(rule)).to_string()
                on:click=move |_| form.change(field, next())
            >
                <Icon glyph />
            </button>
        }
    };
    let typed = move |event| match rule.read(&event_target_value(&event)) {
        Ok(value) => form.change(field, value),
        Err(why) => refused.set(Some((event_target_value(&event), why))),
    };
    view! {
        <div class="field inline">
            {caption(reword(field.label), reword(rule.help))}
            <div class="stepper" data-repeats>
                {button("Less", Glyph::Minus, false)}
                <input
                    class="input"
                    inputmode="numeric"
                    aria-label=reword(field.label)
                    aria-invalid=move || refused.read().is_some().to_string()
                    prop:value=move || refused.get().map_or(rule.name_of(form.value(rule)), |it| it.0)
                    on:focus:target=|event| event.target().select()
                    on:change=typed
                />
                {button("More", Glyph::Plus, true)}
            </div>
        </div>
        <p class="house-note" role="alert" prop:textContent=move || refused.get().map_or(String::new(), |it| format!("Not changed: {}.", it.1))></p>
    }
    .into_any()
}
