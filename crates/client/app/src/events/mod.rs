//! Club night: setting an event up, playing in it, running it, and the club around it.

mod adding;
mod big_screen;
mod check_in;
mod club;
mod entrants;
mod export;
mod home;
mod log;
mod night;
mod organiser;
mod own;
mod page;
mod parts;
mod result;
mod roster;
mod sender;
mod setup;
mod standings;
mod tables;
mod terms;

pub(crate) use self::{
    big_screen::big_screen, club::club, export::printout, home::home, page::event, setup::new_event,
};
