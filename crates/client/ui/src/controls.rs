//! Form controls. Each shows a value it does not own and reports changes.

use std::sync::atomic::{AtomicU32, Ordering};

use leptos::prelude::*;

use crate::icon::{Glyph, Icon};

/// A button with an icon and words. With the class `icon-only`, the words are only its name.
pub fn button(class: &'static str, glyph: Glyph, words: &str, act: impl Fn() + 'static) -> AnyView {
    fn draw(class: &'static str, glyph: Glyph, words: String, act: Box<dyn Fn()>) -> AnyView {
        let shown = (!class.contains("icon-only")).then(|| words.clone());
        view! { <button class=class aria-label=words on:click=move |_| act()><Icon glyph />{shown}</button> }.into_any()
    }
    draw(class, glyph, words.into(), Box::new(act))
}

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
    let (values, names): (Vec<T>, _) =
        options.into_iter().map(|(value, name)| (value, name.into())).unzip();
    let listed = values.clone();
    let chosen = Signal::derive(move || listed.iter().position(|&each| each == value()));
    let choose = Callback::new(move |index: usize| on_change(values[index]));
    radios([label, help], "segments", names, chosen, choose, Callback::new(|_| false))
}

/// Radio buttons that are known by their place in `names`.
pub(crate) fn radios(
    [label, help]: [String; 2],
    class: &'static str,
    names: Vec<String>,
    chosen: Signal<Option<usize>>,
    choose: Callback<usize>,
    is_barred: Callback<usize, bool>,
) -> AnyView {
    static GROUPS: AtomicU32 = AtomicU32::new(0);
    let group = format!("choice-{}", GROUPS.fetch_add(1, Ordering::Relaxed));
    let radio = |(index, name)| {
        view! {
            <label hidden=move || is_barred.run(index)>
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
            <div class=class>{names.into_iter().enumerate().map(radio).collect_view()}</div>
        </div>
    }
    .into_any()
}

pub(crate) fn caption(label: String, help: String) -> impl IntoView {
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
) -> impl IntoView {
    view! {
        <label class="field inline">
            {caption(label, help)}
            <input
                type="checkbox"
                role="switch"
                class="switch"
                prop:checked=move || value.get()
                on:change=move |event| on_change.run(event_target_checked(&event))
            />
        </label>
    }
    .into_any()
}
