//! The rules of the game, checked on the real scenes, scripts and physics.
#![cfg(test)]

mod assets;
mod bot;
mod broken_files;
mod carry_over;
mod clear_check;
mod courses;
mod dungeon_screens;
mod exiting;
mod fights;
mod gauntlet_perks;
mod hits;
mod journey;
mod jump_arc;
mod lab;
mod levels;
mod party;
mod player;
mod playground;
mod puzzles;
mod re;
mod replays;
mod rooms;
mod screens;
mod sketches;
mod turtle;
mod walking;
mod warnings;
mod words;
mod words_bot;
