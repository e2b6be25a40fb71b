//! Form controls. Each shows a value it does not own and reports changes.

use std::sync::atomic::{AtomicU32, Ordering};

use leptos::prelude::*;

use crate::{Glyph, Icon};

/// A row of radio buttons, drawn as one segmented control.
#[component]
pub fn Choice<T: Copy + PartialEq + Send + Sync + 'static>(
    #[prop(into)] label: String,
    /// A line of explanation under the label.
    #[prop(optional, into)]
    help: String,
    #[prop(into)] options: Vec<(T, &'static str)>,
    value: impl Fn() -> T + Send + Sync + 'static,
    on_change: impl Fn(T) + Send + Sync + 'static,
) -> impl IntoView {
    let (values, names): (Vec<T>, Vec<_>) = options.into_iter().unzip();
    let listed = values.clone();
    let chosen = Signal::derive(move || listed.iter().position(|&each| each == value()));
    segments(
        label,
        help,
        names,
        chosen,
        Callback::new(move |index: usize| on_change(values[index])),
    )
}

/// The part of [`Choice`] that is the same for every type, compiled once.
fn segments(
    label: String,
    help: String,
    names: Vec<&'static str>,
    chosen: Signal<Option<usize>>,
    choose: Callback<usize>,
) -> AnyView {
    static GROUPS: AtomicU32 = AtomicU32::new(0);
    let group = format!("choice-{}", GROUPS.fetch_add(1, Ordering::Relaxed));
    let segment = |(index, name)| {
        view! {
            <label>
                <input
                    type="radio"
                    name=group.clone()
                    prop:checked=move || chosen.get() == Some(index)
                    on:change=move |_| choose.run(index)
                />
                <span>{name}</span>
            </label>
        }
    };
    view! {
        <div class="field" role="radiogroup" aria-label=label.clone()>
            {caption(label.clone(), help)}
            <div class="segments">{names.into_iter().enumerate().map(segment).collect_view()}</div>
        </div>
    }
    .into_any()
}

fn caption(label: String, help: String) -> impl IntoView {
    view! { <span class="caption">{label} <small>{help}</small></span> }
}

/// An on-off switch with its label.
#[component]
pub fn Switch(
    #[prop(into)] label: String,
    /// A line of explanation under the label.
    #[prop(optional, into)]
    help: String,
    #[prop(into)] value: Signal<bool>,
    #[prop(into)] on_change: Callback<bool>,
    #[prop(optional, into)] disabled: Signal<bool>,
) -> impl IntoView {
    view! {
        <label class="field inline">
            {caption(label, help)}
            <input
                type="checkbox"
                role="switch"
                class="switch"
                prop:checked=move || value.get()
                prop:disabled=move || disabled.get()
                on:change=move |event| on_change.run(event_target_checked(&event))
            />
        </label>
    }
    .into_any()
}

/// A number between two large buttons, named "Less: LABEL" and "More: LABEL".
#[component]
pub fn Stepper(
    #[prop(into)] label: String,
    #[prop(into)] value: Signal<i32>,
    #[prop(into)] on_change: Callback<i32>,
    min: i32,
    max: i32,
    #[prop(default = 1)] step: i32,
) -> impl IntoView {
    let button = |word: &str, glyph, by: i32| {
        let next = move || (value.get() + by).clamp(min, max);
        view! {
            <button
                type="button"
                class="btn icon-only"
                aria-label=format!("{word}: {label}")
                aria-disabled=move || (next() == value.get()).to_string()
                on:click=move |_| on_change.run(next())
            >
                <Icon glyph />
            </button>
        }
    };
    view! {
        <div class="stepper" role="group" aria-label=label.clone()>
            {button("Less", Glyph::Minus, -step)}
            <output>{move || value.get()}</output>
            {button("More", Glyph::Plus, step)}
        </div>
    }
    .into_any()
}
