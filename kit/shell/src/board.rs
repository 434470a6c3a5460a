//! A mode that is played on its HUD, one move at a time. In a window its ticks wait for the moves,
//! so a replay holds those and none of the thinking between them.

use fyrox::plugin::error::GameError;
use fyrox::scene::graph::Graph;
use pixel::ui::{MenuInput, Panel};
use rules::choice::Choice;
use rules::input::Input;
use rules::save::{Change, Save};
use rules::seating::Device;
use sim::space::Vec2;
use std::path::Path;

/// What a key, a pad's button or the mouse means on a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// As the keyboard's layout has it.
    Letter(char),
    Menu(MenuInput),
    /// The mouse button or a finger went up at this canvas position.
    Release(Vec2),
    /// Backspace, or B.
    Erase,
    /// Delete.
    Discard,
    /// X.
    Submit,
    /// F5, or Y.
    Swap,
    /// F2, or a shoulder.
    Faster,
    Escape,
}

impl Gesture {
    /// Whether it is one that spells a word.
    pub fn is_typing(self) -> bool {
        matches!(self, Self::Letter(_) | Self::Erase)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The input of the next tick.
    Move(Input),
    Save(Change),
    Pause,
}

#[derive(Clone, Copy, Debug)]
pub enum Audience<'a> {
    /// With their home folder, and what they last pressed anything on.
    Player(&'a Path, Device),
    /// Of a replay.
    Watcher,
}

/// Where a gesture was made.
pub struct Touch<'a> {
    /// Filled in and laid out.
    pub panel: &'a Panel,
    pub device: Device,
    pub save: &'a Save,
}

/// Like a [`Mode`](sim::mode::Mode), it holds no state.
pub trait Board: Sync {
    /// The `.ui` file to show now as the HUD.
    fn file(&self, graph: &Graph) -> &'static str;

    /// Comes before each update's gestures. Gives anything that the audience must be warned of.
    fn attend(&self, graph: &mut Graph, audience: Audience) -> Result<Option<String>, GameError>;

    /// Must not affect the run, other than by its reply.
    fn handle(
        &self,
        graph: &mut Graph,
        gesture: Gesture,
        touch: &Touch,
    ) -> Result<Option<Reply>, GameError>;

    /// A move as the replay viewer shows it.
    fn word(&self, choice: Choice) -> String;

    /// Whether a replay's next move, or the results, must wait for what is being shown.
    fn is_busy(&self, graph: &Graph) -> bool;
}
