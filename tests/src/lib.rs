//! What tests of real scenes start from.
#![allow(clippy::unwrap_used, reason = "it is all for tests")]

pub mod art;
pub mod gauging;
pub mod player;
pub mod playground;
pub mod proving;
