//! What a rated match does to each of its players: the leaver, their partner, and the leaderboard.

use serde::{Deserialize, Serialize};
use spades_rules::{BySeat, BySide, Rules, Seat};

use super::{Rating, RatingChange, Ratings, Step, step};
use crate::{Fate, PlayerId, Profile, QuickGame};

/// The most leaderboard points that one opponent can ever yield, beyond what they have won back.
pub(super) const MOST_FROM_ONE: f64 = 75.0;

/// What a player brought to a public table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stake {
    pub(crate) ratings: Ratings,
    /// They queued with their partner.
    pub(crate) together: bool,
    pub(crate) offences: u32,
    won_from: Vec<(PlayerId, f64)>,
}

impl Stake {
    pub(crate) fn new(
        profile: &Profile,
        game: QuickGame,
        together: bool,
        table: &[PlayerId],
    ) -> Stake {
        let won = |&other: &PlayerId| Some((other, *profile.won_from.get(&(game, other))?));
        let won_from = table.iter().filter_map(won).collect();
        Stake { ratings: profile.ratings_in(game), together, offences: profile.offences, won_from }
    }

    fn left_to_win(&self, opponent: PlayerId) -> f64 {
        let won = self.won_from.iter().find(|each| each.0 == opponent).map_or(0.0, |each| each.1);
        (MOST_FROM_ONE - won).max(0.0)
    }
}

/// Someone who was dealt in at the start.
pub(crate) struct Contestant<'a> {
    pub(crate) player: PlayerId,
    pub(crate) seat: Seat,
    pub(crate) fate: Fate,
    pub(crate) stake: &'a Stake,
}

/// The change for `me`, one of `all`. Bots began in the other seats. `places` is how the sides
/// finished, where less is better.
pub(crate) fn rate(
    rules: &Rules,
    bot: Rating,
    mut places: BySide<usize>,
    all: &[Contestant],
    me: &Contestant,
) -> Option<RatingChange> {
    let side = rules.side_of(me.seat);
    match me.fate {
        Fate::CalledOff => return None,
        Fate::Left => places[side] = rules.side_count(),
        _ => {}
    }
    let step_in = |which: fn(&Ratings) -> Rating| {
        let mut ratings = BySeat::default().map(|()| bot);
        all.iter().for_each(|each| ratings[each.seat] = which(&each.stake.ratings));
        step(rules, &ratings, &places, me.seat)
    };
    let (ours, opponents): (Vec<_>, Vec<_>) =
        all.iter().partition(|each| rules.side_of(each.seat) == side);
    let is_spared = me.fate != Fate::Left
        && !me.stake.together
        && ours.iter().any(|partner| partner.fate == Fate::Left);
    let overall = Some(step_in(|it| it.all)).filter(|step| !is_spared || step.points >= 0.0)?;
    let mut change = RatingChange { all: overall, people: None, won_from: Vec::new() };
    if all.len() == rules.players() {
        let full = step_in(|it| it.people);
        let share = full.points / opponents.len() as f64;
        let shares =
            opponents.iter().map(|it| (it.player, share.min(me.stake.left_to_win(it.player))));
        let won_from = Vec::from_iter(shares);
        let points = won_from.iter().map(|each| each.1).sum::<f64>();
        // A win that yields nothing must not raise the score by narrowing the spread.
        if (points != 0.0 || full.points == 0.0) && (!is_spared || points >= 0.0) {
            (change.people, change.won_from) = (Some(Step { points, ..full }), won_from);
        }
    }
    Some(change)
}
