//! What the bot is good at, and what it remembers from move to move.

use rules::perk::PerkId;
use rules::seed::{Seed, Stream};
use std::collections::VecDeque;
use std::sync::Arc;
use words_rules::{Dictionary, Move, Word};

/// What it may do on the perk screen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Shopping {
    #[default]
    Freely,
    /// It never sells this one.
    Keeping(PerkId),
    /// It takes nothing.
    Never,
}

#[derive(Clone, Debug)]
pub enum Skill {
    /// Sees every word of the dictionary, and tries each modifier in every slot.
    Strong,
    /// Knows only these words, overlooks most of them, and judges perks roughly.
    Human(Arc<Dictionary>),
}

pub struct Player {
    pub(super) skill: Skill,
    pub(super) shopping: Shopping,
    pub(super) seed: Seed,
    pub(super) whims: Stream,
    pub(super) plan: VecDeque<Move>,
    /// Oldest first. It judges a modifier by what that would have made of them.
    pub(super) latest_words: Vec<Word>,
    /// The word whose tiles it kept through a refresh.
    pub(super) kept_word: Option<String>,
    /// Since the last word.
    pub(super) has_upgraded: bool,
    /// On this perk screen.
    pub(super) deals: u32,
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

    pub(super) fn is_strong(&self) -> bool {
        matches!(self.skill, Skill::Strong)
    }
}
