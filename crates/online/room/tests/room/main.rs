//! Friends' tables, from the pages' side of the sockets.

mod absence;
mod cases;
mod chat;
mod damage;
mod limits;
mod manners;
mod players;
mod quick;
mod storm;
mod telling;
mod lobby;
mod secrecy;
mod simulation;
mod world;
