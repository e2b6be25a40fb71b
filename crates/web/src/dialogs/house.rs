//! Choosing and naming a preset.

use leptos::prelude::*;
use spades_rules::{Options, Preset, Rules};

use crate::scene::{preset_title, rules_title};

#[component]
pub(super) fn HousePicker(options: RwSignal<Options>) -> impl IntoView {
    let item = |&preset: &Preset| {
        view! { <option value=preset.key() selected=preset.options() == options.get_untracked()>{preset_title(Some(preset))}</option> }
    };
    let choose = move |event| {
        let key = event_target_value(&event);
        options.set(
            Preset::ALL
                .iter()
                .find(|preset| preset.key() == key)
                .map_or_else(Options::default, |preset| preset.options()),
        );
    };
    view! {
        <label class="field">
            <span class="caption">"Rules"</span>
            <select class="input" on:change=choose>{Preset::ALL.iter().map(item).collect_view()}</select>
        </label>
    }
}

#[component]
pub(super) fn RulesInWords(rules: Rules) -> impl IntoView {
    view! { <p>{format!("{}, to {}.", rules_title(&rules), rules.options().target)}</p> }
}
