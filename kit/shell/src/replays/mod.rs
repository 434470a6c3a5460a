//! Listing replays, watching them and racing their ghosts.

pub mod card;
pub mod race;
pub mod referee;
pub mod replay_list;
pub mod viewer;
