//! A game as the page knows it. A host sends snapshots, the [`stage::Stage`] times them, and
//! [`Play`] holds the one on show for the views to read. Nothing here draws.

mod bubbles;
mod handle;
pub(crate) mod moments;
pub(crate) mod news;
pub(crate) mod pace;
pub(crate) mod path;
mod scene;
pub(crate) mod sound;
mod stage;
pub(crate) mod talk;

pub(crate) use bubbles::Bubble;
pub(crate) use handle::{Host, Play};
pub(crate) use scene::Scene;
