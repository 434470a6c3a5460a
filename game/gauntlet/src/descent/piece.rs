//! Pieces: stretches of corridor with a safe doorway at each end. The editor's warnings read them
//! too, so scripts are only ever copied here.

use gauntlet_rules::descent::Card;
use rules::grid::Cell;
use sim::declared::{above, copy_of, harm_of};
use sim::scripts::prelude::*;
use sim::{Terrain, hit_areas};

pub const PIECES_FOLDER: &str = "data/pieces";

/// In tiles. It fills the screen.
const HEIGHT: i32 = 17;
const WIDTHS: std::ops::RangeInclusive<i32> = 6..=60;
/// The middle one of a doorway's three rows, counted up from 0.
pub const DOORWAY: i32 = 8;

/// On the root of a scene in data/pieces, makes it a piece of the Descent.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0c6d2f53-7b1e-4a98-8e24-5f93a7d1c601")]
#[visit(optional)]
pub struct Piece {
    /// It does not come before this floor. Each floor's hazards are faster than the last's.
    #[reflect(min_value = 1.0, max_value = 100.0)]
    pub first_floor: InheritableVariable<u32>,
    /// It does not come after this floor. With 0, it comes for ever.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub last_floor: InheritableVariable<u32>,
}

impl Default for Piece {
    fn default() -> Self {
        Self {
            first_floor: 1.into(),
            last_floor: 0.into(),
        }
    }
}

/// Why a piece cannot be joined to others, and what to do.
#[derive(Clone, Debug)]
pub struct Flaw {
    pub message: String,
    pub place: Option<Vec2>,
}

fn ensure(holds: bool, place: Option<Vec2>, message: impl Fn() -> String) -> Result<(), Flaw> {
    match holds {
        true => Ok(()),
        false => Err(Flaw {
            message: message(),
            place,
        }),
    }
}

impl Piece {
    /// With no id.
    pub fn card(graph: &Graph, root: Handle<Node>) -> Result<Card, Flaw> {
        let whole = |message: String| Flaw {
            message,
            place: None,
        };
        let script = copy_of::<Self>(&graph[root])
            .ok_or_else(|| whole("Its root has no Descent Piece script. Add one.".into()))?;
        let card = Card {
            id: String::new(),
            first_floor: (*script.first_floor).max(1),
            last_floor: Some(*script.last_floor).filter(|&it| it > 0),
        };
        ensure(card.suits(card.first_floor), None, || {
            "Its Last Floor is before its First Floor. Change one.".into()
        })?;
        let terrain = Terrain::read(graph)
            .map_err(|cause| whole(format!("Its terrain cannot be used: {cause}.")))?;
        check_outline(&terrain)?;
        check_doorways(graph, root, &terrain).map(|()| card)
    }

    /// The same, with the prefab's id.
    pub fn card_of(prefab: &ModelResource) -> Result<Card, Flaw> {
        let (id, data) = (prefab.resource_uuid().to_string(), prefab.data_ref());
        let model = data.as_loaded_ref().ok_or_else(|| Flaw {
            message: "It cannot be read.".into(),
            place: None,
        })?;
        let graph = &model.get_scene().graph;
        Self::card(graph, graph.get_root()).map(|card| Card { id, ..card })
    }
}

fn check_outline(terrain: &Terrain) -> Result<(), Flaw> {
    let (width, height) = (terrain.walls.width(), terrain.walls.height());
    ensure(height == HEIGHT && WIDTHS.contains(&width), None, || {
        let (least, most) = (WIDTHS.start(), WIDTHS.end());
        format!(
            "It is {width} by {height} tiles. Make it {least} to {most} wide and {HEIGHT} high."
        )
    })?;
    for (Cell { x, y }, is_wall) in terrain.walls.iter() {
        let is_end = x == 0 || x == width - 1;
        let is_doorway = is_end && (y - DOORWAY).abs() <= 1;
        let place = Some(terrain.to_world(Cell { x, y }.centre()));
        ensure(!(is_doorway && is_wall), place, || {
            "A wall is in its doorway, the three middle tiles of each end. Erase it.".into()
        })?;
        let is_rim = is_end || y == 0 || y == height - 1;
        ensure(is_wall || is_doorway || !is_rim, place, || {
            "There is a gap in the outer wall. Paint a wall across it.".into()
        })?;
    }
    Ok(())
}

/// A hero can wait in the first or the last column for as long as it likes.
fn check_doorways(graph: &Graph, root: Handle<Node>, terrain: &Terrain) -> Result<(), Flaw> {
    let inside = 1.0..=(terrain.walls.width() - 1) as f32;
    let nodes = graph.traverse_iter(root);
    for (hazard, node) in nodes.filter(|(_, it)| it.is_globally_enabled() && harm_of(it).is_some())
    {
        let way = above(graph, hazard, |it| it.route()).map_or(Vec2::zeros(), |it| it.way);
        for corner in hit_areas(graph, hazard).flat_map(|it| it.corners()) {
            for place in [corner, corner + way] {
                ensure(
                    inside.contains(&terrain.to_grid(place)[0]),
                    Some(place),
                    || {
                        let name = node.name();
                        format!(
                            "\"{name}\" reaches the first or the last column, which must be safe. Move it in."
                        )
                    },
                )?;
            }
        }
    }
    Ok(())
}

impl Declared for Piece {
    fn powers(&self) -> Vec<Power> {
        Vec::new()
    }
}

impl ScriptTrait for Piece {}
