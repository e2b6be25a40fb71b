//! Checking a match's deals against its key.

use super::{HandError, RecordError};
use crate::auction::is_misdeal;
use crate::game::Played;
use crate::hand::Hand;
use crate::{DealKey, Game, Rules, Seat};

/// The proof that a match's deals were fixed before it began.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fairness {
    /// The SHA-256 of the key's secret, in hexadecimal.
    pub commitment: String,
    /// `None` until it is revealed.
    pub key: Option<DealKey>,
    /// The first hand (from 0) that the key dealt. Above 0 when a match from elsewhere was continued.
    pub from: usize,
}

impl Fairness {
    pub fn new(key: DealKey, from: usize) -> Fairness {
        Fairness { commitment: key.commitment(), key: Some(key), from }
    }

    pub(super) fn verify(&self, game: &Game) -> Result<(), RecordError> {
        let Some(key) = &self.key else { return Ok(()) };
        if key.commitment() != self.commitment {
            return Err(RecordError::Commitment);
        }
        let rules = game.rules();
        for (index, played) in game.hands().iter().enumerate().skip(self.from) {
            let dealer = match index.checked_sub(1) {
                Some(previous) => rules.left_of(game.sheet()[previous].auction.dealer()),
                None => key.first_dealer(rules),
            };
            let checked = match played {
                Played::Here(hand) => verify_hand(key, rules, hand, dealer),
                Played::Elsewhere(_) => Err("deal"),
            };
            checked.map_err(|field| RecordError::Hand {
                index,
                cause: HandError::NotFromKey(field),
            })?;
        }
        Ok(())
    }
}

/// The error is the field that differs.
fn verify_hand(
    key: &DealKey,
    rules: &Rules,
    hand: &Hand,
    dealer: Seat,
) -> Result<(), &'static str> {
    let deal = |misdeals| key.deal(rules, hand.before.hands, misdeals);
    // With two players a thrown-in hand depended on draws that are not kept.
    let could_throw_in = |(misdeals, &seat): (usize, &Seat)| {
        rules.players() == 2 || is_misdeal(rules, deal(misdeals).hands[seat])
    };
    if hand.auction.dealer() != dealer {
        Err("dealer")
    } else if !hand.misdeals.iter().enumerate().all(could_throw_in) {
        Err("misdeals")
    } else if hand.deal != deal(hand.misdeals.len()) {
        Err("deal")
    } else {
        Ok(())
    }
}
