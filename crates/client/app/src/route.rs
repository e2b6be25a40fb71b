//! Every address of the app, read and written. What is private follows the `#`, so that it
//! reaches no server.

use form_urlencoded::Serializer;
use spades_house::House;
use spades_storage::Game;
use spades_table::Pace;

/// A screen. A `String` is what follows the `#`, for the screen itself to read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    Table(Game),
    /// A [`Place`](crate::place::Place).
    Friends(String),
    Stats,
    /// With the section's own fields.
    Learn(Section, String),
    Review(Review),
    /// `pad=ID`, a link to rules, or a [`SharedPad`](crate::place::SharedPad).
    Pad(String),
    /// A link to rules, or a preset's key.
    Cribsheet(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Daily,
    Puzzles,
    Course,
    Practice,
}

/// Each with its key and its title.
pub(crate) const SECTIONS: [(Section, &str, &str); 4] = [
    (Section::Daily, "daily", "Daily deal"),
    (Section::Puzzles, "puzzles", "Puzzles"),
    (Section::Course, "course", "Course"),
    (Section::Practice, "practice", "Practice"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Review {
    pub(crate) source: Source,
    /// From 0. `None` is the start of the whole match.
    pub(crate) hand: Option<usize>,
    /// How many of the hand's turns have been made.
    pub(crate) at: usize,
    /// Whether the whole match is reviewed, and not the hand alone.
    pub(crate) whole: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// A match in the history.
    History(String),
    /// A match as a table or a file has it, which may differ from the history's match of that id.
    Table(String),
    Shared(String),
}

/// A dialog over a screen. Opening one is a step in the browser's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Panel {
    Settings,
    Keys,
    NewMatch,
    Rules,
    Sheet,
    LastTrick,
    FairDeal,
    People,
    Person,
    Chat,
    Invite,
    Leave,
    Options,
    Pads,
    Hand,
    Adjust,
    Drill,
    /// The screen's own question, such as whether to go ahead.
    Confirm,
}

#[rustfmt::skip]
const PANELS: [(Panel, &str); 18] = [
    (Panel::Settings, "settings"), (Panel::Keys, "keys"), (Panel::NewMatch, "new-match"),
    (Panel::Rules, "rules"), (Panel::Sheet, "sheet"), (Panel::LastTrick, "last-trick"),
    (Panel::FairDeal, "fair-deal"), (Panel::People, "people"), (Panel::Person, "person"),
    (Panel::Chat, "say"), (Panel::Invite, "invite"), (Panel::Leave, "leave"),
    (Panel::Options, "options"), (Panel::Pads, "pads"), (Panel::Hand, "hand"),
    (Panel::Adjust, "adjust"), (Panel::Drill, "drill"), (Panel::Confirm, "confirm"),
];

const GAMES: [(Game, &str); 3] =
    [(Game::Daily, "daily"), (Game::Again, "again"), (Game::Lesson, "lesson")];

pub(crate) const PACES: [(Pace, &str); 4] = [
    (Pace::Slow, "Slow"),
    (Pace::Normal, "Normal"),
    (Pace::Fast, "Fast"),
    (Pace::Instant, "Instant"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    pub(crate) route: Route,
    /// With what it is about, such as which hand.
    pub(crate) panel: Option<(Panel, String)>,
    pub(crate) pace: Option<Pace>,
    /// Fixes a new match's deals.
    pub(crate) key: Option<String>,
}

impl Route {
    pub(crate) fn learn(section: Section) -> Route {
        Route::Learn(section, String::new())
    }

    pub(crate) fn review(source: Source, hand: Option<usize>) -> Route {
        Route::Review(Review { source, hand, at: 0, whole: hand.is_none() })
    }

    /// Its address as it is shared or stored, relative to the site.
    pub(crate) fn plain(self) -> String {
        Address { route: self, panel: None, pace: None, key: None }.href()
    }
}

impl Address {
    /// Reads a path with its query and fragment. What means nothing is left out.
    pub(crate) fn read(text: &str) -> Address {
        let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
        let (path, query) = text.split_once('?').unwrap_or((text, ""));
        let asked = |name| field(query, name).filter(|value| !value.is_empty());
        // Some static hosts drop the `.html`.
        let page = path.rsplit('/').next().unwrap_or_default().trim_end_matches(".html");
        let own = if fragment == "settings" { "" } else { fragment };
        let route = match page {
            _ if fragment == "stats" => Route::Stats,
            "friends" => Route::Friends(own.into()),
            "study" => study(own),
            "pad" => Route::Pad(own.into()),
            "cribsheet" => Route::Cribsheet(own.into()),
            _ => Route::Table(named(&GAMES, asked("play")).unwrap_or(Game::Match)),
        };
        let panel = match &route {
            _ if fragment == "settings" => Some((Panel::Settings, String::new())),
            Route::Table(_) if House::is_link(fragment) => Some((Panel::NewMatch, fragment.into())),
            Route::Review(_) if field(fragment, "proof").is_some() => {
                Some((Panel::FairDeal, String::new()))
            }
            _ => {
                named(&PANELS, asked("open")).map(|panel| (panel, asked("of").unwrap_or_default()))
            }
        };
        Address { route, panel, pace: named(&PACES, asked("pace")), key: asked("key") }
    }

    /// Relative to the site.
    pub(crate) fn href(&self) -> String {
        let (page, mut fragment) = match &self.route {
            Route::Table(_) => ("./", String::new()),
            Route::Friends(link) => ("friends.html", link.clone()),
            Route::Stats => ("study.html", String::new()),
            Route::Learn(section, fields) => {
                let and = if fields.is_empty() { "" } else { "&" };
                ("study.html", [SECTIONS[*section as usize].1, and, fields].concat())
            }
            Route::Review(review) => ("study.html", review.fragment()),
            Route::Pad(which) => ("pad.html", which.clone()),
            Route::Cribsheet(link) => ("cribsheet.html", link.clone()),
        };
        let game = if let Route::Table(game) = self.route { Some(game) } else { None };
        let mut panel = self.panel.clone();
        if let Some((_, link)) = panel.take_if(|(_, item)| game.is_some() && House::is_link(item)) {
            fragment = link;
        }
        let fields = [
            ("play", name_of(&GAMES, game)),
            ("pace", name_of(&PACES, self.pace)),
            ("key", self.key.clone()),
            ("open", name_of(&PANELS, panel.as_ref().map(|panel| panel.0))),
            ("of", panel.map(|panel| panel.1).filter(|item| !item.is_empty())),
        ];
        let fields = fields.into_iter().filter_map(|(name, value)| Some((name, value?)));
        let query = Serializer::new(String::new()).extend_pairs(fields).finish();
        let after =
            |mark: &str, text: String| if text.is_empty() { text } else { format!("{mark}{text}") };
        format!("{page}{}{}", after("?", query), after("#", fragment))
    }

    /// Another screen, in the same visit.
    pub(crate) fn to(&self, route: Route) -> Address {
        Address { route, panel: None, ..self.clone() }
    }

    pub(crate) fn with(&self, panel: Panel, item: &str) -> Address {
        Address { panel: Some((panel, item.into())), ..self.clone() }
    }
}

impl Review {
    fn fragment(&self) -> String {
        let of_match = |id| Serializer::new(String::new()).append_pair("match", id).finish();
        let source = match &self.source {
            Source::History(id) => of_match(id),
            Source::Table(id) => of_match(id) + "&lent",
            Source::Shared(link) => format!("shared={link}"),
        };
        let whole = if self.whole { "&whole" } else { "" };
        self.hand.map_or(source.clone(), |hand| {
            format!("{source}&hand={}&at={}{whole}", hand + 1, self.at)
        })
    }
}

fn study(fragment: &str) -> Route {
    let field = |name| field(fragment, name);
    let number = |name| field(name)?.parse::<usize>().ok();
    let own = if field("lent").is_some() { Source::Table } else { Source::History };
    match field("match").map(own).or_else(|| field("shared").map(Source::Shared)) {
        Some(source) => {
            let hand = number("hand").map(|hand| hand.saturating_sub(1));
            let whole = hand.is_none() || field("whole").is_some();
            Route::Review(Review { source, hand, at: number("at").unwrap_or(0), whole })
        }
        None => {
            let section = SECTIONS.iter().find(|it| field(it.1).is_some());
            let fields = |key| fragment.strip_prefix(key)?.strip_prefix('&');
            section.map_or(Route::Stats, |it| Route::Learn(it.0, fields(it.1).unwrap_or("").into()))
        }
    }
}

pub(crate) fn field(fields: &str, name: &str) -> Option<String> {
    Some(form_urlencoded::parse(fields.as_bytes()).find(|field| field.0 == name)?.1.into())
}

fn named<T: Copy>(names: &[(T, &str)], name: Option<String>) -> Option<T> {
    let name = name?;
    Some(names.iter().find(|each| each.1.eq_ignore_ascii_case(&name))?.0)
}

fn name_of<T: PartialEq>(names: &[(T, &str)], value: Option<T>) -> Option<String> {
    Some(names.iter().find(|each| Some(&each.0) == value.as_ref())?.1.to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_written_as_it_was_read() {
        for href in [
            "./?play=daily&pace=instant&key=a+%26+b&open=sheet",
            "./#rules=1&preset=jokers&name=The%20Okafors",
            "friends.html?open=person&of=2#0123456789abcdef0123456789abcdef",
            "study.html#match=a%2Fb&lent&hand=6&at=3&whole",
            "study.html#shared=AQID",
            "study.html#practice",
            "study.html#daily&date=2026-12-25&accuracy=91&score=-40",
            "pad.html#pad=17",
            "cribsheet.html#jokers",
        ] {
            assert_eq!(Address::read(href).href(), href);
        }
    }

    #[test]
    fn released_addresses_lead_to_the_same_thing() {
        for (released, now) in [
            ("/games/spades/index.html?pace=Instant#stats", "study.html?pace=instant"),
            ("/#settings", "./?open=settings"),
            ("/?play=lesson#reviewed", "./?play=lesson"),
            ("/study#match=a&lent&proof", "study.html?open=fair-deal#match=a&lent"),
        ] {
            assert_eq!(Address::read(released).href(), now);
        }
    }
}
