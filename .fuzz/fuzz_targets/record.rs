//! No file makes the record or request reader panic, and whatever is read is written back whole.
#![no_main]

use spades_rules::{Record, View};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = View::from_request(bytes);
    let Ok(record) = Record::read(bytes) else { return };
    let again = Record::read(record.write().as_bytes()).expect("a written record reads");
    assert_eq!((&again.hands, &again.drafts), (&record.hands, &record.drafts));
    let Ok(game) = record.replay() else { return };
    let _ = record.turn(&game);
    for hand in game.sheet() {
        for side in game.rules().sides() {
            let lines = hand.lines(game.rules(), side);
            assert_eq!(lines.iter().map(|line| line.points).sum::<i32>(), hand.points(side));
        }
    }
    let replayed = game.record().replay().expect("a game's own record replays");
    assert_eq!(replayed.sheet(), game.sheet());
});
