//! Materials and tiles that are stored inside a file.

use fyrox::asset::untyped::UntypedResource;
use fyrox::core::{reflect::ReflectInheritableVariable, variable::VariableFlags};
use fyrox::core::{variable::do_with_inheritable_variables, visitor::prelude::*};
use fyrox::material::{MaterialResource, MaterialResourceExtension};
use fyrox::scene::node::Node;
use fyrox::scene::tilemap::{TileMap, TileMapDataResource};
use std::any::TypeId;

/// How the title of the stock window starts.
pub const MATERIAL_EDITOR: &str = "Material Editor";

/// A command does not say which material it changes, so they are compared by this.
pub fn contents(material: &MaterialResource) -> Option<Vec<u8>> {
    let (mut visitor, mut material) = (Visitor::new(), material.data_ref());
    (material.as_loaded_mut()?.visit("Material", &mut visitor)).ok()?;
    visitor.save_binary_to_vec().ok()
}

/// A node's field that holds a material with no file of its own.
pub struct Field<'a> {
    field: &'a mut dyn ReflectInheritableVariable,
    pub material: MaterialResource,
    pub is_inherited: bool,
}

impl Field<'_> {
    pub fn set(&mut self, material: &MaterialResource, is_inherited: bool) {
        (self.field.inner_value_mut()).downcast_mut::<MaterialResource>(&mut |value| {
            value
                .into_iter()
                .for_each(|value| *value = material.clone())
        });
        let mut flags = self.field.flags();
        flags.set(VariableFlags::MODIFIED, !is_inherited);
        self.field.set_flags(flags);
    }
}

pub fn each_field(node: &mut Node, mut visit: impl FnMut(Field)) {
    let is_instance = node.resource().is_some();
    do_with_inheritable_variables(
        node,
        &mut |field| {
            let mut held = None;
            (field.inner_value_ref())
                .downcast_ref::<MaterialResource>(&mut |it| held = it.cloned());
            if let Some(material) = held.filter(|material| material.kind().is_embedded()) {
                visit(Field {
                    is_inherited: is_instance && !field.is_modified(),
                    field,
                    material,
                });
            }
        },
        &[TypeId::of::<UntypedResource>()],
    );
}

/// Gives a node that has just been copied its own materials and tiles. What it has from a prefab
/// goes on following that.
pub fn part_from_original(copy: &mut Node) {
    each_field(copy, |mut field| {
        if !field.is_inherited {
            field.set(&field.material.deep_copy_as_embedded(), false);
        }
    });
    if let Some(map) = copy.cast_mut::<TileMap>()
        && let Some(tiles) =
            (map.tiles()).and_then(|tiles| tiles.data_ref().as_loaded_ref().cloned())
    {
        map.set_tiles(TileMapDataResource::new_embedded(tiles));
    }
}
