//! Getting text out of the page, and files into it.

use std::time::Duration;

use gloo_file::{Blob, ObjectUrl, futures::read_as_bytes};
use leptos::{html, prelude::*, task::spawn_local};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlAnchorElement;

use crate::{controls::button, icon::Glyph, notice::dismiss, notice::notify, notice::warn};

/// Offers `text` as a file to save.
pub fn download(name: &str, media_type: &str, text: &str) {
    let url = ObjectUrl::from(Blob::new_with_options(text, Some(media_type)));
    let Ok(link) = document().create_element("a") else { return };
    let link: HtmlAnchorElement = link.unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    // Safari reads the address only once the user has agreed to the download.
    set_timeout(move || drop(url), Duration::from_secs(60));
}

/// Puts `text` on the clipboard. Where that is refused, as over plain HTTP, shows it to be copied.
pub fn copy_text(text: String) {
    spawn_local(async move {
        let clipboard = window().navigator().clipboard();
        if !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(&text)).await.is_ok() {
            notify("Copied.");
        } else {
            _ = window().prompt_with_message_and_default("Copy this:", &text);
        }
    });
}

/// A button that asks for a file and hands over its bytes. Messages that start with "That file"
/// last until the next file, or until the button goes.
#[component]
pub fn ImportButton(
    label: &'static str,
    #[prop(into)] on_file: Callback<Vec<u8>>,
    /// Larger files are refused unread.
    #[prop(default = 2)]
    max_megabytes: u64,
    #[prop(default = "btn")] class: &'static str,
) -> impl IntoView {
    let input = NodeRef::<html::Input>::new();
    on_cleanup(|| dismiss("That file"));
    let read = move |_| {
        dismiss("That file");
        let Some(input) = input.get() else { return };
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        let file = Blob::from(file);
        // Or choosing the same file again would raise no event.
        input.set_value("");
        if file.size() > max_megabytes << 20 {
            return warn(format!("That file is over {max_megabytes} MB, so it was not opened."));
        }
        spawn_local(async move {
            match read_as_bytes(&file).await {
                Ok(bytes) => _ = on_file.try_run(bytes),
                Err(_) => warn("That file could not be read."),
            }
        });
    };
    view! {
        {button(class, Glyph::Upload, label, move || _ = input.get().map(|input| input.click()))}
        <input node_ref=input type="file" hidden on:change=read />
    }
    .into_any()
}
