//! Cards, drawn from the sprite that every page carries.

use leptos::prelude::*;
use spades_rules::{Card, Cards, Rules, Suit};
use spades_storage::{HandOrder, Settings};

/// The face that a record writes as `code`. A picture only: whatever holds it gives the name.
#[component]
pub fn CardFace(#[prop(into)] code: String) -> impl IntoView {
    view! {
        <svg class="card" viewBox="0 0 240 336" aria-hidden="true">
            <use href=format!("#card-{code}") />
        </svg>
    }
}

/// A card lying face down.
#[component]
pub fn CardBack() -> impl IntoView {
    view! { <CardFace code="back" /> }
}

/// A card of the pack in play. A two that the rules promote above the ace is marked as such.
#[component]
pub fn PackCard(rules: Rules, card: Card) -> impl IntoView {
    let face = rules.face(card);
    let promoted = face.rank() == Some(2) && rules.options().deck.promoted().contains(&face);
    view! {
        <svg class="card" viewBox="0 0 240 336" aria-hidden="true">
            <use href=format!("#card-{face}") />
            {promoted.then(|| view! { <use href="#mark-trump" /> })}
        </svg>
    }
}

/// Spades at one end, with a red suit between them and the clubs.
const USUAL_SUITS: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Clubs, Suit::Diamonds];

/// The suits from left to right.
pub fn suit_order(settings: Settings) -> [Suit; 4] {
    let mut usual = USUAL_SUITS;
    if settings.spades_right {
        usual.reverse();
    }
    settings.suits.filter(|suits| usual.iter().all(|suit| suits.contains(suit))).unwrap_or(usual)
}

/// The order of a hand.
pub fn sorted(cards: Cards, settings: Settings) -> Vec<Card> {
    let mut suits = suit_order(settings);
    // Where colours alternate and the red suit between the black ones is missing, the other parts them.
    let is_red = |suit| matches!(suit, Suit::Hearts | Suit::Diamonds);
    let (inner, outer) = if is_red(suits[0]) { (2, 0) } else { (1, 3) };
    if is_red(suits[inner]) && is_red(suits[outer]) && cards.in_suit(suits[inner]).is_empty() {
        suits.swap(inner, outer);
    }
    let of_suit = |suit| {
        let mut cards: Vec<Card> = cards.in_suit(suit).into_iter().collect();
        if settings.hand_order == HandOrder::HighFirst {
            cards.reverse();
        }
        cards
    };
    suits.into_iter().flat_map(of_suit).collect()
}

#[cfg(test)]
mod tests {
    use Suit::{Clubs, Diamonds, Hearts, Spades};

    use super::*;

    fn suits_of(held: &[Suit], suits: Option<[Suit; 4]>, spades_right: bool) -> Vec<Suit> {
        let cards = held.iter().filter_map(|&suit| Rules::default().pack().in_suit(suit).lowest());
        let settings = Settings { suits, spades_right, ..Settings::default() };
        sorted(cards.collect(), settings).into_iter().map(Card::suit).collect()
    }

    #[test]
    fn suits_lie_as_chosen_and_a_damaged_choice_hides_no_card() {
        let chosen = [Clubs, Spades, Hearts, Diamonds];
        assert_eq!(suits_of(&Suit::ALL, Some(chosen), true), chosen);
        assert_eq!(suits_of(&Suit::ALL, Some([Clubs; 4]), false), USUAL_SUITS);
    }

    #[test]
    fn with_no_hearts_the_diamonds_part_the_black_suits() {
        assert_eq!(suits_of(&[Spades, Clubs, Diamonds], None, false), [Spades, Diamonds, Clubs]);
        assert_eq!(suits_of(&[Spades, Clubs, Diamonds], None, true), [Clubs, Diamonds, Spades]);
    }
}
