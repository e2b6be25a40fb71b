//! The daily deal: four hands that are the same for everyone on a date.

use std::borrow::Cow;

use spades_bots::Bot;
use spades_rules::{DealKey, Fairness, Options, Preset, Record, Rules, View};
use spades_table::{Decision, Level, Notes, Player};

/// No score ends it early, and no blind gamble decides it.
fn options() -> Options {
    let mut options = Preset::Standard.options();
    (options.hand_limit, options.target, options.floor) = (Some(4), 5000, None);
    options.blind_nil = false;
    options
}

/// The view on which a bot or the coach decides. A daily deal is played for points, so there its
/// end is hidden: nobody gambles on the last hand to win a match that counts for nothing.
pub fn as_played(view: &View) -> Cow<'_, View> {
    let (mut endless, mut view) = (options(), Cow::Borrowed(view));
    if *view.rules.options() == endless {
        endless.hand_limit = None;
        view.to_mut().rules = Rules::new(endless).expect("these options make a game");
    }
    view
}

/// The match of a date such as `2026-12-25`, before its first deal.
pub fn daily_deal(date: &str) -> Record {
    let mut record = Record::new(Rules::new(options()).expect("these options make a game"));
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
        game.act(seat, bot(level).act(&as_played(&game.view_with_earlier(seat)), seed)?).ok()?;
    }
    record.hands = game.record().hands;
    Some(record.write())
}
