//! Headless runs, bots and sketches. They stay outside the reloaded library, so that it builds fast.

pub mod balance;
pub mod bot;
pub mod headless;
pub mod jump_arc;
pub mod prove;
pub mod sketch;
