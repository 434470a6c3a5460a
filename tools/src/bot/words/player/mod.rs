//! Choosing Wordsmith's moves. It knows no perk by name: it tries them on an imagined run.

mod shopping;
mod spelling;
mod upgrading;

use rand::Rng;
use rules::seed::{Seed, Stream};
use rules::words::{Dictionary, Game, Library, Move, Phase, Word};
use std::collections::VecDeque;
use std::sync::Arc;

pub use shopping::Shopping;

#[derive(Clone, Debug)]
pub enum Skill {
    /// Sees every word of the dictionary, and tries each modifier in every slot.
    Strong,
    /// Knows only these words, overlooks most of them, and judges perks roughly.
    Human(Arc<Dictionary>),
}

pub struct Player {
    skill: Skill,
    shopping: Shopping,
    seed: Seed,
    whims: Stream,
    plan: VecDeque<Move>,
    /// Oldest first. It judges a modifier by what that would have made of them.
    latest_words: Vec<Word>,
    /// The word whose tiles it kept through a refresh.
    kept_word: Option<String>,
    /// Since the last word.
    has_upgraded: bool,
    /// On this perk screen.
    deals: u32,
}

impl Player {
    pub fn new(skill: Skill, shopping: Shopping, seed: Seed) -> Self {
        Self {
            skill,
            shopping,
            seed,
            whims: seed.stream("words bot"),
            plan: VecDeque::new(),
            latest_words: Vec::new(),
            kept_word: None,
            has_upgraded: false,
            deals: 0,
        }
    }

    /// The caller makes each move before asking for the next. There is none once the run is over.
    pub fn next_move(&mut self, game: &Game, library: &Library) -> Option<Move> {
        if self.plan.is_empty() {
            let imagined = game.imagined(Seed(self.whims.random()));
            let plan = match game.phase {
                Phase::Round => self.take_turn(&imagined, library),
                Phase::Shop => self.shop(&imagined, library),
                Phase::Won | Phase::Lost => return None,
            };
            self.plan.extend(plan);
            if !game.draft.is_empty() {
                self.plan.push_front(Move::Clear);
            }
        }
        self.plan.pop_front()
    }

    fn take_turn(&mut self, game: &Game, library: &Library) -> Vec<Move> {
        if !std::mem::replace(&mut self.has_upgraded, true)
            && let Some(upgrade) = upgrading::best_use(game, library)
        {
            return vec![upgrade];
        }
        self.spell(game, library)
    }

    fn is_strong(&self) -> bool {
        matches!(self.skill, Skill::Strong)
    }
}
