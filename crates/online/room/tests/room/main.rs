//! Friends' tables, from the pages' side of the sockets.

mod absence;
mod cases;
mod chat;
mod damage;
mod events;
mod limits;
mod lobby;
mod manners;
mod players;
mod quick;
mod secrecy;
mod simulation;
mod storm;
mod telling;
mod world;
