//! The real editor with no window, worked through its buttons, keys and mouse messages.
#![cfg(test)]

mod checking;
mod designer;
mod fields;
mod keeping;
mod palette;
mod resave;
mod selecting;
