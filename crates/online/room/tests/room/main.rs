//! Friends' tables, from the pages' side of the sockets.

mod absence;
mod cases;
mod chat;
mod limits;
mod lobby;
mod secrecy;
mod simulation;
mod world;
