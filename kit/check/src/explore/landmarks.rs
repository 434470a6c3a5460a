//! The things of a level that a run can be said to have met.

use fyrox::core::pool::Handle;
use fyrox::fxhash::FxHashMap;
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};
use sim::declared::{Fact, Role, facts_of, role_of};
use sim::space::{Vec2, place_of};
use sim::{Area, Bounds, colliders, is_solid};

/// Blocks with less room between them make one door, in tiles.
const CHINK: f32 = 0.25;

/// With the word for it that its script gives, where it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Coin(&'static str),
    Checkpoint,
    /// It sets off something else.
    Trigger(&'static str),
    /// Every way is meant to take it.
    Pickup(&'static str),
    /// Every way is meant to go through where it stands at the start.
    Passage(&'static str),
}

fn word_for_coin(node: &Node) -> &'static str {
    let own = facts_of(node).into_iter().find_map(|(_, it)| match it {
        Fact::Treasure(word) => Some(word),
        _ => None,
    });
    own.unwrap_or("coin")
}

#[derive(Clone, Copy, Debug)]
pub struct Landmark {
    pub node: Handle<Node>,
    pub purpose: Purpose,
    pub place: Vec2,
    /// Around its solid colliders if it is a passage, and else around its sensors.
    pub bounds: Bounds,
}

impl Landmark {
    fn of(graph: &Graph, node: Handle<Node>, purpose: Purpose) -> Self {
        let place = place_of(&graph[node]);
        let is_passage = matches!(purpose, Purpose::Passage(_));
        let own = colliders(graph, node).filter(|it| it.is_sensor() != is_passage);
        let corners = own.filter_map(|it| Some(Area::of(&graph[it.handle()])?.corners()));
        let around = corners.reduce(|[a, b], [c, d]| [a.inf(&c), b.sup(&d)]);
        let [min, max] = around.unwrap_or([place; 2]);
        Self {
            node,
            purpose,
            place,
            bounds: Bounds { min, max },
        }
    }

    /// Makes one door of a block and the doors that it touches. The lowest block gives its place.
    fn join(mut self, doors: &mut Vec<Self>) {
        let (purpose, near) = (self.purpose, self.bounds.grown(CHINK));
        let touches = |it: &mut Self| {
            it.purpose == purpose && it.bounds.min <= near.max && it.bounds.max >= near.min
        };
        for door in doors.extract_if(.., touches) {
            self.bounds.min = self.bounds.min.inf(&door.bounds.min);
            self.bounds.max = self.bounds.max.sup(&door.bounds.max);
            if (door.place.y, door.place.x) < (self.place.y, self.place.x) {
                (self.node, self.place) = (door.node, door.place);
            }
        }
        doors.push(self);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LandmarkId(usize);

/// The pickups that a run has met. Beyond 64 of them, some pass for others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pickups(pub(super) u64);

impl Pickups {
    pub fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

#[derive(Default)]
pub struct Landmarks {
    all: Vec<Landmark>,
    on_node: FxHashMap<Handle<Node>, Vec<LandmarkId>>,
    /// Triggers and pickups, which something other than the hero may set off.
    pub(super) sensors: Vec<LandmarkId>,
    pub(super) passages: Vec<LandmarkId>,
    pickups: Vec<LandmarkId>,
}

impl Landmarks {
    pub fn of(graph: &Graph) -> Self {
        let (mut found, mut doors) = (Self::default(), Vec::new());
        let enabled = (graph.pair_iter()).filter(|(_, it)| it.is_globally_enabled());
        for (handle, node) in enabled {
            let by_role = role_of(node).and_then(|role| match role {
                Role::Coin(_) => Some(Purpose::Coin(word_for_coin(node))),
                Role::Checkpoint(_) => Some(Purpose::Checkpoint),
                _ => None,
            });
            let by_fact = facts_of(node).into_iter().filter_map(|(_, it)| match it {
                Fact::Trigger(name) => Some(Purpose::Trigger(name)),
                Fact::OnTheWay(name) if is_solid(graph, handle) => Some(Purpose::Passage(name)),
                Fact::OnTheWay(name) => Some(Purpose::Pickup(name)),
                _ => None,
            });
            for purpose in by_role.into_iter().chain(by_fact) {
                let landmark = Landmark::of(graph, handle, purpose);
                match purpose {
                    Purpose::Passage(_) => landmark.join(&mut doors),
                    _ => found.add(landmark),
                }
            }
        }
        doors.into_iter().for_each(|door| found.add(door));
        found
    }

    fn add(&mut self, landmark: Landmark) {
        let (id, Landmark { node, purpose, .. }) = (LandmarkId(self.all.len()), landmark);
        self.all.push(landmark);
        match purpose {
            Purpose::Passage(_) => return self.passages.push(id),
            Purpose::Pickup(_) => {
                self.pickups.push(id);
                self.sensors.push(id);
            }
            Purpose::Trigger(_) => self.sensors.push(id),
            Purpose::Coin(_) | Purpose::Checkpoint => {}
        }
        self.on_node.entry(node).or_default().push(id);
    }

    pub fn iter(&self) -> impl Iterator<Item = (LandmarkId, &Landmark)> {
        (self.all.iter().enumerate()).map(|(nth, it)| (LandmarkId(nth), it))
    }

    /// Those that are met by touching this node.
    pub(super) fn on(&self, node: Handle<Node>) -> &[LandmarkId] {
        self.on_node.get(&node).map_or(&[], Vec::as_slice)
    }

    /// None, unless it is a pickup.
    pub fn as_pickup(&self, id: LandmarkId) -> Pickups {
        Pickups((self.pickups.binary_search(&id)).map_or(0, |nth| 1 << (nth % 64)))
    }
}

impl std::ops::Index<LandmarkId> for Landmarks {
    type Output = Landmark;

    fn index(&self, id: LandmarkId) -> &Landmark {
        &self.all[id.0]
    }
}
