//! What Wordsmith brings to the editor, the clear check and the command line.

pub mod balance;
pub mod bot;
mod clear_check;
mod commands;
mod lists;
mod warnings;

use check::bot::BotMaker;
use check::command::{Balanced, CommandSet};
use check::own_files::OwnFiles;
use check::palette::{Ground, Palette, Part};
use check::prove::Provable;
use check::toolbox::ModeTools;
use check::warnings::Watchful;
use sim::mode::Mode;
use words::{WordsLevel, Wordsmith};

pub const PALETTE: Palette =
    Palette::of::<WordsLevel>("words", "Wordsmith", Ground::Backdrop).with_parts(&[Part::CAMERA]);

pub struct WordsTools;

impl ModeTools for WordsTools {
    fn mode(&self) -> &'static dyn Mode {
        &Wordsmith
    }

    fn palettes(&self) -> &'static [Palette] {
        &[PALETTE]
    }

    fn warnings(&self) -> Option<&'static dyn Watchful> {
        Some(&warnings::TypedLists)
    }

    fn bot(&self) -> Option<BotMaker> {
        Some(|_| Ok(bot::bot()))
    }

    fn clear_check(&self) -> &'static dyn Provable {
        &clear_check::WordsCheck
    }

    fn own_files(&self) -> Option<&'static dyn OwnFiles> {
        Some(&lists::WordLists)
    }

    fn balance(&self) -> Option<&'static dyn Balanced> {
        Some(&balance::WordsBalance)
    }

    fn commands(&self) -> Option<CommandSet> {
        Some(CommandSet::of::<commands::WordsCommand>())
    }
}
