//! The engine's tests, as one binary so that they link once.

mod bidding;
mod dealing;
mod earlier;
mod ending;
mod further;
mod options;
mod playing;
mod properties;
mod records;
mod requests;
mod scoring;
mod slow;
mod support;
mod talk;
