//! Getting text out of the page, and files into it.

use std::time::Duration;

use leptos::{html, prelude::*, task::spawn_local};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

use crate::{Glyph, Icon, notify, warn};

/// Offers `text` as a file to save.
pub fn download(name: &str, media_type: &str, text: &str) {
    let offer = || -> Result<(), JsValue> {
        let options = BlobPropertyBag::new();
        options.set_type(media_type);
        let parts = js_sys::Array::of1(&text.into());
        let url = Url::create_object_url_with_blob(&Blob::new_with_str_sequence_and_options(
            &parts, &options,
        )?)?;
        let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        link.set_href(&url);
        link.set_download(name);
        link.click();
        // Safari reads the address only once the user has agreed to the download.
        set_timeout(move || _ = Url::revoke_object_url(&url), Duration::from_secs(60));
        Ok(())
    };
    if offer().is_err() {
        warn("This browser would not save the file.");
    }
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

/// A button that asks for a file and hands over its bytes.
#[component]
pub fn ImportButton(
    label: &'static str,
    #[prop(into)] on_file: Callback<Vec<u8>>,
    /// Larger files are refused unread.
    #[prop(default = 2)]
    max_megabytes: u32,
    #[prop(default = "btn")] class: &'static str,
) -> impl IntoView {
    let input = NodeRef::<html::Input>::new();
    let read = move |_| {
        let Some(input) = input.get() else { return };
        let Some(file) = input.files().and_then(|files| files.get(0)) else {
            return;
        };
        // Or choosing the same file again would raise no event.
        input.set_value("");
        if file.size() > f64::from(max_megabytes << 20) {
            return warn(format!(
                "{} is over {max_megabytes} MB, so it was not opened.",
                file.name()
            ));
        }
        spawn_local(async move {
            match JsFuture::from(file.array_buffer()).await {
                Ok(buffer) => _ = on_file.try_run(js_sys::Uint8Array::new(&buffer).to_vec()),
                Err(_) => warn(format!("{} could not be read.", file.name())),
            }
        });
    };
    view! {
        <button type="button" class=class on:click=move |_| _ = input.get().map(|input| input.click())>
            <Icon glyph=Glyph::Upload />
            {label}
        </button>
        <input node_ref=input type="file" hidden on:change=read />
    }
    .into_any()
}
