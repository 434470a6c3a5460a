use crate::scripts::prelude::*;
use fyrox::resource::texture::TextureResource;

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
    /// Its row in the turtle's sprite sheet, from 0 at the top. Saves know it by this number.
    #[reflect(min_value = 0.0, max_value = 63.0)]
    pub row: InheritableVariable<u32>,
    /// Its picture in the shop, 48 by 32 pixels.
    pub picture: InheritableVariable<Option<TextureResource>>,
}

impl Shell {
    pub fn terms(&self) -> rules::turtle::Shell {
        rules::turtle::Shell {
            row: *self.row,
            price: *self.price,
        }
    }
}

impl ScriptTrait for Shell {}
