//! Placing a map's things, with their fields, paths and links.

use super::frame::Frame;
use super::ids::Ids;
use super::kinds::variety;
use super::sorting::{Sorted, Thing, links_in};
use super::{fields, names};
use crate::content::{Content, set_declared};
use crate::palette::{Group, prefab_file};
use crate::sketch::{Draft, fitted};
use crate::{naming, wiring};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};
use maps::{Field, Shape, Value};
use rules::grid::Cell;
use sim::declared::{Fact, facts_of};
use sim::problem::FileProblem;
use sim::space::Vec2;
use std::collections::{HashMap, HashSet};

pub struct Placer<'a> {
    sorted: &'a Sorted<'a>,
    frame: Frame,
    /// What each object has become.
    nodes: HashMap<&'a str, Vec<Handle<Node>>>,
    linked: HashSet<Handle<Node>>,
}

/// Gives the fields that nothing has taken, each with its kind.
pub fn place<'a>(
    draft: &mut Draft,
    sorted: &'a Sorted,
    frame: Frame,
    ids: &Ids,
) -> Result<Vec<(String, &'a Field)>, FileProblem> {
    let mut placer = Placer {
        sorted,
        frame,
        nodes: HashMap::new(),
        linked: HashSet::new(),
    };
    let (root, mut placed, mut groups) = (draft.scene.graph.get_root(), Vec::new(), HashMap::new());
    for thing in &sorted.things {
        let cell = thing.cell.step(frame.corner.x, frame.corner.y);
        let id_for = |part| ids.of(&format!("part {part}"), &thing.id);
        let node = draft.place_with_ids(&thing.prefab, root, cell, id_for)?;
        let graph = &mut draft.scene.graph;
        let find = || {
            Group::of(&graph[node])
                .parent_in(Content::of(graph))
                .handle()
        };
        let group = *groups.entry(&thing.prefab).or_insert_with(find);
        graph.link_nodes(node, group);
        placed.push(node);
        if let Some(object) = thing.object {
            placer.nodes.entry(&object.id).or_default().push(node);
        }
    }
    let (graph, mut unused) = (&mut draft.scene.graph, Vec::new());
    for (thing, &node) in sorted.things.iter().zip(&placed) {
        let left = placer.fit(graph, thing, node);
        let left = left.map_err(|cause| FileProblem::new(prefab_file(&thing.prefab), cause))?;
        unused.extend(left.into_iter().map(|it| (thing.kind.clone(), it)));
    }
    // What the source does not link is linked as in a sketch.
    let loose = Vec::from_iter(
        placed
            .iter()
            .copied()
            .filter(|it| !placer.linked.contains(it)),
    );
    wiring::link(graph, &loose).map_err(|cause| FileProblem::new(prefab_file(""), cause))?;
    naming::number(graph, root, &placed);
    Ok(unused)
}

/// Makes `from` work `to`, if their scripts allow that.
fn wire(graph: &mut Graph, from: Handle<Node>, to: Handle<Node>) -> Result<bool, String> {
    let (own, mut is_wired) = (facts_of(&graph[from]), false);
    for (script, fact) in facts_of(&graph[to]) {
        if let Fact::Triggered {
            trigger,
            field,
            mut triggers,
            ..
        } = fact
            && own.iter().any(|it| it.1 == Fact::Trigger(trigger))
        {
            triggers.retain(|&it| it != from);
            triggers.push(from);
            set_declared(&mut graph[to], script, field, triggers)?;
            is_wired = true;
        }
    }
    Ok(is_wired)
}

/// The way back is made too, unless `to` leads elsewhere.
fn pair(graph: &mut Graph, from: Handle<Node>, to: Handle<Node>) -> Result<bool, String> {
    let socket = |node: Handle<Node>| {
        facts_of(&graph[node])
            .into_iter()
            .find_map(|(script, fact)| match fact {
                Fact::Paired {
                    name,
                    field,
                    partner,
                } => Some((name, script, field, partner)),
                _ => None,
            })
    };
    let Some((own, other)) = socket(from).zip(socket(to)).filter(|(a, b)| a.0 == b.0) else {
        return Ok(false);
    };
    set_declared(&mut graph[from], own.1, own.2, to)?;
    if other.3.is_none() {
        set_declared(&mut graph[to], other.1, other.2, from)?;
    }
    Ok(true)
}

impl<'a> Placer<'a> {
    /// Where a path that a field gives ends. Of one with corners, only the first leg is taken.
    fn end_in(&self, value: &Value, start: Cell) -> Option<Cell> {
        let end_of = |places: &[maps::Place]| {
            let mut cells = places.iter().map(|&it| self.frame.cell_at(it));
            cells.find(|&it| it != start)
        };
        match value {
            Value::Place(place) => Some(self.frame.cell_at(*place)),
            Value::List(values) => {
                let mut ends = values.iter().filter_map(|it| self.end_in(it, start));
                ends.find(|&it| it != start)
            }
            Value::Link(id) if !self.nodes.contains_key(id.as_str()) => {
                let object = self.sorted.objects.get(id.as_str())?;
                match &object.shape {
                    Shape::Line(path) => end_of(path),
                    _ => Some(self.frame.middle_of(object.area)),
                }
            }
            _ => None,
        }
    }

    /// Gives the thing's fields that nothing has taken.
    fn fit(
        &mut self,
        graph: &mut Graph,
        thing: &Thing<'a>,
        node: Handle<Node>,
    ) -> Result<Vec<&'a Field>, String> {
        let facts = facts_of(&graph[node]);
        let is_worked = facts
            .iter()
            .any(|it| matches!(it.1, Fact::Triggered { .. }));
        let mut left = Vec::from_iter(thing.fields);
        for (script, fact) in facts {
            let Fact::Travels(field, own) = fact else {
                continue;
            };
            let drawn = thing.object.and_then(|it| match &it.shape {
                Shape::Line(path) => Some(Value::List(
                    path.iter().map(|&it| Value::Place(it)).collect(),
                )),
                _ => None,
            });
            let given = left
                .iter()
                .position(|it| self.end_in(&it.value, thing.cell).is_some());
            let path = given.map(|at| &left.remove(at).value).or(drawn.as_ref());
            let travel = match path.and_then(|it| self.end_in(it, thing.cell)) {
                Some(end) => Vec2::from(end.centre()) - Vec2::from(thing.cell.centre()),
                None if is_worked => continue,
                None => fitted(own, &self.sorted.walls, thing.cell),
            };
            set_declared(&mut graph[node], script, field, travel)?;
        }
        let mut unused = Vec::new();
        for field in left {
            let links = links_in(&field.value);
            let mut is_taken = !links.is_empty();
            for id in links {
                is_taken &= self.link(graph, node, id)?;
            }
            let has_named_it = variety(thing.fields).is_some_and(|it| it.0 == field)
                || names::words(&field.name).iter().any(|it| it == "locked");
            if !(is_taken || fields::set(&mut graph[node], field) || has_named_it) {
                unused.push(field);
            }
        }
        Ok(unused)
    }

    /// A link may be drawn from either end.
    fn link(&mut self, graph: &mut Graph, node: Handle<Node>, id: &str) -> Result<bool, String> {
        let mut is_made = false;
        for &other in self
            .nodes
            .get(id)
            .into_iter()
            .flatten()
            .filter(|&&it| it != node)
        {
            if wire(graph, node, other)? || wire(graph, other, node)? || pair(graph, node, other)? {
                self.linked.extend([node, other]);
                is_made = true;
            }
        }
        Ok(is_made)
    }
}
