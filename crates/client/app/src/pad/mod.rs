//! The score pad. `model` knows nothing of the browser; `view` draws it; `scorer` joins the two to
//! the browser's storage.

mod model;
mod scorer;
mod view;

pub(crate) use view::screen;
