//! A screen's own items in the bar's menu.

use leptos::{portal::Portal, prelude::*};
use spades_ui::find;

/// Puts them there for as long as the view being built is on show.
pub(crate) fn items(items: impl Fn() -> AnyView + Send + Sync + 'static) -> Option<AnyView> {
    let mount = web_sys::Element::from(find("#screen-menu")?);
    Some(view! { <Portal mount>{items()}</Portal> }.into_any())
}
