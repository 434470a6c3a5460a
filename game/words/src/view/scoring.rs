//! The table as it is shown while a word is scored.

use super::{DraftTile, Remark};
use serde::{Deserialize, Serialize};
use words_rules::{Effect, Game, Round, Source, Step};

/// The figures that steps change.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Counts {
    pub round: Round,
    pub lives: u64,
    pub coins: u64,
}

impl Counts {
    pub fn of(game: &Game) -> Self {
        Self {
            round: game.table.round().clone(),
            lives: game.table.lives(),
            coins: game.table.coins(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scoring {
    /// As it was before the word.
    pub game: Game,
    pub word: Vec<DraftTile>,
    pub counts: Counts,
    pub running: u64,
    /// Where the latest step came from.
    pub caption: Option<Remark>,
    /// While the word's score runs into the round's: that score, and how many seconds it takes.
    pub pouring: Option<(u64, f32)>,
    /// How the round ended: a heading, and a line.
    pub verdict: Option<(Remark, String)>,
    pub steps_shown: u16,
    pub is_hurried: bool,
}

impl Scoring {
    pub fn of(game: Game, word: Vec<DraftTile>, plays_used: u64) -> Self {
        let mut counts = Counts::of(&game);
        counts.round.plays = counts.round.plays.saturating_sub(plays_used);
        Self {
            game,
            word,
            counts,
            running: 0,
            caption: None,
            pouring: None,
            verdict: None,
            steps_shown: 0,
            is_hurried: false,
        }
    }

    pub fn take(&mut self, step: &Step) {
        self.running = step.score.unwrap_or(self.running);
        self.steps_shown = self.steps_shown.saturating_add(1);
        let counts = &mut self.counts;
        let (count, change) = match (step.effect, &step.source) {
            (Effect::Coins(change), _) => (&mut counts.coins, change),
            (Effect::Lives(change), _) => (&mut counts.lives, change),
            (Effect::Plays(change), _) => (&mut counts.round.plays, change),
            (Effect::Refreshes(change), _) => (&mut counts.round.refreshes, change),
            (Effect::Target(change), _) => (&mut counts.round.target, change),
            (Effect::RoundPoints(change), _) => (&mut counts.round.score, change),
            (Effect::Count(count), Source::Modifier(fired)) => {
                let mut owned = self.game.modifiers.iter_mut();
                if let Some(perk) = owned.find(|perk| perk.id == fired.id) {
                    perk.me.count = count;
                }
                return;
            }
            _ => return,
        };
        *count = count.saturating_add_signed(change);
    }

    /// The round's score, with `wait` seconds of the current beat left.
    pub fn round_score(&self, wait: f32) -> u64 {
        let to_come = self.pouring.map_or(0.0, |(score, seconds)| {
            score as f64 * f64::from((wait / seconds).clamp(0.0, 1.0)).powi(2)
        });
        self.counts.round.score.saturating_sub(to_come as u64)
    }
}
