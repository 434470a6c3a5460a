//! The rules of the game, checked on the real scenes, scripts and physics.
#![cfg(test)]

mod assets;
mod bot;
mod broken_files;
mod clear_check;
mod courses;
mod hits;
mod journey;
mod jump_arc;
mod lab;
mod levels;
mod party;
mod playground;
mod puzzles;
mod re;
mod screens;
mod turtle;
mod walking;
mod warnings;
