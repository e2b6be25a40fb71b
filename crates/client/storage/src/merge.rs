//! Importing progress. It adds to what is here, so that a second import changes nothing.

use std::collections::BTreeMap;

use crate::browser;
use crate::database::{Database, Stored};
use crate::days::Days;
use crate::error::StorageError;
use crate::game::{Game, Tab};
use crate::history::{self, History};
use crate::keys::{self, COUNTS, DAYS, FIRST_STATS};
use crate::progress::Progress;
use crate::reviews::Drill;
use crate::summary::{Fate, Summary};

impl Progress {
    /// `summaries` are of its matches. With `replace`, its settings and its match in progress take
    /// the place of those here. On an error nothing has changed.
    pub async fn import(&self, summaries: &[Summary], replace: bool) -> Result<(), StorageError> {
        let (here, database) = (History::load().await, Database::open().await?);
        let drills: Vec<Drill> = database.all().await?;
        let playing = |game| keys::saved(game).load();
        let before = Game::ALL.map(playing);

        let staying = playing(Game::Match).filter(|_| !replace).and_then(|it| Some(it.entry()?.id));
        let matches = wanted(&here.matches, summaries, staying);
        let mut changes =
            Vec::from_iter(matches.flat_map(|(at, it)| [it.put(), self.matches[at].put()]));
        changes.extend(self.losses.iter().map(|there| there.with(&here.losses).put()));
        changes.extend(further(&drills, &self.practice, |each| each.solved).map(|it| it.1.put()));

        let items = self.local_items(summaries, &here.matches, replace)?;
        let old = Vec::from_iter(items.iter().map(|(key, _)| (*key, browser::get(key))));
        let written = match items.iter().try_for_each(|(key, text)| browser::set(key, text)) {
            Ok(()) => database.write(&changes).await,
            refused => refused,
        };
        if written.is_err() {
            old.iter().for_each(|(key, _)| browser::remove(key));
            old.iter()
                .for_each(|(key, text)| _ = text.as_ref().map(|text| browser::set(key, text)));
            return written;
        }

        for (game, before) in Game::ALL.into_iter().zip(before) {
            let (Some(before), Some(now)) = (before, playing(game)) else { continue };
            if before != now {
                keys::holder(game).save(&Tab::NONE);
            }
            // The match that gave way is given up. A finished one is in the history already.
            let gone = before.entry().filter(|old| now.entry().is_some_and(|new| new.id != old.id));
            let is_known =
                |id: &str| here.matches.iter().chain(summaries).any(|each| each.id == id);
            let is_left =
                |it: Summary| it.fate == Fate::Abandoned && it.hands > 0 && !is_known(&it.id);
            gone.into_iter()
                .filter(|old| Summary::of(old).is_ok_and(is_left))
                .for_each(history::add);
        }
        Ok(())
    }

    /// The keys of local storage that the file has something for, and their new text.
    fn local_items(
        &self,
        summaries: &[Summary],
        here: &[Summary],
        replace: bool,
    ) -> Result<Vec<(&'static str, String)>, StorageError> {
        let mut local = self.local.clone();
        let mut counts =
            local.get(COUNTS.key()).map_or(Ok(Default::default()), |it| COUNTS.decode(it))?;
        if let Some(stats) = local.get(FIRST_STATS.key()) {
            let (slot, mut matches) = (keys::saved(Game::Match), summaries.to_vec());
            let playing = local.get(slot.key()).and_then(|text| slot.decode(text).ok()?.entry());
            matches.sort_by_key(|each| each.when);
            counts = counts.merge(FIRST_STATS.decode(stats)?.upgrade(&matches, playing.as_slice()));
        }
        // A reset on the other device takes nothing from the figures here.
        here.iter().for_each(|each| _ = counts.reset.remove(&each.id));
        local.insert(COUNTS.key().into(), COUNTS.encode(&counts));

        let mut items = vec![(DAYS.key(), DAYS.merged(self.daily.clone(), Days::merge)?)];
        for item in keys::exported(replace) {
            if let Some(text) = local.get(item.key) {
                items.push((item.key, (item.merged)(text)?));
            }
        }
        Ok(items)
    }
}

/// Of two copies of a match, the one that got further is kept. The match that is `staying` on the
/// table here is not lost by having been left there.
fn wanted<'a>(
    here: &'a [Summary],
    there: &'a [Summary],
    staying: Option<String>,
) -> impl Iterator<Item = (usize, &'a Summary)> {
    further(here, there, |each| (each.hands, each.fate != Fate::Abandoned, each.counted))
        .filter(move |(_, it)| it.fate != Fate::Abandoned || Some(&it.id) != staying.as_ref())
}

/// What is `there` and not `here`, or has more `progress` there; each with its place.
fn further<'a, T: Stored, P: Ord>(
    here: &'a [T],
    there: &'a [T],
    progress: fn(&T) -> P,
) -> impl Iterator<Item = (usize, &'a T)> {
    let known: BTreeMap<_, _> = here.iter().map(|each| (each.key(), progress(each))).collect();
    let is_further =
        move |each: &T| known.get(each.key()).is_none_or(|known| *known < progress(each));
    there.iter().enumerate().filter(move |(_, each)| is_further(each))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reviews::Losses;

    #[test]
    fn a_copy_is_taken_if_it_counts_and_not_if_it_gives_up_the_match_on_the_table() {
        let copy = |fate, counted| Summary { id: "a".into(), fate, counted, ..Summary::default() };
        let (won, left) = ([copy(Fate::Won, true)], [copy(Fate::Abandoned, true)]);
        assert_eq!(wanted(&[copy(Fate::Won, false)], &won, None).count(), 1);
        assert_eq!([None, Some("a".into())].map(|it| wanted(&[], &left, it).count()), [1, 0]);
    }

    #[test]
    fn hands_reviewed_on_either_device_are_kept() {
        let losses = |hands: &[(usize, f32)]| Losses {
            id: "a".into(),
            hands: hands.into(),
            marks: Vec::new(),
        };
        let both = losses(&[(1, 9.0), (2, 3.0)]).with(&[losses(&[(0, 1.0), (1, 2.0)])]);
        assert_eq!(both, losses(&[(0, 1.0), (1, 2.0), (2, 3.0)]));
    }
}
