//! Who may say what, and when. Chat is kept in memory only.

use super::{Mail, Room};
use crate::chat::remember;
use crate::{ChatLine, MemberId, Notice, Objection};

/// A person may send this many lines at once, and then one for each `LINE_MS`.
const BURST: u64 = 3;
const LINE_MS: u64 = 2000;

impl Room {
    pub(super) fn chat(&mut self, now: u64, from: MemberId, typed: &str) -> Result<(), Objection> {
        let text = ChatLine::tidy(typed)?;
        let in_hand = self.table.as_ref().is_some_and(|table| table.game().turn().is_some());
        let (quiet, has_strangers) = (self.state.quiet_hands, self.has_strangers());
        let at = self.chat.last().map_or(now, |last| now.max(last.at + 1));
        let person = self.person_mut(from)?;
        if in_hand && person.seat.is_none() {
            return Err(Objection::Watching);
        } else if has_strangers && !ChatLine::is_one_tap(&text) {
            return Err(Objection::Strangers);
        } else if in_hand && quiet && !ChatLine::is_one_tap(&text) {
            return Err(Objection::QuietHand);
        } else if person.chat_paid_until > now + (BURST - 1) * LINE_MS {
            return Err(Objection::TooSoon);
        }
        person.chat_paid_until = person.chat_paid_until.max(now) + LINE_MS;
        let line = ChatLine { at, member: from, name: person.name.clone(), text };
        remember(&mut self.chat, [line.clone()]);
        self.mail.push(Mail::All(Notice::Chat(line)));
        Ok(())
    }
}
