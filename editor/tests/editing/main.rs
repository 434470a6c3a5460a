//! The real editor with no window, worked through its buttons, keys and mouse messages.
#![cfg(test)]

mod art;
mod checking;
mod copies;
mod designer;
#[path = "../../../game/dungeon/editor/tests/editing/mod.rs"]
mod dungeon_editing;
mod exporting;
mod fields;
mod findings;
mod importing;
mod keeping;
mod levels;
mod own_scripts;
mod painting;
mod palette;
mod patterns;
mod perks;
mod pieces;
mod places;
mod pulling;
mod quiet_saves;
mod resave;
mod sections;
mod selecting;
mod undoing;
