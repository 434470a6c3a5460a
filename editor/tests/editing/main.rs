//! The real editor with no window, worked through its buttons, keys and mouse messages.
#![cfg(test)]

mod adding;
mod checking;
mod designer;
mod dungeon;
mod fields;
mod keeping;
mod palette;
mod perks;
mod resave;
mod rooms;
mod selecting;
