//! Which enemies a fight sends, and in what order. How many come is left to the fight, so that the
//! same waves serve any party and difficulty.

use rand::seq::{IndexedRandom, SliceRandom};
use rules::seed::Seed;
use serde::{Deserialize, Serialize};

/// How many kinds join the one that a wave features, before the last wave.
const MOST_ESCORTS: usize = 2;
/// How often a wave's kinds are dealt before its order repeats.
const DEALS: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wave {
    /// From 0 for a fight's first wave to 1 for its last.
    pub progress: f32,
    line: Vec<usize>,
}

impl Wave {
    /// `costs` has one entry for each kind of enemy. The cheapest kind and one other open the
    /// fight, each later wave brings in a new kind while there is one, and the last has them all.
    pub fn draw(seed: Seed, costs: &[u32], count: usize) -> Vec<Self> {
        let mut chance = seed.stream("waves");
        let mut kinds: Vec<_> = (0..costs.len()).collect();
        kinds.shuffle(&mut chance);
        let Some(cheapest) = (0..kinds.len()).min_by_key(|&at| costs[kinds[at]]) else {
            return Vec::new();
        };
        kinds.swap(0, cheapest);

        let mut before = None;
        let wave = |number: usize| {
            let known = &kinds[..kinds.len().min(number + 2)];
            let is_last = number + 1 == count;
            let fresh: Vec<_> = known.iter().filter(|&&kind| Some(kind) != before).collect();
            let featured = match kinds.get(number + 1) {
                Some(&new) => new,
                None => fresh.choose(&mut chance).map_or(kinds[0], |&&kind| kind),
            };
            before = Some(featured);

            let mut hand = if is_last { &kinds } else { known }.to_vec();
            hand.retain(|&kind| kind != featured);
            hand.shuffle(&mut chance);
            if !is_last {
                hand.truncate(1 + number % MOST_ESCORTS);
            }
            hand.push(featured);
            // The cheapest come in pairs, so that no wave is all heavies.
            hand.extend(hand.contains(&kinds[0]).then_some(kinds[0]));
            let mut line = vec![featured];
            for _ in 0..DEALS {
                hand.shuffle(&mut chance);
                line.extend(&hand);
            }
            Self {
                progress: number as f32 / (count - 1).max(1) as f32,
                line,
            }
        };
        (0..count).map(wave).collect()
    }

    /// The kind of the enemy that comes after `sent` others.
    pub fn kind_after(&self, sent: usize) -> Option<usize> {
        self.line.get(sent.checked_rem(self.line.len())?).copied()
    }

    /// A number that grows evenly from the first wave to the last.
    pub fn between(&self, first: f32, last: f32) -> f32 {
        first + (last - first) * self.progress
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    const COSTS: [u32; 4] = [3, 2, 5, 4];

    fn kinds(wave: &Wave) -> BTreeSet<usize> {
        (0..12).filter_map(|sent| wave.kind_after(sent)).collect()
    }

    #[test]
    fn a_fight_opens_with_two_kinds_and_ends_with_all() {
        for seed in 0..200 {
            let waves = Wave::draw(Seed(seed), &COSTS, 4 + seed as usize % 3);
            let (first, last) = (&waves[0], waves.last().unwrap());
            assert!(kinds(first).len() == 2 && kinds(first).contains(&1));
            assert_eq!(kinds(last).len(), 4);
            assert_eq!(
                [first, last].map(|wave| wave.between(8.0, 20.0)),
                [8.0, 20.0]
            );
        }
    }

    #[test]
    fn no_two_waves_in_a_row_feature_the_same_kind() {
        for seed in 0..200 {
            let waves = Wave::draw(Seed(seed), &COSTS, 8);
            let featured: Vec<_> = waves.iter().map(|wave| wave.kind_after(0)).collect();
            assert!(featured.windows(2).all(|pair| pair[0] != pair[1]), "{seed}");
        }
    }

    #[test]
    fn the_seed_decides_the_waves() {
        let of = |seed| Wave::draw(Seed(seed), &COSTS, 5);
        assert_eq!(of(7), of(7));
        assert!((0..50).all(|seed| of(seed) != of(seed + 1)));
    }

    #[test]
    fn one_kind_or_one_wave_is_enough_and_none_gives_no_waves() {
        assert_eq!(Wave::draw(Seed(0), &[1], 3)[2].kind_after(9), Some(0));
        assert_eq!(kinds(&Wave::draw(Seed(0), &COSTS, 1)[0]).len(), 4);
        assert_eq!(Wave::draw(Seed(0), &[], 3), []);
    }
}
