//! The files that only the dungeon reads.

use check::own_files::OwnFiles;
use dungeon::catalogue;
use dungeon_rules::bot_times::{BOT_TIMES_FILE, BotTimes};
use dungeon_rules::layout::ROOMS_FOLDER;
use dungeon_rules::puzzle::blocks::{LIBRARY_FILE, read_library};
use dungeon_rules::schedule::SCHEDULE_FILE;
use sim::assets::Assets;
use sim::problem::FileProblem;
use std::path::Path;

pub struct LibraryAndSchedule;

impl OwnFiles for LibraryAndSchedule {
    fn owns(&self, file: &Path) -> bool {
        [LIBRARY_FILE, SCHEDULE_FILE, BOT_TIMES_FILE]
            .map(Path::new)
            .contains(&file)
    }

    fn problems(&self, file: &Path, assets: &Assets) -> Result<Vec<String>, FileProblem> {
        if file == Path::new(SCHEDULE_FILE) {
            return catalogue::schedule_troubles(assets);
        }
        if file == Path::new(BOT_TIMES_FILE) {
            BotTimes::read(file).map_err(|cause| FileProblem::new(file, cause))?;
        } else {
            read_library(file).map_err(|cause| FileProblem::new(file, cause))?;
        }
        Ok(Vec::new())
    }

    fn stray_scene(&self, file: &Path) -> Option<&'static str> {
        file.starts_with(ROOMS_FOLDER).then_some(
            "It is among the rooms, but its root has no Dungeon Room Card script. Add that, or move the file.",
        )
    }
}
