//! What every level must do, tested through the public interface.

mod complaints;
mod endings;
mod fairness;
mod situations;
mod support;
mod variants;
