//! What a socket speaks to.

use std::time::Duration;

use spades_room::{Dismissal, Request};

/// A socket's connection to its table, in this process or another.
pub(crate) trait Connected {
    fn send(&mut self, request: Request);

    /// The next notice, as text. Nothing is lost if it is cancelled.
    async fn receive(&mut self) -> Result<String, Dismissal>;

    /// `silent` is how long ago the page last showed that it was there.
    async fn hang_up(self, silent: Duration);
}
