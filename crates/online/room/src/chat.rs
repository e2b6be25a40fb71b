//! What people say at a table.

use serde::{Deserialize, Serialize};

use crate::name::one_line;
use crate::{MemberId, Name, Objection, Phrase};

/// How many lines a table, and a page, remember.
pub(crate) const MOST_LINES: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChatLine {
    /// With `member`, it tells one line from another. It is the server's time, in milliseconds.
    pub at: u64,
    pub member: MemberId,
    /// As it was then, for someone who has since left.
    pub name: Name,
    pub text: String,
}

impl ChatLine {
    pub const MAX_CHARS: usize = 200;
    /// Each with its name.
    pub const REACTIONS: [(&str, &str); 6] = [
        ("👍", "Thumbs up"),
        ("👏", "Applause"),
        ("😂", "Laughing"),
        ("🔥", "Fire"),
        ("😮", "Surprised"),
        ("🤦", "Facepalm"),
    ];

    /// What can be said with one tap. None of it tells a partner anything about a hand.
    pub fn phrases() -> impl Iterator<Item = &'static str> {
        let sayings = [
            "Nice cover, partner",
            "My bad, partner",
            "Good set",
            "Nice Nil",
            "Nice cut",
            "Run it back",
            "Rise and fly",
        ];
        sayings.into_iter().chain(Phrase::ALL.map(Phrase::text))
    }

    /// What was typed, as one line of visible text.
    pub fn tidy(typed: &str) -> Result<String, Objection> {
        let text = one_line(typed).ok_or(Objection::EmptyChat)?;
        match text.chars().count() {
            ..=ChatLine::MAX_CHARS => Ok(text),
            length => Err(Objection::LongChat(length)),
        }
    }

    pub(crate) fn is_one_tap(text: &str) -> bool {
        ChatLine::phrases().chain(ChatLine::REACTIONS.map(|it| it.0)).any(|fixed| fixed == text)
    }
}

/// Adds the lines that are new, and forgets the oldest.
pub(crate) fn remember(log: &mut Vec<ChatLine>, lines: impl IntoIterator<Item = ChatLine>) {
    for line in lines {
        if !log.contains(&line) {
            log.insert(log.partition_point(|earlier| earlier.at <= line.at), line);
        }
    }
    log.drain(..log.len().saturating_sub(MOST_LINES));
}
