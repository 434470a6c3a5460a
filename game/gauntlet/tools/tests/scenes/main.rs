//! Gauntlet on its real scenes and screens.
#![allow(clippy::unwrap_used)]

mod bot;
mod clear_check;
mod gauging;
mod hits;
mod lab;
mod levels;
mod parts;
mod perks;
mod screens;
mod walking;
