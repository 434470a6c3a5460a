//! The menus that all modes share, and the way into a mode's own.

pub mod dropped;
pub mod in_browser;
pub mod level_list;
pub mod of_run;
pub mod own;
pub mod packs;
pub mod panels;
mod pictures;
pub mod problem;
pub mod questions;
pub mod shared;
pub mod title;
