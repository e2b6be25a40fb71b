//! A claim is offered only when no play can change the tricks.

use spades_rules::{Action, DealKey, Game, Phase, Play, Preset, Record, Rng, Seat};
use spades_table::{Decision, Entropy, Input, Level, Player, Table, sure_winner};

/// Whether `seat` takes every remaining trick in every line of play.
fn takes_all(play: Play, seat: Seat) -> bool {
    play.tricks().is_over()
        || play.legal().into_iter().all(|card| {
            let mut next = play;
            next.play(card).is_none_or(|winner| winner == seat) && takes_all(next, seat)
        })
}

#[test]
fn a_sure_winner_takes_the_rest_in_every_line() {
    let (mut mine, mut theirs, mut rng) = (0, 0, Rng::new(1));
    for (preset, deal) in Preset::ALL.iter().flat_map(|&preset| (0..400).map(move |n| (preset, n)))
    {
        let mut game = Game::new(preset.rules());
        game.deal_by(&DealKey::new(deal.to_string())).unwrap();
        while let Some(seat) = game.turn() {
            let view = game.view(seat);
            if let Some(winner) = sure_winner(&view).filter(|_| view.tricks.left() <= 3) {
                let play = Play::resume(view.tricks, game.open_hands());
                assert!(takes_all(play, winner), "{}", game.record().write());
                *if winner == seat { &mut mine } else { &mut theirs } += 1;
            }
            game.act(seat, view.legal[rng.below(view.legal.len() as u32) as usize]).unwrap();
        }
    }
    assert!(mine > 200 && theirs > 50, "{mine} and {theirs} claims");
}

fn table(deal: [&str; 4]) -> (Table, Decision) {
    let text = format!(r#"{{"hands": [{{"dealer": 3, "deal": {deal:?}, "bids": [3, 3, 3, 3]}}]}}"#);
    let record = Record::read(text.as_bytes()).unwrap();
    let players = Player::solo_table(&record.rules, Level::Easy, Level::Easy);
    let mut table =
        Table::open(record, &players, &Entropy { key: [0; 32], id: 0, seed: 0 }).unwrap();
    table.handle(0, Input::Wake);
    let decision = table.snapshot(Some(SOUTH)).decision;
    (table, decision)
}

const SOUTH: Seat = Seat::new(0);
const SUITS: [&str; 4] = [
    "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S",
    "AH KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H",
    "AD KD QD JD TD 9D 8D 7D 6D 5D 4D 3D 2D",
    "AC KC QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C",
];

#[test]
fn a_claim_finishes_the_hand_unassisted() {
    let (mut table, decision) = table(SUITS);
    table.handle(1, Input::Claim { seat: SOUTH, decision });
    let snapshot = table.snapshot(Some(SOUTH));
    assert_eq!((snapshot.sheet[0].tricks[SOUTH], snapshot.assisted), (13, false));
}

#[test]
fn what_only_the_hidden_cards_settle_cannot_be_claimed() {
    // West will take every trick, but South cannot know it.
    let (mut table, decision) = table([SUITS[1], SUITS[0], SUITS[2], SUITS[3]]);
    table.handle(1, Input::Claim { seat: SOUTH, decision });
    let view = table.snapshot(Some(SOUTH)).view;
    assert_eq!((view.phase, view.plays.len()), (Phase::Playing, 0));
    assert!(matches!(view.legal[0], Action::Play(_)));
}

#[test]
fn a_hint_marks_the_match() {
    let (mut table, _) = table(SUITS);
    table.handle(1, Input::Assist);
    assert!(table.snapshot(Some(SOUTH)).assisted);
}
