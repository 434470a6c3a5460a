use fyrox::resource::texture::TextureResource;
use fyrox::scene::base::Base;
use sim::scripts::prelude::*;

/// A shell in the shop. The shop shows the settings node's children, in their order.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e9202afc-e644-4acb-aacb-09e56a246adc")]
#[visit(optional)]
pub struct Shell {
    /// Its name in the shop.
    pub title: InheritableVariable<String>,
    /// Its price, in coins. Every player owns a shell that costs nothing.
    #[reflect(min_value = 0.0, max_value = 99999.0)]
    pub price: InheritableVariable<u32>,
    /// Its row in the turtle's sprite sheet, from 0 at the top.
    #[reflect(min_value = 0.0, max_value = 63.0)]
    pub row: InheritableVariable<u32>,
    /// Its picture in the shop, 48 by 32 pixels.
    pub picture: InheritableVariable<Option<TextureResource>>,
}

impl Shell {
    /// Each with what the save needs to know of it.
    pub(super) fn all_among<'a>(
        nodes: impl Iterator<Item = &'a Node> + Clone,
    ) -> Vec<(&'a Self, turtle_rules::Shell)> {
        let shell = |node: &'a Node| {
            let script: &Self = node.try_get_script()?;
            let terms = turtle_rules::Shell {
                node: id_among(node, nodes.clone()),
                row: *script.row,
                price: *script.price,
            };
            Some((script, terms))
        };
        nodes.clone().filter_map(shell).collect()
    }
}

/// The editor gives a pasted node its original's id. A copy is told apart by the later slot that it
/// has in its file, which stays the same too.
pub(super) fn id_among<'a>(node: &Node, others: impl Iterator<Item = &'a Node>) -> String {
    let slots = |node: &Node| {
        let (in_prefab, own) = (node.original_handle_in_resource(), node.handle());
        let slots = [in_prefab, own].map(|slot| (slot.generation(), slot.index()));
        (in_prefab.is_none(), slots)
    };
    let id = |node: &Node| Base::instance_id(node).0;
    let namesakes = others.filter(|other| id(other) == id(node));
    match (slots(node), namesakes.map(slots).min()) {
        (own, first) if Some(own) == first => id(node).to_string(),
        ((false, [(generation, index), _]) | (true, [_, (generation, index)]), _) => {
            format!("{} {index}.{generation}", id(node))
        }
    }
}

impl Declared for Shell {}

impl ScriptTrait for Shell {}
