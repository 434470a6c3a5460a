//! Near misses. One is a hazard that was about to hit the turtle, and has gone by.

use crate::chart::Patch;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lookout {
    /// How many tiles the hazard that came so close has to go until it is past.
    passing: Option<f32>,
}

impl Lookout {
    /// Gives whether a near miss is complete, on a tick in which the sea moves by `stride` and the
    /// turtle is not hit. A hazard is close within `close` tiles, and they are watched one at a time.
    pub fn tick(&mut self, turtle: Patch, hazards: &[Patch], close: f32, stride: f32) -> bool {
        let left = self.passing.or_else(|| {
            let zones = hazards.iter().map(|it| it.touched_by(turtle));
            let threats = zones.filter(|it| it.spans(0.0, 0.0) && (0.0..close).contains(&it.left));
            threats.map(|it| it.right).reduce(f32::min)
        });
        self.passing = left.map(|it| it - stride).filter(|&it| it > 0.0);
        left.is_some() && self.passing.is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of a turtle that leaves a hazard's lane when that is so many tiles away.
    fn near_misses(leaves_at: f32) -> usize {
        let at = |x: f32, y: f32| Patch {
            left: x,
            right: x + 1.0,
            bottom: y,
            top: y + 1.0,
        };
        let mut lookout = Lookout::default();
        let places = (0..80).map(|tick| 10.0 - 0.25 * tick as f32);
        let height = |x: f32| if x - 1.0 > leaves_at { 0.0 } else { 4.0 };
        (places.filter(|&x| lookout.tick(at(0.0, height(x)), &[at(x, 0.0)], 2.5, 0.25))).count()
    }

    #[test]
    fn only_a_late_dodge_counts_and_it_counts_once() {
        assert_eq!([0.5, 2.0, 3.0, 20.0].map(near_misses), [1, 1, 0, 0]);
    }
}
