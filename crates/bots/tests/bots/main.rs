//! What every level must do, tested through the public interface.

mod fairness;
mod support;
