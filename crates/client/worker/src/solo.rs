//! One person at seat 0 and bots in the rest, with no browser in sight.

use spades_bots::Bot;
use spades_rules::{DealKey, Record, Seat};
use spades_table::{
    Command, Effect, Entropy, Input, Level, NewMatch, Notes, Pace, Player, Reply, Table, Task,
};

const YOU: Seat = Seat::new(0);

pub(crate) enum Output {
    Reply(Reply),
    /// Pass `job` to [`Solo::run`] at this time.
    Later {
        at: u64,
        job: Job,
    },
}

pub(crate) struct Job {
    /// Which table it is for: a replaced one's jobs are dropped.
    table: u32,
    /// `None` only wakes the table.
    task: Option<Box<Task>>,
}

pub(crate) struct Solo {
    table: Option<Table>,
    tables_seated: u32,
    pace: Pace,
    entropy: fn() -> Entropy,
}

impl Solo {
    pub(crate) fn new(entropy: fn() -> Entropy) -> Solo {
        Solo { table: None, tables_seated: 0, pace: Pace::default(), entropy }
    }

    pub(crate) fn command(&mut self, now: u64, command: Command) -> Vec<Output> {
        let input = match command {
            Command::New(new) => self.seat(self.new_table(new)),
            Command::Open { record } => match self.open(&record) {
                Ok(table) => self.seat(table),
                Err(cause) => return vec![Output::Reply(Reply::Unreadable(cause))],
            },
            Command::Pace(pace) => {
                self.pace = pace;
                Input::Wake
            }
            Command::Act { decision, action } => Input::Act { seat: YOU, decision, action },
            Command::NextHand { hand, face_down } => Input::Ready { seat: YOU, hand, face_down },
            Command::Undo { decision } => Input::Undo { seat: YOU, decision },
            Command::Assist => Input::Assist,
            Command::Claim { decision } => Input::Claim { seat: YOU, decision },
        };
        self.handle(now, input)
    }

    pub(crate) fn run(&mut self, now: impl Fn() -> u64, job: Job) -> Vec<Output> {
        if job.table != self.tables_seated {
            return Vec::new();
        }
        let thought = job.task.and_then(|task| {
            let action = bot(task.level).act(&spades_coach::as_played(&task.view), task.seed)?;
            Some(Input::Thought { task: task.number, action })
        });
        self.handle(now(), thought.unwrap_or(Input::Wake))
    }

    fn new_table(&self, new: NewMatch) -> Table {
        let players = Player::solo_table(&new.rules, new.partner, new.opponents);
        let key = new.key.map(DealKey::new);
        Table::new(new.rules, &players, [new.face_down; _], key, &(self.entropy)())
    }

    fn open(&self, text: &str) -> Result<Table, String> {
        let mut record = Record::read(text.as_bytes()).map_err(|error| error.to_string())?;
        let players = Player::solo_table(&record.rules, Level::Expert, Level::Normal);
        // A match from a friends' table has other people in it, whom nobody here would play for.
        if let Some(mut notes) = Notes::of(&record) {
            let bots = players.iter().map(|player| player.bot);
            if !bots.clone().map(|bot| bot.is_some()).eq(notes.bots.iter().map(Option::is_some)) {
                (notes.bots, notes.counted) = (bots.collect(), false);
                notes.put_in(&mut record);
            }
        }
        Table::open(record, &players, &(self.entropy)()).map_err(|error| error.to_string())
    }

    fn seat(&mut self, table: Table) -> Input {
        self.table = Some(table.with_talk());
        self.tables_seated += 1;
        Input::Wake
    }

    fn handle(&mut self, now: u64, input: Input) -> Vec<Output> {
        let Some(table) = &mut self.table else { return Vec::new() };
        table.set_pace(self.pace);
        let later = |at, task| Output::Later { at, job: Job { table: self.tables_seated, task } };
        let outputs = table.handle(now, input).into_iter().map(|effect| match effect {
            Effect::Changed => Output::Reply(Reply::Update {
                snapshot: Box::new(table.snapshot(Some(YOU))),
                record: Some(table.record().write()),
            }),
            Effect::Refuse { refusal, .. } => Output::Reply(Reply::Refused(refusal)),
            Effect::Think(task) => later(now, Some(task)),
            Effect::Wake { at } => later(at, None),
        });
        outputs.collect()
    }
}

pub(crate) fn bot(level: Level) -> Bot {
    crate::network::bot(match level {
        Level::Easy => spades_bots::Level::Easy,
        Level::Normal => spades_bots::Level::Normal,
        Level::Hard => spades_bots::Level::Hard,
        Level::Expert => spades_bots::Level::Expert,
    })
}
