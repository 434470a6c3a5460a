//! The real editor with no window, worked through its buttons, keys and mouse messages.
#![cfg(test)]

mod adding;
mod checking;
mod designer;
mod dungeon;
mod fields;
mod keeping;
mod palette;
mod resave;
mod rooms;
mod selecting;
