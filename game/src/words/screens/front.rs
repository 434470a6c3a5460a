//! The first page: the level, its unfinished run and its bests.

use super::{FRONT, Notes, collection, describe};
use crate::mode::level_files;
use crate::pages::{Action, Desk};
use crate::sim::{Level, LevelSource};
use crate::ui::Panel;
use crate::words::Wordsmith;
use crate::words::wording::figure;
use rules::level::LevelKey;
use rules::words::Game;

fn levels() -> Vec<LevelKey> {
    let files = level_files(&Wordsmith);
    files.iter().map(|file| LevelKey::of_path(file)).collect()
}

/// A broken level goes by its file's name, and says what is wrong when it is played.
pub fn titled(desk: &Desk, level: LevelKey) -> (LevelKey, String) {
    let known = Notes::of(desk).level.filter(|(known, _)| *known == level);
    known.unwrap_or_else(|| {
        let (file, name) = (level.path(), level.path().display().to_string());
        let loaded = Level::load(desk.assets, &LevelSource::File(file));
        (level, loaded.map_or(name, |level| level.card.title))
    })
}

pub fn left_run<'a>(desk: &'a Desk) -> Option<&'a Game> {
    desk.save.words.left.get(&Notes::of(desk).level?.0)
}

pub fn open(desk: &Desk) -> Vec<Action> {
    if Notes::of(desk).level.is_none() {
        let mut levels = levels();
        levels.sort_by_key(|level| !desk.save.words.left.contains_key(level));
        let level = levels.into_iter().next().map(|level| titled(desk, level));
        Notes::change(desk, |notes| notes.level = level);
    }
    let focus = left_run(desk).map_or("Retry", |_| "Continue");
    vec![Action::Open(FRONT), Action::Focus(focus.into())]
}

pub fn show(panel: &mut Panel, desk: &Desk) {
    let (level, left) = (Notes::of(desk).level, left_run(desk));
    let title = level.as_ref().map(|(_, title)| title.as_str());
    panel.set_text("Level/Label", title.unwrap_or("There is no level"));
    let has_choice = levels().len() != 1;
    panel.set_visible("Level", has_choice);
    panel.set_visible("How", !has_choice);
    panel.set_enabled("Retry", level.is_some());
    panel.set_enabled("Continue", left.is_some());
    panel.set_text("LeftRun", left.map(describe).unwrap_or_default());

    let bests = level.and_then(|(level, _)| desk.save.words.bests.get(&level));
    panel.set_visible("Bests", bests.is_some());
    panel.set_visible("NoBests", bests.is_none());
    if let Some(bests) = bests {
        panel.set_text("Wins", format_args!("{} of {}", bests.wins, bests.runs));
        panel.set_text("BestRound", bests.round);
        panel.set_text("BestPoints", figure(bests.points));
        panel.set_text("BestWord", super::results::word(bests.word.as_ref()));
    }
    let (found, all) = collection::count(desk, None);
    panel.set_text("Found", format_args!("{found} of {all} perks found"));
}

pub fn press(button: &str, desk: &Desk) -> Option<Vec<Action>> {
    (button == "Level").then(|| {
        let (levels, current) = (levels(), Notes::of(desk).level.map(|(level, _)| level));
        let later = levels
            .iter()
            .skip_while(|&level| Some(level) != current.as_ref());
        let next = later.skip(1).chain(&levels).next();
        let next = next.map(|level| titled(desk, level.clone()));
        Notes::change(desk, |notes| notes.level = next);
        Vec::new()
    })
}
