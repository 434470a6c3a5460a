//! Keys, the mouse, gamepads and fingers, and whose they are.

pub mod commands;
pub mod controls;
pub mod gestures;
pub mod keypad;
pub mod layout;
pub mod lull;
pub mod moves;
pub mod players;
pub mod shortcuts;
pub mod touch;
