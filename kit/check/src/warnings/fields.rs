//! Numbers and resources that a node's fields hold.

use super::warning::{Warning, WarningKind};
use fyrox::asset::{collect_used_resources, manager::ResourceManager};
use fyrox::core::reflect::Reflect;
use fyrox::resource::model::ModelResource;
use fyrox::scene::{dim2::rectangle::Rectangle, node::Node, tilemap::TileMap};
use fyrox::script::Script;
use sim::assets::{load_error, missing_file};
use sim::declared::{Fact, Field, facts_of};
use sim::space::Vec2;

fn numbers_in(value: &dyn Reflect) -> Vec<f64> {
    let mut numbers = Vec::new();
    value.as_any(&mut |value| {
        numbers.extend(value.downcast_ref::<f32>().copied().map(f64::from));
        numbers.extend(value.downcast_ref::<u32>().copied().map(f64::from));
        numbers.extend(value.downcast_ref::<i32>().copied().map(f64::from));
        let axes = value.downcast_ref::<Vec2>().into_iter().flatten();
        numbers.extend(axes.copied().map(f64::from));
    });
    numbers
}

pub fn out_of_range(node: &Node) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for script in node.scripts() {
        script.fields_ref(&mut |fields| {
            for field in fields {
                // The fields hold single precision, in which 0.1 is a little more than in double.
                let (low, high) = (
                    field.min_value.map_or(f32::MIN, |low| low as f32),
                    field.max_value.map_or(f32::MAX, |high| high as f32),
                );
                let numbers = numbers_in(field.value.field_value_as_reflect());
                let mut numbers = numbers.into_iter().map(|number| number as f32);
                if let Some(number) = numbers.find(|number| !(low..=high).contains(number)) {
                    let name = field.display_name;
                    let message =
                        format!("Its {name} is {number}. Set it to between {low} and {high}.");
                    warnings.push(Warning::on(node, WarningKind::OutOfRange, message));
                }
            }
        });
    }
    warnings
}

#[expect(
    clippy::mutable_key_type,
    reason = "resources are hashed by their address"
)]
pub fn missing_resources(node: &Node, resources: &ResourceManager) -> Vec<Warning> {
    let mut used = Default::default();
    for script in node.scripts() {
        collect_used_resources(script, &mut used);
    }
    if node.is_resource_instance_root() {
        used.extend(node.resource().map(ModelResource::into_untyped));
    }
    if let Some(picture) = node.cast::<Rectangle>()
        && let Some(material) = picture.material().data_ref().as_loaded_ref()
    {
        collect_used_resources(material, &mut used);
    }
    let tile_set = node.cast::<TileMap>().map(TileMap::tile_set);
    used.extend(tile_set.flatten().map(|set| set.clone().into_untyped()));

    let failed = used.iter().filter(|resource| resource.is_failed_to_load());
    let mut messages: Vec<_> = failed
        .map(|resource| match resources.resource_path(resource) {
            Some(file) => format!(
                "{} cannot be loaded: {}. Mend that file or pick another.",
                file.display(),
                load_error(resource)
            ),
            None => format!(
                "It needs {}. Put that back with its .meta file, or pick another.",
                missing_file(resource.resource_uuid())
            ),
        })
        .collect();
    messages.sort();
    let lacks = facts_of(node)
        .into_iter()
        .filter_map(|(at, fact)| match fact {
            Fact::LacksFile(field) => Some(name_of(node.script(at)?, field)),
            _ => None,
        });
    let empty = (tile_set == Some(None))
        .then(|| "Tile Set".into())
        .into_iter()
        .chain(lacks);
    messages.extend(
        empty.map(|name| {
            format!("Its {name} is empty. Drag a file into it from the Asset Browser.")
        }),
    );
    let warn = |message| Warning::on(node, WarningKind::MissingResource, message);
    messages.into_iter().map(warn).collect()
}

/// Such as "Picture", or "list of Pictures".
fn name_of(script: &Script, field: Field) -> String {
    let mut is_list = false;
    script.field(field.name(), &mut |value| {
        value
            .into_iter()
            .for_each(|it| it.as_list(&mut |list| is_list = list.is_some()))
    });
    format!("{}{}", if is_list { "list of " } else { "" }, field.label())
}
