//! The 480×270 picture, sound and panels.

pub mod ui;
pub mod view;
