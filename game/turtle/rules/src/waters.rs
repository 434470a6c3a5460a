//! A sea that comes in patterns, and whether a pattern is fair in it. Lengths are in tiles.

use crate::chart::{CELL, Chart, Patch, Swimmer};
use crate::swim::{Pace, Swim};
use rules::tick::TICK_SECONDS;
use serde::{Deserialize, Serialize};

/// The most that a pattern may measure, and the most that a turtle may need between two.
pub const LONGEST_PATTERN: f32 = 300.0;

/// Speeds that look the same on the screen count as the same.
const ROUNDING: f64 = 0.005;

/// A pattern, as far as the rules are concerned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Design {
    /// The multipliers between which it may appear.
    pub slowest: f64,
    pub fastest: f64,
    /// Seen from its root.
    pub hazards: Vec<Patch>,
    pub stars: Vec<Patch>,
    /// Whether a hazard in it has a route of its own.
    pub wanders: bool,
}

impl Design {
    /// The first and the last place at which a turtle with this `body` can touch anything in it.
    pub fn ends(&self, body: Patch) -> Option<[f32; 2]> {
        let zones = (self.hazards.iter().chain(&self.stars)).map(|it| it.touched_by(body));
        (zones.map(|it| [it.left, it.right])).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }
}

/// Why a pattern is never sent. A place is how far right of its root the turtle's middle is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    Empty,
    TooLong,
    Wanders,
    /// The sea never has a speed that is between its two.
    NoSpeed,
    Blocked(f32),
    /// A lane ends here, and must be left before that can be seen.
    BlindAlley(f32),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Waters {
    pub swimmer: Swimmer,
    /// At a multiplier of 1, in tiles per second.
    pub speed: f32,
    /// The multiplier at which it stops growing.
    pub top: f64,
    /// The seconds by which a player may mistime each change of lane.
    pub leeway: f32,
    /// The least clear water between two patterns.
    pub shortest_gap: f32,
}

impl Waters {
    fn speed_at(&self, multiplier: f64) -> f32 {
        (f64::from(self.speed) * multiplier) as f32
    }

    /// The clear water in which a turtle gets from any lane to any other.
    pub fn crossing(&self, multiplier: f64) -> f32 {
        let changes = self.swimmer.changes(self.speed_at(multiplier), self.leeway);
        changes.iter().map(|&it| it as f32 * CELL).sum::<f32>() + CELL
    }

    /// The clear water before a pattern that is met at no more than this multiplier.
    pub fn gap(&self, multiplier: f64) -> f32 {
        self.crossing(multiplier).max(self.shortest_gap)
    }

    /// The most that a pattern is met at.
    pub fn fastest(&self, design: &Design) -> f64 {
        design.fastest.min(self.top)
    }

    /// With none, the pattern can be passed at each of its speeds, from whichever lane the pattern
    /// before has left the turtle in.
    pub fn flaw(&self, design: &Design) -> Option<Flaw> {
        let Some([front, back]) = design.ends(self.swimmer.body) else {
            return Some(Flaw::Empty);
        };
        let fastest = self.fastest(design) + ROUNDING;
        let crossing = self.crossing(fastest);
        if design.wanders {
            return Some(Flaw::Wanders);
        } else if !(..=LONGEST_PATTERN).contains(&(back - front)) {
            return Some(Flaw::TooLong);
        } else if design.slowest.max(1.0) > fastest {
            return Some(Flaw::NoSpeed);
        } else if crossing > LONGEST_PATTERN {
            return Some(Flaw::Blocked(front));
        }
        let (stretch, speed) = ([front - crossing, back + CELL], self.speed_at(fastest));
        let chart = Chart::new(&self.swimmer, &design.hazards, stretch, speed, self.leeway);
        let blocked = chart.stuck_after().map(|it| Flaw::Blocked(stretch[0] + it));
        let alley = || chart.blind_alley(self.swimmer.sight);
        blocked.or_else(|| alley().map(|it| Flaw::BlindAlley(stretch[0] + it)))
    }

    /// The greatest multiplier that a pattern would be met at, if the one before ended `ahead` of the
    /// turtle. `None` unless the sea keeps to the pattern's speeds from now until it has gone by.
    pub fn met_at(&self, design: &Design, ahead: f32, swim: &Swim, pace: Pace) -> Option<f64> {
        let [front, back] = design.ends(self.swimmer.body)?;
        let way = ahead.max(0.0) + self.gap(self.fastest(design) + ROUNDING) + back - front;
        let ticks = way / (self.speed_at(swim.multiplier()) * TICK_SECONDS);
        let last = swim.multiplier_after((ticks as u32).saturating_add(2), pace);
        let is_due = design.slowest - ROUNDING <= swim.multiplier();
        (is_due && last <= design.fastest + ROUNDING).then_some(last)
    }

    /// The first multiplier at which none of `designs` can be sent, when they are sent from `ahead`
    /// of the turtle.
    pub fn first_lull(&self, designs: &[Design], ahead: f32, pace: Pace) -> Option<f64> {
        const MOST_STEPS: usize = 1000;
        let grown = |&it: &f64| Some(pace.grown(it)).filter(|&next| next > it);
        let mut steps = std::iter::successors(Some(1.0), grown).take(MOST_STEPS);
        steps.find(|&multiplier| {
            let swim = Swim::about_to_grow(multiplier, pace);
            (designs.iter()).all(|it| self.met_at(it, ahead, &swim, pace).is_none())
        })
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub const PACE: Pace = Pace {
        points_per_second: 10,
        growth: 1.1,
        growth_ticks: 480,
        top: 3.0,
        freeze_ticks: 48,
    };

    fn square(x: f32, y: f32) -> Patch {
        Patch {
            left: x - 0.5,
            right: x + 0.5,
            bottom: y - 0.5,
            top: y + 0.5,
        }
    }

    pub fn waters() -> Waters {
        Waters {
            swimmer: Swimmer {
                body: square(0.0, 0.0),
                lanes: vec![-4.0, 0.0, 4.0],
                lane_speed: 30.0,
                sight: 25.0,
            },
            speed: 12.5,
            top: 3.0,
            leeway: 0.1,
            shortest_gap: 8.0,
        }
    }

    /// The rows are 2 tiles apart, so every other one is a lane. So are the columns.
    pub fn design([slowest, fastest]: [f64; 2], rows: [&str; 5]) -> Design {
        let row = |(line, y): (&str, f32)| {
            let columns = line.match_indices('x');
            Vec::from_iter(columns.map(|(column, _)| square(2.0 * column as f32, y)))
        };
        let rows = rows.into_iter().zip([4.0, 2.0, 0.0, -2.0, -4.0]);
        Design {
            slowest,
            fastest,
            hazards: rows.flat_map(row).collect(),
            ..Design::default()
        }
    }

    fn flaw(fastest: f64, rows: [&str; 5]) -> Option<Flaw> {
        waters().flaw(&design([1.0, fastest], rows))
    }

    #[test]
    fn a_wall_is_blocked_where_it_stands_and_a_door_in_any_lane_is_not() {
        let wall = flaw(1.0, ["..x", "", "..x", "", "..x"]);
        assert_eq!(wall, Some(Flaw::Blocked(3.0)));
        assert_eq!(flaw(3.0, ["", "", "x", "", "x"]), None);
        assert_eq!(flaw(3.0, ["x", "", "x", "", ""]), None);
    }

    #[test]
    fn a_slalom_that_is_fair_when_slow_is_blocked_when_fast() {
        let slalom = [".....x", "", "x....x", "", "x"];
        assert_eq!(flaw(1.2, slalom), None);
        assert!(matches!(flaw(2.0, slalom), Some(Flaw::Blocked(_))));
    }

    #[test]
    fn hazards_between_two_lanes_stop_only_a_change() {
        assert_eq!(flaw(1.0, ["", "xxxxxx", "x", "", "x"]), None);
        let fenced = flaw(1.0, [".....x", "xxxxxx", "x", "", "x"]);
        assert!(matches!(fenced, Some(Flaw::Blocked(_))));
    }

    #[test]
    fn a_dead_end_must_be_in_sight_at_the_fork() {
        assert_eq!(flaw(1.0, ["....x", "", "xxxxx", "", ""]), None);
        let long = flaw(1.0, ["..............x", "", "xxxxxxxxxxxxxxx", "", ""]);
        assert_eq!(long, Some(Flaw::BlindAlley(27.0)));
    }

    #[test]
    fn what_cannot_be_charted_is_refused() {
        let one = ["x", "", "", "", ""];
        let long = format!("x{}x", ".".repeat(200));
        assert_eq!(flaw(1.0, [""; 5]), Some(Flaw::Empty));
        assert_eq!(flaw(1.0, [&long, "", "", "", ""]), Some(Flaw::TooLong));
        for speeds in [[2.0, 1.5], [4.0, 5.0], [0.0, 0.5]] {
            assert_eq!(waters().flaw(&design(speeds, one)), Some(Flaw::NoSpeed));
        }
        let mut stiff = waters();
        stiff.swimmer.lane_speed = 0.0;
        assert!(stiff.flaw(&design([1.0, 2.0], one)).is_some());
    }

    #[test]
    fn a_speed_with_no_pattern_is_found() {
        let lull = |ranges: &[[f64; 2]]| {
            let designs = ranges.iter().map(|&it| design(it, ["x", "", "", "", ""]));
            waters().first_lull(&Vec::from_iter(designs), 28.0, PACE)
        };
        assert_eq!(lull(&[[1.0, 2.0], [1.7, 3.0]]), None);
        assert!(lull(&[[1.0, 2.0], [2.0, 3.0]]).is_some_and(|it| (1.9..2.0).contains(&it)));
        assert_eq!(lull(&[]), Some(1.0));
    }
}
