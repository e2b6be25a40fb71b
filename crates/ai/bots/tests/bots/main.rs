//! What every level must do, tested through the public interface.

mod complaints;
mod endings;
mod fairness;
mod reasons;
mod situations;
mod support;
mod variants;
