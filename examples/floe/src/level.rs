use fyrox::resource::texture::TextureResource;
use sim::scripts::{self, prelude::*};

/// On a scene's root node, makes the scene a Floe level.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "17b599b8-700f-4cd3-8320-13d2049dd6b0")]
#[visit(optional)]
pub struct FloeLevel {
    /// Its name in the game. If this is empty, the file's name is used.
    pub title: InheritableVariable<String>,
    /// A line of advice for the player.
    pub hint: InheritableVariable<String>,
    /// Its picture in the level list, 112 by 56 pixels.
    pub picture: InheritableVariable<Option<TextureResource>>,
    /// The most slides that earn gold.
    #[reflect(min_value = 1.0, max_value = 99.0)]
    pub par: InheritableVariable<u32>,
    /// The time between the end of a run and its results, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1)]
    pub results_delay_seconds: InheritableVariable<f32>,
}

impl FloeLevel {
    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        scripts::of(graph, graph.get_root())
    }
}

impl Declared for FloeLevel {
    fn facts(&self) -> Vec<Fact> {
        vec![Fact::Titled(field!(self.title))]
    }
}

impl ScriptTrait for FloeLevel {}
