//! What the tiles on the scroll are worth before any modifier acts.

use super::{Rules, Tile};
use rules::perk::{Factor, MOST_POINTS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preview {
    pub letters: u64,
    pub length: u64,
    /// What its rubies multiply those by.
    pub rubies: Factor,
    pub total: u64,
}

impl Preview {
    /// Each tile has the letter that it stands for.
    pub fn of(rules: &Rules, tiles: &[Tile]) -> Self {
        let sum = |sum: u64, points: u64| sum.saturating_add(points).min(MOST_POINTS);
        let letters = tiles.iter().map(|&tile| rules.worth(tile)).fold(0, sum);
        let length = rules.points_for_length(tiles.len());
        let (mut rubies, mut total) = (Factor::ONE, sum(letters, length));
        for _ in (0..tiles.len()).filter(|&index| rules.ruby_counts(tiles, index)) {
            rubies = rubies.times(rules.ruby_factor);
            total = rules.ruby_factor.apply(total);
        }
        Self {
            letters,
            length,
            rubies,
            total,
        }
    }
}
