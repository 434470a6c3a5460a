//! How far a bot with human limits gets in Wordsmith, and what each perk is worth to it.

mod ladder;
mod plot;
mod report;
mod trial;

pub use ladder::{LadderFigures, VariantFigures};
pub use report::{PerkFigures, Report, RoundFigures};
pub use trial::{ORDINARY_PER_PERK, Record, Setting, Trial, Usage};

use crate::bot::{Player, Skill};
use check::command::{BalanceOrder, Balanced, Console, Verdict, with_progress};
use check::headless::{Headless, Simulation, on_every_core};
use fyrox::plugin::error::GameError;
use rules::loadout::Loadout;
use rules::run::Setup;
use sim::mode::Perked;
use sim::problem::FileProblem;
use sim::scripts;
use sim::{Level, Run};
use std::path::Path;
use std::sync::Arc;
use words::{WordsLadder, WordsLevel, Wordsmith};
use words_rules::progress::WordsLoadout;
use words_rules::{COMMON_WORDS_FILE, Ladder, Library, ListProblem, Move, WordList};

/// A run takes some hundreds. One that perks keep alive for this long counts as lost.
const MOST_MOVES: u32 = 20_000;

/// With a lower count, chance hides the steps between rungs, so the ladder is left out.
const LEAST_COUNT_FOR_LADDER: u32 = 4;

pub(crate) struct WordsBalance;

impl Balanced for WordsBalance {
    fn measures_perks(&self) -> bool {
        true
    }

    fn balance(
        &self,
        console: &Console,
        level: &Level,
        order: BalanceOrder,
    ) -> anyhow::Result<Verdict> {
        let library = words::library(&level.start(Setup::default())?.graph)
            .map_err(|error| FileProblem::new(&level.file, error.kind))?;
        let perks: Vec<_> = (library.perks.iter())
            .filter(|(id, _)| library.role_of(id).is_some())
            .filter(|(id, _)| order.perks.is_empty() || order.perks.contains(id))
            .map(|(id, _)| id.clone())
            .collect();
        let skill = human()?;
        let ladder = match order.count {
            ..LEAST_COUNT_FOR_LADDER => Ladder::default(),
            _ => WordsLadder::load(&console.headless()?.assets())?,
        };
        let mut trials = Trial::all(&perks, order.first_seed, order.count);
        trials.extend(Trial::of_ladder(
            &ladder,
            &perks,
            order.first_seed,
            order.count,
        ));
        let total = u32::try_from(trials.len())?;
        let records = with_progress(total.into(), |bar| {
            on_every_core(
                console.lineup,
                &level.file,
                total,
                |headless, level, index| {
                    let record = play(
                        headless,
                        level,
                        &ladder,
                        skill.clone(),
                        trials[index as usize].clone(),
                    );
                    bar.inc(1);
                    Ok(record?)
                },
            )
        })?;
        let report = Report::of(&library, &ladder, &records);
        if let Some(file) = order.plot {
            report.plot(&level.card.title).write(file)?;
        }
        console.output.print(&report, &report);
        Ok(Verdict::of(report.holds()))
    }
}

/// The bot that knows the common words.
pub fn human() -> Result<Skill, ListProblem> {
    let common = WordList::read(Path::new(COMMON_WORDS_FILE))?;
    Ok(Skill::Human(Arc::new(common.words)))
}

/// One run of the real level.
pub fn play(
    headless: &mut Headless,
    level: &Level,
    ladder: &Ladder,
    skill: Skill,
    trial: Trial,
) -> Result<Record, FileProblem> {
    let loadout = Loadout::of(&WordsLoadout {
        terms: ladder.terms(trial.footing),
        ..WordsLoadout::default()
    });
    let mut run = headless.start(
        level,
        Setup {
            seed: trial.seed,
            loadout,
        },
    )?;
    let mut player = Player::new(skill, trial.setting.shopping(), trial.seed);
    let library = words::library(run.graph()).map_err(|error| run.blame(error))?;
    let mut record = Record::new(trial);
    for _ in 0..MOST_MOVES {
        catch_up(&mut run, &mut record, &library).map_err(|error| run.blame(error))?;
        let game = words::game(run.graph()).map_err(|error| run.blame(error))?;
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
    let graph = run.graph_mut();
    loop {
        let level = scripts::of_mut::<WordsLevel>(graph, graph.get_root())?;
        let steps = level.take_news().map(|news| news.steps).unwrap_or_default();
        record.note(level.game()?, &steps);
        let Some(perk) = record.take_due_perk(library) else {
            return Ok(());
        };
        Run::with(graph, |graph, run| Wordsmith.grant(graph, run, &perk))?;
    }
}
