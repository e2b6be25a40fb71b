//! The host of a side game. It has a worker and a save of its own, and never touches the match in
//! progress or the statistics.

use std::rc::Rc;

use leptos::prelude::*;
use spades_archive::{SavedGame, SideGame};
use spades_table::{Command, Pace, Reply};
use spades_ui::{Worker, warn};

use super::lesson;
use crate::{
    address,
    dialogs::Screen,
    host::{Host, Venue},
    pace,
    scene::sentence,
    stage::Stage,
};

#[derive(Clone, Copy)]
struct Aside {
    stage: Stage,
    game: SideGame,
    saved: StoredValue<SavedGame>,
    worker: StoredValue<Option<Worker>, LocalStorage>,
}

/// Opens the side game that the address asks for, if there is one.
pub(crate) fn start(stage: Stage) -> bool {
    let Some(game) = address::query("play").and_then(|name| SideGame::named(&name)) else {
        return false;
    };
    let Some(saved) = game.slot().load().or_else(|| (game == SideGame::Lesson).then(lesson::fresh))
    else {
        _ = window().location().replace(if game == SideGame::Daily {
            "study.html#daily"
        } else {
            "./"
        });
        return true;
    };
    let aside =
        Aside { stage, game, saved: StoredValue::new(saved), worker: StoredValue::new_local(None) };
    stage.connect(Rc::new(aside));
    aside.resume();
    Effect::new(move || aside.send(aside.pace()));
    true
}

impl Host for Aside {
    fn send(&self, command: Command) {
        if let Some(worker) = &*self.worker.read_value() {
            worker.send(&command);
        }
    }

    fn record(&self) -> Option<String> {
        Some(self.saved.read_value().record.clone())
    }

    fn resume(&self) {
        let aside = *self;
        self.stage.close();
        self.worker.set_value(Worker::spawn(move |reply| aside.hear(reply)));
        if self.worker.read_value().is_none() {
            self.stage.open(Screen::Stalled);
        }
        self.send(untrack(|| self.pace()));
        self.send(Command::Open { record: self.saved.read_value().record.clone() });
    }

    fn venue(&self) -> Venue {
        Venue::Side(self.game)
    }
}

impl Aside {
    /// A beginner needs time to see each card.
    fn pace(self) -> Command {
        let pace = pace::current();
        Command::Pace(if self.game == SideGame::Lesson && pace != Pace::Instant {
            Pace::Slow
        } else {
            pace
        })
    }

    fn hear(self, reply: Option<Reply>) {
        match reply {
            None => self.stage.open(Screen::Stalled),
            Some(Reply::Refused(why)) => self.stage.refuse(sentence(why)),
            Some(Reply::Unreadable(why)) => {
                self.game.slot().set_aside(&why);
                warn("Reload to go on.");
            }
            Some(Reply::Update { snapshot, record }) => {
                self.saved.write_value().record = record.unwrap_or_default();
                // A finished lesson starts afresh the next time.
                let taught = self.game == SideGame::Lesson && !snapshot.sheet.is_empty();
                self.game.slot().save(&if taught {
                    lesson::fresh()
                } else {
                    self.saved.get_value()
                });
                self.stage.receive(*snapshot);
            }
        }
    }
}

fn side_game(stage: Stage) -> Option<SideGame> {
    match stage.host().venue() {
        Venue::Side(game) => Some(game),
        _ => None,
    }
}

/// What the side game on the table is called.
pub(crate) fn title(stage: Stage) -> Option<&'static str> {
    Some(match side_game(stage)? {
        SideGame::Daily => "Daily deal",
        SideGame::Again => "Trying again",
        SideGame::Lesson => "First hand",
    })
}

/// The way on from a side game's last hand.
pub(crate) fn closing_button(stage: Stage) -> Option<AnyView> {
    let game = side_game(stage)?;
    let name = match game {
        SideGame::Daily if stage.scene().sheet.len() < SideGame::DAILY_HANDS => return None,
        SideGame::Daily => "Compare with Expert",
        SideGame::Again => "Done",
        SideGame::Lesson => "Play a match",
    };
    let back = game.slot().load().map_or("./".into(), |saved| format!("./{}", saved.back));
    Some(view! { <button class="btn primary" data-first on:click=move |_| _ = window().location().set_href(&back)>{name}</button> }.into_any())
}

/// Stands in for the New match dialog, since a new match belongs on the main table.
pub(crate) fn leave(stage: Stage) -> Option<AnyView> {
    side_game(stage)?;
    let way_out = view! {
        <p>"This game is played on the side. Your own match is as you left it, and a new one starts from there."</p>
        <footer class="actions"><a class="btn primary" href="./">"Back to your match"</a></footer>
    };
    Some(way_out.into_any())
}
