//! Small views that the event's screens are made of. Each is compiled once.

use leptos::prelude::*;

use crate::router;

pub(super) fn action(
    class: &'static str,
    words: impl Into<String>,
    act: impl Fn() + 'static,
) -> AnyView {
    fn draw(class: &'static str, words: String, act: Box<dyn Fn()>) -> AnyView {
        view! { <button type="button" class=class on:click=move |_| act()>{words}</button> }
            .into_any()
    }
    draw(class, words.into(), Box::new(act))
}

pub(super) fn link(class: &'static str, words: &str, route: crate::route::Route) -> AnyView {
    view! { <a class=class href=router::href(route)>{words.to_owned()}</a> }.into_any()
}

pub(super) fn line(class: &'static str, words: impl Into<String>) -> AnyView {
    view! { <p class=class>{words.into()}</p> }.into_any()
}

pub(super) fn actions(buttons: Vec<AnyView>) -> AnyView {
    (!buttons.is_empty()).then(|| view! { <div class="actions">{buttons}</div> }).into_any()
}

pub(super) fn text_field(
    label: &'static str,
    help: &'static str,
    typed: RwSignal<String>,
) -> AnyView {
    view! {
        <label class="field typed">
            <span class="caption">{label}<small>{help}</small></span>
            <input class="input" autocomplete="off" prop:value=typed on:input=move |event| typed.set(event_target_value(&event)) />
        </label>
    }
    .into_any()
}

/// A form that never leaves the page.
pub(super) fn form(body: Vec<AnyView>, submit: impl Fn() + 'static) -> AnyView {
    fn draw(body: Vec<AnyView>, submit: Box<dyn Fn()>) -> AnyView {
        let submit = move |event: leptos::ev::SubmitEvent| {
            event.prevent_default();
            submit();
        };
        view! { <form class="stack" on:submit=submit>{body}</form> }.into_any()
    }
    draw(body, Box::new(submit))
}

pub(super) fn submit(class: &'static str, words: &'static str) -> AnyView {
    view! { <button class=class>{words}</button> }.into_any()
}

pub(super) fn fold(title: impl Into<String>, body: AnyView) -> AnyView {
    view! { <details class="more"><summary>{title.into()}</summary>{body}</details> }.into_any()
}

pub(super) fn dialog(title: impl Into<String>, body: AnyView) -> AnyView {
    let title: String = title.into();
    view! { <spades_ui::Dialog title on_close=router::close>{body}</spades_ui::Dialog> }.into_any()
}
