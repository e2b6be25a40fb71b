//! The guide, the FAQ and the variants page, and the bar that every page has, as static HTML.
//!
//! The text is the Markdown in `pages/`. A fenced block there is a worked example: its first line
//! is JSON that sets up a position and states the answer that the text relies on, and the rest is
//! its caption. The engine works each one, and the site does not build if it disagrees.

mod bar;
mod example;
mod markdown;
mod page;
mod picture;
mod tables;

pub use bar::bar;
pub use page::{Page, pages};
