use dungeon_stage::Room;
use rules::grid::Cell;
use sim::animation::{self, Layout, Pose};
use sim::scripts;
use sim::scripts::prelude::*;

static LIGHT: Layout = Layout::new(include_str!("../../layouts/light.ron"));

/// A part of a puzzle whose look changes. The puzzle's script picks its clip.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9c4e2b71-6a05-4d38-b7f2-51e8a3d40002")]
#[visit(optional)]
pub struct PuzzlePiece {
    /// The picture. Its Uv Rect is one frame of its sheet.
    pub picture: InheritableVariable<Handle<Node>>,
}

impl PuzzlePiece {
    pub(super) fn show(
        graph: &mut Graph,
        piece: Handle<Node>,
        layout: &Layout,
        pose: Pose,
    ) -> GameResult {
        let picture = *scripts::of::<Self>(graph, piece)?.picture;
        animation::show(graph, picture, layout, pose);
        Ok(())
    }

    /// For a piece whose clips are dim and lit.
    pub(super) fn light(
        graph: &mut Graph,
        piece: Handle<Node>,
        is_lit: bool,
        variant: u8,
    ) -> GameResult {
        let pose = Pose::of(if is_lit { "lit" } else { "dim" });
        Self::show(graph, piece, &LIGHT, pose.variant(variant.into()))
    }
}

impl ScriptTrait for PuzzlePiece {}

/// Puts out something that no hero may be stood inside.
pub(super) fn put_solid(
    graph: &mut Graph,
    room: &mut Room,
    prefab: &Option<ModelResource>,
    cell: Cell,
) -> Result<Handle<Node>, GameError> {
    room.mark_blocked(cell);
    room.put(graph, prefab, cell)
}
