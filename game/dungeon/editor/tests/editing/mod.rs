//! The dungeon's part of `editor/tests/editing`, so that the editor is linked into one test program.

mod adding;
mod rooms;
mod window;
