//! What the bots say. A line never blames or gloats, names no card, and says nothing of what is to come.

use super::occasion::Occasion;

impl Occasion {
    pub(super) fn lines(self) -> &'static [&'static str] {
        match self {
            Occasion::Covered => &[
                "Thank you, partner!",
                "Now that’s a cover.",
                "Phew. Nicely done.",
                "I owe you for that.",
            ],
            Occasion::Covering => &[
                "I’ve got you.",
                "Not on my watch.",
                "Breathe, partner.",
                "That’s what partners are for.",
            ],
            Occasion::LostOwnNil => &[
                "Well, there goes my Nil.",
                "Ouch. Caught.",
                "It was nice while it lasted.",
                "My mistake.",
            ],
            Occasion::AnotherLostNil => &[
                "Ah, hard luck.",
                "It was worth a try.",
                "That happens to all of us.",
                "Brave bid, all the same.",
            ],
            Occasion::MadeOwnNil => &[
                "Not a single trick!",
                "Slipped right under.",
                "I can breathe again.",
                "Quiet as a mouse.",
            ],
            Occasion::AnotherMadeNil => &[
                "Beautiful Nil.",
                "Never touched a trick!",
                "That’s how it’s done.",
                "Smooth. Very smooth.",
            ],
            Occasion::OwnSet => &[
                "Set. Shake it off.",
                "That stung a little.",
                "They played that well.",
                "I counted on too much.",
                "Deal them again!",
                "Well, that’s a set.",
            ],
            Occasion::OthersSet => &[
                "That was a tough deal.",
                "Hard luck, that.",
                "The cards fell badly.",
                "It could have gone either way.",
            ],
            Occasion::OwnBoston => &["Boston! Every trick!", "All the way to Boston!"],
            Occasion::OthersBoston => &["A Boston. Hats off.", "Every last trick. Well played."],
        }
    }
}
