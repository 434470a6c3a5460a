//! A sliding puzzle. The penguin stops only at a snow bank, and must reach the fish.
//!
//! The fish has the kit's Goal script and a hole has its Hazard script, so neither needs code here.
//! Replays, the level list and the pause menu come with [`sim::mode::Mode`].

mod bests;
mod level;
mod mode;
mod penguin;
mod screens;
#[cfg(feature = "tools")]
pub mod tools;

pub use level::FloeLevel;
pub use mode::Floe;
pub use penguin::Penguin;
