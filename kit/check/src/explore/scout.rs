//! A run that says, every few ticks, what situation it is in.

use super::gestures::Span;
use super::habits::{Habits, is_loose};
use super::landmarks::{LandmarkId, Pickups, Purpose};
use super::sandbox::{Moment, SETTLING_TICKS, Sandbox, Sort};
use super::situation::{Event, Footing, Sight, Situation, Step};
use super::words::{Fact, listen};
use fyrox::core::pool::Handle;
use fyrox::fxhash::hash64;
use fyrox::graph::SceneGraph;
use fyrox::plugin::error::GameError;
use fyrox::scene::{dim2::rigidbody::RigidBody, graph::Graph, node::Node};
use rules::event::GameEvent;
use rules::run::Outcome;
use rules::tick::TICK_SECONDS;
use sim::problem::FileProblem;
use sim::space::{Vec2, place_of, tile_at};
use sim::{Leap, Run, Whole, colliders};
use std::sync::Arc;

/// A script is read at every look if it is this near the hero or a body that moves, in tiles.
/// Reading is slow, so the others take turns.
const EARSHOT: f32 = 3.0;
/// A body that rises or falls more slowly lies on something, in tiles per second.
const RESTING: f32 = 0.4;

/// What a scout carries from one look to the next.
#[derive(Clone, Debug, Default)]
struct Memory {
    /// What is unusual in the scripts, as each was last read, with its place among the speakers.
    heard: Vec<(usize, Fact)>,
    /// The idle props that were awake, and what is unusual in any, as it was last seen.
    awake: Vec<Handle<Node>>,
    seen: Vec<(Handle<Node>, Fact)>,
    deaths_at_checkpoint: u32,
    pickups: Pickups,
    coins: u32,
    looks: usize,
}

/// A moment that a scout can go back to.
pub struct Snapshot {
    moment: Moment,
    memory: Memory,
    pub situation: Situation,
}

impl Snapshot {
    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let lists = size_of_val(&*self.memory.awake) + 32 * self.situation.facts.len();
        size_of::<Self>() + self.moment.bytes() + lists
    }
}

pub struct Scout {
    sandbox: Sandbox,
    habits: Arc<Habits>,
    memory: Memory,
    situation: Situation,
    text: String,
}

impl Scout {
    pub fn new(sandbox: Sandbox, habits: Arc<Habits>) -> Self {
        let place = Run::of(sandbox.graph()).map_or(Vec2::zeros(), Run::focus);
        let sight = Sight {
            tick: 0,
            deaths: 0,
            place,
            velocity: Vec2::zeros(),
            bodies: Vec2::zeros(),
            changes: 0,
            event: None,
        };
        Self {
            sandbox,
            habits,
            memory: Memory::default(),
            situation: Situation {
                sight,
                footing: Footing::Ground,
                recent_deaths: 0,
                pickups: Pickups::default(),
                coins: 0,
                facts: Vec::new(),
                resting: Vec::new(),
                body_count: 0,
                met: Vec::new(),
            },
            text: String::new(),
        }
    }

    pub fn habits(&self) -> &Arc<Habits> {
        &self.habits
    }

    pub fn situation(&self) -> &Situation {
        &self.situation
    }

    pub fn save(&self) -> Result<Snapshot, FileProblem> {
        Ok(Snapshot {
            moment: self.sandbox.save()?,
            memory: self.memory.clone(),
            situation: self.situation.clone(),
        })
    }

    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), FileProblem> {
        self.memory.clone_from(&snapshot.memory);
        self.situation.clone_from(&snapshot.situation);
        self.sandbox.restore(&snapshot.moment)
    }

    /// Plays a span, or as much of it as goes before an [`Event`], and then looks.
    pub fn stride(&mut self, span: Span) -> Result<Step, FileProblem> {
        let (mut ticks, mut touched) = (0, Vec::new());
        self.situation.met.clear();
        self.situation.sight.event = None;
        while ticks < span.ticks && self.situation.sight.event.is_none() {
            self.sandbox.tick(span.input)?;
            ticks += 1;
            (self.glance(&mut touched)).map_err(|error| self.sandbox.blame(error))?;
        }
        (self.look(&touched)).map_err(|error| self.sandbox.blame(error))?;
        Ok(Step {
            span: Span { ticks, ..span },
            sight: self.situation.sight,
        })
    }

    /// Notes what shows for only one tick.
    fn glance(&mut self, touched: &mut Vec<Handle<Node>>) -> Result<(), GameError> {
        let (graph, landmarks) = (self.sandbox.graph(), &self.habits.landmarks);
        let (run, Situation { sight, met, .. }) = (Run::of(graph)?, &mut self.situation);
        let to = run.focus();
        let from = run.leap().map_or(sight.place, |_| to);
        (sight.tick, sight.place, sight.velocity) = (run.tick(), to, (to - from) / TICK_SECONDS);
        touched.extend(run.touched());
        let is_crossed = |id: &&LandmarkId| {
            let bounds = landmarks[**id].bounds;
            from.inf(&to) <= bounds.max && from.sup(&to) >= bounds.min
        };
        met.extend(landmarks.passages.iter().filter(is_crossed));

        let lit = run.events().iter().find_map(|event| {
            let GameEvent::CheckpointReached { tile } = *event else {
                return None;
            };
            let touched = run.touched().iter().flat_map(|&node| landmarks.on(node));
            touched
                .copied()
                .filter(|&id| landmarks[id].purpose == Purpose::Checkpoint)
                .min_by_key(|&id| tile_at(landmarks[id].place) != tile)
        });
        sight.event = if run.is_over() {
            Some(match self.sandbox.mode().standing(graph)?.outcome {
                Some(Outcome::Cleared) => Event::Cleared,
                _ => Event::Lost,
            })
        } else {
            lit.map(Event::Lit).or(run.leap().map(|leap| match leap {
                Leap::Death(_) => Event::Died,
                Leap::Restart => Event::Restarted,
            }))
        };
        Ok(())
    }

    fn look(&mut self, touched: &[Handle<Node>]) -> Result<(), GameError> {
        let deaths = self.sandbox.mode().standing(self.sandbox.graph())?.deaths;
        if let Some(Event::Lit(_)) = self.situation.sight.event {
            self.memory.deaths_at_checkpoint = deaths;
        }
        self.situation.sight.deaths = deaths;
        self.situation.recent_deaths = deaths.saturating_sub(self.memory.deaths_at_checkpoint);
        self.situation.footing = footing(self.sandbox.graph(), self.habits.hero);
        self.situation.facts.clear();
        let astir = self.look_at_bodies();
        if self.situation.sight.tick >= SETTLING_TICKS {
            self.read_scripts(&astir, touched);
            self.look_at_idle_props();
            let (graph, facts) = (self.sandbox.graph(), &mut self.situation.facts);
            facts.extend(self.memory.heard.iter().map(|&(_, fact)| fact));
            facts.extend(self.memory.seen.iter().map(|&(_, fact)| fact));
            facts.extend(self.habits.props.iter().filter_map(|it| it.fact(graph)));
            let gravity = *graph.physics2d.gravity;
            let rough = gravity.map(|it| (it / 4.0).round() as i32);
            facts.extend((gravity != self.habits.gravity).then(|| Fact(hash64(&rough))));
            facts.sort_unstable();
        }
        self.situation.sight.changes = self.situation.facts.len() as u16;
        self.note_landmarks(touched);
        Ok(())
    }

    /// Gives the places of the hero and of the bodies that move.
    fn look_at_bodies(&mut self) -> Vec<Vec2> {
        let (graph, situation) = (self.sandbox.graph(), &mut self.situation);
        let mut astir = vec![situation.sight.place];
        situation.resting.clear();
        (situation.body_count, situation.sight.bodies) = (0, Vec2::zeros());
        let own = (self.habits.loose.iter()).filter_map(|&it| graph.try_get_node(it).ok());
        let is_notable = |node: &&Node| {
            node.cast::<RigidBody>().is_some() && !self.habits.emitted.contains(&Sort::of(node))
        };
        for node in own.chain(self.sandbox.cast().spawned(graph).filter(is_notable)) {
            let Some(body) = node
                .cast::<RigidBody>()
                .filter(|it| it.is_globally_enabled())
            else {
                continue;
            };
            let (place, velocity) = (place_of(node), body.lin_vel());
            situation.body_count += 1;
            situation.sight.bodies += place;
            if velocity.y.abs() < RESTING || !is_loose(node) {
                situation.resting.push(place);
            }
            if velocity.norm() >= RESTING {
                astir.push(place);
            }
        }
        astir
    }

    /// Only one that is awake, or was at the last look, can have changed.
    fn look_at_idle_props(&mut self) {
        let (graph, props, memory) = (
            self.sandbox.graph(),
            &self.habits.idle_props,
            &mut self.memory,
        );
        if props.is_empty() {
            return;
        }
        let awake = Whole::of(graph).awake().map(|(node, _)| node);
        let awake = Vec::from_iter(awake.filter(|it| props.contains_key(it)));
        let gone = (memory.awake.iter()).filter(|&&it| !graph.is_valid_handle(it));
        for node in gone.chain(&awake) {
            memory.seen.retain(|it| it.0 != *node);
            (memory.seen).extend(props[node].fact(graph).map(|fact| (*node, fact)));
        }
        memory.awake = awake;
    }

    fn read_scripts(&mut self, astir: &[Vec2], touched: &[Handle<Node>]) {
        let (habits, memory, graph) = (&*self.habits, &mut self.memory, self.sandbox.graph_mut());
        memory.looks += 1;
        for (nth, &at) in habits.speakers.iter().enumerate() {
            let is_near =
                |node: &Node| (astir.iter()).any(|it| (place_of(node) - it).amax() < EARSHOT);
            // A lit checkpoint stays so, and there may be many.
            let is_changing = || {
                let is_checkpoint = |&id| habits.landmarks[id].purpose == Purpose::Checkpoint;
                memory.heard.iter().any(|it| it.0 == nth)
                    && !habits.landmarks.on(at.0).iter().any(is_checkpoint)
            };
            if memory.looks % habits.speakers.len() == nth
                || at.0 == graph.get_root()
                || touched.contains(&at.0)
                || graph.try_get_node(at.0).is_ok_and(is_near)
                || is_changing()
            {
                memory.heard.retain(|it| it.0 != nth);
                listen(graph, at, &mut self.text, |field, fact| {
                    if !habits.usual.contains(&fact) && !habits.restless.contains(&field) {
                        memory.heard.push((nth, fact));
                    }
                });
            }
        }
    }

    fn note_landmarks(&mut self, touched: &[Handle<Node>]) {
        let (graph, habits, met) = (self.sandbox.graph(), &*self.habits, &mut self.situation.met);
        met.extend(touched.iter().flat_map(|&node| habits.landmarks.on(node)));
        let is_set_off = |id: &&LandmarkId| {
            let node = habits.landmarks[**id].node;
            let is_pressed = || {
                colliders(graph, node)
                    .any(|it| it.active_intersects(&graph.physics2d).next().is_some())
            };
            (self.memory.heard.iter()).any(|&(nth, _)| habits.speakers[nth].0 == node)
                || graph.is_valid_handle(node) && is_pressed()
        };
        met.extend(habits.landmarks.sensors.iter().filter(is_set_off));
        met.sort_unstable();
        met.dedup();
        for &id in &*met {
            self.memory.pickups.0 |= habits.landmarks.as_pickup(id).0;
            self.memory.coins +=
                u32::from(matches!(habits.landmarks[id].purpose, Purpose::Coin(_)));
        }
        (self.situation.pickups, self.situation.coins) = (self.memory.pickups, self.memory.coins);
    }
}

fn footing(graph: &Graph, hero: Handle<Node>) -> Footing {
    let body = graph.try_get_node(hero).ok().filter(|it| is_loose(it));
    let weight = body.and_then(|it| Some(it.cast::<RigidBody>()?.gravity_scale()));
    let pull = *graph.physics2d.gravity * weight.unwrap_or(0.0);
    let Some(down) = pull.try_normalize(0.0).filter(|_| *graph.physics2d.enabled) else {
        return Footing::Weightless;
    };
    let contacts = colliders(graph, hero).flat_map(|it| it.active_contacts(&graph.physics2d));
    let mut manifolds = contacts.flat_map(|pair| pair.manifolds);
    let stands = manifolds.any(|it| {
        let is_first = it.rigid_body1.to_base::<Node>() == hero;
        let to_other = if is_first { it.normal } else { -it.normal };
        to_other.dot(&down) > 0.5
    });
    if stands {
        Footing::Ground
    } else {
        Footing::Air
    }
}
