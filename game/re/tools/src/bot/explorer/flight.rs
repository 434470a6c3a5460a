//! Making a move on the chart, with an upright box for a hero. It takes a few microseconds.

use super::chart::{Chart, Touch};
use super::legs::{Legs, approach};
use super::moves::{Gait, Move, Pilot, Sense};
use super::rect::Rect;
use rules::grid::Cell;
use rules::tick::TICK_SECONDS;

/// The box is this much smaller than the hero, so that what it rests on does not block it.
const SKIN: f32 = 0.004;
/// Corpses never lie quite level, and the hero rolls over a lip this high, in tiles.
const LIP: f32 = 0.12;
/// A longer fall in one tick is taken in parts, in tiles.
const LONGEST_DROP: f32 = 0.7;

#[derive(Clone, Copy, Debug)]
pub struct Landing {
    /// `None` if the hero stands.
    pub touch: Option<Touch>,
    pub hero: Sense,
    pub ticks: u32,
}

/// The chart around one place.
#[derive(Clone)]
pub struct Vicinity<'a> {
    pub chart: &'a Chart,
    pub solids: Vec<Rect>,
}

impl<'a> Vicinity<'a> {
    pub fn of(chart: &'a Chart, x: f32, sight: f32) -> Self {
        let all = chart.solids.iter().chain(&chart.corpses);
        let near = all.filter(|solid| solid.left < x + sight && solid.right > x - sight);
        Self {
            chart,
            solids: near.copied().collect(),
        }
    }

    pub fn with(&self, solid: Rect) -> Self {
        let mut more = self.clone();
        more.solids.push(solid);
        more
    }

    fn solid_in(&self, space: &Rect) -> Option<Rect> {
        // The shift makes the cast round down, also just outside the grid.
        let tile = |along: f32| (along + 16.0) as i32 - 16;
        let (left, right, top) = (tile(space.left), tile(space.right), tile(space.top));
        let mut y = tile(space.bottom);
        while y <= top {
            let mut x = left;
            while x <= right {
                if self.chart.terrain.walls.is_wall(Cell { x, y }) {
                    return Some(Rect::around(x as f32 + 0.5, y as f32 + 0.5, 0.5, 0.5));
                }
                x += 1;
            }
            y += 1;
        }
        self.solids
            .iter()
            .find(|solid| solid.overlaps(space))
            .copied()
    }

    pub fn blocker(&self, x: f32, y: f32) -> Option<Rect> {
        let half = self.chart.half - SKIN;
        self.solid_in(&Rect::around(x, y, half, half))
    }

    /// Whether a hero here has ground under both halves, and so would not topple.
    pub fn bears(&self, x: f32, y: f32) -> bool {
        let half = self.chart.half;
        [-0.6, 0.6].iter().all(|side| {
            let foot = Rect::around(x + side * half, y - half - LIP, half * 0.38, LIP);
            self.solid_in(&foot).is_some()
        })
    }

    /// The nearest place to the real hero's at which the box fits.
    pub fn room_near(&self, x: f32, y: f32) -> [f32; 2] {
        let shifts = (0..12u8).flat_map(|far| {
            let far = f32::from(far) * 0.04;
            [
                (0.0, far),
                (far, 0.01),
                (-far, 0.01),
                (far, far),
                (-far, far),
            ]
        });
        shifts
            .map(|(across, up)| [x + across, y + up])
            .find(|&[x, y]| self.blocker(x, y).is_none())
            .unwrap_or([x, y])
    }

    pub fn fly(&self, [x, y]: [f32; 2], action: Move) -> Option<Landing> {
        let gait = &Gait {
            jump_speed: self.chart.gait.jump_speed * self.chart.outlook.spring,
            ..self.chart.gait
        };
        let (mut pilot, mut legs) = (Pilot::new(action, gait), Legs::STANDING);
        let mut hero = Sense {
            x,
            y,
            is_grounded: true,
            ..Sense::default()
        };
        let mut ticks = 0;
        loop {
            let keys = pilot.keys(&hero)?;
            legs.feel(hero.is_grounded);
            let push = gait.acceleration * TICK_SECONDS;
            hero.speed_x = approach(hero.speed_x, keys.steer * gait.speed, push);
            hero.speed_y = legs.jump(gait, keys.jump, hero.speed_y);
            self.slide(&mut hero);
            self.fall(&mut hero);
            ticks += 1;
            let touch = self.chart.touch_at(hero.x, hero.y);
            let stands = hero.is_grounded && hero.speed_x == 0.0 && pilot.is_under_way();
            if touch.is_some() || stands {
                return Some(Landing { touch, hero, ticks });
            }
        }
    }

    fn slide(&self, hero: &mut Sense) {
        if hero.speed_x == 0.0 {
            return;
        }
        let (x, half) = (hero.x + hero.speed_x * TICK_SECONDS, self.chart.half);
        let Some(solid) = self.blocker(x, hero.y) else {
            hero.x = x;
            return;
        };
        let on_top = solid.top + half;
        if hero.is_grounded && on_top - hero.y < LIP && self.blocker(x, on_top).is_none() {
            (hero.x, hero.y) = (x, on_top);
            return;
        }
        let beside = if hero.speed_x > 0.0 {
            (solid.left - half).max(hero.x)
        } else {
            (solid.right + half).min(hero.x)
        };
        if self.blocker(beside, hero.y).is_none() {
            hero.x = beside;
        }
        hero.speed_x = 0.0;
    }

    fn fall(&self, hero: &mut Sense) {
        let (pull, half) = (self.chart.gait.gravity * TICK_SECONDS, self.chart.half);
        let mut rise = (hero.speed_y - pull / 2.0) * TICK_SECONDS;
        hero.speed_y -= pull;
        hero.is_grounded = false;
        while rise != 0.0 {
            let part = rise.clamp(-LONGEST_DROP, LONGEST_DROP);
            // Looking a little further down finds the ground however weak the pull is.
            let look = if part < 0.0 { part - SKIN } else { part };
            if let Some(solid) = self.blocker(hero.x, hero.y + look) {
                let against = if part < 0.0 {
                    (solid.top + half).min(hero.y)
                } else {
                    (solid.bottom - half).max(hero.y)
                };
                if self.blocker(hero.x, against).is_none() {
                    hero.y = against;
                }
                (hero.speed_y, hero.is_grounded) = (0.0, part < 0.0);
                return;
            }
            hero.y += part;
            rise -= part;
            if rise != 0.0 && self.chart.touch_at(hero.x, hero.y).is_some() {
                return;
            }
        }
    }
}
