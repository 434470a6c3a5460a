//! The kinds of way from one island to the next. Each can be taken in both directions.

use super::reach::Reach;
use super::rect::{Frame, Rect};
use super::shape::{Gait, Pace, Piece, Point, Step, Tuning, distance};
use crate::{Depth, Height, Shuttle, Spot};
use rand::Rng;
use rules::seed::Stream;
use rules::tick::ticks_in;
use std::ops::Range;

/// The time that a person needs to see that a piece has moved, and to set off, in seconds.
const REACTION: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crossing {
    Gap,
    Stones,
    Terrace,
    Cracks,
    Platform,
    Lift,
    Spikes,
    Jets,
    Boulders,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    Floor(Height),
    /// A pit with a piece that can be stood on.
    Piece(Height),
    /// A pit that is jumped, or that a lift goes up in.
    Air,
}

#[derive(Clone, Copy)]
pub struct Patch {
    pub rect: Rect,
    pub cover: Cover,
    /// The islands at the two ends of its stretch.
    pub between: [usize; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Island {
    pub rect: Rect,
    pub floor: Height,
}

/// A stretch as it is laid, with its frame at the far end of what is there so far.
pub struct Stretch<'a> {
    pub patches: Vec<(Rect, Cover)>,
    pub pieces: Vec<Piece>,
    pub steps: Vec<Step>,
    pub gaps: u32,
    frame: Frame,
    floor: Height,
    here: Point,
    /// How the next floor is reached.
    gait: Gait,
    tuning: &'a Tuning,
    reach: Reach,
    /// 0 to 2.
    hardness: i32,
    chance: &'a mut Stream,
}

impl<'a> Stretch<'a> {
    pub fn new(
        (frame, floor): (Frame, Height),
        (tuning, reach, depth): (&'a Tuning, Reach, Depth),
        chance: &'a mut Stream,
    ) -> Self {
        Self {
            patches: Vec::new(),
            pieces: Vec::new(),
            steps: Vec::new(),
            gaps: 0,
            frame,
            floor,
            here: frame.point(-1.0, 0.0),
            gait: Gait::Run,
            tuning,
            reach,
            hardness: depth as i32,
            chance,
        }
    }

    /// Gives the island that it ends on, or `None` if the kind does not suit the floor's height.
    pub fn lay(&mut self, kind: Crossing, descends: bool) -> Option<Island> {
        match kind {
            Crossing::Gap => self.gap(),
            Crossing::Stones => self.stones(),
            Crossing::Terrace => self.terrace(descends)?,
            Crossing::Cracks => self.cracks(),
            Crossing::Platform => self.platform(),
            Crossing::Lift => self.lift()?,
            Crossing::Spikes => self.bands(2, |cell, phase| Piece::Spikes { cell, phase }),
            Crossing::Jets => self.bands(1, |cell, phase| Piece::FlameJet { cell, phase }),
            Crossing::Boulders => self.boulders(),
        }
        let (length, width) = (
            self.chance.random_range(3..=5),
            self.chance.random_range(3..=5),
        );
        let left = self.chance.random_range(1..width);
        let rect = self.cover(length, -left..width - left, Cover::Floor(self.floor));
        self.go(1.0 - length as f32, 0.0);
        Some(Island {
            rect,
            floor: self.floor,
        })
    }

    fn cover(&mut self, length: i32, across: Range<i32>, cover: Cover) -> Rect {
        let rect = self.frame.rect(0..length, across);
        self.patches.push((rect, cover));
        self.frame.shift(length, 0);
        rect
    }

    fn go(&mut self, along: f32, across: f32) {
        let (to, gait) = (
            self.frame.point(along, across),
            std::mem::replace(&mut self.gait, Gait::Run),
        );
        self.steps.push(Step {
            from: self.here,
            to,
            gait,
            is_aside: false,
        });
        self.here = to;
    }

    /// One more for each step of depth, give or take.
    fn count(&mut self) -> i32 {
        1 + (self.hardness + self.chance.random_range(0..=2)) / 2
    }

    fn gap(&mut self) {
        let Reach {
            narrowest, widest, ..
        } = self.reach;
        let width = match self.chance.random_range(0..4) <= self.hardness {
            true => widest,
            false => self
                .chance
                .random_range(narrowest..widest.max(narrowest + 1)),
        };
        self.cover(width, -1..1, Cover::Air);
        (self.gait, self.gaps) = (Gait::Leap, self.gaps + 1);
    }

    fn stones(&mut self) {
        for _ in 0..self.count() {
            self.gap();
            let aside = [0, 0, -1, 1, -2, 2][self.chance.random_range(0..6u8) as usize];
            self.cover(
                2,
                aside.min(0) - 1..aside.max(0) + 1,
                Cover::Floor(self.floor),
            );
            self.go(-1.0, 0.0);
            if aside != 0 {
                self.frame.shift(0, aside);
                self.go(-1.0, 0.0);
            }
        }
        self.gap();
    }

    /// No gap goes with it: one narrow enough to jump upwards could be walked over downwards.
    fn terrace(&mut self, descends: bool) -> Option<()> {
        let goes_down =
            self.floor.0 == 2 || self.floor.0 == 1 && (descends || self.chance.random());
        self.floor.0 = if goes_down {
            self.floor.0 - 1
        } else {
            self.floor.0 + 1
        };
        self.gait = Gait::Ledge;
        self.reach.climbs_ledges.then_some(())
    }

    fn cracks(&mut self) {
        let floor = self.floor;
        let crossing = 2.0 / self.tuning.legs.run_speed + REACTION / 2.0;
        let holds = ticks_in(self.tuning.crack_seconds.max(crossing));
        let is_bridge = self.chance.random_ratio(1, 3);
        for patch in 0..self.count().max(if is_bridge { 2 } else { 1 }) {
            if patch == 0 || !is_bridge {
                self.gap();
            }
            let cells = self.cover(2, -1..1, Cover::Piece(floor)).cells();
            self.pieces
                .extend(cells.map(|cell| Piece::CrackedTile { cell, floor, holds }));
            self.go(-1.0, 0.0);
        }
        self.gap();
    }

    fn shuttle(&mut self, ends: [(Point, Height); 2], pace: Pace, least_wait: f32) -> Shuttle {
        let stops = ends.map(|([x, y], floor)| Spot {
            x,
            y,
            height: floor.tiles(),
        });
        let way = distance(ends[0].0, ends[1].0) + (stops[0].height - stops[1].height).abs();
        let wait = ticks_in(pace.wait.max(least_wait).min(60.0));
        let travel = ticks_in(way / pace.speed.max(0.1)).max(1);
        Shuttle {
            stops,
            wait,
            travel,
            head_start: self.chance.random_range(0..2 * (wait + travel)),
        }
    }

    /// A piece of two by two tiles that stops flush with the floor at each end of a pit.
    fn ferry(&mut self, span: i32, to: Height, pace: Pace) -> Shuttle {
        let ends = [
            (self.frame.point(1.0, 0.0), self.floor),
            (self.frame.point(span as f32 - 1.0, 0.0), to),
        ];
        self.cover(
            span,
            -1..1,
            if to == self.floor {
                Cover::Piece(to)
            } else {
                Cover::Air
            },
        );
        (self.floor, self.gait) = (to, Gait::Ride);
        self.shuttle(ends, pace, REACTION + 3.0 / self.tuning.legs.run_speed)
    }

    fn platform(&mut self) {
        let span = self.reach.beyond.max(4) + self.chance.random_range(1..=3);
        let shuttle = self.ferry(span, self.floor, self.tuning.platform);
        self.pieces.push(Piece::Platform(shuttle));
    }

    /// It rises on a slant, because its pit must be too wide to walk over from the top.
    fn lift(&mut self) -> Option<()> {
        let to = Height([Some(2), None, Some(0)][usize::from(self.floor.0)]?);
        let span = self.reach.unwalkable(self.floor, to).max(3);
        let shuttle = self.ferry(span, to, self.tuning.lift);
        self.pieces.push(Piece::Lift(shuttle));
        Some(())
    }

    /// A gap, and a causeway with bands of hazards across it that go off in a wave.
    fn bands(&mut self, thickness: i32, piece: fn(rules::grid::Cell, f32) -> Piece) {
        let (floor, mut phase) = (Cover::Floor(self.floor), self.chance.random::<f32>());
        self.gap();
        for _ in 0..(self.count() + 1).min(4 - thickness + self.hardness / 2) {
            self.cover(2, -1..1, floor);
            self.go(-1.0, 0.0);
            let cells = self.cover(thickness, -1..1, floor).cells();
            self.pieces.extend(cells.map(|cell| piece(cell, phase)));
            phase = (phase + 0.7) % 1.0;
        }
    }

    /// A yard with boulders that roll across the way.
    fn boulders(&mut self) {
        let floor = self.floor;
        for lane in 0..self.count() {
            if lane > 0 {
                self.go(0.0, 0.0);
            }
            let mut ends = [-2.5, 2.5].map(|across| (self.frame.point(1.5, across), floor));
            ends.rotate_left(lane as usize % 2);
            let shuttle = self.shuttle(ends, self.tuning.boulder, 0.0);
            self.pieces.push(Piece::Boulder(shuttle));
            self.cover(3, -3..3, Cover::Floor(floor));
        }
    }
}
