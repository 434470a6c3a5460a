//! Headless runs, warnings, sketches and the clear check. They stay outside the reloaded library, so
//! that it builds fast. [`toolbox`] is where a mode brings its own.

pub mod advice;
pub mod art;
pub mod audit;
pub mod bot;
pub mod command;
pub mod content;
pub mod describe;
pub mod difficulty;
pub mod explore;
pub mod headless;
pub mod import;
pub mod job;
pub mod meant;
pub mod merge;
pub mod naming;
pub mod new_level;
pub mod own_files;
pub mod pack;
pub mod palette;
pub mod plot;
pub mod prove;
pub mod reach;
pub mod sheet;
pub mod site;
pub mod sketch;
pub mod stored;
pub mod tiling;
pub mod toolbox;
pub mod verify;
pub mod warnings;

mod wiring;
