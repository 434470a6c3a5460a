//! The first page: the level, its unfinished run and its bests.

use super::collection;
use super::notes::{Chosen, Notes};
use crate::Wordsmith;
use crate::files::FRONT;
use crate::wording::{describe, figure, word_and_score};
use pixel::ui::Panel;
use shell::pages::{Action, Desk};
use sim::roster::Roster;
use sim::{Level, LevelSource};
use std::path::PathBuf;
use words_rules::progress::Progress;
use words_rules::{Footing, Game};

/// Enough to read a level's card.
const ALONE: Roster = Roster {
    modes: &[&Wordsmith],
    perks: &[],
    scripts: |_| {},
};

/// A broken level goes by its file's name, and says what is wrong when it is played.
pub fn choose(desk: &Desk, file: PathBuf) -> Chosen {
    let known = Notes::of(desk).level.filter(|known| known.file == file);
    let title = known.map(|known| known.title).unwrap_or_else(|| {
        let loaded = Level::load(ALONE, desk.assets, &LevelSource::File(file.clone()));
        loaded.map_or(file.display().to_string(), |level| level.card.title)
    });
    let key = desk.save.levels.key_of_file(&file);
    Chosen { file, key, title }
}

pub fn left_run<'a>(desk: &'a Desk) -> Option<&'a Game> {
    desk.save
        .part::<Progress>()
        .left
        .get(&Notes::of(desk).level?.key)
}

/// What Continue goes on with: the run that was left, or else the latest win.
pub fn waiting_run<'a>(desk: &'a Desk) -> Option<&'a Game> {
    let won = &desk.save.part::<Progress>().won;
    left_run(desk).or_else(|| won.get(&Notes::of(desk).level?.key))
}

pub fn open(desk: &Desk) -> Vec<Action> {
    if Notes::of(desk).level.is_none() {
        let (mut files, save) = (desk.levels(&Wordsmith), desk.save);
        files.sort_by_cached_key(|it| {
            !save
                .part::<Progress>()
                .left
                .contains_key(&save.levels.key_of_file(it))
        });
        let level = files.into_iter().next().map(|file| choose(desk, file));
        Notes::change(desk, |notes| notes.level = level);
    }
    let focus = left_run(desk).map_or("Retry", |_| "Continue");
    vec![Action::Open(FRONT), Action::Focus(focus.into())]
}

pub fn show(panel: &mut Panel, desk: &Desk) {
    let (notes, left, waiting) = (Notes::of(desk), left_run(desk), waiting_run(desk));
    let (level, ascent) = (notes.level.as_ref(), notes.ascent(desk));
    let title = level.map(|level| level.title.as_str());
    panel.set_text("Level/Label", title.unwrap_or("There is no level"));
    let has_choice = desk.levels(&Wordsmith).len() != 1;
    panel.set_visible("Level", has_choice);
    panel.set_visible("How", !has_choice);
    for button in ["Retry", "Daily", "Seed"] {
        panel.set_enabled(button, level.is_some());
    }
    panel.set_enabled("Continue", waiting.is_some());
    let has_won = left.is_none() && waiting.is_some();
    panel.set_text(
        "Continue/Label",
        if has_won { "Keep going" } else { "Continue" },
    );
    panel.set_visible("WonRun", has_won);
    panel.set_visible("Own", waiting.is_none());
    panel.set_text("LeftRun", left.map(describe).unwrap_or_default());
    let is_usual = ascent.chosen() == Footing::default();
    panel.set_visible("Motto", is_usual);
    panel.set_visible("Terms", !is_usual);
    panel.set_text(
        "Terms",
        format_args!("New runs: {}", notes.names(ascent.chosen())),
    );
    let label = match desk.save.part::<Progress>().daily.streak(desk.today) {
        0 => "Daily run".into(),
        streak => format!("Daily · streak {streak}"),
    };
    panel.set_text("Daily/Label", label);

    let bests = level.and_then(|level| desk.save.part::<Progress>().bests.get(&level.key));
    panel.set_visible("Bests", bests.is_some());
    panel.set_visible("NoBests", bests.is_none());
    if let Some(bests) = bests {
        panel.set_text("Wins", format_args!("{} of {}", bests.wins, bests.runs));
        let round = match ascent.climb.endless_round {
            0 => bests.round.to_string(),
            endless => format!("{} · endless {endless}", bests.round),
        };
        panel.set_text("BestRound", round);
        panel.set_text("BestPoints", figure(bests.points));
        panel.set_text("BestWord", word_and_score(bests.word.as_ref()));
    }
    let (found, all) = collection::count(desk, None);
    panel.set_text("Found", format_args!("{found} of {all} perks found"));
}

/// The question before a run takes the place of this one.
pub fn show_left_run(panel: &mut Panel, desk: &Desk) {
    panel.set_enabled("Continue", left_run(desk).is_some());
    panel.set_text("LeftRun", left_run(desk).map(describe).unwrap_or_default());
}

pub fn press(button: &str, desk: &Desk) -> Option<Vec<Action>> {
    (button == "Level").then(|| {
        let (levels, current) = (
            desk.levels(&Wordsmith),
            Notes::of(desk).level.map(|level| level.file),
        );
        let later = levels
            .iter()
            .skip_while(|&level| Some(level) != current.as_ref());
        let next = later.skip(1).chain(&levels).next();
        let next = next.map(|level| choose(desk, level.clone()));
        Notes::change(desk, |notes| notes.level = next);
        Vec::new()
    })
}
