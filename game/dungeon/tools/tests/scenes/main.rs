//! The dungeon on its real scenes, scripts and physics.
#![allow(clippy::unwrap_used, reason = "it is all for tests")]

mod boons;
mod courses;
mod fights;
mod journey;
mod party;
mod puzzles;
mod rooms;
mod saves;
mod screens;
mod setups;
mod warnings;
