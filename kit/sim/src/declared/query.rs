//! Asking a level's nodes.

use super::{Custody, Declared, Fact, Flame, Harm, Power, Role, declared, declared_mut};
use crate::Whole;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};
use fyrox::script::Script;

/// The first answer that one of a node's scripts gives, as in `of_node(node, |it| it.route())`.
pub fn of_node<T>(node: &Node, ask: impl FnMut(&dyn Declared) -> Option<T>) -> Option<T> {
    node.scripts().filter_map(declared).find_map(ask)
}

/// The same for a node, or else for the nearest one above it that has an answer.
pub fn above<T>(
    graph: &Graph,
    node: Handle<Node>,
    ask: impl Fn(&dyn Declared) -> Option<T>,
) -> Option<T> {
    (Whole::of(graph).lineage(node)).find_map(|node| of_node(node, &ask))
}

/// Every enabled node that is awake and has an answer, with that answer.
pub fn all_with<T>(
    graph: &Graph,
    ask: impl Fn(&dyn Declared) -> Option<T>,
) -> impl Iterator<Item = (Handle<Node>, T)> {
    let enabled = Whole::of(graph)
        .awake()
        .filter(|(_, node)| node.is_globally_enabled());
    enabled.filter_map(move |(handle, node)| Some((handle, of_node(node, &ask)?)))
}

/// Its first script's that has one. A node may have more, as a moving hazard does.
pub fn role_of(node: &Node) -> Option<Role> {
    of_node(node, |it| it.role())
}

pub fn has_role(node: &Node, is_wanted: impl Fn(Role) -> bool) -> bool {
    of_node(node, |it| it.role().filter(|&role| is_wanted(role))).is_some()
}

/// Every enabled node with just this role.
pub fn with_role(graph: &Graph, role: Role) -> impl Iterator<Item = Handle<Node>> {
    all_with(graph, move |it| (it.role()? == role).then_some(())).map(|(node, ())| node)
}

/// `Some` if it is a hazard.
pub fn harm_of(node: &Node) -> Option<Harm> {
    of_node(node, |it| match it.role()? {
        Role::Hazard(harm) => Some(harm),
        _ => None,
    })
}

/// Each with the place of its script in the node's list.
pub fn facts_of(node: &Node) -> Vec<(usize, Fact)> {
    let scripts = (0..node.script_count()).filter_map(|at| Some((at, declared(node.script(at)?)?)));
    let facts = scripts.flat_map(|(at, it)| it.facts().into_iter().map(move |fact| (at, fact)));
    facts.collect()
}

/// Of the section that starts at a checkpoint, or of the first if this is a level's root.
pub fn section_par(node: &Node) -> Option<u32> {
    facts_of(node).into_iter().find_map(|(_, fact)| match fact {
        Fact::SectionPar(_, par) => par,
        _ => None,
    })
}

/// `None` if the script may do anything.
pub fn powers_of(script: &Script) -> Option<Vec<Power>> {
    let powers = declared(script)?.powers();
    (!powers.iter().any(|it| matches!(it, Power::Anything))).then_some(powers)
}

/// `Some` if it is a checkpoint.
pub fn flame_mut(node: &mut Node) -> Option<&mut Flame> {
    node.scripts_mut()
        .filter_map(declared_mut)
        .find_map(|it| it.flame_mut())
}

/// Does nothing unless it is a key.
pub fn set_custody(graph: &mut Graph, key: Handle<Node>, custody: Custody) {
    if let Ok(key) = graph.try_get_node_mut(key) {
        let scripts = key.scripts_mut().filter_map(declared_mut);
        scripts.for_each(|script| script.set_custody(custody));
    }
}

/// Gives whether it has a beat. See [`Declared::retime`].
pub fn retime(node: &mut Node, phase: f32, is_silent: bool) -> bool {
    let mut scripts = node.scripts_mut().filter_map(declared_mut);
    let beating = scripts.find(|it| it.beat().is_some());
    beating.map(|it| it.retime(phase, is_silent)).is_some()
}
