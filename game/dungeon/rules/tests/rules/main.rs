//! The dungeon's rules, with no engine.
#![cfg(test)]

mod boons;
mod challenges;
mod layouts;
mod plans;
mod puzzles;
mod records;
mod replays;
