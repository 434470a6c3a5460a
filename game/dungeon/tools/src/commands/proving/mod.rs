//! The dungeon's subjects of `keepsake prove`.

mod courses;
mod dungeons;

use anyhow::Context;
use check::command::{Console, Subject};
use dungeon::Dungeon;
use sim::mode;
use std::path::PathBuf;

pub const SUBJECTS: &[Subject] = &[
    Subject {
        name: "courses",
        help: "The dungeon's jump courses",
        level: first_level,
        prove: courses::prove,
    },
    Subject {
        name: "dungeons",
        help: "Whole dungeons; unless told, the seeds take turns at each party size and difficulty",
        level: first_level,
        prove: dungeons::prove,
    },
];

fn first_level(_: &Console) -> anyhow::Result<PathBuf> {
    (mode::level_files(&Dungeon).into_iter().next()).context("data/levels/dungeon holds no level")
}
