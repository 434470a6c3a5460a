//! What the Descent brings to the editor, the clear check and the command line.

mod balance;
mod bot;
mod dive;
mod proving;
mod warnings;

pub use bot::{Diver, Habits, Plans};
pub use dive::{Dive, try_out};

use check::bot::BotMaker;
use check::command::{Balanced, Subject};
use check::content::Content;
use check::headless::Headless;
use check::own_files::OwnFiles;
use check::palette::{Ground, Palette, Part};
use check::prove::{Gauge, Provable, impossible, started};
use check::toolbox::ModeTools;
use check::warnings::Watchful;
use gauntlet::descent::{DescentLevel, PIECES_FOLDER, Piece};
use gauntlet::{Descent, GauntletSettings, Hero};
use rules::proof::{Answer, ClearCheck, Progress, Prover};
use sim::assets::Assets;
use sim::mode::Mode;
use sim::problem::FileProblem;
use std::path::Path;
use std::time::Duration;

const LEVEL: Palette = Palette::of::<DescentLevel>("descent", "The Descent", Ground::Assembled)
    .with_parts(&[
        Part::one::<Hero>("start", "gauntlet/hero"),
        Part::one::<GauntletSettings>("settings node", "gauntlet/settings"),
        Part::CAMERA,
    ]);

pub const PIECE: Palette = Palette::of::<Piece>("descent", "Descent piece", Ground::Piece)
    .with_template("piece")
    .with_folder(PIECES_FOLDER)
    .with_borrowed(&[
        "gauntlet/bat",
        "gauntlet/boulder",
        "gauntlet/coin",
        "gauntlet/gem",
        "gauntlet/saw",
        "gauntlet/spike",
        "gauntlet/trap",
        "gauntlet/vent",
    ]);

pub struct DescentTools;

impl ModeTools for DescentTools {
    fn mode(&self) -> &'static dyn Mode {
        &Descent
    }

    fn called(&self) -> &'static str {
        "the Descent"
    }

    fn palettes(&self) -> &'static [Palette] {
        const { &[LEVEL, PIECE] }
    }

    fn warnings(&self) -> Option<&'static dyn Watchful> {
        Some(&warnings::Warnings)
    }

    fn bot(&self) -> Option<BotMaker> {
        Some(|_| {
            let habits = Habits {
                takes_perks: true,
                ..Habits::default()
            };
            let mut diver = Diver::new(Plans::default(), habits);
            Ok(Box::new(move |graph| {
                diver.steer(graph).unwrap_or_default()
            }))
        })
    }

    fn clear_check(&self) -> &'static dyn Provable {
        &Self
    }

    fn own_files(&self) -> Option<&'static dyn OwnFiles> {
        Some(&Self)
    }

    fn balance(&self) -> Option<&'static dyn Balanced> {
        Some(&balance::DescentBalance)
    }

    fn subjects(&self) -> &'static [Subject] {
        &[proving::DESCENT]
    }
}

/// It reads only scenes, which the kit checks.
impl OwnFiles for DescentTools {
    fn owns(&self, _file: &Path) -> bool {
        false
    }

    fn problems(&self, _file: &Path, _: &Assets) -> Result<Vec<String>, FileProblem> {
        Ok(Vec::new())
    }

    fn stray_scene(&self, file: &Path) -> Option<&'static str> {
        (file.parent() == Some(PIECES_FOLDER.as_ref()))
            .then_some("It is among the pieces, but its root has no Descent Piece script. Add one.")
    }
}

impl Provable for DescentTools {
    fn gauge(&self) -> Gauge {
        Gauge {
            is_doomed: |graph| DescentLevel::of(graph).is_ok_and(|level| level.hits() > 0),
            ..Gauge::USUAL
        }
    }

    fn check_piece(
        &self,
        headless: &mut Headless,
        file: &Path,
        content: Content,
        _limit: Duration,
        _progress: &mut dyn FnMut(Progress),
    ) -> Result<ClearCheck, FileProblem> {
        if let Err(flaw) = Piece::card(content.graph, content.root) {
            return Ok(impossible(flaw.message, flaw.place.map(Into::into)));
        }
        let level = match started(headless, file) {
            Ok(level) => level,
            Err(refusal) => return Ok(*refusal),
        };
        let dive = try_out(headless, &level)?;
        Ok(match dive.trouble {
            None => Answer::Cleared {
                by: Prover::Bot,
                replay: Box::new(dive.replay),
            },
            Some(why) => Answer::NotFound {
                stuck_at: dive.stopped_at.into(),
                unsure: Some(format!("It is not crossed: {why}.")),
                stopped: rules::finding::Stopped::Stuck,
                blocker: None,
                remedy: None,
            },
        }
        .into())
    }
}
