//! The deck and the app's icons, drawn as SVG when the site is built.
//!
//! A card is 240 by 336 units. Only flat shapes are used, with no filter, mask, gradient or style
//! sheet, so the deck is cheap to paint and needs no exception in the content security policy.

mod ace;
mod back;
mod court;
mod icons;
mod joker;
mod lettering;
mod palette;
mod pips;
mod sprite;
mod suit;
mod svg;

pub use icons::{Icon, icons};
pub use sprite::sprite;
