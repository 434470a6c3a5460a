//! The `keepsake` program, as a user runs it with no display.
#![cfg(test)]

mod balance;
mod checking;
mod command_line;
mod descent;
mod dungeon_boons;
mod dungeon_plan;
mod git;
mod import;
mod packing;
mod patterns;
mod perks;
mod puzzles;
mod released;
mod render;
mod site;
mod toolless;
