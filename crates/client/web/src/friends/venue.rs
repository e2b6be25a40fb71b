//! Whether there is a server behind this page, and where friends can reach it.

use leptos::prelude::*;
use spades_room::{Reach, Token, Venue};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Response, Url};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Behind {
    Unknown,
    Server(Venue),
    /// The site is only files.
    Nothing,
    Unreachable,
}

impl Behind {
    pub(super) async fn ask() -> Behind {
        let Ok(response) = JsFuture::from(window().fetch_with_str("api/venue")).await else {
            return Behind::Unreachable;
        };
        let response: Response = response.unchecked_into();
        // A proxy whose server is down says so with one of these.
        if response.status() >= 500 {
            return Behind::Unreachable;
        }
        let Ok(text) = response.text() else { return Behind::Unreachable };
        let text = JsFuture::from(text).await.ok().and_then(|text| text.as_string());
        serde_json::from_str(&text.unwrap_or_default()).map_or(Behind::Nothing, Behind::Server)
    }

    pub(super) fn is_loopback(&self) -> bool {
        matches!(self, Behind::Server(Venue { reach: Reach::Loopback, .. }))
    }

    /// The address to give to friends.
    pub(super) fn invitation(&self, link: Token) -> String {
        let page = format!("friends.html#{}", link.reveal());
        match self {
            Behind::Server(Venue { reach: Reach::At(site), .. }) => format!("{site}{page}"),
            _ => beside_page(&page),
        }
    }
}

pub(super) fn beside_page(path: &str) -> String {
    let here = window().location().href().unwrap_or_default();
    Url::new_with_base(path, &here).map(|url| url.href()).unwrap_or_default()
}
