//! The table: everything on the felt. It reads a [`Play`](crate::play::Play), whoever its host is.

mod bidding;
mod cards;
mod centre;
pub(crate) mod dialogs;
mod fan;
mod felt;
mod hand;
mod keys;
mod portrait;
mod scores;
mod seats;
mod summary;

pub(crate) use felt::{Parts, table};
pub(crate) use portrait::{bots_portrait, framed, persons_portrait};
pub(crate) use summary::{MatchReview, chatter, deal_buttons, next_hand_buttons, offers_face_down};
