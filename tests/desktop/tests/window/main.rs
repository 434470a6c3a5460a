//! The real programs in windows. They are one binary, so that the engine is linked once.
#![cfg(test)]

#[cfg(unix)]
mod art;
mod aseprite;
mod dungeon;
#[cfg(unix)]
mod editor;
mod gauntlet_perks;
mod importing;
mod keeping;
mod live;
mod monkey;
mod options;
mod perks;
mod playing;
mod replays;
mod revising;
mod shared;
mod touch;
mod tuning;
mod turtle;
mod words;
