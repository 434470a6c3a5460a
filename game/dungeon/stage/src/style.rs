//! What a dungeon looks and sounds like.

use crate::lacking;
use fyrox::resource::texture::TextureResource;
use fyrox::scene::sound::SoundBufferResource;
use fyrox::scene::tilemap::tileset::TileSetResource;
use sim::scripts;
use sim::scripts::Music;
use sim::scripts::prelude::*;

/// On a prefab's root, makes it a style of dungeon. It comes into play once a room names it.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3e8b6d14-72c9-4f05-a1d3-6b90c4e70001")]
#[visit(optional)]
pub struct DungeonStyle {
    /// One word that the save keeps its rewards under. Never change it once players have it.
    pub name: InheritableVariable<String>,
    /// Its name in the game.
    pub title: InheritableVariable<String>,
    /// The tile set for knee-high walls and solid rock.
    pub wall_tiles: InheritableVariable<Option<TileSetResource>>,
    /// The tile set for floors, ledges and pits.
    pub floor_tiles: InheritableVariable<Option<TileSetResource>>,
    /// The tile set for tall back walls: four tops in a row, and their feet below.
    pub back_wall_tiles: InheritableVariable<Option<TileSetResource>>,
    /// The tile set for darkness: four shades, and then a doorway on each side.
    pub dark_tiles: InheritableVariable<Option<TileSetResource>>,
    /// How long the light takes to fill a room that is entered, in seconds. The run does not wait.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub reveal_seconds: InheritableVariable<f32>,
    /// How far the light reaches around a hero who has just come in, in tiles.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.5)]
    pub first_light: InheritableVariable<f32>,
    /// The prefab that stands in a doorway.
    pub door: InheritableVariable<Option<ModelResource>>,
    /// The same cut to knee height, for the wall that is nearest to the camera.
    pub low_door: InheritableVariable<Option<ModelResource>>,
    /// The prefab that hangs on a jump course's walls at even steps.
    pub torch: InheritableVariable<Option<ModelResource>>,
    /// How far apart those torches are, in tiles.
    #[reflect(min_value = 3.0, max_value = 30.0)]
    pub torch_spacing: InheritableVariable<u32>,
    /// The prefab that hangs between some of those torches.
    pub banner: InheritableVariable<Option<ModelResource>>,
    /// The prefabs that lie here and there on a jump course's floor.
    pub litter: InheritableVariable<Vec<Option<ModelResource>>>,
    /// One in so many floor tiles has one of those.
    #[reflect(min_value = 1.0, max_value = 100.0)]
    pub litter_rarity: InheritableVariable<u32>,
    /// The prefab on a quiet room's find marker.
    pub fountain: InheritableVariable<Option<ModelResource>>,
    /// The prefab that names the pieces of jump courses and holds their numbers.
    pub course_kit: InheritableVariable<Option<ModelResource>>,
    /// The prefab that names the pieces of puzzles and holds their numbers.
    pub puzzle_kit: InheritableVariable<Option<ModelResource>>,
    /// The prefab that names the enemies and the boss.
    pub fight_kit: InheritableVariable<Option<ModelResource>>,
    /// The loop that plays in place of the level's.
    pub music: InheritableVariable<Option<SoundBufferResource>>,
    /// The reward for the shelf, 32 by 32 pixels, with frames for relaxed, normal and hard.
    pub trophy: InheritableVariable<Option<TextureResource>>,
    /// The reward to wear, 24 by 24 pixels, with those frames in rows for south, north, east and
    /// west.
    pub cosmetic: InheritableVariable<Option<TextureResource>>,
}

impl Default for DungeonStyle {
    fn default() -> Self {
        Self {
            name: Default::default(),
            title: Default::default(),
            wall_tiles: Default::default(),
            floor_tiles: Default::default(),
            back_wall_tiles: Default::default(),
            dark_tiles: Default::default(),
            reveal_seconds: Default::default(),
            first_light: 1.5.into(),
            door: Default::default(),
            low_door: Default::default(),
            torch: Default::default(),
            torch_spacing: 6.into(),
            banner: Default::default(),
            litter: Default::default(),
            litter_rarity: 14.into(),
            fountain: Default::default(),
            course_kit: Default::default(),
            puzzle_kit: Default::default(),
            fight_kit: Default::default(),
            music: Default::default(),
            trophy: Default::default(),
            cosmetic: Default::default(),
        }
    }
}

impl ScriptTrait for DungeonStyle {}

impl DungeonStyle {
    /// The style of a run.
    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        scripts::of(graph, graph.get_root())
    }

    /// The first field that no room can be built without.
    pub(crate) fn lacks(&self) -> Option<&'static str> {
        let fields = [
            ("Name", !self.name.trim().is_empty()),
            ("Wall Tiles", self.wall_tiles.is_some()),
            ("Floor Tiles", self.floor_tiles.is_some()),
            ("Door", self.door.is_some()),
            ("Fountain", self.fountain.is_some()),
            ("Course Kit", self.course_kit.is_some()),
            ("Puzzle Kit", self.puzzle_kit.is_some()),
        ];
        let lacking = fields.into_iter().find(|(_, is_set)| !is_set);
        lacking.map(|(field, _)| field)
    }

    /// Makes it the style of a run that is about to start.
    pub(crate) fn put_on(self, graph: &mut Graph) {
        let root = graph.get_root();
        if !graph[root].has_script::<Music>() {
            graph[root].add_script(Music::default());
        }
        if let Some(music) = graph[root].try_get_script_mut::<Music>()
            && self.music.is_some()
        {
            (*music.track).clone_from(&self.music);
        }
        graph[root].add_script(self);
    }
}

impl Declared for DungeonStyle {
    fn facts(&self) -> Vec<Fact> {
        lacking!(self: wall_tiles, floor_tiles, back_wall_tiles, dark_tiles, door, low_door, torch,
            banner, fountain, course_kit, puzzle_kit, fight_kit, music, trophy, cosmetic)
    }
}
