//! An event with its club and a clock. Player 0 organises; person N is `PN`, on player N's phone.

use spades_events::list::Entry;
use spades_events::page::{EventPage, Table};
use spades_events::{
    Change, Club, EntrantId, Event, Format, Refusal, Score, Setup, TableAct, TableId,
};
use spades_room::{Name, PlayerId, Token};
use spades_rules::Rules;

pub(crate) const ORGANISER: PlayerId = PlayerId(0);
pub(crate) const DEADLINE: u64 = 1_000_000;

#[derive(Clone)]
pub(crate) struct Night {
    pub(crate) club: Club,
    pub(crate) event: Event,
    pub(crate) now: u64,
}

pub(crate) fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

pub(crate) fn entry(names: &[&str]) -> Entry {
    Entry { names: names.iter().map(|it| name(it)).collect(), team: None }
}

pub(crate) fn token(number: u8) -> Token {
    Token::new([number; 16])
}

pub(crate) fn setup(format: Format) -> Setup {
    Setup { format, seeded: true, deadline: DEADLINE, ..Setup::new("Night", Rules::default()) }
}

impl Night {
    pub(crate) fn new(setup: Setup, people: usize) -> Night {
        let club = Club::new(ORGANISER, name("Org"), (String::new(), Rules::default()));
        let mut night = Night { club, event: Event::new(0, token(1), setup).unwrap(), now: 1 };
        (1..=people).for_each(|person| night.check_in(person, &[&format!("P{person}")]).unwrap());
        night
    }

    pub(crate) fn started(setup: Setup, people: usize) -> Night {
        let mut night = Night::new(setup, people);
        night.next_round();
        night
    }

    pub(crate) fn check_in(&mut self, player: usize, names: &[&str]) -> Result<(), Refusal> {
        self.event.check_in(&mut self.club, self.now, PlayerId(player as i64), &entry(names))
    }

    pub(crate) fn page(&self) -> EventPage {
        self.event.page(&self.club, self.now, None)
    }

    /// Agrees to whatever it is shown, and gives that.
    pub(crate) fn change(&mut self, change: Change) -> Result<Vec<String>, Refusal> {
        let Some(effects) =
            self.event.change(&mut self.club, self.now, ORGANISER, &change, None)?
        else {
            return Ok(Vec::new());
        };
        assert_eq!(
            self.event.change(&mut self.club, self.now, ORGANISER, &change, Some(&effects)),
            Ok(None)
        );
        Ok(effects)
    }

    pub(crate) fn undo(&mut self) -> Result<Vec<String>, Refusal> {
        self.change(Change::Undo(self.page().log[0].id))
    }

    pub(crate) fn act(
        &mut self,
        player: i64,
        table: TableId,
        act: TableAct,
    ) -> Result<(), Refusal> {
        self.event.act(&self.club, self.now, PlayerId(player), table, act)
    }

    pub(crate) fn next_round(&mut self) {
        self.change(Change::StartRound(self.page().rounds.len() as u32 + 1)).unwrap();
    }

    pub(crate) fn open(&self) -> Vec<Table> {
        self.page().tables().filter(|table| table.is_open).cloned().collect()
    }

    pub(crate) fn score(&mut self, table: TableId, points: [i32; 2]) -> Vec<String> {
        self.change(Change::Score(table, Some(Score::of(points.into())))).unwrap()
    }

    /// The side with the person of the least number wins 200 to 100.
    pub(crate) fn score_round(&mut self) {
        for table in self.open() {
            let best =
                (0..4).min_by_key(|&seat| table.seats[seat].map_or(u32::MAX, |it| it.0)).unwrap();
            self.score(table.id, if best % 2 == 0 { [200, 100] } else { [100, 200] });
        }
    }

    pub(crate) fn play_out(&mut self) {
        self.score_round();
        while !self.page().is_over {
            self.next_round();
            self.score_round();
        }
    }

    pub(crate) fn entrant(&self, name: &str) -> EntrantId {
        self.page().entrants.iter().find(|entrant| entrant.name == name).unwrap().id
    }

    /// Of the latest round's tables that count.
    pub(crate) fn seating(&self) -> Vec<String> {
        let page = self.page();
        let tables = page.rounds.last().unwrap().tables.iter().filter(|table| table.counts);
        tables.map(|table| page.side_names(table).join(" v ")).collect()
    }

    pub(crate) fn places(&self) -> Vec<String> {
        let page = self.page();
        page.standings
            .iter()
            .map(|line| format!("{} {}", line.place, page.entrant_name(line.entrant)))
            .collect()
    }
}
