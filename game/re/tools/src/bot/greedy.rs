//! A bot for /re/ sections that run from left to right, or from right to left. It follows hints
//! and rides platforms.
//!
//! It walks while that is safe, and otherwise takes the surest jump that gets it further. In a
//! section with hints it dies where they say and nowhere else. In one without, it improvises: a body
//! onto a live floor that is too wide, or at the foot of a wall that is too high.

use super::rehearsal::{End, Move, Rehearsal, steer};
use check::prove::Hints;
use fyrox::core::pool::Handle;
use fyrox::fxhash::FxHashSet;
use fyrox::graph::SceneGraph;
use fyrox::scene::{dim2::rigidbody::RigidBody, graph::Graph, node::Node};
use re::{BotHint, ReLevel, SquareHero};
use rules::grid::Cell;
use rules::input::{Button, Input};
use rules::tick::ticks_in;
use sim::Run;
use sim::declared::{Flame, Role, with_role};
use sim::scripts;
use sim::space::{Vec2, place_of, tile_at};

/// It thinks again after this many ticks of walking or waiting.
const THINKING_TICKS: u32 = 5;
/// The walks that it tries, in tiles, longest first.
const STRIDES: [f32; 4] = [2.0, 1.0, 0.5, 0.25];
/// The jumps that it tries are this far apart, in tiles.
const JUMP_SPACING: f32 = 0.2;
/// A walk or a jump counts as getting somewhere from this many tiles on.
const LEAST_WALK: f32 = 0.15;
const LEAST_JUMP: f32 = 0.5;
/// How near a hint it must die, in tiles.
const NEAR_HINT: Vec2 = Vec2::new(0.25, 0.8);
/// An improvised body goes this share of a full jump away, so that the next life can land on it.
const BODY_SPACING: f32 = 0.68;
/// Bodies settle, and saws pass, within this many ticks of waiting.
const SETTLING_TICKS: u32 = 20;
const PATIENCE_TICKS: u32 = 200;
/// A platform must wait this long for a jump to or from it.
const JUMP_TICKS: u32 = 60;
/// After this many improvised deaths in one section, more would not help.
const MOST_IMPROVISED: u32 = 12;
/// It is stuck once a life has gone this long without a new tile.
const STUCK_TICKS: u32 = 900;

#[derive(Clone, Copy)]
struct Hint {
    place: Vec2,
    at_speed: bool,
}

#[derive(Clone, Copy, Default)]
enum Doing {
    #[default]
    Waiting,
    Moving(Move),
    /// Making room for a jump.
    Retreating(Move),
    GivingUp,
}

#[derive(Default)]
pub struct Greedy {
    heeds: Hints,
    doing: Doing,
    ticks_doing: u32,
    ticks_waiting: u32,
    /// The deaths and checkpoints so far, to notice new ones by.
    seen: Option<(u32, usize)>,
    /// The world X of the next checkpoint or the goal.
    destination: f32,
    /// Those of this section that are still to be followed, last first.
    hints: Vec<Hint>,
    is_hinted: bool,
    /// The deaths in this section that no hint asked for.
    improvised: u32,
    tiles_of_this_life: FxHashSet<Cell>,
    ticks_on_old_tiles: u32,
}

impl Greedy {
    pub fn new(heeds: Hints) -> Self {
        Self {
            heeds,
            ..Self::default()
        }
    }

    /// `None` once it is stuck.
    pub fn input(&mut self, graph: &Graph) -> Option<Input> {
        let level = ReLevel::of(graph).ok()?;
        self.notice(graph, level);
        let (hero, script) = (
            level.hero(),
            scripts::of::<SquareHero>(graph, level.hero()).ok()?,
        );
        let (place, velocity) = (
            place_of(&graph[hero]),
            graph[hero].cast::<RigidBody>()?.lin_vel(),
        );
        self.ticks_doing += 1;
        self.ticks_on_old_tiles += 1;
        if self.tiles_of_this_life.insert(tile_at(place)) {
            self.ticks_on_old_tiles = 0;
        }
        if self.ticks_on_old_tiles > STUCK_TICKS || self.improvised > MOST_IMPROVISED {
            return None;
        }

        let must_finish = match self.doing {
            Doing::Moving(Move { jumps, .. }) => jumps,
            Doing::Retreating(_) => true,
            Doing::Waiting | Doing::GivingUp => false,
        };
        let has_landed =
            script.ticks_off_ground().is_some() && (!must_finish || velocity.x.abs() < 1.0);
        if has_landed && self.ticks_doing > THINKING_TICKS {
            let rehearsal = Rehearsal::new(graph, hero, velocity, Run::of(graph).ok()?.tick())?;
            self.doing = self.choose(&rehearsal);
            self.ticks_waiting = if matches!(self.doing, Doing::Waiting) {
                self.ticks_waiting + self.ticks_doing
            } else {
                0
            };
            self.ticks_doing = 0;
        }
        let throws = self.hints.last().is_some_and(|hint| {
            hint.at_speed
                && (hint.place.x - place.x).abs() < STRIDES[1]
                && (hint.place.x - place.x) * velocity.x < 0.0
                && velocity.x.abs() > 1.0
        });
        let input = match self.doing {
            Doing::Waiting => Input::default(),
            Doing::GivingUp => Input::default().with(Button::GiveUp),
            Doing::Moving(Move { target, jumps }) | Doing::Retreating(Move { target, jumps }) => {
                let input = Input::toward(-steer(script, place.x, velocity.x, target) as i32, 0);
                // The key comes up at the top, ready for the next jump.
                let rise_ticks =
                    ticks_in(script.jump_speed(graph) / graph.physics2d.gravity.norm());
                if jumps && self.ticks_doing <= rise_ticks {
                    input.with(Button::Jump)
                } else {
                    input
                }
            }
        };
        Some(if throws {
            input.with(Button::GiveUp)
        } else {
            input
        })
    }

    fn notice(&mut self, graph: &Graph, level: &ReLevel) {
        let now = (level.journey().deaths, level.journey().checkpoints.len());
        match self.seen.replace(now) {
            Some(before) if before == now => {}
            Some((_, checkpoints)) if checkpoints == now.1 => {
                self.improvised += u32::from(self.hints.pop().is_none());
                self.tiles_of_this_life.clear();
                (self.doing, self.ticks_doing) = (Doing::Waiting, 0);
            }
            _ => self.enter_section(graph, level.section_start(graph).x),
        }
    }

    fn enter_section(&mut self, graph: &Graph, start: f32) {
        let x_of = |node: Handle<Node>| place_of(&graph[node]).x;
        let goal = with_role(graph, Role::Goal).next().map_or(start, x_of);
        let is_between = |x: f32, end: f32| (x - start) * (end - x) > 0.0;
        let ahead = with_role(graph, Role::Checkpoint(Flame::Unlit)).map(x_of);
        self.destination = ahead.fold(
            goal,
            |nearest, x| if is_between(x, nearest) { x } else { nearest },
        );

        // The engine walks the tree from the last child to the first.
        let hints = graph
            .traverse_iter(graph.get_root())
            .filter_map(|(_, hint)| {
                Some(Hint {
                    place: place_of(hint),
                    at_speed: *hint.try_get_script::<BotHint>()?.at_speed,
                })
            });
        self.hints = hints
            .filter(|hint| {
                self.heeds == Hints::Followed && is_between(hint.place.x, self.destination)
            })
            .collect();
        (self.is_hinted, self.improvised) = (!self.hints.is_empty(), 0);
    }

    fn choose(&self, rehearsal: &Rehearsal) -> Doing {
        let (here, hint) = (rehearsal.place, self.hints.last());
        let aim = hint.map_or(self.destination, |hint| hint.place.x);
        let (way, left) = ((aim - here.x).signum(), (aim - here.x).abs());
        let is_still = self.ticks_waiting >= SETTLING_TICKS;
        let is_at_hint = |place: Vec2| {
            hint.is_some_and(|hint| ((hint.place - place).abs() - NEAR_HINT).max() <= 0.0)
        };
        match hint {
            Some(hint) if hint.at_speed && left < STRIDES[0] * 2.0 => {
                return Doing::Moving(Move {
                    target: aim + way * STRIDES[0],
                    jumps: false,
                });
            }
            Some(_) if is_at_hint(here) => {
                return if is_still {
                    Doing::GivingUp
                } else {
                    Doing::Waiting
                };
            }
            _ => {}
        }

        let gain = |end: End| {
            if let End::Rests(place) = end {
                (place.x - here.x) * way
            } else {
                0.0
            }
        };
        let toward = |tiles: f32, jumps| Move {
            target: here.x + way * tiles.min(left),
            jumps,
        };
        let has_retreated = matches!(self.doing, Doing::Retreating(_));
        let mut walks = STRIDES
            .into_iter()
            .filter(|_| !has_retreated)
            .map(|tiles| toward(tiles, false));
        if let Some(walk) =
            walks.find(|&walk| gain(rehearsal.try_move(walk)) >= LEAST_WALK.min(left / 2.0))
        {
            return Doing::Moving(walk);
        }
        if !is_still && rehearsal.velocity.norm() > 1.5 || !rehearsal.platforms_wait(JUMP_TICKS) {
            return Doing::Waiting;
        }

        let onto_hint = toward(left, true);
        if matches!(rehearsal.try_move(onto_hint), End::Rests(place) | End::Zapped(place) if is_at_hint(place))
        {
            return Doing::Moving(onto_hint);
        }
        // The middle of the furthest stretch of good landings leaves the most room for error.
        let full_jump = rehearsal.full_jump();
        let jumps = (1..=(full_jump / JUMP_SPACING) as u32 + 2)
            .rev()
            .map(|step| toward(step as f32 * JUMP_SPACING, true));
        let ends = jumps.map(|jump| {
            (
                jump,
                gain(rehearsal.try_move(jump)) >= LEAST_JUMP.min(left / 2.0).max(LEAST_WALK),
            )
        });
        let stretch: Vec<_> = ends
            .skip_while(|(_, is_good)| !is_good)
            .take_while(|(_, is_good)| *is_good)
            .collect();
        if let Some(&(jump, _)) = stretch.get(stretch.len() / 2) {
            return Doing::Moving(jump);
        }

        let retreat = Move {
            target: here.x - way * STRIDES[1],
            jumps: false,
        };
        if self.is_hinted
            && self.ticks_waiting >= PATIENCE_TICKS
            && matches!(rehearsal.try_move(retreat), End::Rests(_))
        {
            return Doing::Retreating(retreat);
        }
        if self.is_hinted || self.ticks_waiting < PATIENCE_TICKS {
            return Doing::Waiting;
        }
        let sacrifice = toward(full_jump * BODY_SPACING, true);
        if matches!(rehearsal.try_move(sacrifice), End::Zapped(_)) {
            Doing::Moving(sacrifice)
        } else {
            Doing::GivingUp
        }
    }
}
