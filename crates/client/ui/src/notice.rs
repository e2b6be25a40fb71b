//! Short messages that float over the page.

use std::time::Duration;

use leptos::prelude::*;

use crate::{Glyph, Icon};

const NOTICE_TIME: Duration = Duration::from_secs(4);

#[derive(Clone, PartialEq)]
struct Notice {
    text: String,
    warning: bool,
}

thread_local! {
    static SHOWN: ArcRwSignal<Vec<Notice>> = ArcRwSignal::default();
    /// How many [`Notices`] have been mounted, and which still are.
    static MOUNTED: ArcRwSignal<(u32, Vec<u32>)> = ArcRwSignal::default();
}

/// Shows a message for a few seconds.
pub fn notify(text: impl Into<String>) {
    let text = text.into();
    show(text.clone(), false);
    set_timeout(move || dismiss(&text), NOTICE_TIME);
}

/// Shows a message until it is dismissed.
pub fn warn(text: impl Into<String>) {
    show(text.into(), true);
}

fn show(text: String, warning: bool) {
    dismiss(&text);
    SHOWN.with(|shown| shown.write().push(Notice { text, warning }));
}

fn dismiss(text: &str) {
    SHOWN.with(|shown| shown.write().retain(|notice| notice.text != text));
}

/// Where messages appear; a page mounts one. A modal dialog hides the page from taps and screen
/// readers, so each dialog has its own, and only the newest shows anything.
#[component]
pub fn Notices() -> impl IntoView {
    let id = MOUNTED.with(|mounted| {
        let (count, live) = &mut *mounted.write();
        *count += 1;
        live.push(*count);
        *count
    });
    on_cleanup(move || MOUNTED.with(|mounted| mounted.write().1.retain(|&each| each != id)));
    let draw = |Notice { text, warning }| {
        let dismissed = text.clone();
        view! {
            <p class="notice" class:warning=warning>
                <span>{text}</span>
                <button class="btn icon-only quiet" aria-label="Dismiss" on:click=move |_| dismiss(&dismissed)>
                    <Icon glyph=Glyph::Close />
                </button>
            </p>
        }
    };
    let list = move || {
        let newest = MOUNTED.with(|mounted| mounted.read().1.last() == Some(&id));
        newest.then(|| SHOWN.with(Get::get).into_iter().map(draw).collect_view())
    };
    view! { <div class="notices" role="status">{list}</div> }.into_any()
}
