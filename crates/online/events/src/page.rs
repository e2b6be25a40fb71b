//! What a page is sent. It is the same for all who have the link, but for the [`Viewer`].

use serde::{Deserialize, Serialize};
use spades_room::{Name, Token};
use spades_rules::Rules;

use crate::list::Entry;
use crate::{EntrantId, Format, PersonId, Score, Setup, TableId};

/// The answer to a watch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shown<P> {
    pub revision: u64,
    /// By the server's clock, as every time in a page is.
    pub now: u64,
    pub viewer: Viewer,
    /// `None` if it is still as the watcher saw it.
    pub page: Option<P>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Viewer {
    pub person: Option<PersonId>,
    pub organiser: bool,
    pub claim: Option<Claim>,
    /// The link of an event's club, for those who have it already.
    pub club: Option<Token>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    pub number: u32,
    pub person: PersonId,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub id: PersonId,
    pub name: Name,
    pub has_phone: bool,
    pub organiser: bool,
    pub former: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventPage {
    pub setup: Setup,
    pub created: u64,
    /// Until it is over.
    pub code: Option<String>,
    pub club: Option<String>,
    /// By id.
    pub people: Vec<Member>,
    pub claims: Vec<Claim>,
    pub entrants: Vec<Entrant>,
    pub late: Vec<Entry>,
    /// Those from last time who are not in yet.
    pub expected: Vec<Entry>,
    pub rounds: Vec<Round>,
    pub planned_rounds: Option<u32>,
    pub has_next_round: bool,
    pub is_over: bool,
    pub standings: Vec<Line>,
    pub tie_breaks: Vec<TieBreak>,
    pub bracket: Vec<Stage>,
    /// By entrant, then by deal, once the same deals have closed.
    pub deals: Vec<(EntrantId, Vec<Option<DealResult>>)>,
    /// The commitment to the same deals, and once they have closed, their key.
    pub seal: Option<(String, Option<String>)>,
    /// The latest first.
    pub log: Vec<LogEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    pub id: EntrantId,
    pub name: String,
    /// `None` is a bot.
    pub people: Vec<Option<PersonId>>,
    pub withdrawn: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    pub ends_at: Option<u64>,
    pub tables: Vec<Table>,
    pub sitting_out: Vec<EntrantId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    pub id: TableId,
    pub round: u32,
    pub number: u32,
    /// `None` is a bot.
    pub seats: Vec<Option<PersonId>>,
    /// By side: its own name, if it has one.
    pub teams: Vec<Option<Name>>,
    /// `false` once a correction has left it out of a knockout.
    pub counts: bool,
    /// Whether it still has a result to give.
    pub is_open: bool,
    pub score: Option<Score>,
    pub venue: Option<Venue>,
    /// How many hands it has scored, and the totals by side, unless those are secret.
    pub hands: usize,
    pub totals: Vec<i32>,
    pub report: Option<Report>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Venue {
    /// With the table's link.
    Screens(Token),
    Pad {
        link: Token,
        keeper: PersonId,
    },
}

/// A result that waits for the other side, or for an organiser.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub score: Score,
    pub by: PersonId,
    /// `None` if they are not at the table.
    pub side: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WinLoss {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

/// An entrant in the standings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub entrant: EntrantId,
    /// From 1.
    pub place: u32,
    /// What ranks them: half wins, half matchpoints, or how far they got in a knockout.
    pub merit: u32,
    pub record: WinLoss,
    pub sat_out: u32,
    pub points: i32,
    pub difference: i32,
    /// What parted them from others of the same merit.
    pub tie_break: Option<TieBreak>,
    /// Of a knockout.
    pub is_out: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TieBreak {
    HeadToHead,
    Difference,
    Points,
}

/// One column of a bracket.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stage {
    pub title: String,
    pub games: Vec<Vec<Berth>>,
}

/// One place in a game of a bracket.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Berth {
    /// `None` until it is known, or for a bye.
    pub entrant: Option<EntrantId>,
    pub is_bye: bool,
    pub points: Option<i32>,
    pub won: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DealResult {
    pub margin: i32,
    /// 2 for each entrant who did worse, and 1 for each who did the same.
    pub half_points: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogEntry {
    pub id: u32,
    pub at: u64,
    pub by: PersonId,
    pub lines: Vec<String>,
    pub is_correction: bool,
    pub is_undo: bool,
    pub is_undone: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClubPage {
    pub name: String,
    pub house: (String, Rules),
    /// By id.
    pub people: Vec<Member>,
    pub claims: Vec<Claim>,
    /// The latest first.
    pub events: Vec<PastEvent>,
    /// From 1.
    pub season: usize,
    pub table: Vec<SeasonLine>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastEvent {
    pub link: Token,
    pub name: String,
    pub created: u64,
    pub format: Format,
    /// `None` until it is over.
    pub winners: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeasonLine {
    pub person: PersonId,
    pub place: u32,
    pub points: u32,
    pub events: u32,
    pub firsts: u32,
    pub record: WinLoss,
}

/// One member's matches with another, and against them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meeting {
    pub person: PersonId,
    pub with: WinLoss,
    pub against: WinLoss,
}

/// An event or a club that a player has been to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visited {
    pub link: Token,
    pub name: String,
    /// `None` for a club.
    pub created: Option<u64>,
}

impl WinLoss {
    pub(crate) fn add(&mut self, score: &Score, side: usize) {
        *[&mut self.lost, &mut self.drawn, &mut self.won][score.half_wins(side) as usize] += 1;
    }
}

/// `5–2`, or with a draw, `5–2–1`.
impl std::fmt::Display for WinLoss {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}–{}", self.won, self.lost)?;
        if self.drawn > 0 { write!(f, "–{}", self.drawn) } else { Ok(()) }
    }
}

impl TieBreak {
    pub fn name(self) -> &'static str {
        match self {
            TieBreak::HeadToHead => "head to head",
            TieBreak::Difference => "point difference",
            TieBreak::Points => "points scored",
        }
    }
}

impl EventPage {
    pub fn name_of(&self, person: PersonId) -> &str {
        self.people[person.0 as usize].name.as_str()
    }

    pub fn names(&self, people: impl Iterator<Item = Option<PersonId>>) -> String {
        pair_name(people.map(|person| person.map(|person| &self.people[person.0 as usize].name)))
    }

    pub fn side_names(&self, table: &Table) -> Vec<String> {
        side_names(&table.teams, &table.seats, |person| &self.people[person.0 as usize].name)
    }

    pub fn entrant(&self, id: EntrantId) -> Option<&Entrant> {
        self.entrants.iter().find(|entrant| entrant.id == id)
    }

    pub fn entrant_name(&self, id: EntrantId) -> String {
        self.entrant(id).map(|entrant| entrant.name.clone()).unwrap_or_default()
    }

    pub fn entrant_of(&self, person: PersonId) -> Option<&Entrant> {
        let theirs = self.entrants.iter().filter(|entrant| entrant.people.contains(&Some(person)));
        theirs.min_by_key(|entrant| entrant.withdrawn)
    }

    pub fn tables(&self) -> impl DoubleEndedIterator<Item = &Table> {
        self.rounds.iter().flat_map(|round| &round.tables)
    }

    pub fn table(&self, id: TableId) -> Option<&Table> {
        self.tables().find(|table| table.id == id)
    }

    /// In the latest round.
    pub fn table_of(&self, person: PersonId) -> Option<&Table> {
        self.rounds
            .last()?
            .tables
            .iter()
            .rfind(|table| table.counts && table.seats.contains(&Some(person)))
    }

    pub fn side_of(&self, table: &Table, person: PersonId) -> Option<usize> {
        let seat = table.seats.iter().position(|&seat| seat == Some(person))?;
        Some(seat % self.setup.table.rules.side_count())
    }

    /// The names in first place.
    pub fn leaders(&self) -> Vec<String> {
        self.standings
            .iter()
            .filter(|line| line.place == 1)
            .map(|line| self.entrant_name(line.entrant))
            .collect()
    }
}

/// Each side's own name, or else its people's.
pub(crate) fn side_names<'a>(
    teams: &[Option<Name>],
    seats: &[Option<PersonId>],
    name_of: impl Fn(PersonId) -> &'a Name,
) -> Vec<String> {
    let people =
        |side| pair_name(seats.iter().skip(side).step_by(teams.len()).map(|it| it.map(&name_of)));
    let name = |(side, team): (usize, &Option<Name>)| {
        team.clone().map_or_else(|| people(side), String::from)
    };
    teams.iter().enumerate().map(name).collect()
}

/// `Ann & Bo`. `None` is a bot.
pub fn pair_name<'a>(names: impl Iterator<Item = Option<&'a Name>>) -> String {
    Vec::from_iter(names.map(|name| name.map_or("Bot", Name::as_str))).join(" & ")
}

/// `1st`, `12th`.
pub fn ordinal(place: u32) -> String {
    let ending = match (place % 100, place % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    format!("{place}{ending}")
}
