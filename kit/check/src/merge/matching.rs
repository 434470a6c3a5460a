//! Which node of one version of a scene is which of another.
//!
//! A thing's id says so, where it has one of its own. In older files all instances of a prefab share
//! one, and a level that is sketched again has none that it had. A slot says little by itself: both
//! sides fill the same free ones, and a merge moves one side's things to others.

use crate::stored::{Region, StoredNode, Tree};
use fyrox::core::{Uuid, pool::Handle};
use fyrox::scene::node::Node;
use sim::space::Vec2;
use std::collections::{HashMap, VecDeque};

/// What two nodes may have in common, besides their kind.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Clue {
    Id,
    Slot,
    Name,
    Place,
}
use Clue::{Id, Name, Place, Slot};

#[derive(PartialEq, Eq, Hash)]
struct Key<'a> {
    kind: (Option<&'a str>, Option<Uuid>, Option<Handle<Node>>),
    id: Option<&'a str>,
    slot: Option<Handle<Node>>,
    name: Option<&'a str>,
    place: Option<[i64; 2]>,
}

fn rounded(place: Vec2) -> [i64; 2] {
    place.map(|it| (it * 1024.0).round() as i64).into()
}

fn key<'a>(node: &'a StoredNode, clues: &[Clue]) -> Key<'a> {
    let original = node.base().get("Original").and_then(Region::link);
    let has = |clue| clues.contains(&clue);
    Key {
        kind: (node.data.value("TypeUuid"), node.prefab(), original),
        id: has(Id).then(|| node.id()),
        slot: has(Slot).then_some(node.handle),
        name: has(Name).then(|| node.name()),
        place: has(Place).then(|| rounded(node.place())),
    }
}

pub struct Matching<'a> {
    old: &'a Tree,
    new: &'a Tree,
    /// For each of the new tree's nodes, its place in the old.
    pub found: Vec<Option<usize>>,
    /// Which nodes of each tree may still be matched.
    is_open: [Vec<bool>; 2],
}

impl<'a> Matching<'a> {
    fn new(old: &'a Tree, new: &'a Tree) -> Self {
        Self {
            old,
            new,
            found: vec![None; new.nodes.len()],
            is_open: [old, new].map(|it| vec![true; it.nodes.len()]),
        }
    }

    /// Of a side with what it began as.
    pub fn with_base(base: &'a Tree, side: &'a Tree) -> Self {
        let mut matching = Self::new(base, side);
        matching.join(0, 0);
        let is_thing = |node: &StoredNode| !node.is_part();
        matching.the_only(&[Id], is_thing);
        matching.any(&[Id, Slot, Name, Place], is_thing);
        // What an earlier merge has moved to another slot.
        matching.any(&[Id, Place], |node| {
            is_thing(node) && !base.places.contains_key(&node.handle)
        });
        matching.any(&[Id, Slot, Name], is_thing);
        matching.the_only(&[Id, Name], is_thing);
        matching.any(&[Id, Place], is_thing);
        matching.any(&[Id, Slot], is_thing);

        matching.sketched_again(|node| is_thing(node) && node.prefab().is_some());
        matching.the_only(&[Name], |node| node.prefab().is_none());
        matching.parts();
        matching.any(&[Id, Slot], StoredNode::is_part);
        matching
    }

    /// Of theirs with ours. Two new nodes are one if both sides have put the same thing in one place.
    pub fn of_sides(ours: &Self, theirs: &Self) -> Self {
        let mut matching = Self::new(ours.new, theirs.new);
        let in_ours: HashMap<_, _> = (ours.found.iter().zip(0..)).collect();
        for (at, base) in theirs.found.iter().enumerate().filter(|it| it.1.is_some()) {
            matching.found[at] = in_ours.get(base).copied();
        }
        matching.is_open = [ours, theirs].map(|it| it.found.iter().map(Option::is_none).collect());
        matching.any(&[Id, Place], |node| !node.is_part());
        matching.any(&[Place], |node| !node.is_part() && node.prefab().is_some());
        matching.parts();
        matching
    }

    /// Several things that have lost their ids show that the level was sketched again. Each is then
    /// the one in its place, the only one of its kind, or one that has moved as far as such a one.
    fn sketched_again(&mut self, is_instance: impl Fn(&StoredNode) -> bool + Copy) {
        let in_place = self.any(&[Place], is_instance);
        let before = (self.found.clone(), self.is_open.clone());
        self.the_only(&[], is_instance);
        let moved = (0..self.found.len()).filter(|&at| before.0[at].is_none());
        let shifts = Vec::from_iter(moved.filter_map(|at| {
            Some(self.new.nodes[at].place() - self.old.nodes[self.found[at]?].place())
        }));
        if in_place + shifts.len() < 2 {
            (self.found, self.is_open) = before;
            return;
        }
        for shift in shifts {
            self.any_shifted(&[Place], shift, is_instance);
        }
    }

    fn join(&mut self, old: usize, new: usize) {
        self.found[new] = Some(old);
        (self.is_open[0][old], self.is_open[1][new]) = (false, false);
    }

    /// Pairs open nodes that agree in the clues, if the new one is wanted. Gives how many.
    fn any(&mut self, clues: &[Clue], is_wanted: impl Fn(&StoredNode) -> bool) -> usize {
        self.any_shifted(clues, Vec2::zeros(), is_wanted)
    }

    /// The same, with the old nodes moved by `shift`.
    fn any_shifted(
        &mut self,
        clues: &[Clue],
        shift: Vec2,
        is_wanted: impl Fn(&StoredNode) -> bool,
    ) -> usize {
        let (old, new, mut count) = (self.old, self.new, 0);
        let mut open = HashMap::<_, VecDeque<_>>::new();
        for (at, node) in (old.nodes.iter().enumerate()).filter(|it| self.is_open[0][it.0]) {
            let mut key = key(node, clues);
            key.place = key.place.map(|_| rounded(node.place() + shift));
            open.entry(key).or_default().push_back(at);
        }
        for (at, node) in new.nodes.iter().enumerate() {
            if self.is_open[1][at]
                && is_wanted(node)
                && let Some(old) = (open.get_mut(&key(node, clues))).and_then(VecDeque::pop_front)
            {
                self.join(old, at);
                count += 1;
            }
        }
        count
    }

    /// The same, where no other node of either tree agrees in them.
    fn the_only(&mut self, clues: &[Clue], is_wanted: impl Fn(&StoredNode) -> bool) {
        let mut counts = HashMap::<_, [usize; 2]>::new();
        for (nth, tree) in [self.old, self.new].into_iter().enumerate() {
            for node in &tree.nodes {
                counts.entry(key(node, clues)).or_default()[nth] += 1;
            }
        }
        self.any(clues, |node| {
            is_wanted(node) && counts.get(&key(node, clues)) == Some(&[1, 1])
        });
    }

    /// What comes with an instance goes by its parent.
    fn parts(&mut self) {
        let (old, new) = (self.old, self.new);
        let parent_of = |tree: &Tree, at: usize| {
            let parent = tree.nodes[at].parent?;
            // An instance within an instance may have been put there by the designer.
            let is_with_it = tree.nodes[at].is_part() || tree.nodes[parent].prefab().is_some();
            (is_with_it && tree.nodes[at].prefab().is_some()).then_some(parent)
        };
        let clues = |node: &StoredNode| match node.is_part() {
            true => &[] as &[Clue],
            false => &[Id],
        };
        let mut open = HashMap::<_, VecDeque<_>>::new();
        for (at, node) in (old.nodes.iter().enumerate()).filter(|it| self.is_open[0][it.0]) {
            if let Some(parent) = parent_of(old, at) {
                let key = (parent, key(node, clues(node)));
                open.entry(key).or_default().push_back(at);
            }
        }
        for (at, node) in new.nodes.iter().enumerate() {
            if self.is_open[1][at]
                && let Some(parent) = parent_of(new, at).and_then(|it| self.found[it])
                && let Some(alike) = open.get_mut(&(parent, key(node, clues(node))))
                && let Some(old) = alike.pop_front()
            {
                self.join(old, at);
            }
        }
    }
}
