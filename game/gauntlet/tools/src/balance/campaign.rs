//! One newcomer's way through the levels.

use super::career::{Career, Newcomer};
use super::trial::Trial;
use check::headless::Headless;
use rand::seq::IndexedRandom;
use rules::level::LevelKey;
use rules::seed::Seed;
use sim::Level;
use sim::mode::level_files;
use sim::problem::FileProblem;

/// All that one newcomer plays.
#[derive(Clone, Debug)]
pub struct Campaign {
    /// With each level's title.
    pub careers: Vec<(String, Career)>,
    pub trial: Trial,
}

impl Campaign {
    /// From the mode's first level it goes on through the others, where it can buy perks. Any other
    /// level is played alone.
    pub fn play(headless: &mut Headless, level: &Level, seed: Seed) -> Result<Self, FileProblem> {
        let mut files = level_files(level.mode).into_iter();
        let is_first = (files.next())
            .is_some_and(|first| LevelKey::of_path(&first) == LevelKey::of_path(&level.file));
        let later = files.filter(|_| is_first).map(|file| headless.load(&file));
        let later = later.collect::<Result<Vec<_>, _>>()?;
        // The later levels take turns to have the perks tried in them.
        let tried_in = (seed.0.checked_rem(later.len() as u64)).map_or(0, |turn| turn as usize + 1);

        let (mut newcomer, mut careers) = (Newcomer::new(seed), Vec::new());
        let mut trial = Trial::default();
        for (index, level) in [level].into_iter().chain(&later).enumerate() {
            careers.push((level.card.title.clone(), newcomer.play(headless, level)?));
            if index == tried_in
                && let Some(attempt) = newcomer.attempts.choose(&mut seed.stream("trial"))
            {
                trial = Trial::play(headless, level, attempt)?;
            }
        }
        Ok(Self { careers, trial })
    }
}
