//! Keepsake's rules and file formats: everything that needs no scene, so that it builds and
//! tests in seconds.

pub mod autotile;
pub mod course;
pub mod day;
pub mod dungeon;
pub mod event;
pub mod files;
pub mod gauntlet;
pub mod grid;
pub mod input;
pub mod launch;
pub mod leaderboard;
pub mod level;
pub mod options;
pub mod perk;
pub mod playtest;
pub mod proof;
pub mod re;
pub mod replay;
pub mod run;
pub mod save;
pub mod seating;
pub mod seed;
pub mod shared;
pub mod sketch;
pub mod tick;
pub mod turtle;
pub mod words;
