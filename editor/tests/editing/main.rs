//! The real editor with no window, worked through its buttons, keys and mouse messages.
#![cfg(test)]

mod adding;
mod checking;
mod copies;
mod designer;
mod dungeon;
mod exporting;
mod fields;
mod keeping;
mod palette;
mod perks;
mod pulling;
mod resave;
mod rooms;
mod selecting;
