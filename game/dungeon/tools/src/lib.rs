//! What the dungeon brings to the editor, the clear check and the command line.

mod balance;
pub mod bot;
mod commands;
pub mod dungeon_map;
mod own_files;
mod palettes;
pub mod prove;
pub mod rooms;
mod warnings;

pub use palettes::{LEVEL, ROOM};

use check::bot::BotMaker;
use check::command::{Balanced, CommandSet, RunOptions, Subject};
use check::own_files::OwnFiles;
use check::palette::Palette;
use check::prove::Provable;
use check::tiling::Tiling;
use check::toolbox::ModeTools;
use check::warnings::Watchful;
use sim::mode::Mode;

pub struct DungeonTools;

impl ModeTools for DungeonTools {
    fn mode(&self) -> &'static dyn Mode {
        &dungeon::Dungeon
    }

    fn called(&self) -> &'static str {
        "the dungeon"
    }

    fn palettes(&self) -> &'static [Palette] {
        const { &[LEVEL, ROOM] }
    }

    fn warnings(&self) -> Option<&'static dyn Watchful> {
        Some(&warnings::Warnings)
    }

    fn bot(&self) -> Option<BotMaker> {
        Some(|_| Ok(bot::bot()))
    }

    fn clear_check(&self) -> &'static dyn Provable {
        &prove::BotsClearIt
    }

    fn own_files(&self) -> Option<&'static dyn OwnFiles> {
        Some(&own_files::LibraryAndSchedule)
    }

    fn tiling(&self) -> Option<Tiling> {
        Some(rooms::looks::TILING)
    }

    fn balance(&self) -> Option<&'static dyn Balanced> {
        Some(&balance::ModelledParties)
    }

    fn subjects(&self) -> &'static [Subject] {
        commands::SUBJECTS
    }

    fn commands(&self) -> Option<CommandSet> {
        Some(CommandSet::of::<commands::DungeonCommand>())
    }

    fn run_options(&self) -> Option<&'static dyn RunOptions> {
        Some(&commands::PartyAndRoom)
    }
}
