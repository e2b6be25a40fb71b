//! Whether there is a server behind this page, and how to ask it things.

use gloo_net::http::{Request, Response};
use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use serde::de::DeserializeOwned;
use spades_room::{Reach, Venue, account::Ask};
use spades_ui::{absolute, find, lasting};
use web_sys::AbortController;

use crate::route::Route;

const NO_ANSWER: &str = "The server does not answer. Check your connection, and try again.";
/// Longer than the server holds a watch.
const PATIENCE_MS: u32 = 15_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Failure {
    pub(crate) words: String,
    /// Whether asking again, unchanged, may work.
    pub(crate) is_passing: bool,
}

impl From<Failure> for String {
    fn from(failure: Failure) -> String {
        failure.words
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Server {
    #[default]
    Unknown,
    Found(Venue),
    /// The site is only files.
    Absent,
    Unreachable,
}

thread_local! {
    static SERVER: ArcRwSignal<Server> = ArcRwSignal::default();
}

impl Server {
    /// As it was last found.
    pub(crate) fn get() -> Server {
        SERVER.with(|server| lasting(server).get())
    }

    pub(crate) async fn find() -> Server {
        // A proxy whose server is down answers with a status from 500 up.
        let server = match Request::get("api/venue").send().await {
            Ok(response) if response.status() < 500 => {
                let text = response.text().await.unwrap_or_default();
                serde_json::from_str(&text).map_or(Server::Absent, Server::Found)
            }
            _ => Server::Unreachable,
        };
        if let (Server::Found(venue), Some(root)) = (&server, find("html")) {
            _ = root.toggle_attribute_with_force("data-public", venue.public);
        }
        if untrack(Server::get) != server {
            SERVER.with(|known| known.set(server.clone()));
        }
        server
    }

    pub(crate) fn is_open(&self) -> bool {
        matches!(self, Server::Found(Venue { open: true, .. }))
    }

    pub(crate) fn is_public(&self) -> bool {
        matches!(self, Server::Found(Venue { public: true, .. }))
    }

    /// What its lobby and its tables are called in a tab.
    pub(crate) fn title(&self) -> &'static str {
        if self.is_public() { "Online" } else { "Friends" }
    }

    pub(crate) fn is_loopback(&self) -> bool {
        matches!(self, Server::Found(Venue { reach: Reach::Loopback, .. }))
    }

    /// The address to give to another device.
    pub(crate) fn address_of(&self, route: Route) -> String {
        match self {
            Server::Found(Venue { reach: Reach::At(site), .. }) => site.clone() + &route.plain(),
            _ => absolute(&route.plain()),
        }
    }
}

/// An error is in a player's words.
pub(crate) async fn ask<T: DeserializeOwned>(ask: &Ask) -> Result<T, String> {
    read(&post(ask).await?)
}

pub(crate) async fn look_up<T: DeserializeOwned>(path: &str) -> Result<T, String> {
    read(&text_of(Request::get(path).send().await).await?)
}

pub(crate) async fn post(ask: &Ask) -> Result<String, String> {
    let body = serde_json::to_string(ask).expect("an ask is plain data");
    Ok(post_to("api/player", body, None).await?)
}

/// It is given up after a while, since a dropped Wi-Fi may never answer, or when `stop` aborts.
pub(crate) async fn post_to(
    path: &str,
    body: String,
    stop: Option<AbortController>,
) -> Result<String, Failure> {
    let stop = stop.or_else(|| AbortController::new().ok());
    let request =
        Request::post(path).abort_signal(stop.as_ref().map(AbortController::signal).as_ref());
    let _patience = Timeout::new(PATIENCE_MS, move || stop.iter().for_each(AbortController::abort));
    match request.header("Content-Type", "application/json").body(body) {
        Ok(request) => text_of(request.send().await).await,
        Err(error) => text_of(Err(error)).await,
    }
}

async fn text_of(response: Result<Response, gloo_net::Error>) -> Result<String, Failure> {
    let unanswered = || Failure { words: NO_ANSWER.into(), is_passing: true };
    let response = response.map_err(|_| unanswered())?;
    // Anything else is a proxy's own page.
    let is_plain =
        response.headers().get("Content-Type").is_some_and(|it| it.starts_with("text/plain"));
    match response.text().await {
        Ok(text) if response.ok() => Ok(text),
        Ok(words) if is_plain => {
            Err(Failure { words, is_passing: matches!(response.status(), 429 | 500..) })
        }
        _ => Err(unanswered()),
    }
}

/// Only a browser that the server no longer knows is given `null` in place of an answer.
pub(crate) fn read<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    use spades_room::Dismissal::{Outdated, SignedOut};
    serde_json::from_str(text)
        .map_err(|_| if text == "null" { SignedOut } else { Outdated }.to_string())
}
