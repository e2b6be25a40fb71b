//! What the page's address asks for.

use leptos::prelude::window;
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

/// The value of `?name=`, unless it is empty.
pub(crate) fn query(name: &str) -> Option<String> {
    let query = UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?;
    query.get(name).filter(|value| !value.is_empty())
}

/// What follows the `#`.
pub(crate) fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

/// Takes the `#` and what follows it off the address, so that a reload opens on the table.
pub(crate) fn clear_fragment() {
    let location = window().location();
    if let (Ok(history), Ok(path), Ok(query)) =
        (window().history(), location.pathname(), location.search())
    {
        _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&(path + &query)));
    }
}
