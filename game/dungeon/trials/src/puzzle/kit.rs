use dungeon_stage::lacking;
use sim::scripts::prelude::*;

/// Names the prefabs that puzzle rooms are built from.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9c4e2b71-6a05-4d38-b7f2-51e8a3d40001")]
#[visit(optional)]
pub struct PuzzleKit {
    /// A prefab with the Dungeon Brazier Puzzle script.
    pub braziers: InheritableVariable<Option<ModelResource>>,
    /// A prefab with the Dungeon Plate Puzzle script.
    pub plates: InheritableVariable<Option<ModelResource>>,
    /// A prefab with the Dungeon Rune Puzzle script.
    pub runes: InheritableVariable<Option<ModelResource>>,
    /// A prefab with the Dungeon Block Puzzle script.
    pub blocks: InheritableVariable<Option<ModelResource>>,
    /// The prefab that fills a tile and never moves.
    pub pillar: InheritableVariable<Option<ModelResource>>,
}

impl ScriptTrait for PuzzleKit {}

impl Declared for PuzzleKit {
    fn facts(&self) -> Vec<Fact> {
        lacking!(self: braziers, plates, runes, blocks, pillar)
    }
}
