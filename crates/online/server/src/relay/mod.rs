//! Reaching a table that another process owns.

mod route;
mod wire;

pub(crate) use self::route::Route;
pub(crate) use self::wire::{evidence, listen};
