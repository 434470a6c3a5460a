//! Things that a level or a node lacks, or has too many of.

use super::warning::{Warning, WarningKind};
use crate::content::Content;
use crate::palette::{Group, Palette, prefab_file};
use fyrox::scene::dim2::{collider::Collider, rigidbody::RigidBody};
use fyrox::scene::{graph::Graph, node::Node};
use sim::Area;
use sim::declared::{Fact, facts_of};

pub fn counts(content: Content, palette: &Palette) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for part in palette.parts {
        let (name, fewest) = (part.name, *part.count.start());
        let found: Vec<_> = content.nodes().filter(|node| part.fits(node)).collect();
        if found.len() < fewest {
            let lack = match fewest {
                1 => format!("There is no {name}."),
                _ => format!("There are fewer than {fewest} {name}s."),
            };
            let file = prefab_file(part.prefab);
            let message = format!("{lack} Place one from the palette ({}).", file.display());
            let root = &content.graph[content.root];
            warnings.push(Warning::on(root, WarningKind::MissingPart, message).at(None));
        }
        warnings.extend(found.iter().skip(*part.count.end()).map(|spare| {
            let message = format!("There is more than one {name}. Delete all but one.");
            Warning::on(spare, WarningKind::SparePart, message)
        }));
    }
    warnings
}

pub fn collider(graph: &Graph, node: &Node) -> Option<Warning> {
    let facts = facts_of(node);
    let has = |wanted| facts.iter().any(|(_, fact)| *fact == wanted);
    let is_touched = has(Fact::NeedsSensor);
    let is_solid = has(Fact::NeedsBody) || Group::of(node) == Group::Start;
    let mut colliders = (node.children().iter().map(|&child| &graph[child]))
        .filter(|child| Area::of(child).is_some_and(|area| area.reach > 0.0))
        .filter_map(|child| child.cast::<Collider>());
    let message = if is_touched && !colliders.clone().any(Collider::is_sensor) {
        "Nothing can touch it. Give it a 2D collider as a child: a ball, cuboid or capsule with Is Sensor on."
    } else if is_solid && colliders.next().is_none() {
        "It has no collider. Give it a 2D collider as a child: a ball, cuboid or capsule."
    } else if is_solid && node.cast::<RigidBody>().is_none() {
        "Its collider needs a body. Move the script and the collider to a 2D rigid body."
    } else {
        return None;
    };
    Some(Warning::on(node, WarningKind::MissingCollider, message))
}
