//! Making one scene of the merged nodes: one tree, a slot for each, and names that tell them apart.

use super::cast::{Cast, Member};
use super::conflict::{Conflict, Dispute};
use super::three::{Side, Three};
use crate::naming;
use crate::stored::{Region, StoredNode};
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use std::collections::{BTreeMap, HashMap, HashSet};

/// By member, so the root is first.
pub type Nodes = BTreeMap<Member, StoredNode>;

/// Each side may have put one node under the other. Ours then says where both go.
fn parents(cast: &Cast, nodes: &Nodes, conflicts: &mut Vec<Conflict>) -> HashMap<Member, Member> {
    let said = |(&member, node): (&Member, &StoredNode)| {
        let parent = node.base().get("Parent").and_then(Region::link);
        let parent = parent.and_then(|it| cast.member_at(it));
        (
            member,
            parent.filter(|it| nodes.contains_key(it)).unwrap_or(0),
        )
    };
    let mut parents: HashMap<_, _> = nodes.iter().skip(1).map(said).collect();
    let mut rooted = HashSet::from([0]);
    for &start in nodes.keys() {
        let (mut way, mut seen, mut member) = (Vec::new(), HashSet::new(), start);
        while !rooted.contains(&member) {
            if seen.insert(member) {
                way.push(member);
                member = parents[&member];
                continue;
            }
            let ring = way.iter().copied().skip_while(|&it| it != member);
            let in_ours = |it| cast.parents(it).ours.filter(|it| nodes.contains_key(it));
            let mut moved = ring.filter_map(|it| Some((it, in_ours(it)?)));
            let (loose, parent) =
                (moved.find(|(it, own)| parents[it] != *own)).unwrap_or((member, 0));
            let under = |parent| format!("it under {}", cast.subject(parent).1);
            let (place, subject) = cast.subject(loose);
            let (ours, theirs) = (under(parent), under(parents[&loose]));
            conflicts.push(Conflict {
                place,
                subject,
                dispute: Dispute::Differs { ours, theirs },
            });
            parents.insert(loose, parent);
            (way, seen, member) = (Vec::new(), HashSet::new(), start);
        }
        rooted.extend(way);
    }
    parents
}

fn children(cast: &Cast, parents: &HashMap<Member, Member>) -> HashMap<Member, Vec<Member>> {
    let families = cast
        .trees
        .as_ref()
        .zip(cast.roles.as_ref())
        .map(|(tree, roles)| {
            let mut families = HashMap::<_, Vec<_>>::new();
            for (node, &member) in tree.nodes.iter().zip(roles) {
                (node.parent.iter())
                    .for_each(|&at| families.entry(roles[at]).or_default().push(member));
            }
            families
        });
    let mut own = HashMap::<_, HashSet<_>>::new();
    for (&child, &parent) in parents {
        own.entry(parent).or_default().insert(child);
    }
    let in_order = |(parent, mut left): (Member, HashSet<Member>)| {
        let lists: Three<Vec<_>> =
            (families.as_ref()).map(|it| it.get(&parent).cloned().unwrap_or_default());
        let mut children = lists.in_order();
        children.retain(|it| left.remove(it));
        let mut strays = Vec::from_iter(left);
        strays.sort_unstable();
        (parent, [children, strays].concat())
    };
    own.into_iter().map(in_order).collect()
}

/// Saves and levels know some nodes by their slots. So ours stay in theirs, and so do the other
/// side's where those are free.
fn slots(cast: &Cast, nodes: &Nodes) -> HashMap<Member, Handle<Node>> {
    let (mut slots, mut taken, mut homeless) = (HashMap::new(), HashSet::new(), Vec::new());
    let (ours, others): (Vec<_>, Vec<_>) =
        (nodes.keys()).partition(|&&it| cast.members[it].ours.is_some());
    for member in ours.into_iter().chain(others) {
        let (tree, at) = cast.find(member, Side::Ours);
        let own = tree.nodes[at].handle;
        match taken.insert(own.index()) {
            true => _ = slots.insert(member, own),
            false => homeless.push((member, own.generation())),
        }
    }
    let trees = cast.trees.as_ref().all();
    let used = (trees.iter().flat_map(|it| &it.nodes)).map(|it| it.handle.index() + 1);
    for ((member, generation), index) in homeless.into_iter().zip(used.max().unwrap_or(0)..) {
        slots.insert(member, Handle::new(index, generation));
    }
    slots
}

/// Both sides may have made a "Coin 7". Theirs gets the next number.
fn part_namesakes(cast: &Cast, nodes: &mut Nodes) {
    let mut highest = HashMap::<String, u32>::new();
    for node in nodes.values() {
        let (kind, number) = naming::split(node.name());
        let highest = highest.entry(kind.into()).or_default();
        *highest = number.max(*highest);
    }
    let is_ours = |member: Member, node: &StoredNode| {
        (cast.versions(member).ours).is_some_and(|it| it.name() == node.name())
    };
    let is_thing = |member: Member| {
        let (tree, at) = cast.find(member, Side::Ours);
        (tree.lineage(at).skip(1)).all(|it| tree.nodes[it].prefab().is_none())
    };
    let ours = (nodes.iter()).filter(|it| is_ours(*it.0, it.1) && is_thing(*it.0));
    let names = ours.map(|it| it.1.name().to_owned());
    let taken = HashSet::<_>::from_iter(names.filter(|it| !cast.shared_names.contains(it)));
    for (&member, node) in nodes {
        if taken.contains(node.name()) && !is_ours(member, node) && is_thing(member) {
            let kind = naming::split(node.name()).0.to_owned();
            let number = highest.entry(kind.clone()).or_default();
            *number = number.saturating_add(1);
            node.set_name(&format!("{kind} {number}"));
        }
    }
}

/// The root comes first.
pub fn assemble(cast: &Cast, mut nodes: Nodes, conflicts: &mut Vec<Conflict>) -> Vec<StoredNode> {
    part_namesakes(cast, &mut nodes);
    let parents = parents(cast, &nodes, conflicts);
    let (mut children, slots) = (children(cast, &parents), slots(cast, &nodes));
    let live: HashSet<_> = slots.values().collect();
    let settle = |link| {
        let member = cast.member_at(link);
        // A link that leads nowhere must not come to lead to something else.
        let dead = || {
            let found = member.map(|it| cast.find(it, Side::Ours));
            Some(found.map_or(link, |(tree, at)| tree.nodes[at].handle))
                .filter(|it| !live.contains(it))
        };
        (member.and_then(|it| slots.get(&it).copied()).or_else(dead)).unwrap_or_default()
    };
    let finish = |(member, mut node): (Member, StoredNode)| {
        node.handle = slots[&member];
        node.relink(settle);
        node.set_parent(parents.get(&member).map_or(Handle::NONE, |it| slots[it]));
        let children = children.remove(&member).unwrap_or_default();
        node.set_children(children.iter().map(|it| slots[it]));
        node
    };
    nodes.into_iter().map(finish).collect()
}
