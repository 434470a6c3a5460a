//! Telling a near miss from a hit.

use serde::{Deserialize, Serialize};

/// How close a hazard that can hurt came to the hero during one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    Near,
    Touching,
}

/// A hazard is a near miss once it has been near and no longer is, unless it touched the hero in
/// between. Each counts once in a run, so that circling one earns nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NearMisses<H> {
    /// With the closest that each has come: `true` for a touch.
    passing: Vec<(H, bool)>,
    counted: Vec<H>,
}

impl<H> Default for NearMisses<H> {
    fn default() -> Self {
        Self {
            passing: Vec::new(),
            counted: Vec::new(),
        }
    }
}

impl<H: Copy + PartialEq> NearMisses<H> {
    /// Takes the hazards that are close on this tick, and gives those that have just missed.
    pub fn watch(&mut self, close: &[(H, Closeness)]) -> Vec<H> {
        for &(hazard, closeness) in close {
            let touches = closeness == Closeness::Touching;
            match self.passing.iter_mut().find(|(other, _)| *other == hazard) {
                Some((_, touched)) => *touched |= touches,
                None if self.counted.contains(&hazard) => {}
                None => self.passing.push((hazard, touches)),
            }
        }
        let is_gone = |hazard: H| close.iter().all(|&(other, _)| other != hazard);
        let gone = self.passing.extract_if(.., |(hazard, _)| is_gone(*hazard));
        let missed: Vec<_> = gone
            .filter_map(|(hazard, touched)| (!touched).then_some(hazard))
            .collect();
        self.counted.extend(&missed);
        missed
    }

    /// For a level that has been saved again. A hazard with no new name is forgotten.
    #[must_use]
    pub fn renamed(&self, name: impl Fn(H) -> Option<H>) -> Self {
        let passing = self.passing.iter();
        Self {
            passing: passing
                .filter_map(|&(hazard, touched)| Some((name(hazard)?, touched)))
                .collect(),
            counted: self.counted.iter().copied().filter_map(name).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Closeness::{Near, Touching};
    use super::*;

    #[test]
    fn a_hazard_counts_as_it_leaves_and_only_once() {
        let mut misses = NearMisses::default();
        let ticks: [&[_]; 5] = [&[('a', Near)], &[('a', Near)], &[], &[('a', Near)], &[]];
        let counts = ticks.map(|close| misses.watch(close).len());
        assert_eq!(counts, [0, 0, 1, 0, 0]);
    }

    #[test]
    fn a_touch_on_the_way_is_no_miss() {
        let mut misses = NearMisses::default();
        for closeness in [Near, Touching, Near] {
            misses.watch(&[('a', closeness), ('b', Near)]);
        }
        assert_eq!(misses.watch(&[]), ['b']);
    }
}
