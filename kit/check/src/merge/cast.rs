//! Every node that any of the three versions has, under one number in all of them.

use super::matching::Matching;
use super::three::{Side, Three};
use crate::naming;
use crate::stored::{StoredNode, StoredTerrain, Tree, follow};
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use rules::grid::Cell;
use std::collections::HashSet;

/// A node's place in the cast. The root's is 0.
pub type Member = usize;

/// While they are merged, links lead to members. No slot of a file lives to this generation.
const MEMBER: u32 = u32::MAX;

pub fn link_to(member: Member) -> Handle<Node> {
    Handle::new(member as u32, MEMBER)
}

pub struct Cast {
    /// Their nodes list no children, and link to members.
    pub trees: Three<Tree>,
    pub terrains: Three<StoredTerrain>,
    /// Each member's place in each tree.
    pub members: Vec<Three<Option<usize>>>,
    /// The member that each node of each tree is.
    pub roles: Three<Vec<Member>>,
    /// The names that several of theirs have, as in files from before things were numbered.
    pub shared_names: HashSet<String>,
}

/// Whether two names differ at most in their numbers.
fn is_namesake(one: &StoredNode, other: &StoredNode) -> bool {
    naming::split(one.name()).0 == naming::split(other.name()).0
}

impl Cast {
    pub fn of(trees: Three<Tree>, terrains: Three<StoredTerrain>) -> Self {
        let [ours, theirs] = Side::BOTH.map(|side| Matching::with_base(&trees.base, &trees[side]));
        let both = Matching::of_sides(&ours, &theirs);
        let mut count = trees.base.nodes.len();
        let mut next = || {
            count += 1;
            count - 1
        };
        let in_ours = Vec::from_iter(ours.found.iter().map(|it| it.unwrap_or_else(&mut next)));
        let in_theirs = (theirs.found.iter().zip(&both.found))
            .map(|(base, ours)| (base.or(ours.map(|at| in_ours[at]))).unwrap_or_else(&mut next));
        let roles = Three {
            base: (0..trees.base.nodes.len()).collect(),
            theirs: Vec::from_iter(in_theirs),
            ours: in_ours,
        };
        let mut members = vec![Three::<Option<usize>>::default(); count];
        for (at, member) in members.iter_mut().enumerate().take(roles.base.len()) {
            member.base = Some(at);
        }
        for side in Side::BOTH {
            for (at, &member) in roles[side].iter().enumerate() {
                members[member][side] = Some(at);
            }
        }
        let mut seen = HashSet::new();
        let names = trees.theirs.nodes.iter().map(StoredNode::name);
        let mut cast = Self {
            shared_names: names
                .filter(|&it| !seen.insert(it))
                .map(Into::into)
                .collect(),
            trees,
            terrains,
            members,
            roles,
        };
        cast.relink();
        (0..count).for_each(|member| cast.even_out(member));
        cast
    }

    fn relink(&mut self) {
        let in_base = self.trees.base.places.clone();
        for side in Side::BOTH {
            let (Tree { nodes, places, .. }, roles) = (&mut self.trees[side], &self.roles[side]);
            // A link to what a side has deleted is still the link that the base has.
            let deleted = |link| {
                let member = in_base.get(&link).copied();
                member.filter(|&it: &Member| self.members[it][side].is_none())
            };
            let member = |link| {
                places
                    .get(&link)
                    .map(|&at| roles[at])
                    .or_else(|| deleted(link))
            };
            for node in nodes {
                node.set_children([]);
                node.relink(|link| member(link).map_or(link, link_to));
            }
        }
        for node in &mut self.trees.base.nodes {
            node.set_children([]);
            node.relink(|link| in_base.get(&link).map_or(link, |&at| link_to(at)));
        }
    }

    /// Takes away the differences that nobody chose, so that they count as no edit.
    fn even_out(&mut self, member: Member) {
        let nodes = self.trees.as_mut().zip(self.members[member]);
        let mut nodes = nodes.map(|(tree, at)| at.map(|at| &mut tree.nodes[at]));
        if let Some(base) = &nodes.base {
            for side in [&mut nodes.ours, &mut nodes.theirs].into_iter().flatten() {
                follow(&mut side.data, &base.data);
            }
        }
        let mut present = nodes.all().into_iter().flatten();
        let Some(first) = present.next() else {
            return;
        };
        let is_new = self.members[member].base.is_none();
        for other in present {
            if (is_new || other.id() != first.id()) && is_namesake(first, other) {
                other.set_name(first.name());
            }
            other.set_in_base("InstanceId", first.id());
        }
    }

    pub fn member_at(&self, link: Handle<Node>) -> Option<Member> {
        let member = link.index() as usize;
        (link.generation() == MEMBER && member < self.members.len()).then_some(member)
    }

    pub fn versions(&self, member: Member) -> Three<Option<&StoredNode>> {
        let places = self.trees.as_ref().zip(self.members[member]);
        places.map(|(tree, at)| at.map(|at| &tree.nodes[at]))
    }

    /// The tree that has it, preferring one side's, and its place there.
    pub fn find(&self, member: Member, side: Side) -> (&Tree, usize) {
        let places = &self.members[member];
        let in_side = |side| places[side].map(|at| (&self.trees[side], at));
        (in_side(side).or_else(|| in_side(side.other())))
            .unwrap_or((&self.trees.base, places.base.unwrap_or(0)))
    }

    /// Its parent in each tree.
    pub fn parents(&self, member: Member) -> Three<Option<Member>> {
        (self.versions(member).zip(self.roles.as_ref()))
            .map(|(node, roles)| Some(roles[node?.parent?]))
    }

    /// Its cell, unless it is the root, and what to call it.
    pub fn subject(&self, member: Member) -> (Option<Cell>, String) {
        let (tree, at) = self.find(member, Side::Ours);
        let (thing, name) = (&tree.nodes[tree.thing_of(at)], tree.nodes[at].name());
        let name = match tree.thing_of(at) == at {
            true => name.to_owned(),
            false => format!("{name} of {}", thing.name()),
        };
        (thing.parent.map(|_| thing.cell()), name)
    }
}
