//! Ratings against known truth. To read the figures:
//! `cargo test -p spades-room thousand -- --nocapture`

use skillratings::weng_lin::expected_score_two_teams;
use spades_rules::Rng;

use super::stake::MOST_FROM_ONE;
use super::*;
use crate::pairing::{self, Party};
use crate::{Fate, Mode, Name, Profile};

/// The standard deviation of the simulated players' true strength.
const SPREAD: f64 = 200.0;

fn newcomers(count: i64) -> Vec<Profile> {
    (0..count).map(|id| Profile::new(PlayerId(id), Name::new("Ann").unwrap())).collect()
}

fn normal(rng: &mut Rng) -> f64 {
    (0..12).map(|_| f64::from(rng.below(1 << 20)) / f64::from(1 << 20)).sum::<f64>() - 6.0
}

/// Rates a match as a room does, and keeps the changes as a store does. `table` is by seat.
fn finish(players: &mut [Profile], game: QuickGame, table: &[usize], places: BySide<usize>) {
    let (rules, ids) = (game.rules(), Vec::from_iter(table.iter().map(|&it| players[it].id)));
    let stakes =
        Vec::from_iter(table.iter().map(|&it| Stake::new(&players[it], game, false, &ids)));
    let all = Vec::from_iter(rules.seats().map(|seat| {
        let fate = if places[rules.side_of(seat)] == 0 { Fate::Won } else { Fate::Lost };
        Contestant { player: ids[seat.index()], seat, fate, stake: &stakes[seat.index()] }
    }));
    for me in &all {
        let change = rate(&rules, Rating::default(), places, &all, me).unwrap();
        let player = &mut players[table[me.seat.index()]];
        let ratings = player.ratings.entry(game).or_default();
        ratings.all = ratings.all.after(change.all);
        ratings.people = change.people.map_or(ratings.people, |step| ratings.people.after(step));
        for (opponent, points) in change.won_from {
            *player.won_from.entry((game, opponent)).or_default() += points;
        }
    }
}

/// Everyone queues, forty at a time, and is paired as if they had waited twenty seconds.
fn tables(players: &[Profile], game: QuickGame, rng: &mut Rng) -> Vec<Vec<usize>> {
    let mut order = Vec::from_iter(players);
    order.sort_by_cached_key(|_| rng.next_u64());
    let mut tables = Vec::new();
    for queue in order.chunks(40) {
        let party = |&player| Party::new(Mode { game, rated: true }, vec![player], 20_000, false);
        let parties = Vec::from_iter(queue.iter().map(party));
        for table in pairing::tables(&parties) {
            let mut seats = pairing::seats(table.iter().map(|&it| &parties[it]).collect());
            seats.sort_by_key(|each| each.0);
            tables.push(seats.iter().map(|each| each.1.id.0 as usize).collect());
        }
    }
    tables
}

/// For each tenth of predicted chance: how many matches, their predictions summed, and the wins.
#[derive(Default)]
struct Forecasts([[f64; 3]; 10]);

impl Forecasts {
    /// The worst tenth's error in points, of those with enough matches to tell.
    fn worst(&self, title: &str) -> f64 {
        let mut errors = Vec::new();
        for &[count, sum, won] in self.0.iter().filter(|tenth| tenth[0] >= 1000.0) {
            let (predicted, true_rate) = (100.0 * sum / count, 100.0 * won / count);
            println!("{title}, {count} matches: predicted {predicted:.1}%, won {true_rate:.1}%");
            errors.push((predicted - true_rate).abs());
        }
        errors.into_iter().reduce(f64::max).unwrap()
    }
}

struct Club {
    game: QuickGame,
    players: Vec<Profile>,
    truth: Vec<f64>,
    rng: Rng,
}

impl Club {
    /// Gives the sides' places, and notes the forecast of one side against another. Luck here is
    /// normal, and not logistic as the ratings assume, with the same slope at even odds.
    fn play(&mut self, table: &[usize], forecasts: &mut Forecasts) -> BySide<usize> {
        let (rules, mut shown) = (self.game.rules(), [0.0; 6]);
        for side in rules.sides() {
            let strength: f64 =
                rules.seats_of(side).map(|seat| self.truth[table[seat.index()]]).sum();
            shown[side] = strength + 1.596 * CONFIG.beta * normal(&mut self.rng);
        }
        let rating = |seat: usize| self.players[table[seat % 4]].ratings_in(self.game).all;
        let sides = sides(&rules, &std::array::from_fn(rating));
        let one = self.rng.below(sides.len() as u32) as usize;
        let other = (one + 1 + self.rng.below(sides.len() as u32 - 1) as usize) % sides.len();
        let chance = expected_score_two_teams(&sides[one], &sides[other], &CONFIG).0;
        let [count, sum, won] = &mut forecasts.0[(chance * 10.0) as usize];
        (*count, *sum, *won) =
            (*count + 1.0, *sum + chance, *won + f64::from(shown[one] > shown[other]));
        std::array::from_fn(|side| rules.sides().filter(|&it| shown[it] > shown[side]).count())
    }

    /// The root of the mean squared distance from the truth, and how many ratings are provisional.
    fn error(&self) -> (f64, usize) {
        let ratings = || self.players.iter().map(|player| player.ratings_in(self.game).all);
        let squares =
            ratings().zip(&self.truth).map(|(rating, truth)| (rating.mean - truth).powi(2));
        let provisional = ratings().filter(|rating| rating.shown().provisional).count();
        ((squares.sum::<f64>() / self.truth.len() as f64).sqrt(), provisional)
    }

    /// Tables drawn at random, which ask more of a forecast than the queue's even ones do.
    fn trial(&mut self) -> Forecasts {
        let mut forecasts = Forecasts::default();
        for _ in 0..30_000 {
            let table = [(); 4].map(|()| self.rng.below(1000) as usize);
            self.play(&table, &mut forecasts);
        }
        forecasts
    }
}

#[test]
fn a_thousand_players_ratings_find_their_strength_and_predict_within_five_points() {
    for game in [QuickGame::Standard, QuickGame::Solo] {
        let mut rng = Rng::new(13);
        let truth = Vec::from_iter((0..1000).map(|_| 1500.0 + SPREAD * normal(&mut rng)));
        let mut club = Club { game, players: newcomers(1000), truth, rng };
        let (mut queued, mut played, mut worst) = (Forecasts::default(), 0, Vec::new());
        for each in [10, 20, 30, 50, 100, 200] {
            while played < each * 1000 {
                for table in tables(&club.players, game, &mut club.rng) {
                    let places = club.play(&table, &mut queued);
                    finish(&mut club.players, game, &table, places);
                    played += 4;
                }
            }
            let (error, provisional) = club.error();
            println!("{game:?}, {each} matches each: error {error:.0}, {provisional} provisional");
            assert!(each < 100 || error < SPREAD / 2.0);
            if [30, 200].contains(&each) {
                worst.push(club.trial().worst(&format!("{game:?} at random after {each}")));
            }
        }
        worst.push(queued.worst(&format!("{game:?} as queued")));
        println!("{game:?}, worst tenths: {worst:.1?}");
        assert!(worst.into_iter().all(|points| points < 5.0));
    }
}

#[test]
fn beating_the_same_two_for_ever_yields_a_fixed_sum_on_the_leaderboard() {
    let (game, mut players) = (QuickGame::Standard, newcomers(4));
    let mut scores = Vec::new();
    for _ in 0..100 {
        finish(&mut players, game, &[0, 1, 2, 3], [0, 1, 0, 0, 0, 0]);
        scores.push(players[0].ratings_in(game).people.score());
    }
    let Ratings { all, people } = players[0].ratings_in(game);
    assert!((people.mean - 1500.0 - 2.0 * MOST_FROM_ONE).abs() < 1e-6, "{people:?}");
    assert!(all.mean > people.mean + 100.0);
    assert_eq!(scores[9], scores[99]);
}

#[test]
fn each_bot_is_rated_above_the_one_before_and_is_the_nearest_to_its_own_rating() {
    for game in QuickGame::ALL {
        let means = LEVELS.map(|level| Rating::of_bot(game, level).mean);
        assert!(means.is_sorted());
        assert_eq!(means.map(|mean| nearest_bot(game, mean)), LEVELS);
    }
}
