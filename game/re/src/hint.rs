use sim::scripts::prelude::*;

/// Tells the bot to die here. It takes a section's hints in the order of the node tree. Players
/// never see them.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a495d818-18b4-4432-add6-d0fd6f5c6724")]
#[visit(optional)]
pub struct BotHint {
    /// Give up while running past, to throw the body, instead of stopping first.
    pub at_speed: InheritableVariable<bool>,
}

impl Declared for BotHint {
    fn powers(&self) -> Vec<Power> {
        Vec::new()
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }

    fn role(&self) -> Option<Role> {
        Some(Role::Hint)
    }
}

impl ScriptTrait for BotHint {}
