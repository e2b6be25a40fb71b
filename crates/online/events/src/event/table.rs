//! What happens at a table: where it plays, how it stands, and agreeing on its result.

use serde::{Deserialize, Serialize};
use spades_room::{Fixture, PlayerId, Progress, Settings, Terms, Token};

use super::{Chair, Event, Score, TableId};
use crate::page::{Report, Venue};
use crate::{Club, Format, PersonId, Refusal, Where};

/// No match under any rules comes near it.
const MOST_POINTS: u32 = 99_999;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Live {
    pub(super) venue: Option<Venue>,
    pub(super) progress: Option<Progress>,
    pub(super) report: Option<Report>,
}

/// Open to those at the table, and to organisers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TableAct {
    PlayOnScreens,
    /// On the shared pad with this link, in place of any other.
    KeepScore(Token),
    /// The same from both sides settles it.
    Report(Score),
}

impl Event {
    pub fn act(
        &mut self,
        club: &Club,
        now: u64,
        by: PlayerId,
        id: TableId,
        act: TableAct,
    ) -> Result<(), Refusal> {
        let person = club.person_of(by).ok_or("The organiser has yet to confirm who you are.")?;
        if self.side_at(id, person)?.is_none() && !club.is_organiser(by) {
            return Err("Only those at this table, or an organiser, can do that.".into());
        } else if let TableAct::Report(score) = &act {
            self.check_scored_by_hand()?;
            if self.state.scores.get(&id) == Some(score) {
                return Ok(());
            }
        }
        self.check_running(now)?;
        if !self.is_open(id) {
            return Err("This table’s match is settled. Only an organiser can correct it.".into());
        }
        let venue = match act {
            TableAct::Report(score) => return self.report(id, person, score),
            TableAct::PlayOnScreens => Venue::Screens(self.table_link(id)),
            TableAct::KeepScore(link) => Venue::Pad { link, keeper: person },
        };
        self.move_table(id, venue, club.is_organiser(by))
    }

    fn is_open(&self, id: TableId) -> bool {
        self.open_tables().contains(&id)
            && self.state.tables[&id].entrants().iter().any(|&it| self.is_playing(it))
    }

    fn side_at(&self, id: TableId, person: PersonId) -> Result<Option<usize>, Refusal> {
        Ok(self
            .table(id)?
            .side_of(self.setup().shape().sides, |chair| chair.person == Some(person)))
    }

    pub(super) fn hands_scored(&self, id: TableId) -> usize {
        self.live.get(&id).and_then(|live| live.progress.as_ref()).map_or(0, |it| it.margins.len())
    }

    pub(super) fn has_report(&self, id: TableId) -> bool {
        self.live.get(&id).is_some_and(|live| live.report.is_some())
    }

    pub fn is_on_screens(&self, id: TableId) -> bool {
        self.live.get(&id).is_some_and(|live| matches!(live.venue, Some(Venue::Screens(_))))
    }

    pub fn table_link(&self, id: TableId) -> Token {
        self.secret.derive(&format!("table {id}"))
    }

    fn move_table(&mut self, id: TableId, venue: Venue, is_organiser: bool) -> Result<(), Refusal> {
        let is_pad = |venue: &Venue| matches!(venue, Venue::Pad { .. });
        let played = if self.setup().format == Format::SameDeals {
            Where::Screens
        } else {
            self.setup().played
        };
        let before = self.live.get(&id).and_then(|live| live.venue.as_ref());
        let is_move = before.is_some_and(|before| is_pad(before) != is_pad(&venue));
        match (played, is_pad(&venue)) {
            _ if before == Some(&venue) => return Ok(()),
            (Where::Cards, false) => return Err("This event is played with real cards.".into()),
            (Where::Screens, true) => return Err("This event is played on screens.".into()),
            _ if is_move && self.hands_scored(id) > 0 && !is_organiser => {
                return Err(
                    "This table has scored a hand already. Only an organiser can move it.".into()
                );
            }
            _ => {}
        }
        let live = self.live.entry(id).or_default();
        if is_move {
            *live = Live::default();
        }
        live.venue = Some(venue);
        Ok(())
    }

    fn report(&mut self, id: TableId, by: PersonId, score: Score) -> Result<(), Refusal> {
        let (score, side) = (self.checked_score(id, score)?, self.side_at(id, by)?);
        let earlier = self.live.get(&id).and_then(|live| live.report.as_ref());
        let is_agreed =
            earlier.is_some_and(|it| it.score == score && it.side != side && side.is_some());
        self.live.entry(id).or_default().report =
            (!is_agreed).then(|| Report { score: score.clone(), by, side });
        self.state.scores.extend(is_agreed.then_some((id, score)));
        Ok(())
    }

    pub(super) fn check_scored_by_hand(&self) -> Result<(), Refusal> {
        let why = "With the same deals, only the server keeps the score.";
        (self.setup().format != Format::SameDeals).then_some(()).ok_or(why.into())
    }

    pub(super) fn checked_score(&self, id: TableId, score: Score) -> Result<Score, Refusal> {
        let (table, sides) = (self.table(id)?, self.setup().shape().sides);
        let is_forfeit = score.points.is_empty() && score.winner.is_some();
        let goes_through = |side: usize| table.seats[side].entrant.is_some();
        match self.setup().format {
            _ if score.points.len() != sides && !is_forfeit || score.winner >= Some(sides) => {
                Err(format!("A result needs a score for each of the {sides} sides."))
            }
            _ if score.points.iter().any(|points| points.unsigned_abs() > MOST_POINTS) => {
                Err(format!("A score can be up to {MOST_POINTS}, above or below zero."))
            }
            Format::Knockout if !score.winner.is_some_and(goes_through) => {
                Err("A knockout needs a winner. Play another hand, or choose who goes through."
                    .into())
            }
            _ => Ok(score),
        }
    }

    /// A match's own ending. In a knockout that bots have won, the best entrant goes through.
    fn score_of(&self, id: TableId, progress: &Progress) -> Option<Score> {
        let (seats, mut winner) =
            (&self.table(id).ok()?.seats, progress.outcome?.winner.map(|side| side.index()));
        if self.setup().format == Format::Knockout
            && winner.is_some_and(|side| seats[side].entrant.is_none())
        {
            let entered =
                (0..progress.scores.len()).rev().filter(|&side| seats[side].entrant.is_some());
            winner = entered.max_by_key(|&side| progress.scores[side]);
        }
        Some(Score { points: progress.scores.clone(), winner })
    }

    /// From the table on screens, or from the `pad` with this link. A finished pad is its keeper's
    /// report, and a finished match on screens is the result.
    pub fn hear(&mut self, now: u64, id: TableId, pad: Option<Token>, progress: Progress) {
        let Some(live) =
            self.live.get(&id).filter(|live| live.progress.as_ref() != Some(&progress))
        else {
            return;
        };
        let keeper = match (live.venue, pad) {
            (Some(Venue::Screens(_)), None) => None,
            (Some(Venue::Pad { link, keeper }), Some(pad)) if link == pad => Some(keeper),
            _ => return,
        };
        let is_late = self.deadline().is_some() && self.is_over(now);
        if is_late || self.table(id).is_err() || progress.scores.len() != self.setup().shape().sides
        {
            return;
        }
        let was_over = live.progress.as_ref().is_some_and(|it| it.outcome.is_some());
        let score = self.score_of(id, &progress).filter(|_| !self.state.scores.contains_key(&id));
        let live = self.live.entry(id).or_default();
        live.progress = Some(progress);
        live.report.take_if(|report| was_over && Some(report.by) == keeper);
        match (score, keeper) {
            (Some(score), None) => _ = self.state.scores.insert(id, score),
            // A tie in a knockout is refused, and the pad plays on.
            (Some(score), Some(keeper)) => _ = self.report(id, keeper, score),
            (None, _) => {}
        }
    }

    /// Every table that is to play on screens now. `event` is this event's link.
    pub fn fixtures(&self, club: &Club, now: u64, event: Token) -> Vec<Fixture> {
        let setup = self.setup();
        let fixture = |id: TableId| {
            let (live, table) = (self.live.get(&id)?, &self.state.tables[&id]);
            let Venue::Screens(link) = live.venue? else { return None };
            table.entrants().iter().find(|&&entrant| self.is_playing(entrant))?;
            let terms = Terms {
                event,
                table: id,
                ends_at: self.deadline().or(self.state.rounds[&table.round].ends_at),
                needs_winner: setup.format == Format::Knockout,
                same_deals: self.same_deals(),
            };
            let seat = |chair: &Chair| {
                chair.person.map(|it| (club.name_of(it).clone(), club.player_of(it)))
            };
            Some(Fixture {
                link,
                terms,
                settings: Settings { rules: setup.rules(), ..setup.table },
                house: setup.house.clone(),
                seats: table.seats.iter().map(seat).collect(),
                begun: live.progress.is_some(),
            })
        };
        if self.is_over(now) {
            Vec::new()
        } else {
            self.open_tables().into_iter().filter_map(fixture).collect()
        }
    }

    pub(super) fn same_deals(&self) -> Option<Token> {
        (self.setup().format == Format::SameDeals).then(|| self.secret.derive("same deals"))
    }
}
