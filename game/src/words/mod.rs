//! Wordsmith: a vocabulary roguelike. Its rules are in [`rules::words`], and a tick is one move.

mod board;
mod level;
pub mod screens;
mod settings;
mod show;
mod wording;

pub use board::{ROUND, SHOP};
pub use level::{News, WordsLevel};
pub use settings::WordsRules;
pub use show::WordsShow;

use crate::board::Board;
use crate::mode::{Lab, LevelCard, Mode, Screens, Standing};
use crate::pages::Pages;
use crate::recorded::Recorded;
use rules::run::Setup;
use crate::scripts::prelude::*;
use crate::sim::{Carry, Run};
use fyrox::script::constructor::ScriptConstructorContainer;
use rules::level::LevelKey;
use rules::perk::{Kind, PerkId};
use rules::run::Outcome;
use rules::save::Save;
use rules::words::{Game, Library, Phase};

/// What the screens have room for.
const MOST_MODIFIERS: usize = 7;
const MOST_UPGRADES: usize = 4;

/// The game of a run.
pub fn game(graph: &Graph) -> Result<&Game, GameError> {
    WordsLevel::of(graph)?.game()
}

/// What a run is played with now.
pub fn library(graph: &Graph) -> Result<Library, GameError> {
    WordsLevel::library(graph, Run::of(graph)?)
}

pub struct Wordsmith;

impl Mode for Wordsmith {
    fn name(&self) -> &'static str {
        "words"
    }

    fn register(&self, constructors: &ScriptConstructorContainer) {
        constructors
            .add::<WordsLevel>("Words Level")
            .add::<WordsRules>("Words Rules")
            .add::<WordsShow>("Words Show");
    }

    fn card(&self, root: &Node) -> Option<LevelCard> {
        Some(LevelCard {
            title: (*root.try_get_script::<WordsLevel>()?.title).clone(),
            picture: None,
        })
    }

    fn start(&self, graph: &mut Graph, run: &mut Run) -> Result<(), String> {
        level::start(graph, run).map_err(|error| error.kind.to_string())
    }

    /// It has no places.
    fn move_start(&self, _graph: &mut Graph, _run: &mut Run, _place: Vec2) -> GameResult {
        Ok(())
    }

    fn carry_on(&self, graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
        let old = WordsShow::of(carry.old)?.view();
        WordsShow::with_view(graph, |view, _| {
            view.clone_from(old);
            Ok(())
        })?;
        level::carry_on(graph, run, carry)
    }

    fn judge(&self, graph: &mut Graph, run: &mut Run) -> GameResult {
        level::judge(graph, run)
    }

    fn standing(&self, graph: &Graph) -> Result<Standing, GameError> {
        let game = game(graph)?;
        let tally = game.table.tally();
        Ok(Standing {
            outcome: match game.phase {
                Phase::Round | Phase::Shop => None,
                Phase::Won => Some(Outcome::Cleared),
                Phase::Lost => Some(Outcome::Died),
            },
            score: tally.points,
            deaths: tally.lives_lost.try_into().unwrap_or(u32::MAX),
        })
    }

    fn state(&self, graph: &Graph) -> Result<Vec<u8>, GameError> {
        serde_json::to_vec(game(graph)?).map_err(GameError::user)
    }

    fn perk_kinds(&self) -> &'static [Kind] {
        &[Kind::Modifier, Kind::Gift, Kind::Upgrade]
    }

    fn grant(&self, graph: &mut Graph, run: &mut Run, perk: &PerkId) -> GameResult {
        level::grant(graph, run, perk)
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&screens::Screens)
    }

    fn board(&self) -> Option<&'static dyn Board> {
        Some(&board::Table)
    }

    fn screens(&self) -> Screens {
        Screens {
            intro: None,
            hud: ROUND,
            results: screens::RESULTS,
            lab: None,
        }
    }

    /// The results wait for the last word's scoring.
    fn results_delay(&self, _graph: &Graph) -> Result<f32, GameError> {
        Ok(0.0)
    }

    fn record(&self, save: &Save, level: &LevelKey) -> (String, bool) {
        match save.words.bests.get(level) {
            None => ("Not tried yet".into(), false),
            Some(bests) => (format!("Best: round {}", bests.round), bests.wins > 0),
        }
    }

    fn decorate(
        &self,
        graph: &mut Graph,
        run: &mut Run,
        save: &Save,
        _level: &LevelKey,
        _lab: Lab,
    ) -> GameResult {
        board::advance(graph, run, save)
    }
}

impl Recorded for Wordsmith {
    fn terms(&self, setup: &Setup) -> Option<String> {
        setup.loadout.words.resume.is_none().then(String::new)
    }

    fn data_folders(&self) -> &'static [&'static str] {
        &[rules::perk::PERKS_FOLDER, "data/words"]
    }
}
