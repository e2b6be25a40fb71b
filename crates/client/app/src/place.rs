//! What follows the `#` of `friends.html`.

use spades_room::{Mode, QuickGame, Search, Token};

use crate::route::{Route, field};
use crate::router;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Home,
    Profile,
    Leaders(QuickGame),
    /// With the code that adds this device.
    Device(String),
    NewTable,
    Table(Token),
    Quick(Search),
    Events,
    /// In this club, or standing alone.
    NewEvent(Option<Token>),
    Event(Token),
    BigScreen(Token),
    Printout(Token),
    Club(Token),
    /// A link that is not whole.
    Broken,
}

impl Place {
    pub(crate) fn read(fragment: &str) -> Place {
        let field = |name| field(fragment, name);
        let game = |name| QuickGame::from_key(&field(name)?);
        let link = |name| token(&field(name)?);
        let quick = || {
            let mode = Mode { game: game("quick")?, rated: field("rated").is_some() };
            let party = field("with").map_or(Some(None), |it| token(&it).map(Some))?;
            Some(Search { mode, party, new_table: field("fresh").is_some(), ..Search::default() })
        };
        match fragment {
            "" => Place::Home,
            "profile" => Place::Profile,
            "new" => Place::NewTable,
            "events" => Place::Events,
            "new-event" => Place::NewEvent(None),
            _ => (token(fragment).map(Place::Table))
                .or_else(|| quick().map(Place::Quick))
                .or_else(|| game("leaders").map(Place::Leaders))
                .or_else(|| field("device").map(Place::Device))
                .or_else(|| link("event").map(Place::Event))
                .or_else(|| link("screen").map(Place::BigScreen))
                .or_else(|| link("print").map(Place::Printout))
                .or_else(|| link("club").map(Place::Club))
                .or_else(|| link("new-event").map(|club| Place::NewEvent(Some(club))))
                .unwrap_or(Place::Broken),
        }
    }

    /// Whether the fragment is of a table, a queue or an event, which a stray tap must not leave.
    pub(crate) fn is_engaged(fragment: &str) -> bool {
        fragment.len() >= 32 || fragment.starts_with("quick")
    }

    pub(crate) fn route(&self) -> Route {
        Route::Friends(match self {
            Place::Home | Place::Broken => String::new(),
            Place::Profile => "profile".into(),
            Place::Leaders(game) => format!("leaders={}", game.key()),
            Place::Device(code) => format!("device={code}"),
            Place::NewTable => "new".into(),
            Place::Table(link) => link.reveal(),
            Place::Events => "events".into(),
            Place::NewEvent(None) => "new-event".into(),
            Place::NewEvent(Some(club)) => format!("new-event={}", club.reveal()),
            Place::Event(link) => format!("event={}", link.reveal()),
            Place::BigScreen(link) => format!("screen={}", link.reveal()),
            Place::Printout(link) => format!("print={}", link.reveal()),
            Place::Club(link) => format!("club={}", link.reveal()),
            // A link that is cut short must not pass for another search, so the token is last.
            Place::Quick(Search { mode, party, new_table, .. }) => format!(
                "quick={}{}{}{}",
                mode.game.key(),
                if mode.rated { "&rated" } else { "" },
                if *new_table { "&fresh" } else { "" },
                party.map_or(String::new(), |party| format!("&with={}", party.reveal())),
            ),
        })
    }

    pub(crate) fn href(&self) -> String {
        router::href(self.route())
    }
}

/// What follows the `#` of `pad.html`, for a pad that is not simply this browser's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SharedPad {
    Watch(Token),
    /// Of an event's table. With `keep`, this browser asks to keep its score.
    Table {
        event: Token,
        table: u32,
        keep: bool,
    },
    Broken,
}

impl SharedPad {
    pub(crate) fn read(fragment: &str) -> Option<SharedPad> {
        let field = |name| field(fragment, name);
        let table = || {
            let (event, table) = (token(&field("event")?)?, field("table")?.parse().ok()?);
            Some(SharedPad::Table { event, table, keep: field("keep").is_some() })
        };
        let watched =
            field("watch").map(|link| token(&link).map_or(SharedPad::Broken, SharedPad::Watch));
        watched.or_else(table)
    }

    pub(crate) fn route(self) -> Route {
        Route::Pad(match self {
            SharedPad::Watch(link) => format!("watch={}", link.reveal()),
            SharedPad::Table { event, table, keep } => {
                format!("table={table}{}&event={}", if keep { "&keep" } else { "" }, event.reveal())
            }
            SharedPad::Broken => String::new(),
        })
    }
}

/// A chat program may have added a full stop to it.
fn token(text: &str) -> Option<Token> {
    Token::parse(text.get(..32)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOKEN: &str = "0123456789abcdef0123456789abcdef";

    #[test]
    fn a_place_is_written_as_it_was_read() {
        let together = format!("quick=kitchen-table&rated&fresh&with={TOKEN}");
        for text in ["", "profile", "new", "leaders=solo", "device=10AB-CDEF", TOKEN, &together] {
            assert_eq!(Place::read(text).route(), Route::Friends(text.into()));
            assert_eq!(Place::read(&format!("{text}.")) == Place::read(text), text.len() >= 32);
        }
    }

    #[test]
    fn an_events_links_are_written_as_they_were_read_and_are_broken_if_cut_short() {
        for name in ["event", "screen", "print", "club", "new-event"] {
            let text = format!("{name}={TOKEN}");
            assert_eq!(Place::read(&text).route(), Route::Friends(text.clone()));
            assert_eq!(Place::read(&text[..text.len() - 1]), Place::Broken);
        }
    }

    #[test]
    fn a_link_that_is_cut_short_is_broken() {
        for text in [&TOKEN[..31], &format!("quick=standard&with={}", &TOKEN[..9]), "quick=stan"] {
            assert_eq!(Place::read(text), Place::Broken);
        }
    }
}
