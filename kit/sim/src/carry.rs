//! Carrying a run over into a level that has been saved again.
//!
//! The new level starts as usual. Each of its nodes is then paired with one of the old run's, and
//! takes over what playing has changed about that one. All else is as the new file has it.

use super::origin::{Origin, Stance};
use super::{Run, Whole};
use crate::declared::{all_with, declared_mut};
use crate::kept::hand_over;
use crate::lookup::instantiate_under;
use crate::space::{Vec2, move_to, snap};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::plugin::error::{GameError, GameResult};
use fyrox::scene::{dim2::rigidbody::RigidBody, graph::Graph, node::Node};
use std::collections::HashMap;
use std::hash::Hash;

type Origins = HashMap<Handle<Node>, Origin>;

/// The run that is being carried over, for a mode to take its own state from.
pub struct Carry<'a> {
    pub old: &'a Graph,
    old_origins: Origins,
    new_origins: Origins,
    /// From old nodes to new ones.
    pairs: HashMap<Handle<Node>, Handle<Node>>,
}

impl<'a> Carry<'a> {
    /// Carries all but the scripts of the root, which hold handles and so are left to the mode.
    pub(super) fn nodes(old: &'a Graph, graph: &mut Graph, run: &Run) -> Result<Self, GameError> {
        let (before, after) = (&Run::of(old)?.state.origins, &run.state.origins);
        let by_node = |origins: &[Origin]| origins.iter().map(|one| (one.node, *one)).collect();
        let pairs = pair_up(before, after);
        let carry = Self {
            old,
            old_origins: by_node(before),
            new_origins: by_node(after),
            pairs: pairs.iter().copied().collect(),
        };
        for &(from, to) in &pairs {
            carry.node(graph, from, to)?;
            carry.spawned_children(graph, from, to);
        }
        graph.update_hierarchical_data();
        Ok(carry)
    }

    /// What an old node has become, unless the designer has deleted it.
    pub fn counterpart(&self, old: Handle<Node>) -> Option<Handle<Node>> {
        self.pairs.get(&old).copied()
    }

    /// Where the new file has a node.
    pub fn place_in_file(&self, new: Handle<Node>) -> Option<Vec2> {
        Some(self.new_origins.get(&new)?.place)
    }

    /// Gives the root's scripts the state of the old ones.
    pub fn root(&self, graph: &mut Graph) -> GameResult {
        let root = graph.get_root();
        hand_all_over(&self.old[self.old.get_root()], &mut graph[root])
    }

    /// Puts each thing that has a route on its new way at once. A platform that jumped there would
    /// fling the hero.
    pub(super) fn routes(&self, graph: &mut Graph, run: &Run) {
        for (node, route) in Vec::from_iter(all_with(graph, |it| it.route())) {
            if let Some(start) = self.place_in_file(node) {
                let scripts = graph[node].scripts_mut().filter_map(declared_mut);
                scripts.for_each(|script| script.move_route(start));
                move_to(
                    graph,
                    node,
                    start + route.offset_after(run.tick().saturating_sub(1)),
                );
            }
        }
    }

    /// Makes `to` go on from where `from` is. A mode does this for a node of which a level has
    /// just one, which is the same one even if the designer has replaced it.
    pub fn node(&self, graph: &mut Graph, from: Handle<Node>, to: Handle<Node>) -> GameResult {
        let is_root = to == graph.get_root();
        let new = graph.try_get_node_mut(to)?;
        let Some(old) = Whole::of(self.old).node(from) else {
            // A script has removed it.
            new.set_enabled(false);
            return Ok(());
        };
        if let (Some(before), Some(own)) = (self.old_origins.get(&from), self.new_origins.get(&to))
        {
            own.stance
                .changed_like(before.stance, Stance::of(old))
                .apply_to(new);
        }
        carry_motion(old, new);
        match is_root {
            true => Ok(()),
            false => hand_all_over(old, new),
        }
    }

    /// Such as corpses. They are made again, so that they show any change to their prefab.
    fn spawned_children(&self, graph: &mut Graph, from: Handle<Node>, to: Handle<Node>) {
        for old in Whole::of(self.old).children(from) {
            if !self.old_origins.contains_key(&old.handle())
                && let Some(prefab) = old.resource()
                && let Some(new) = instantiate_under(graph, &prefab, to)
            {
                let new = &mut graph[new];
                new.local_transform_mut()
                    .set_position(**old.local_transform().position())
                    .set_rotation(**old.local_transform().rotation());
                new.set_enabled(old.is_enabled());
                carry_motion(old, new);
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Motion {
    velocity: Vec2,
    spin: f32,
}

impl Motion {
    fn of(node: &Node) -> Option<Self> {
        node.cast::<RigidBody>().map(|body| Self {
            velocity: body.lin_vel(),
            spin: body.ang_vel(),
        })
    }

    pub fn of_all(graph: &Graph) -> Vec<(Handle<Node>, Self)> {
        let of_body = |(handle, node)| Some((handle, Self::of(node)?));
        graph.pair_iter().filter_map(of_body).collect()
    }

    pub fn apply_to(self, node: &mut Node) {
        if let Some(body) = node.cast_mut::<RigidBody>() {
            body.set_lin_vel(self.velocity);
            body.set_ang_vel(self.spin);
        }
    }
}

fn hand_all_over(old: &Node, new: &mut Node) -> GameResult {
    for script in new.scripts_mut() {
        if let Some(old) = old.scripts().find(|old| old.id() == script.id()) {
            hand_over(old, script)?;
        }
    }
    Ok(())
}

fn carry_motion(old: &Node, new: &mut Node) {
    if let Some(motion) = Motion::of(old) {
        motion.apply_to(new);
    }
}

/// Places go before handles, because a level that was sketched again has its nodes renumbered.
fn pair_up(old: &[Origin], new: &[Origin]) -> Vec<(Handle<Node>, Handle<Node>)> {
    let (mut old, mut new) = (old.to_vec(), new.to_vec());
    let pixel = |origin: &Origin| snap(origin.place).map(|tiles| (tiles + 0.0).to_bits());
    let mut pairs = take_pairs(&mut old, &mut new, |one| (one.kind, pixel(one)));
    pairs.extend(take_pairs(&mut old, &mut new, |one| (one.kind, one.node)));
    pairs
}

/// Takes out those that have an equal in the other list. Several equal ones pair up in order.
fn take_pairs<K: Eq + Hash>(
    old: &mut Vec<Origin>,
    new: &mut Vec<Origin>,
    key: impl Fn(&Origin) -> K,
) -> Vec<(Handle<Node>, Handle<Node>)> {
    let mut unpaired: HashMap<K, Vec<Origin>> = HashMap::new();
    for origin in old.drain(..).rev() {
        unpaired.entry(key(&origin)).or_default().push(origin);
    }
    let mut pairs = Vec::new();
    new.retain(|new| {
        let equal = unpaired.get_mut(&key(new)).and_then(Vec::pop);
        pairs.extend(equal.map(|old| (old.node, new.node)));
        equal.is_none()
    });
    old.extend(unpaired.into_values().flatten());
    pairs
}
