//! The daily deal: four hands that are the same for everyone on a date.

use spades_bots::Bot;
use spades_rules::{DealKey, Fairness, Preset, Record, Rules};
use spades_table::{Decision, Level, Notes, Player};

/// The match of a date such as `2026-12-25`, before its first deal.
pub fn daily_deal(date: &str) -> Record {
    // No score ends it early, and no blind gamble decides it.
    let mut options = Preset::Standard.options();
    (options.hand_limit, options.target, options.floor) = (Some(4), 5000, None);
    options.blind_nil = false;
    let mut record = Record::new(Rules::new(options).expect("these options make a game"));
    let players = Player::solo_table(&record.rules, Level::Hard, Level::Hard);
    record.fairness = Some(Fairness::new(DealKey::new(format!("daily/{date}")), 0));
    Notes::uncounted(format!("daily-{date}"), &players).put_in(&mut record);
    record.names = players.into_iter().map(|player| player.name).collect();
    record
}

/// The record with one more hand, played by its bots and by Expert in the person's seat.
pub(crate) fn play_hand(text: &str, bot: &dyn Fn(Level) -> Bot) -> Option<String> {
    let mut record = Record::read(text.as_bytes()).ok()?;
    let (mut game, notes) = (record.replay().ok()?, Notes::of(&record)?);
    game.deal_by(record.fairness.as_ref()?.key.as_ref()?).ok()?;
    while let Some(seat) = game.turn() {
        let level = notes.bots[seat.index()].unwrap_or(Level::Expert);
        let seed = notes.bot_seed(seat, Decision::of(&game, seat));
        game.act(seat, bot(level).act(&game.view_with_earlier(seat), seed)?).ok()?;
    }
    record.hands = game.record().hands;
    Some(record.write())
}
