//! What Turtle Run brings to the editor, the clear check and the command line.

pub mod bot;
mod navigator;
mod proving;
mod trial;
mod warnings;

use check::bot::BotMaker;
use check::command::Subject;
use check::content::Content;
use check::headless::Headless;
use check::own_files::OwnFiles;
use check::palette::{Ground, Palette, Part};
use check::prove::{Gauge, Provable, impossible, started};
use check::toolbox::ModeTools;
use check::warnings::Watchful;
use rules::loadout::Loadout;
use rules::proof::{Answer, ClearCheck, Progress, Prover};
use sim::assets::Assets;
use sim::declared::copy_of;
use sim::mode::Mode;
use sim::problem::FileProblem;
use sim::space::place_of;
use std::path::Path;
use std::time::Duration;
use turtle::{
    Lane, PATTERNS_FOLDER, Pattern, Spawner, Turtle, TurtleLevel, TurtleRun, TurtleSettings,
};
use turtle_rules::TurtleLoadout;

pub const PALETTE: Palette = Palette::of::<TurtleLevel>("turtle", "Turtle Run", Ground::Open)
    .with_parts(&[
        Part::one::<Turtle>("start", "turtle/turtle"),
        Part::one::<Lane>("lane", "turtle/lane").at_least(2),
        Part::one::<Spawner>("spawner", "turtle/spawner"),
        Part::one::<TurtleSettings>("settings node", "turtle/settings"),
        Part::CAMERA,
    ])
    .with_guides(lanes);

pub const PATTERN: Palette = Palette::of::<Pattern>("turtle", "Turtle Run pattern", Ground::Piece)
    .with_template("pattern")
    .with_guides(lanes_of_current);

fn lanes_of_current(content: Content) -> Vec<(String, f32)> {
    let pattern = copy_of::<Pattern>(&content.graph[content.root]);
    let Some(current) = pattern.and_then(|it| it.current.take()) else {
        return Vec::new();
    };
    let data = current.data_ref();
    (data.as_loaded_ref()).map_or_else(Vec::new, |it| lanes(Content::of(&it.get_scene().graph)))
}

/// Numbered from the top.
fn lanes(content: Content) -> Vec<(String, f32)> {
    let mut heights = Vec::from_iter(content.with::<Lane>().map(|lane| place_of(lane).y));
    heights.sort_by(|a, b| b.total_cmp(a));
    (1..)
        .map(|number| format!("Lane {number}"))
        .zip(heights)
        .collect()
}

pub struct TurtleTools;

impl ModeTools for TurtleTools {
    fn mode(&self) -> &'static dyn Mode {
        &TurtleRun
    }

    fn palettes(&self) -> &'static [Palette] {
        const { &[PALETTE, PATTERN] }
    }

    fn warnings(&self) -> Option<&'static dyn Watchful> {
        Some(&warnings::Warnings)
    }

    fn bot(&self) -> Option<BotMaker> {
        Some(|_| Ok(bot::bot()))
    }

    fn clear_check(&self) -> &'static dyn Provable {
        &Self
    }

    fn own_files(&self) -> Option<&'static dyn OwnFiles> {
        Some(&Self)
    }

    fn subjects(&self) -> &'static [Subject] {
        &[proving::PATTERNS]
    }
}

/// It reads only scenes, which the kit checks.
impl OwnFiles for TurtleTools {
    fn owns(&self, _file: &Path) -> bool {
        false
    }

    fn problems(&self, _file: &Path, _: &Assets) -> Result<Vec<String>, FileProblem> {
        Ok(Vec::new())
    }

    fn stray_scene(&self, file: &Path) -> Option<&'static str> {
        (file.parent() == Some(PATTERNS_FOLDER.as_ref())).then_some(
            "It is among the patterns, but its root has no Turtle Pattern script. Add one.",
        )
    }
}

impl Provable for TurtleTools {
    fn gauge(&self) -> Gauge {
        Gauge {
            is_doomed: |graph| TurtleLevel::of(graph).is_ok_and(|level| level.swim().is_hit()),
            ..Gauge::USUAL
        }
    }

    /// It only selects the stream of obstacles.
    fn fair_loadout(&self, stored: &Loadout) -> Loadout {
        Loadout::of(&stored.get::<TurtleLoadout>())
    }

    fn check_piece(
        &self,
        headless: &mut Headless,
        file: &Path,
        content: Content,
        _limit: Duration,
        _progress: &mut dyn FnMut(Progress),
    ) -> Result<ClearCheck, FileProblem> {
        if let Some(warning) = warnings::of_pattern(content, &headless.assets()) {
            return Ok(impossible(warning.message, warning.place.map(Into::into)));
        }
        let level = match started(headless, file) {
            Ok(level) => level,
            Err(refusal) => return Ok(*refusal),
        };
        let replay = trial::try_out(headless, &level)?
            .map_err(|why| FileProblem::new(file, why.trim_end_matches('.')))?;
        let (by, replay) = (Prover::Bot, Box::new(replay));
        Ok(Answer::Cleared { by, replay }.into())
    }
}
