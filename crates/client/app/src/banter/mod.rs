//! The bots' remarks. They are made from what a spectator sees, so they tell nothing of any hand.

mod lines;
mod occasion;
#[cfg(test)]
mod tests;

use leptos::prelude::*;
use spades_rules::Seat;
use spades_ui::{reword, settings};

use self::occasion::Public;
use crate::play::{Play, Scene};

/// Lets the bots at this table speak, for as long as the view being built is on show.
pub(crate) fn start(play: Play) {
    let banter = StoredValue::new(Banter::default());
    let moment = Memo::new(move |_| {
        (play.holds_trick(), play.shows_summary(), play.scene().view.tricks.left())
    });
    Effect::watch(
        move || moment.get(),
        move |&(holds_trick, scored, left), before, _| {
            let is_new =
                before.is_some_and(|it| if scored { !it.1 } else { holds_trick && left > 0 });
            let scene = play.scene();
            if is_new
                && !settings().quiet_bots
                && let Some((seat, line)) = banter.write_value().remark(&scene)
            {
                play.hear(Some(seat), scene.name(seat), reword(line));
            }
        },
        false,
    );
}

/// What has been said in this match.
#[derive(Default)]
struct Banter {
    match_id: String,
    said: Vec<&'static str>,
    /// The hand in whose play a bot last spoke.
    interrupted: u16,
}

impl Banter {
    /// A remark on the trick or the hand just finished. No line is said twice, and the
    /// play of a hand gets one at most.
    fn remark(&mut self, scene: &Scene) -> Option<(Seat, &'static str)> {
        if self.match_id != scene.match_id {
            *self = Banter { match_id: scene.match_id.clone(), ..Banter::default() };
        }
        let (seat, occasion) = Public::of(scene).occasion()?;
        let in_play = !scene.view.tricks.is_over();
        if in_play
            && std::mem::replace(&mut self.interrupted, scene.hand_number()) == scene.hand_number()
        {
            return None;
        }
        let fresh =
            Vec::from_iter(occasion.lines().iter().filter(|line| !self.said.contains(line)));
        // So that matches do not open alike, and a reload, which forgets `said`, brings another line.
        let pick = scene.match_id.bytes().map(usize::from).sum::<usize>() + scene.sheet.len();
        let line = *fresh[pick.checked_rem(fresh.len())?];
        self.said.push(line);
        Some((seat, line))
    }
}
