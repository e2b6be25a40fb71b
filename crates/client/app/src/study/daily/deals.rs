//! Which daily deals are begun and finished. One is on the table at a time, and any others wait.

use spades_coach::daily_deal;
use spades_rules::{Game, Record, Side};
use spades_storage::{
    self as storage, Begun, Day, Days, Entry, SavedGame, history, keys, keys::DAYS, now,
};
use spades_table::Notes;
use spades_ui::dates;

use crate::{route::Route, router, solo};

pub(super) fn today() -> u16 {
    dates::day_of(now())
}

pub(super) fn hand_points(game: &Game) -> Vec<i16> {
    game.sheet().iter().take(Day::HANDS).map(|hand| hand.points(Side::default()) as i16).collect()
}

/// A saved daily deal, as far as it has got.
fn read(saved: &SavedGame) -> Option<(Day, Record)> {
    let mut record = Record::read(saved.record.as_bytes()).ok()?;
    let (game, notes) = (record.replay().ok()?, Notes::of(&record)?);
    let number = dates::from_iso(notes.id.strip_prefix("daily-")?);
    let day =
        Day { number, points: hand_points(&game), assisted: notes.assisted, ..Day::default() };
    // A tie would go on to a fifth hand.
    record.stopped = day.points.len() == Day::HANDS && game.outcome().is_none();
    Some((day, record))
}

/// The deal that was last on the table, unless it has been taken in.
fn on_table(days: &Days) -> Option<(Day, Record, SavedGame)> {
    let saved = keys::saved(storage::Game::Daily).load()?;
    let (day, record) = read(&saved)?;
    days.get(day.number).is_none().then_some((day, record, saved))
}

/// Each unfinished day, with how many of its hands are played.
pub(super) fn under_way(days: &Days) -> Vec<(u16, usize)> {
    let paused = days.begun.iter().filter_map(|begun| Some(read(begun.paused.as_ref()?)?.0));
    let all = on_table(days).map(|(day, ..)| day).into_iter().chain(paused);
    all.map(|day| (day.number, day.points.len())).collect()
}

/// Takes a finished daily deal into the results and the history, and gives its day.
pub(crate) fn collect() -> Option<u16> {
    let days = DAYS.load().unwrap_or_default();
    let (day, record, saved) = on_table(&days).filter(|it| it.0.points.len() == Day::HANDS)?;
    let (number, late) = (day.number, days.begun(day.number).is_some_and(|begun| begun.late));
    history::add(Entry { record: record.write(), ..saved.entry()? });
    DAYS.save(&days.merge(Days { days: vec![Day { late, ..day }], ..Days::default() }));
    Some(number)
}

/// Goes on with a day's deal, or begins it. `back` is where it leads when it ends.
pub(super) fn play(number: u16, back: Route) {
    collect();
    let mut days = DAYS.load().unwrap_or_default();
    // Another tab may have finished the day since this screen was drawn.
    if days.get(number).is_some() {
        return router::restart_screen();
    }
    if let Some((day, _, saved)) = on_table(&days) {
        let late = days.begun(day.number).is_some_and(|begun| begun.late);
        days.begun.retain(|begun| begun.number != day.number);
        days.begun.push(Begun { number: day.number, late, paused: Some(saved) });
    }
    if days.begun(number).is_none() {
        days.begun.push(Begun { number, late: number < today(), paused: None });
    }
    let paused =
        days.begun.iter_mut().find(|begun| begun.number == number).and_then(|it| it.paused.take());
    let record =
        paused.as_ref().and_then(read).map_or_else(|| daily_deal(&dates::iso(number)), |it| it.1);
    DAYS.save(&days);
    solo::begin(storage::Game::Daily, &record, back.plain());
}
