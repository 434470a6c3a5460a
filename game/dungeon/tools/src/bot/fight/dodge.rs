//! Choosing a move by trying a few against the attacks that have been announced.

use dungeon::fight::{Arena, Danger, Gait, direction, turned};
use dungeon_rules::Legs;
use rules::tick::TICK_SECONDS;
use sim::space::Vec2;

/// How many ticks ahead it looks, and at every how many.
pub const HORIZON: u32 = 48;
const STEP: usize = 2;
/// How far it wants to pass beside a danger and over it, in tiles.
const MARGIN: f32 = 0.25;
const HEADROOM: f32 = 0.1;
/// It keeps this far from walls, pits and traps, in tiles.
const HALF: f32 = 0.25;
/// The lengths of a side step, a dodge and a flight, in tiles.
const RUNS: [f32; 3] = [0.8, 1.8, 4.0];
/// A jump is as unwelcome as ending so many tiles further from the goal.
const JUMP_COST: f32 = 0.5;

/// A straight run, and then standing still.
#[derive(Clone, Copy, Default)]
pub struct Move {
    pub to: Vec2,
    pub jumps: bool,
}

pub struct Dodger<'a> {
    pub arena: &'a Arena,
    pub gait: Gait,
    pub legs: Legs,
    pub place: Vec2,
    pub hurt_radius: f32,
    pub now: u32,
    /// Ticks since it jumped, while it is in the air.
    pub airborne: Option<u32>,
    /// Nothing hurts it before this tick.
    pub safe_until: u32,
}

impl Dodger<'_> {
    /// `None` if nothing is in the way of the move that it wishes to make.
    pub fn instead_of(&self, wish: Move, dangers: &[Danger]) -> Option<Move> {
        let dangers: Vec<_> = dangers
            .iter()
            .filter(|danger| self.may_meet(danger))
            .collect();
        if self.harm(wish, &dangers) == 0.0 {
            return None;
        }
        let mut ends = vec![self.place, wish.to];
        for eighth in 0..8 {
            let way = turned(Vec2::x(), eighth as f32 / 8.0);
            let free = self
                .arena
                .free_run(self.place, way, RUNS[2], HALF, self.gait);
            ends.extend(
                RUNS.into_iter()
                    .filter(|&run| run < free)
                    .chain([free])
                    .map(|run| self.place + way * run),
            );
        }
        let can_jump = self.airborne.is_none()
            && dangers
                .iter()
                .any(|danger| danger.top < self.legs.jump_height);
        let mut moves: Vec<_> = ends
            .into_iter()
            .flat_map(|to| [false, true].map(|jumps| Move { to, jumps }))
            .filter(|it| can_jump || !it.jumps)
            .map(|it| {
                let bother = (it.to - wish.to).norm() + (it.to - self.place).norm() / 2.0;
                (bother + if it.jumps { JUMP_COST } else { 0.0 }, it)
            })
            .collect();
        moves.sort_by(|a, b| a.0.total_cmp(&b.0));

        let mut best = (f32::MAX, wish);
        for (_, it) in moves {
            let harm = self.harm(it, &dangers);
            // A jump that does not clear everything leaves none for the right moment.
            if harm < best.0 && (harm == 0.0 || !it.jumps) {
                best = (harm, it);
            }
            if harm == 0.0 {
                break;
            }
        }
        Some(best.1)
    }

    fn may_meet(&self, danger: &Danger) -> bool {
        let seconds = HORIZON as f32 * TICK_SECONDS;
        let closing = (self.legs.run_speed + danger.velocity.norm() + danger.spread) * seconds;
        danger.from < self.now + HORIZON
            && danger.until > self.now
            && danger.gap(self.place, self.now) < closing
    }

    fn height_after(&self, ticks: u32) -> f32 {
        let seconds = ticks as f32 * TICK_SECONDS;
        (self.legs.take_off_speed() - self.legs.gravity() * seconds / 2.0) * seconds
    }

    /// Zero for a clean move. A hit counts for more the sooner and the deeper it is.
    fn harm(&self, it: Move, dangers: &[&Danger]) -> f32 {
        let (way, length) = (direction(self.place, it.to), (it.to - self.place).norm());
        let airborne = self.airborne.or(it.jumps.then_some(0));
        let harm_of = |danger: &&Danger| {
            let first = danger.from.max(self.now).max(self.safe_until);
            let ticks = (first..danger.until.min(self.now + HORIZON)).step_by(STEP);
            let hits = ticks.map(|tick| {
                let ahead = tick - self.now;
                let run = (ahead as f32 * TICK_SECONDS * self.legs.run_speed).min(length);
                let depth = self.hurt_radius + MARGIN - danger.gap(self.place + way * run, tick);
                let is_over = airborne.is_some_and(|so_far| {
                    self.height_after(so_far + ahead) > danger.top + HEADROOM
                });
                match depth {
                    _ if is_over || depth <= 0.0 => 0.0,
                    _ if depth < MARGIN => depth,
                    _ => (1.0 + depth) * (2 * HORIZON - ahead) as f32,
                }
            });
            hits.fold(0.0, f32::max)
        };
        dangers.iter().map(harm_of).sum()
    }
}
