//! Fields that should point at another node.

use super::{Kind, Warning};
use crate::reflect::{Content, field, has};
use fyrox::core::pool::Handle;
use fyrox::core::reflect::Reflect;
use fyrox::graph::SceneGraph;
use fyrox::scene::{dim2::collider::Collider, graph::Graph, node::Node};
use game::re::{Gate, Plate};
use game::scripts::Pulse;
use std::collections::HashSet;

pub fn gates(content: Content) -> Vec<Warning> {
    let (mut warnings, mut used) = (Vec::new(), HashSet::new());
    let is_plate =
        |&plate: &Handle<Node>| content.graph.try_get_node(plate).is_ok_and(has::<Plate>);
    for gate in content.with::<Gate>() {
        let plates = field::<Gate, Vec<Handle<Node>>>(gate, "plates").unwrap_or_default();
        used.extend(plates.iter().copied());
        let message = if plates.is_empty() {
            "No plate opens this gate. With the Link tool, drag from a plate to it."
        } else if !plates.iter().all(is_plate) {
            "An entry of its Plates list is not a plate. Remove the entry, or link a plate to the gate."
        } else {
            continue;
        };
        warnings.push(Warning::on(gate, Kind::MissingLink, message));
    }
    let idle = content
        .with::<Plate>()
        .filter(|plate| !used.contains(&plate.handle()));
    warnings.extend(idle.map(|plate| {
        let message = "This plate opens nothing. With the Link tool, drag from it to a gate.";
        Warning::on(plate, Kind::MissingLink, message)
    }));
    warnings
}

pub fn broken(graph: &Graph, node: &Node) -> Vec<Warning> {
    let mut messages = Vec::new();
    for script in node.scripts() {
        script.fields_ref(&mut |fields| {
            for field in fields {
                field
                    .value
                    .field_value_as_reflect()
                    .downcast_ref::<Handle<Node>>(&mut |link| {
                        if link.is_some_and(|&link| link.is_some() && !graph.is_valid_handle(link))
                        {
                            let name = field.display_name;
                            messages.push(format!(
                                "Its {name} has been deleted. Pick another node for it."
                            ));
                        }
                    });
            }
        });
    }
    let hit_area = field::<Pulse, Handle<Node>>(node, "hit_area");
    if messages.is_empty()
        && hit_area.is_some_and(|area| graph.try_get_of_type::<Collider>(area).is_err())
    {
        messages.push("Its Pulse switches nothing. Pick its collider as the Hit Area.".into());
    }
    let warn = |message| Warning::on(node, Kind::MissingLink, message);
    messages.into_iter().map(warn).collect()
}
