//! The rules of Spades.
