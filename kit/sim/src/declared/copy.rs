//! A mode's own scripts in the editor, whose idea of their layout a reload may have outdated.

use super::Field;
use fyrox::core::{TypeUuidProvider, log::Log, reflect::Reflect};
use fyrox::plugin::error::{GameError, GameResult};
use fyrox::resource::model::ModelResource;
use fyrox::scene::node::Node;

/// The Inspector's fields of a node's script `T`, in a value that is safe to use. `None` if it has
/// no such script.
pub fn copy_of<T: TypeUuidProvider + Reflect + Default>(node: &Node) -> Option<T> {
    let script = node.scripts().find(|it| it.id() == T::type_uuid())?;
    let mut copy = T::default();
    copy.fields_mut(&mut |fields| {
        for field in fields {
            let mut value = None;
            script.field(field.name, &mut |it| value = it.and_then(Reflect::try_clone_box));
            let own = field.value.field_value_as_reflect_mut();
            if value.is_none_or(|value| own.set(value).is_err()) {
                Log::warn(format!(
                    "The field {} of {} has changed. Start the editor again for its tools to see it.",
                    field.name,
                    std::any::type_name::<T>()
                ));
            }
        }
    });
    Some(copy)
}

/// The same from a prefab's root. `None` too if it has not loaded.
pub fn copy_of_prefab<T: TypeUuidProvider + Reflect + Default>(
    prefab: &ModelResource,
) -> Option<T> {
    let data = prefab.data_ref();
    let graph = &data.as_loaded_ref()?.get_scene().graph;
    copy_of(&graph[graph.get_root()])
}

/// Sets a field of a node's script `T`, as in `set_on(node, |it: &Door| field!(it.key), key)`. On
/// an instance, that overrides the prefab.
pub fn set_on<T: TypeUuidProvider + Default>(
    node: &mut Node,
    pick: impl FnOnce(&T) -> Field,
    value: impl Reflect,
) -> GameResult {
    let (field, mut is_set) = (pick(&T::default()), false);
    if let Some(script) = node.scripts_mut().find(|it| it.id() == T::type_uuid()) {
        script.set_field(field.name(), Box::new(value), &mut |outcome| {
            is_set = outcome.is_ok()
        });
    }
    let refusal = || {
        GameError::str(format!(
            "\"{}\" has no {} to set",
            node.name(),
            field.label()
        ))
    };
    is_set.then_some(()).ok_or_else(refusal)
}
