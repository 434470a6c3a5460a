//! Which pattern comes next, and where. Places are in tiles to the right of the turtle.

use crate::swim::{Pace, Swim};
use crate::waters::{Design, Waters};
use rand::Rng;
use rules::seed::Stream;
use serde::{Deserialize, Serialize};

/// A pattern's turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deal {
    /// Its place in the list.
    pub pattern: usize,
    /// Where its root goes.
    pub ahead: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dealer {
    chance: Stream,
    /// Where the latest pattern ends.
    tail: f32,
    /// For each pattern, the number of its latest turn, or zero.
    turns: Vec<u32>,
}

impl Dealer {
    /// The first pattern leaves its gap behind `tail`.
    pub fn new(chance: Stream, tail: f32) -> Self {
        Self {
            chance,
            tail,
            turns: Vec::new(),
        }
    }

    /// The sea has moved by `stride`. Once the latest pattern ends nearer than `horizon`, it gives
    /// one of the half that have waited longest among those that suit the speed.
    pub fn tick(
        &mut self,
        (waters, designs): (&Waters, &[Design]),
        (swim, pace): (&Swim, Pace),
        stride: f32,
        horizon: f32,
    ) -> Option<Deal> {
        self.tail -= stride;
        if self.tail >= horizon {
            return None;
        }
        self.turns.resize(designs.len(), 0);
        let met_at = |at: usize| Some((at, waters.met_at(&designs[at], horizon, swim, pace)?));
        let mut suited = Vec::from_iter((0..designs.len()).filter_map(met_at));
        suited.sort_by_key(|&(at, _)| self.turns[at]);
        let middle = self.turns[suited.get(suited.len().checked_sub(1)? / 2)?.0];
        suited.retain(|&(at, _)| self.turns[at] <= middle);
        // Drawn as a `u32`, which is the same on every machine.
        let (pattern, met_at) = suited[self.chance.random_range(0..suited.len() as u32) as usize];

        let [front, back] = designs[pattern].ends(waters.swimmer.body)?;
        let ahead = (self.tail + waters.gap(met_at)).max(horizon) - front;
        self.tail = ahead + back;
        self.turns[pattern] = self.turns.iter().max()?.saturating_add(1);
        Some(Deal { pattern, ahead })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::waters::tests::{PACE, design, waters};
    use rules::seed::Seed;

    #[test]
    fn patterns_take_turns_at_their_speeds_with_room_to_cross_and_no_lull() {
        let ranges = [[1.0, 1.7], [1.0, 1.7], [1.2, 2.4], [1.5, 3.0], [1.9, 3.0]];
        let designs = ranges.map(|it| design(it, ["x.........x", "", "", "", ""]));
        let (waters, mut swim) = (waters(), Swim::default());
        let mut dealer = Dealer::new(Seed(1).stream("test"), 28.0);
        // Each with where it begins and ends, and the gap before it.
        let mut sent: Vec<(usize, [f32; 2], f32)> = Vec::new();
        for _ in 0..20_000 {
            let (now, stride) = (swim.multiplier(), swim.multiplier() as f32 * 12.5 / 60.0);
            for (pattern, ends, gap) in &mut sent {
                *ends = ends.map(|it| it - stride);
                if ends[0] - *gap <= 0.0 && ends[1] >= 0.0 {
                    assert!((ranges[*pattern][0]..=ranges[*pattern][1]).contains(&now));
                    assert!(ends[0] < 0.0 || *gap >= waters.crossing(now) - 0.01);
                }
            }
            if let Some(deal) = dealer.tick((&waters, &designs), (&swim, PACE), stride, 28.0) {
                let (front, last) = (deal.ahead - 1.0, sent.last());
                let gap = front - last.map_or(28.0, |it| it.1[1]);
                assert!(front >= 28.0 && gap < 20.0, "{front} {gap}");
                assert_ne!(last.map(|it| it.0), Some(deal.pattern));
                sent.push((deal.pattern, [front, front + 22.0], gap));
            }
            swim.live_tick(&[], PACE);
        }
        assert_eq!(swim.multiplier(), 3.0);
        assert!((0..5).all(|pattern| sent.iter().any(|it| it.0 == pattern)));
    }
}
