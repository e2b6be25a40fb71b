//! The deck's inks.

/// Whichever suit colour the card is drawn in.
pub(crate) const SUIT: &str = "currentColor";
pub(crate) const INK: &str = "#1b1d26";
pub(crate) const IVORY: &str = "#fffcf3";
pub(crate) const EDGE: &str = "#b9b09a";
pub(crate) const GOLD: &str = "#e3b23f";
pub(crate) const BRASS: &str = "#b07f22";
pub(crate) const STEEL: &str = "#8e9db2";
pub(crate) const RUBY: &str = "#b5283a";
pub(crate) const WINE: &str = "#7c1c2e";
pub(crate) const LEAF: &str = "#2c7a58";
pub(crate) const FELT: &str = "#14503a";
