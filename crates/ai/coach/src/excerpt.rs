//! One hand of a match as a record of its own, to share or to play again.

use spades_rules::{Game, Record, Seat};
use spades_table::{Level, Notes, Player};

/// A hand (from 0) up to its first `actions` actions, at the score it was played at, turned so that
/// `seat` sits at 0. It holds neither the deal key nor the bots' seed, so it tells nothing of the
/// match's other hands. `players` go by seat before the turn.
pub fn excerpt(
    game: &Game,
    hand: usize,
    actions: usize,
    seat: Seat,
    players: &[Player],
) -> Option<Record> {
    let (rules, by) = (*game.rules(), seat.index());
    let turned = |seat: Seat| Seat::new((seat.index() + rules.players() - by) % rules.players());
    let mut record = Record::new(rules);
    record.start = *game.rewound(hand, 0)?.standing();
    let (sides, side) = (rules.side_count(), rules.side_of(seat).index());
    record.start.scores[..sides].rotate_left(side);
    record.start.bags[..sides].rotate_left(side);
    record.start.sets[..sides].rotate_left(side);

    let mut hand = game.rewound(hand, actions)?.hand_record(hand)?;
    rotate(&mut hand.deal, by);
    rotate(&mut hand.bids, by);
    rotate(&mut hand.possibles, by);
    let others = hand.passes.iter_mut().map(|(from, _)| from);
    let others = others.chain(hand.talk.iter_mut().map(|(speaker, _)| speaker));
    for seat in
        hand.dealer.iter_mut().chain(&mut hand.misdeals).chain(&mut hand.face_down).chain(others)
    {
        *seat = turned(*seat);
    }
    hand.adjustments.clear();
    record.hands = vec![hand];

    let mut players = players.to_vec();
    rotate(&mut players, by);
    for (index, player) in players.iter_mut().enumerate() {
        // Whoever opens the excerpt takes seat 0, and bots take the rest.
        player.bot = (index > 0).then(|| player.bot.unwrap_or(Level::Hard));
    }
    Notes::uncounted("excerpt".into(), &players).put_in(&mut record);
    record.names = players.into_iter().map(|player| player.name).collect();
    Some(record)
}

/// A list that does not apply is empty.
fn rotate<T>(by_seat: &mut [T], by: usize) {
    by_seat.rotate_left(by.min(by_seat.len()));
}
