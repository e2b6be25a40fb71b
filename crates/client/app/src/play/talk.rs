//! Team bidding as it is heard at the table.

use spades_rules::{Auction, Bid, Rules, Seat, Word};

use super::Scene;

/// The sure tricks and possibles that a partner has said they hold.
pub(crate) fn holding(
    rules: &Rules,
    auction: &Auction,
    talk: &[(Seat, Word)],
    seat: Seat,
) -> Option<(u8, u8)> {
    match auction.bid(seat) {
        Some(Bid::Tricks(sure)) if auction.announces(rules, seat) => {
            Some((sure, auction.possibles(seat)))
        }
        _ => talk.iter().find_map(|&said| match said {
            (speaker, Word::Holds { sure, possible }) if speaker == seat => Some((sure, possible)),
            _ => None,
        }),
    }
}

impl Scene {
    pub(crate) fn holding(&self, seat: Seat) -> Option<(u8, u8)> {
        holding(&self.view.rules, &self.view.auction, &self.talk, seat)
    }
}

/// `3`, `3+1`.
pub(crate) fn in_short((sure, possible): (u8, u8)) -> String {
    if possible > 0 { format!("{sure}+{possible}") } else { sure.to_string() }
}

/// `3`, `3 and a possible`, `2 possibles`.
pub(crate) fn in_words((sure, possible): (u8, u8)) -> String {
    match (sure, possible) {
        (0, 0) => "nothing".into(),
        (_, 0) => sure.to_string(),
        (0, 1) => "a possible".into(),
        (0, _) => format!("{possible} possibles"),
        (_, 1) => format!("{sure} and a possible"),
        _ => format!("{sure} and {possible} possibles"),
    }
}

/// What the speaker of a word says aloud.
pub(super) fn aloud(scene: &Scene, seat: Seat, word: Word) -> String {
    let rules = &scene.view.rules;
    match word {
        Word::Holds { sure, possible } => format!("I have {}.", in_words((sure, possible))),
        Word::Proposes(all) if all == rules.hand_size() => format!("Boston? All {all}?"),
        Word::Proposes(board) if board > 0 && board == rules.options().min_team_bid => {
            "Shall we go board?".into()
        }
        Word::Proposes(tricks) => format!("Say {tricks}?"),
        Word::Settles(tricks) => {
            let agreed = rules.partner(seat).map(|partner| (partner, Word::Proposes(tricks)));
            match agreed.is_some_and(|proposal| scene.talk.contains(&proposal)) {
                true => format!("{tricks} it is."),
                false => format!("Make it {tricks}."),
            }
        }
        _ => String::new(),
    }
}
