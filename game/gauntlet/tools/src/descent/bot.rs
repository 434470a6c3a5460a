//! The Descent's bot. Doorways are safe, so it plans each piece alone, once for each pace, and waits
//! in the doorway until the piece is as its plan found it.

use crate::bot::{Crossing, Misjudgement};
use fyrox::core::{Uuid, parking_lot::Mutex};
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use gauntlet::Hero;
use gauntlet::descent::{DescentLevel, Gift, Laid};
use rand::Rng;
use rules::input::{Input, Switches};
use rules::seed::Seed;
use sim::declared::Pace;
use sim::space::{Vec2, mirror, place_of};
use sim::{Run, hit_areas, scripts};
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

/// A modelled player is practised: these are half of a newcomer's.
const TIMING_ERROR_SECONDS: f32 = 0.075;
const STEERING_ERROR_SECONDS: f32 = 0.025;
/// In how many ways a modelled player can misjudge one piece at one pace.
const MISJUDGEMENTS: u32 = 6;
/// A place is reached within this, in tiles.
const EXACT: f32 = 0.002;
/// It gives up after so many ticks on its way to one doorway or shrine.
const LONGEST_WALK: u32 = 1_200;

type Planned = Result<Arc<Crossing>, String>;
/// A piece, its pace and the number of a misjudgement.
type Key = (Uuid, Pace, Option<u32>);

/// The plans made so far, which many runs of one level can share.
#[derive(Clone, Default)]
pub struct Plans(Arc<Mutex<HashMap<Key, Planned>>>);

impl Plans {
    fn of(&self, graph: &Graph, piece: &Laid, mistake: Option<u32>) -> Planned {
        let level = DescentLevel::of(graph).map_err(|it| it.kind.to_string())?;
        let prefab = graph[piece.node].resource().ok_or("it is no prefab")?;
        let (id, pace) = (prefab.resource_uuid(), level.pace_on(piece.floor));
        if let Some(known) = self.0.lock().get(&(id, pace, mistake)) {
            return known.clone();
        }
        let hero = scripts::of::<Hero>(graph, level.hero()).map_err(|it| it.kind.to_string())?;
        let body = (hit_areas(graph, level.hero()).next()).ok_or("the hero has no hit area")?;
        let misjudgement = mistake.map(|number| Misjudgement {
            timing_seconds: TIMING_ERROR_SECONDS,
            steering_seconds: STEERING_ERROR_SECONDS,
            chance: Seed(number.into()).stream(&format!("{id} {pace:?}")),
        });
        let planned = Crossing::plan(&prefab, pace, (hero, &body), misjudgement).map(Arc::new);
        self.0.lock().insert((id, pace, mistake), planned.clone());
        planned
    }
}

/// How a diver differs from a bot that makes no mistake and takes no gift.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    pub misjudges: bool,
    pub buys_hearts: bool,
    /// It takes the first of each landing's.
    pub takes_perks: bool,
}

pub struct Diver {
    plans: Plans,
    habits: Habits,
    /// The number of the latest piece that it has set out across.
    entered: u32,
    inputs: VecDeque<Input>,
    /// The shrines to call at, each by way of the doorways' row, as places from the piece's doorway.
    errands: VecDeque<Vec2>,
    ticks_walked: u32,
    /// Why it has stopped, as a clause.
    pub trouble: Option<String>,
}

impl Diver {
    pub fn new(plans: Plans, habits: Habits) -> Self {
        Self {
            plans,
            habits,
            entered: 0,
            inputs: VecDeque::new(),
            errands: VecDeque::new(),
            ticks_walked: 0,
            trouble: None,
        }
    }

    /// `None` once it is in trouble.
    pub fn steer(&mut self, graph: &Graph) -> Option<Input> {
        if self.trouble.is_some() {
            return None;
        }
        let input = self.inputs.pop_front();
        input.or_else(|| {
            (self.go_on(graph))
                .map_err(|why| self.trouble = Some(why))
                .ok()
        })
    }

    fn go_on(&mut self, graph: &Graph) -> Result<Input, String> {
        let (level, run) = (DescentLevel::of(graph).and_then(|it| Ok((it, Run::of(graph)?))))
            .map_err(|it| it.kind.to_string())?;
        let number = self.entered + u32::from(self.errands.is_empty());
        let piece = level
            .corridor()
            .laid()
            .iter()
            .find(|it| it.number == number);
        let Some(piece) = piece else {
            return self.walk(graph, level, mirror(Vec2::x()));
        };
        let goal = piece.doorway() + self.errands.front().copied().unwrap_or_default();
        if (goal - run.focus()).norm() > EXACT {
            return self.walk(graph, level, goal - run.focus());
        }
        self.ticks_walked = 0;
        if self.errands.pop_front().is_some() {
            return self.go_on(graph);
        }
        self.errands = self.errands_in(graph, level, piece);
        if !self.errands.is_empty() {
            self.entered = number;
            return self.go_on(graph);
        }
        let mut chance = run.setup().seed.stream(&format!("mistake {number}"));
        let mistake = (self.habits.misjudges).then(|| chance.random_range(0..MISJUDGEMENTS));
        // A player to whom it seems impossible looks again.
        let plan = (self.plans.of(graph, piece, mistake))
            .or_else(|_| self.plans.of(graph, piece, None))?;
        if run.tick().is_multiple_of(plan.period) {
            self.entered = number;
            self.inputs.extend(&plan.inputs);
        }
        Ok(self.inputs.pop_front().unwrap_or_default())
    }

    fn errands_in(&self, graph: &Graph, level: &DescentLevel, piece: &Laid) -> VecDeque<Vec2> {
        let first =
            |is_heart| (piece.offers.iter()).find(|it| (it.gift == Gift::Heart) == is_heart);
        let wanted = [
            first(false).filter(|_| self.habits.takes_perks),
            first(true).filter(|_| self.habits.buys_hearts && level.can_buy_a_heart()),
        ];
        let shrines = wanted.into_iter().flatten();
        let shrines = shrines.filter_map(|it| graph.try_get_node(it.shrine).ok());
        let ways = shrines.map(|it| place_of(it) - piece.doorway());
        ways.flat_map(|way| [Vec2::x() * way.x, way, Vec2::x() * way.x])
            .collect()
    }

    /// Straight along `way`, and no further.
    fn walk(&mut self, graph: &Graph, level: &DescentLevel, way: Vec2) -> Result<Input, String> {
        self.ticks_walked += 1;
        let hero = scripts::of::<Hero>(graph, level.hero()).ok();
        let hero = hero.filter(|_| self.ticks_walked <= LONGEST_WALK);
        let stride = hero
            .ok_or("the bot does not get to the next doorway")?
            .stride(Switches::default());
        let tilt = (mirror(way) / stride).cap_magnitude(1.0) * f32::from(i8::MAX);
        Ok(Input {
            x: tilt.x.round() as i8,
            y: tilt.y.round() as i8,
            ..Input::default()
        })
    }
}
