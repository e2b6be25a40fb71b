//! What every level must do, tested through the public interface.

mod endings;
mod fairness;
mod support;
