//! What every level must do, tested through the public interface.

mod choices;
mod complaints;
mod endings;
mod fairness;
mod manners;
mod reasons;
mod signals;
mod situations;
mod support;
mod variants;
