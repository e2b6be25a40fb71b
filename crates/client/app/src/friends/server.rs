//! Whether there is a server behind this page, and where friends can reach it.

use gloo_net::http::Request;
use spades_room::{Reach, Token, Venue};
use spades_ui::absolute;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Server {
    Unknown,
    Found(Venue),
    /// The site is only files.
    Absent,
    Unreachable,
}

impl Server {
    pub(super) async fn ask() -> Server {
        // A proxy whose server is down answers with a status from 500 up.
        let response = Request::get("api/venue").send().await.ok().filter(|it| it.status() < 500);
        let Some(response) = response else { return Server::Unreachable };
        let text = response.text().await.unwrap_or_default();
        serde_json::from_str(&text).map_or(Server::Absent, Server::Found)
    }

    pub(super) fn is_loopback(&self) -> bool {
        matches!(self, Server::Found(Venue { reach: Reach::Loopback, .. }))
    }

    /// The address to give to friends.
    pub(super) fn invitation(&self, link: Token) -> String {
        let page = format!("friends.html#{}", link.reveal());
        match self {
            Server::Found(Venue { reach: Reach::At(site), .. }) => format!("{site}{page}"),
            _ => absolute(&page),
        }
    }
}
