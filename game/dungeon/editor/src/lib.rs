//! What the dungeon adds to the editor: its window, and the tools for its rooms.

mod floor;
mod overlay;
mod panel;
mod room;
mod supplies;

use fyrox::gui::BuildContext;
use sim::roster::Roster;
use workshop::extension::{Extension, ModeWindow, PieceEditor};

pub struct DungeonEditor;

impl Extension for DungeonEditor {
    fn mode(&self) -> &'static str {
        dungeon_tools::ROOM.mode
    }

    fn window(&self, ctx: &mut BuildContext, roster: Roster) -> Option<Box<dyn ModeWindow>> {
        Some(Box::new(panel::DungeonPanel::new(ctx, roster)))
    }

    fn pieces(&self) -> Option<&'static dyn PieceEditor> {
        Some(&room::RoomEditor)
    }
}
