//! Short messages that float over the page.

use std::{sync::Arc, time::Duration};

use leptos::prelude::*;

use crate::{controls::button, icon::Glyph};

const NOTICE_TIME: Duration = Duration::from_secs(4);

#[derive(Clone)]
struct Notice {
    text: String,
    warning: bool,
    /// The words on a button, and what it does.
    action: Option<(&'static str, Action)>,
}

type Action = Arc<dyn Fn() + Send + Sync>;

thread_local! {
    static SHOWN: ArcRwSignal<Vec<Notice>> = ArcRwSignal::default();
    /// How many [`Notices`] have been mounted, and which still are.
    static MOUNTED: ArcRwSignal<(u32, Vec<u32>)> = ArcRwSignal::default();
}

/// Shows a message for a few seconds.
pub fn notify(text: impl Into<String>) {
    let text = text.into();
    show(Notice { text: text.clone(), warning: false, action: None });
    set_timeout(move || dismiss(&text), NOTICE_TIME);
}

/// Shows a message until it is dismissed.
pub fn warn(text: impl Into<String>) {
    show(Notice { text: text.into(), warning: true, action: None });
}

/// Shows a message with a button, until that is pressed or the message is dismissed.
pub fn offer(text: String, button: &'static str, action: impl Fn() + Send + Sync + 'static) {
    show(Notice { text, warning: false, action: Some((button, Arc::new(action))) });
}

fn show(notice: Notice) {
    dismiss(&notice.text);
    SHOWN.with(|shown| shown.write().push(notice));
}

/// Takes away the messages that start with `text`.
pub fn dismiss(text: &str) {
    SHOWN.with(|shown| shown.write().retain(|notice| !notice.text.starts_with(text)));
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
    let draw = |Notice { text, warning, action }| {
        let (dismissed, done) = (text.clone(), text.clone());
        let offer = action.map(|(words, action)| {
            let act = move |_| {
                dismiss(&done);
                action();
            };
            view! { <button class="btn" on:click=act>{words}</button> }
        });
        view! {
            <p class="notice" class:warning=warning>
                <span>{text}</span>
                {offer}
                {button("btn icon-only quiet", Glyph::Close, "Dismiss", move || dismiss(&dismissed))}
            </p>
        }
    };
    let list = move || {
        let newest = MOUNTED.with(|mounted| mounted.read().1.last() == Some(&id));
        newest.then(|| SHOWN.with(Get::get).into_iter().map(draw).collect_view())
    };
    view! { <div class="notices" role="status">{list}</div> }.into_any()
}
