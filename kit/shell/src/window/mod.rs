//! The window itself: its shape, its frames, its picture and its sound.

pub mod frames;
pub mod ime;
pub mod picture;
pub mod shape;
pub mod sound;
