//! Keeping the heroes in sight, and the unentered in the dark. It is only for looks, so it runs
//! only where there is a window.

use dungeon_rules::look;
use dungeon_stage::catalogue::Catalogue;
use dungeon_stage::{DungeonLevel, DungeonStyle, middle_of, party};
use fyrox::core::algebra::Vector2;
use fyrox::scene::tilemap::{TileMap, TileMapData};
use rules::grid::Cell;
use rules::tick::ticks_in;
use sim::scripts::prelude::*;
use sim::scripts::set_visible;
use sim::space::{half_view, place_of, tile_of};
use sim::{Run, scripts};

/// Cuts a tall prop to knee height while a hero is behind it.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3e8b6d14-72c9-4f05-a1d3-6b90c4e70005")]
#[visit(optional)]
pub struct Cutaway {
    /// The picture shown while it hides nobody.
    pub whole: InheritableVariable<Handle<Node>>,
    /// The knee-high picture.
    pub cut: InheritableVariable<Handle<Node>>,
    /// A hero is behind it up to this far to either side (X) and up the screen (Y), in tiles.
    #[reflect(min_value = 0.0, max_value = 6.0, step = 0.1)]
    pub reach: InheritableVariable<Vec2>,
}

impl Default for Cutaway {
    fn default() -> Self {
        Self {
            whole: Default::default(),
            cut: Default::default(),
            reach: Vec2::new(0.9, 1.5).into(),
        }
    }
}

impl ScriptTrait for Cutaway {}

/// Call it after each tick.
pub fn show(graph: &mut Graph, run: &Run) -> GameResult {
    let heroes: Vec<_> = party::heroes(graph).map(|(_, hero)| hero.place()).collect();
    cut_away(graph, &heroes);
    reveal(graph, run, &heroes)
}

fn cut_away(graph: &mut Graph, heroes: &[Vec2]) {
    let props = scripts::all::<Cutaway>(graph).map(|(node, prop)| {
        let is_behind = |hero: &Vec2| {
            let apart = hero - place_of(&graph[node]);
            apart.x.abs() < prop.reach.x && (0.0..prop.reach.y).contains(&apart.y)
        };
        (*prop.whole, *prop.cut, heroes.iter().any(is_behind))
    });
    for (whole, cut, is_cut) in props.collect::<Vec<_>>() {
        for (picture, is_shown) in [(whole, !is_cut), (cut, is_cut)] {
            if (graph.try_get_node(picture)).is_ok_and(|node| node.visibility() != is_shown) {
                set_visible(graph, picture, is_shown);
                graph.update_hierarchical_data_for_descendants(picture);
            }
        }
    }
}

/// The light spreads from the heroes. The room that a run begins or is reloaded in is lit at once,
/// because it has been on the screen before the first tick.
fn reveal(graph: &mut Graph, run: &Run, heroes: &[Vec2]) -> GameResult {
    let level = DungeonLevel::of(graph)?;
    let (rooms_entered, darkness) = (level.rooms_entered(), level.room().darkness());
    let tiles = &level.room().plan().tiles;
    let (width, height) = (tiles.width(), tiles.height());
    let style = DungeonStyle::of(graph)?;
    let (ticks, first_light) = (ticks_in(*style.reveal_seconds), *style.first_light);

    let dawn = Catalogue::dawn_mut(graph)?;
    if (dawn.rooms_entered.replace(rooms_entered)).is_some_and(|before| before != rooms_entered) {
        dawn.since = Some(run.tick());
    }
    let Some(age) = dawn.since.map(|since| run.tick().saturating_sub(since)) else {
        return Ok(());
    };
    let mut shades = TileMapData::default();
    if age < ticks {
        let share = age as f32 / ticks as f32;
        let reach = first_light + share * share * 2.0 * half_view().x;
        // A back wall stands a tile above the room.
        for cell in (0..=height).flat_map(|y| (0..width).map(move |x| Cell { x, y })) {
            let distances = heroes.iter().map(|hero| (hero - middle_of(cell)).norm());
            if let Some(shade) = look::shade_at(distances.fold(f32::MAX, f32::min), reach) {
                shades.set(Vector2::new(cell.x, cell.y), tile_of(shade));
            }
        }
    } else {
        dawn.since = None;
    }
    let map = graph.try_get_of_type::<TileMap>(darkness).ok();
    if let Some(data) = map.and_then(TileMap::tiles)
        && let Some(data) = data.data_ref().as_loaded_mut()
    {
        *data = shades;
    }
    Ok(())
}
