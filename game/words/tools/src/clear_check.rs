//! Whether a Wordsmith level can be won.

use check::prove::{Attempts, Gauge, Provable};
use fyrox::scene::graph::Graph;
use sim::problem::FileProblem;
use words::WordsLevel;
use words_rules::notation;

/// The bot loses most runs, as a player does.
const SEEDS: u64 = 100;

pub struct WordsCheck;

impl Provable for WordsCheck {
    fn gauge(&self) -> Gauge {
        Gauge {
            share: Some(|graph| share_of_rounds(graph).unwrap_or(0.0)),
            ..Gauge::USUAL
        }
    }

    fn attempt(&self, attempts: &mut Attempts) -> Result<(), FileProblem> {
        attempts.let_bot_play(SEEDS)
    }
}

fn share_of_rounds(graph: &Graph) -> Option<f32> {
    let level = WordsLevel::of(graph).ok()?;
    let rounds = notation::targets(&level.targets).ok()?.len();
    Some(level.game().ok()?.table.round().number as f32 / (rounds + 1) as f32)
}
