//! The coarse model of a level: upright boxes that stand still, in the wall grid's coordinates.

use super::moves::Gait;
use super::rect::Rect;
use check::bot::terrain_of_run;
use fyrox::scene::dim2::collider::Collider;
use fyrox::scene::{graph::Graph, node::Node};
use pathfinding::directed::dijkstra::dijkstra_reach;
use re::{Graveyard, ReLevel, SquareHero};
use rules::grid::{Cell, Grid, WallGrid};
use sim::declared::{Role, Route, above, harm_of, with_role};
use sim::scripts;
use sim::space::{mirror, place_of};
use sim::{Area, Run, Terrain, Whole, hit_areas};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Touch {
    Zap,
    Shred,
    Goal,
}

/// A box with rounded corners that ends a life or the run.
#[derive(Clone, Copy)]
struct Trigger {
    core: Rect,
    radius: f32,
    touch: Touch,
}

/// How much the chart hopes for. A lucky tumble gets further than an upright box.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// The box's jump speed, as a share of the real one.
    pub spring: f32,
    /// The share of the box's width that hazards notice.
    footprint: f32,
    pub highest_pile: u8,
}

impl Outlook {
    /// Attempts take these in turn.
    pub const ALL: [Self; 3] = [
        Self {
            spring: 1.0,
            footprint: 0.92,
            highest_pile: 5,
        },
        Self {
            spring: 1.03,
            footprint: 0.92,
            highest_pile: 3,
        },
        Self {
            spring: 1.08,
            footprint: 0.3,
            highest_pile: 10,
        },
    ];
}

pub struct Chart {
    pub terrain: Terrain,
    pub gait: Gait,
    pub outlook: Outlook,
    /// Half of the side of the hero, and of a corpse.
    pub half: f32,
    pub most_corpses: u32,
    /// Solids that are not tiles. Those that move to and fro are left out.
    pub solids: Vec<Rect>,
    pub corpses: Vec<Rect>,
    /// For each tile, row by row, the triggers that a hero whose centre is there may touch.
    triggers: Vec<Vec<Trigger>>,
    /// Tiles that a moving or pulsing hazard reaches at times.
    exposed: Grid<bool>,
    steps_to_goal: Grid<Option<u32>>,
    goal: [f32; 2],
}

impl Chart {
    pub fn read(graph: &Graph, outlook: Outlook) -> Option<Self> {
        let level = ReLevel::of(graph).ok()?;
        let terrain = terrain_of_run(graph)?;
        let graveyard = scripts::of::<Graveyard>(graph, level.graveyard()).ok()?;
        let goals: Vec<_> = with_role(graph, Role::Goal)
            .flat_map(|goal| hit_areas(graph, goal))
            .map(|area| Rect::of(&area, &terrain))
            .collect();
        let tiles = terrain.walls.width() * terrain.walls.height();
        let mut chart = Self {
            gait: Gait::of(graph, scripts::of::<SquareHero>(graph, level.hero()).ok()?)?,
            half: hit_areas(graph, level.hero())
                .next()?
                .shape()
                .ccd_thickness()
                .min(8.0),
            most_corpses: *graveyard.most_corpses,
            outlook,
            solids: Vec::new(),
            corpses: Vec::new(),
            triggers: vec![Vec::new(); tiles as usize],
            exposed: terrain.walls.map(|_| false),
            steps_to_goal: steps_to_goal(&terrain.walls, &goals),
            goal: goals.first().map(|goal| [goal.middle(), goal.bottom])?,
            terrain,
        };
        for goal in goals {
            // A graze in the model may be a miss in the game.
            chart.add(goal.grown(-0.1), 0.0, Touch::Goal);
        }
        chart.read_colliders(graph, level);
        Some(chart)
    }

    fn read_colliders(&mut self, graph: &Graph, level: &ReLevel) {
        let whole = Whole::of(graph);
        for (handle, node) in whole.pairs() {
            let (Some(collider), Some(area), Some(body)) = (
                node.cast::<Collider>(),
                Area::of(node),
                whole.node(node.parent()),
            ) else {
                continue;
            };
            let is_modelled_apart = node.parent() == level.hero()
                || body.parent() == level.graveyard()
                || body.name() == Terrain::BODY;
            if is_modelled_apart || !body.is_globally_enabled() {
                continue;
            }
            let (rect, patrol) = (
                Rect::of(&area, &self.terrain),
                above(graph, handle, |it| it.route()),
            );
            let is_steady = patrol.is_none() && above(graph, handle, |it| it.beat()).is_none();
            match touch_of(body) {
                _ if is_steady && !node.is_enabled() => {}
                _ if !collider.is_sensor() => self.solids.extend(is_steady.then_some(rect)),
                Some(touch) if is_steady => {
                    let radius = area.shape().as_ball().map_or(0.0, |ball| ball.radius);
                    // A tumbling square reaches further than an upright one.
                    let berth = if touch == Touch::Shred { 0.06 } else { 0.0 };
                    self.add(rect.grown(-radius), radius + berth, touch);
                }
                Some(_) => self.expose(graph, rect, patrol),
                None => {}
            }
        }
    }

    pub fn add(&mut self, core: Rect, radius: f32, touch: Touch) {
        for cell in core.grown(radius + self.half).cells(&self.exposed) {
            let index = cell.y * self.exposed.width() + cell.x;
            self.triggers[index as usize].push(Trigger {
                core,
                radius,
                touch,
            });
        }
    }

    fn expose(&mut self, graph: &Graph, now: Rect, patrol: Option<Route>) {
        let tick = Run::of(graph).map_or(0, Run::tick);
        let (travel, done) = patrol.map_or_else(Default::default, |patrol| {
            (mirror(patrol.way), mirror(patrol.offset_after(tick)))
        });
        let swept = Rect {
            left: now.left - done.x + travel.x.min(0.0),
            right: now.right - done.x + travel.x.max(0.0),
            bottom: now.bottom - done.y + travel.y.min(0.0),
            top: now.top - done.y + travel.y.max(0.0),
        };
        for cell in swept.grown(0.1).cells(&self.exposed) {
            self.exposed.set(cell, true);
        }
    }

    /// Where the corpses are now, as if each lay flat.
    pub fn find_corpses(&self, graph: &Graph, level: &ReLevel) -> Vec<Rect> {
        let corpses = graph[level.graveyard()].children().iter();
        corpses
            .map(|&corpse| self.terrain.to_grid(place_of(&graph[corpse])))
            .map(|[x, y]| Rect::around(x, y, self.half, self.half))
            .collect()
    }

    /// What a hero at this place sets off.
    pub fn touch_at(&self, x: f32, y: f32) -> Option<Touch> {
        let (column, row) = (x as i32, y as i32);
        let index = row.checked_mul(self.exposed.width())?.checked_add(column)?;
        // The chart has a floor under the level, where the game has the abyss.
        let mut worst = (y < self.half + 0.01).then_some(Touch::Shred);

        let hero = Rect::around(x, y, self.half * self.outlook.footprint, self.half);
        for trigger in self.triggers.get(index as usize)? {
            if trigger.core.is_within(trigger.radius, &hero) {
                worst = worst.max(Some(trigger.touch));
            }
        }
        worst
    }

    pub fn is_exposed(&self, x: f32, y: f32) -> bool {
        self.exposed.get(Cell::containing([x, y])) == Some(true)
    }

    /// The way to a goal for someone who could fly, in tiles.
    pub fn way_to_goal(&self, x: f32, y: f32) -> f32 {
        let cell = Cell::containing([x, y]);
        match self.steps_to_goal.get(cell).flatten() {
            Some(steps) => steps as f32,
            None => (x - self.goal[0]).abs() + (y - self.goal[1]).abs(),
        }
    }
}

pub fn touch_of(body: &Node) -> Option<Touch> {
    match harm_of(body)? {
        harm if harm.destroys_bodies => Some(Touch::Shred),
        harm => (harm.damage > 0).then_some(Touch::Zap),
    }
}

fn steps_to_goal(walls: &WallGrid, goals: &[Rect]) -> Grid<Option<u32>> {
    // The search starts from no cell, which leads to all of the goals' at no cost.
    let reached = dijkstra_reach(&None, |from: &Option<Cell>| {
        let cells: Vec<_> = match from {
            None => goals
                .iter()
                .flat_map(|goal| goal.grown(-0.05).cells(walls))
                .collect(),
            Some(cell) => Cell::SIDES.map(|(x, y)| cell.step(x, y)).into(),
        };
        let (open, steps) = (
            cells.into_iter().filter(|&cell| !walls.is_wall(cell)),
            u32::from(from.is_some()),
        );
        open.map(move |cell| (Some(cell), steps))
    });
    let mut steps = walls.map(|_| None);
    for (cell, count) in reached.filter_map(|it| Some((it.node?, it.total_cost))) {
        steps.set(cell, Some(count));
    }
    steps
}
