//! The kit under all the modes, checked on the real scenes, scripts and physics.
#![cfg(test)]

mod animation;
mod aseprite;
mod assets;
mod broken_files;
mod carry_over;
mod clear_check;
mod dropping;
mod exiting;
mod identities;
mod keepsakes;
mod large_files;
mod level_order;
mod menus;
mod merging;
mod next_level;
mod panels;
mod panicking;
mod perks;
mod places;
mod portraits;
mod replays;
mod save;
mod sketches;
mod sleeping;
mod slow_files;
mod windowless;
