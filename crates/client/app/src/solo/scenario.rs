//! All that differs between the games against bots.

use spades_rules::{Record, Rules};
use spades_storage::{Day, Game, SavedGame, Setup, Tab, keys};
use spades_table::{Command, FaceDown, NewMatch};

use crate::{route::Route, router};

/// A game that is played beside the match in progress.
#[derive(Clone, Copy)]
pub(crate) struct Scenario {
    pub(crate) title: &'static str,
    pub(crate) hands: usize,
    /// The words on the button that ends it.
    pub(crate) closing: &'static str,
    /// The record that it starts from, if that is always the same.
    pub(crate) start: Option<&'static str>,
}

pub(crate) fn scenario(game: Game) -> Option<Scenario> {
    let (title, hands, closing, start) = match game {
        Game::Match => return None,
        Game::Daily => ("Daily deal", Day::HANDS, "See your accuracy", None),
        Game::Again => ("Trying again", 1, "Done", None),
        Game::Lesson => ("First hand", 1, "Play a match", Some(include_str!("lesson.json"))),
    };
    Some(Scenario { title, hands, closing, start })
}

/// Starts a match with the bots last chosen, and with the rules last chosen unless others are given.
pub(crate) fn new_match(rules: Option<Rules>, face_down: FaceDown) -> Command {
    let Setup { rules: last, partner, opponents } = keys::SETUP.load().unwrap_or_default();
    let key = leptos::prelude::untrack(router::address).key;
    Command::New(NewMatch { rules: rules.unwrap_or(last), partner, opponents, key, face_down })
}

/// Goes to the table to play on from the end of a record. `back` is the address that it leads to.
pub(crate) fn begin(game: Game, record: &Record, back: String) {
    keys::saved(game).save(&SavedGame { record: record.write(), back });
    keys::holder(game).save(&Tab::NONE);
    router::back_to(Route::Table(game));
}
