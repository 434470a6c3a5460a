//! How far a bot with human limits gets in Wordsmith, and what each perk is worth to it.
//! See `docs/wordsmith-balance.md`.

mod plot;
mod report;
mod trial;

pub use report::{PerkFigures, Report, RoundFigures};
pub use trial::{ORDINARY_PER_PERK, Record, Setting, Trial, Usage};

use crate::bot::words::{Player, Skill};
use crate::headless::{Headless, Simulation};
use fyrox::plugin::error::GameError;
use game::assets::FileProblem;
use game::scripts;
use game::sim::{Level, Run};
use game::words::WordsLevel;
use rules::run::Setup;
use rules::words::{COMMON_WORDS_FILE, Library, ListProblem, Move, WordList};
use std::path::Path;
use std::sync::Arc;

/// A run takes some hundreds. One that perks keep alive for this long counts as lost.
const MOST_MOVES: u32 = 20_000;

/// The bot that knows the common words.
pub fn human() -> Result<Skill, ListProblem> {
    let common = WordList::read(Path::new(COMMON_WORDS_FILE))?;
    Ok(Skill::Human(Arc::new(common.words)))
}

/// One run of the real level.
pub fn play(
    headless: &mut Headless,
    level: &Level,
    skill: Skill,
    trial: Trial,
) -> Result<Record, FileProblem> {
    let mut run = headless.start(level, Setup::of_seed(trial.seed))?;
    let mut player = Player::new(skill, trial.setting.shopping(), trial.seed);
    let library = game::words::library(run.graph()).map_err(|error| run.blame(error))?;
    let mut record = Record::new(trial);
    for _ in 0..MOST_MOVES {
        catch_up(&mut run, &mut record, &library).map_err(|error| run.blame(error))?;
        let game = game::words::game(run.graph()).map_err(|error| run.blame(error))?;
        let Some(choice) = player.next_move(game, &library) else {
            break;
        };
        if choice == Move::Play {
            record.weigh_word(game, &library);
        }
        run.step(choice.into())?;
    }
    Ok(record)
}

/// Notes what the last move did, and hands over the trial's perk if that is due.
fn catch_up(run: &mut Simulation, record: &mut Record, library: &Library) -> Result<(), GameError> {
    let (mode, graph) = (run.mode(), run.graph_mut());
    loop {
        let level = scripts::of_mut::<WordsLevel>(graph, graph.get_root())?;
        let steps = level.take_news().map(|news| news.steps).unwrap_or_default();
        record.note(level.game()?, &steps);
        let Some(perk) = record.take_due_perk(library) else {
            return Ok(());
        };
        Run::with(graph, |graph, run| mode.grant(graph, run, &perk))?;
    }
}
