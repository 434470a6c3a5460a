//! Gauntlet on its real scenes and screens.
#![allow(clippy::unwrap_used)]

mod bot;
mod clear_check;
mod descent;
mod gauging;
mod hits;
mod lab;
mod levels;
mod medals;
mod parts;
mod perks;
mod screens;
mod walking;
