//! The page's addresses. All is after the `#`, so none of it reaches a server.

use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Route {
    History,
    Practice,
    Daily,
    Review(Address),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address {
    pub(crate) source: Source,
    /// From 0. `None` is the whole match.
    pub(crate) hand: Option<usize>,
    /// How many of the hand's turns have been made.
    pub(crate) at: usize,
    /// Opens on the proof of the deals.
    pub(crate) proof: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    /// A match in the history.
    Match(String),
    /// A match as a table has it, which may differ from the history's match of that id.
    Lent(String),
    Shared(String),
}

impl Route {
    pub(crate) fn current() -> Route {
        let hash = window().location().hash().unwrap_or_default();
        let fields = UrlSearchParams::new_with_str(hash.trim_start_matches('#')).ok();
        let field = |name| fields.as_ref()?.get(name);
        let number = |name| field(name)?.parse::<usize>().ok();
        let own = if field("lent").is_some() { Source::Lent } else { Source::Match };
        match field("match").map(own).or_else(|| field("shared").map(Source::Shared)) {
            Some(source) => Route::Review(Address {
                source,
                hand: number("hand").map(|hand| hand.saturating_sub(1)),
                at: number("at").unwrap_or(0),
                proof: field("proof").is_some(),
            }),
            None if field("practice").is_some() => Route::Practice,
            None if field("daily").is_some() => Route::Daily,
            None => Route::History,
        }
    }
}

impl Source {
    /// With its `#`.
    pub(crate) fn fragment(&self) -> String {
        match self {
            Source::Match(id) => {
                format!("#match={}", String::from(js_sys::encode_uri_component(id)))
            }
            Source::Lent(id) => Source::Match(id.clone()).fragment() + "&lent",
            Source::Shared(link) => format!("#shared={link}"),
        }
    }

    pub(crate) fn fragment_at(&self, hand: usize, at: usize) -> String {
        format!("{}&hand={}&at={at}", self.fragment(), hand + 1)
    }
}

/// This page's whole address, with another fragment.
pub(crate) fn absolute(fragment: &str) -> String {
    let location = window().location();
    let (origin, path) = (location.origin(), location.pathname());
    origin.unwrap_or_default() + &path.unwrap_or_default() + fragment
}

pub(crate) fn go(address: &str) {
    _ = window().location().set_href(address);
}

/// Changes the address without going anywhere, so that a reload comes back to the same place.
pub(crate) fn remember(fragment: &str) {
    if let Ok(history) = window().history() {
        _ = history.replace_state_with_url(&JsValue::NULL, "", Some(fragment));
    }
}
