//! Games against bots: the match, the daily deal, a second try and the lesson.

mod handle;
mod host;
mod scenario;
mod screen;

pub(crate) use handle::Solo;
pub(crate) use scenario::{begin, new_match};
pub(crate) use screen::screen;
