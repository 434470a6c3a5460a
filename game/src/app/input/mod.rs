//! Keys, the mouse and gamepads, and whose they are.

pub mod board;
pub mod commands;
pub mod controls;
pub mod gestures;
pub mod ime;
pub mod layout;
pub mod lull;
pub mod seats;
