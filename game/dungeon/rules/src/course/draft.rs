//! One try at fitting a course's stretches together.

use super::ground;
use super::reach::Reach;
use super::rect::{Frame, Rect};
use super::shape::{Course, Gait, Piece, Point, Step, Tuning, distance};
use super::stretch::{Cover, Crossing, Island, Patch, Stretch};
use crate::{Depth, Doorway, Height, Order, Side};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rules::grid::Cell;
use rules::party::PartySize;
use rules::seed::Stream;
use rules::tick::ticks_in;

const FEWEST_GAPS: u32 = 7;
const TRIES_PER_STRETCH: u32 = 8;
const MOST_DEAD_ENDS: u32 = 40;
const MOST_STRETCHES: usize = 60;
/// The most stretches that it may take to get to the exit's wall, once it is long enough.
const LONGEST_OVERRUN: u32 = 3;
/// The most tiles that a course spreads over at first, for each second and tile per second of it.
const SPREAD: [f32; 2] = [0.42, 0.3];
/// A hero with a longer jump than this, in tiles, may find short cuts.
const WIDEST_BERTH: i32 = 7;
const LONGEST_PORCH: i32 = 7;
/// How far from a lever's middle a hero can pull it, in tiles, with some to spare.
const LEVER_REACH: f32 = 1.0;
/// How far the way between sprung levers strays from either, in tiles across and up, so that the
/// screen shows a hero who holds one and a friend on the way.
const LEVER_VIEW: [f32; 2] = [28.0, 12.5];

/// What a course is to have. It outlasts many drafts, so that what is hard to fit is no rarer for it.
pub struct Wanted {
    seconds: f32,
    /// Dealt in turn, and again from the top.
    deck: Vec<Crossing>,
    /// Each with the share of the course after which it is due.
    branches: Vec<(f32, Branch)>,
}

#[derive(Clone, Copy)]
enum Branch {
    Lever(Crossing),
    /// It comes last, because it has to be the last that is pulled.
    SprungPair,
}

impl Wanted {
    pub fn draw(order: &Order, tuning: &Tuning, chance: &mut Stream) -> Self {
        use Crossing::{Boulders, Cracks, Jets, Lift, Platform, Spikes, Stones, Terrace};
        let mut deck = vec![Terrace, Cracks, Platform, Lift, Spikes, Jets, Boulders];
        deck.shuffle(chance);
        // An early course shows only a few kinds, with plain jumps between them.
        if order.depth == Depth::Early {
            deck.truncate(5);
            deck.insert(3, Stones);
        }
        deck.insert(0, Stones);
        let lever = Branch::Lever(match order.depth {
            Depth::Early => Crossing::Gap,
            _ => *[Stones, Cracks, Spikes, Jets]
                .choose(chance)
                .unwrap_or(&Stones),
        });
        let due = chance.random_range(0.25..0.6);
        let branches = match order.depth {
            Depth::Middle if chance.random() => vec![(due, Branch::SprungPair)],
            Depth::Early | Depth::Middle => vec![(due, lever)],
            Depth::Late => vec![(due / 2.0, lever), (0.6, Branch::SprungPair)],
        };
        Self {
            seconds: tuning.seconds + tuning.seconds_per_depth * f32::from(order.depth as u8),
            deck,
            branches,
        }
    }
}

#[derive(Clone)]
pub struct Draft<'a> {
    order: &'a Order,
    tuning: &'a Tuning,
    reach: Reach,
    /// The room that a course may take grows with each draft that has failed.
    roominess: f32,
    islands: Vec<Island>,
    patches: Vec<Patch>,
    pieces: Vec<Piece>,
    route: Vec<Step>,
    here: Point,
    /// The island at the end of the main way.
    at: usize,
    /// Counts of what the main way has so far.
    gaps: u32,
    dealt: usize,
    branches: usize,
    overrun: u32,
}

impl<'a> Draft<'a> {
    pub fn new(order: &'a Order, tuning: &'a Tuning, reach: Reach, failed: u32) -> Self {
        let rect = Rect {
            low: [-2, -2],
            high: [3, 3],
        };
        Self {
            order,
            tuning,
            reach,
            roominess: 1.0 + failed as f32 / 50.0,
            islands: vec![Island {
                rect,
                floor: Height(0),
            }],
            patches: vec![Patch {
                rect,
                cover: Cover::Floor(Height(0)),
                between: [0, 0],
            }],
            pieces: Vec::new(),
            route: Vec::new(),
            here: [0.5, 0.5],
            at: 0,
            gaps: 0,
            dealt: 0,
            branches: 0,
            overrun: 0,
        }
    }

    /// Takes back a few stretches at each dead end, and gives up after some of those.
    pub fn grow(self, wanted: &Wanted, exit: Side, chance: &mut Stream) -> Option<Course> {
        let (mut history, mut dead_ends) = (vec![self], 0);
        while dead_ends < MOST_DEAD_ENDS && history.len() < MOST_STRETCHES {
            let mut draft = history.last()?.clone();
            let is_ready = draft.has_all(wanted) && draft.islands[draft.at].floor == Height(0);
            if is_ready && let Some(course) = draft.finish(exit, chance) {
                return Some(course);
            }
            if draft.advance(wanted, exit, chance).is_some() {
                history.push(draft);
            } else {
                dead_ends += 1;
                let back = [0, 0, 1, 1, 2, 3].choose(chance)?;
                history.truncate(history.len().saturating_sub(*back).max(1));
            }
        }
        None
    }

    fn has_all(&self, wanted: &Wanted) -> bool {
        self.seconds(&self.route) >= wanted.seconds
            && self.gaps >= FEWEST_GAPS
            && self.branches == wanted.branches.len()
    }

    /// Adds a stretch to the main way, after a side path if one is due.
    fn advance(&mut self, wanted: &Wanted, exit: Side, chance: &mut Stream) -> Option<()> {
        let done = self.seconds(&self.route) / wanted.seconds;
        if let Some(&(due, branch)) = wanted.branches.get(self.branches)
            && done > due
        {
            match branch {
                Branch::Lever(kind) => {
                    let cell = self.side_path(kind, chance)?;
                    self.pieces.push(Piece::Lever { cell });
                }
                Branch::SprungPair => self.sprung_pair(chance)?,
            }
            self.branches += 1;
        }
        let (is_ending, floor) = (self.has_all(wanted), self.islands[self.at].floor);
        if is_ending {
            self.overrun += 1;
        }
        let kind = match (wanted.deck[self.dealt % wanted.deck.len()], floor.0) {
            _ if self.overrun > LONGEST_OVERRUN => return None,
            (_, 0) if is_ending => Crossing::Gap,
            (_, 2) if is_ending => Crossing::Lift,
            (_, 1) if is_ending => Crossing::Terrace,
            _ if done > 1.0 => Crossing::Stones,
            (Crossing::Lift, 1) => Crossing::Terrace,
            (Crossing::Terrace, _) if !self.reach.climbs_ledges => Crossing::Gap,
            (kind, _) => kind,
        };
        let mut sides = Side::ALL.to_vec();
        sides.extend(std::iter::repeat_n(exit, if done > 0.7 { 4 } else { 0 }));
        let (island, gaps) = self.extend((kind, is_ending), &sides, chance)?;
        (self.at, self.gaps, self.dealt) = (island, self.gaps + gaps, self.dealt + 1);
        Some(())
    }

    /// The least time that some steps take, without any waiting.
    fn seconds(&self, steps: &[Step]) -> f32 {
        steps.iter().map(Step::length).sum::<f32>() / self.tuning.legs.run_speed
    }

    fn run_to(&mut self, to: Point) {
        if to != self.here {
            self.route.push(Step {
                from: self.here,
                to,
                gait: Gait::Run,
                is_aside: false,
            });
            self.here = to;
        }
    }

    /// Adds a stretch from the end of the main way to a new island, and gives that with the gaps on the way.
    fn extend(
        &mut self,
        (kind, descends): (Crossing, bool),
        sides: &[Side],
        chance: &mut Stream,
    ) -> Option<(usize, u32)> {
        let from = self.at;
        let Island { rect, floor } = self.islands[from];
        for _ in 0..TRIES_PER_STRETCH {
            let side = *sides.choose(chance)?;
            let frame = Frame::new(rect, side, chance.random_range(rect.lines(side)));
            let mut stretch = Stretch::new(
                (frame, floor),
                (self.tuning, self.reach, self.order.depth),
                chance,
            );
            let island = stretch.lay(kind, descends)?;
            if !self.fits(from, &stretch.patches) {
                continue;
            }
            let between = [from, self.islands.len()];
            self.islands.push(island);
            self.patches
                .extend(stretch.patches.iter().map(|&(rect, cover)| Patch {
                    rect,
                    cover,
                    between,
                }));
            self.pieces.append(&mut stretch.pieces);
            self.run_to(stretch.steps.first()?.from);
            self.here = stretch.steps.last()?.to;
            self.route.append(&mut stretch.steps);
            return Some((between[1], stretch.gaps));
        }
        None
    }

    fn bounds(&self) -> Rect {
        self.patches
            .iter()
            .fold(self.islands[0].rect, |all, patch| all.around(patch.rect))
    }

    /// Whether there is room for new patches that start from an island.
    fn fits(&self, from: usize, new: &[(Rect, Cover)]) -> bool {
        let bounds = new
            .iter()
            .fold(self.bounds(), |all, (rect, _)| all.around(*rect));
        let length = self.tuning.legs.run_speed.max(5.0) * self.tuning.seconds.max(20.0);
        let entrance = self.order.entrance;
        bounds
            .size()
            .into_iter()
            .zip(SPREAD)
            .all(|(size, spread)| size as f32 <= spread * length * self.roominess)
            && bounds.extent(entrance) == self.islands[0].rect.extent(entrance)
            && self.is_clear(from, new)
    }

    /// What meets at the same island must not be walkable from it, and all else not even jumpable.
    fn is_clear(&self, from: usize, new: &[(Rect, Cover)]) -> bool {
        let is_next_to = |island: usize| {
            self.patches
                .iter()
                .any(|patch| patch.between == [island, from] || patch.between == [from, island])
        };
        let mut others = self
            .patches
            .iter()
            .filter(|patch| patch.rect != self.islands[from].rect);
        others.all(|old| {
            let is_near = old.between.contains(&from)
                || old.rect == self.islands[old.between[1]].rect && is_next_to(old.between[1]);
            new.iter().all(|&(rect, cover)| {
                let unwalkable = match (cover, old.cover) {
                    (Cover::Air, _) | (_, Cover::Air) => 0,
                    (
                        Cover::Floor(one) | Cover::Piece(one),
                        Cover::Floor(other) | Cover::Piece(other),
                    ) => self.reach.unwalkable(one, other),
                };
                rect.apart(old.rect)
                    >= unwalkable.max(if is_near {
                        0
                    } else {
                        self.reach.beyond.min(WIDEST_BERTH)
                    })
            })
        })
    }

    /// Goes to the middle of a new island and back, and gives that cell.
    fn side_path(&mut self, kind: Crossing, chance: &mut Stream) -> Option<Cell> {
        let start = self.route.len();
        let (island, _) = self.extend((kind, false), &Side::ALL, chance)?;
        let Rect { low, high } = self.islands[island].rect;
        let cell = Cell::containing([0, 1].map(|axis| (low[axis] + high[axis]) as f32 / 2.0));
        self.run_to(cell.centre());
        let back: Vec<_> = self.route[start..]
            .iter()
            .rev()
            .map(|step| step.reversed())
            .collect();
        self.here = back.last()?.to;
        self.route.extend(back);
        self.route[start..]
            .iter_mut()
            .for_each(|step| step.is_aside = true);
        Some(cell)
    }

    /// Two levers on side paths that have nothing to wait for, so that the time between is known.
    fn sprung_pair(&mut self, chance: &mut Stream) -> Option<()> {
        let start = self.route.len();
        // Most pairs of long paths would not fit on one screen.
        let [one, other] = [(); 2].map(|()| {
            if chance.random_ratio(1, 3) {
                Crossing::Stones
            } else {
                Crossing::Gap
            }
        });
        let first = self.side_path(one, chance)?;
        let middle = self.route.len();
        let second = self.side_path(other, chance)?;
        let (legs, apart) = (self.tuning.legs, distance(first.centre(), second.centre()));

        // Even in a straight line, one hero is too slow for the party's time.
        let too_short = (apart - 2.0 * LEVER_REACH) / legs.run_speed;
        let between = &self.route[(start + middle) / 2..(middle + self.route.len()) / 2];
        let is_in_view = |lever: Cell, step: &Step| {
            (0..2).all(|axis| (step.to[axis] - lever.centre()[axis]).abs() <= LEVER_VIEW[axis])
        };
        let shares_the_screen =
            (between.iter()).all(|step| is_in_view(first, step) && is_in_view(second, step));
        if too_short < self.tuning.spring_seconds.min(1.5) || !shares_the_screen {
            return None;
        }
        let leaps = between
            .iter()
            .filter(|step| step.gait == Gait::Leap)
            .count() as f32;
        let holds_alone = ticks_in(
            self.seconds(between) + leaps * legs.air_time / 2.0 + self.tuning.lone_spare_seconds,
        );
        let holds = match self.order.party {
            PartySize::ALONE => holds_alone,
            _ => ticks_in(self.tuning.spring_seconds.min(too_short)),
        };
        self.pieces
            .extend([first, second].map(|cell| Piece::SprungLever {
                cell,
                holds,
                holds_alone,
            }));
        Some(())
    }

    /// A strip of floor from an island out to the room's wall, and the doorway at its end.
    fn porch(&self, island: usize, side: Side, line: i32) -> (Rect, Doorway) {
        let rect = self.islands[island].rect;
        let length = self.bounds().extent(side) + ground::MARGIN - rect.extent(side);
        let frame = Frame::new(rect, side, line);
        let cell = Cell::containing(frame.point(length as f32 + 0.5, 0.5));
        (frame.rect(0..length, -1..2), Doorway { side, cell })
    }

    /// Ends the course, if it has a clear way to the exit's wall.
    fn finish(&mut self, exit: Side, chance: &mut Stream) -> Option<Course> {
        let at = self.at;
        let (rect, floor) = (self.islands[at].rect, Cover::Floor(Height(0)));
        let lines = rect.lines(exit);
        let (way_in, entrance) = self.porch(0, self.order.entrance, 0);
        let (way_out, exit) = self.porch(at, exit, chance.random_range(lines.start..lines.end - 1));
        let is_short = way_out.extent(exit.side) - rect.extent(exit.side) <= LONGEST_PORCH;
        let is_clear =
            self.is_clear(0, &[(way_in, floor)]) && self.is_clear(at, &[(way_out, floor)]);
        if !(is_short && is_clear) {
            return None;
        }
        let room = self.bounds().grown(ground::MARGIN + 1);
        self.patches.extend([way_in, way_out].map(|rect| Patch {
            rect,
            cover: floor,
            between: [at, at],
        }));

        let from = entrance.inside().centre();
        self.route.insert(
            0,
            Step {
                from,
                to: [0.5, 0.5],
                gait: Gait::Run,
                is_aside: false,
            },
        );
        let back = (way_out.extent(exit.side) - rect.extent(exit.side)) as f32;
        let ([x, y], (dx, dy)) = (exit.inside().centre(), exit.side.step());
        self.run_to([x - dx as f32 * back, y - dy as f32 * back]);
        self.run_to([x, y]);
        let (pieces, route) = (
            std::mem::take(&mut self.pieces),
            std::mem::take(&mut self.route),
        );
        ground::dig(room, &self.patches, [entrance, exit], pieces, route, chance)
    }
}
