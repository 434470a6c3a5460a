//! What a mode can add to the editor. Most need nothing: the palette, overlays and warnings follow
//! from their tools and from what their scripts declare.
//!
//! A reload changes the layout of scripts, so an extension never casts to one. It asks
//! [`sim::declared`], or takes a copy with [`sim::declared::copy_of`].

use crate::level::canvas::Shape;
use crate::level::overlay::Overlay;
use crate::level::prefab::{Prefab, Shelf};
use crate::widgets::Status;
use check::content::Content;
use fyrox::asset::manager::ResourceManager;
use fyrox::core::pool::Handle;
use fyrox::fxhash::FxHashSet;
use fyrox::gui::{BuildContext, UserInterface, message::UiMessage};
use fyrox::scene::tilemap::{TileDefinitionHandle, TileMapData};
use fyrox::scene::{graph::Graph, node::Node};
use fyroxed_base::Editor;
use rules::grid::Cell;
use sim::assets::Assets;
use sim::roster::Roster;
use sim::space::Vec2;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub trait Extension: Sync {
    /// As [`sim::mode::Mode::name`].
    fn mode(&self) -> &'static str;

    /// Builds a window of its own, which stays closed until its button is pressed.
    fn window(&self, _ctx: &mut BuildContext, _roster: Roster) -> Option<Box<dyn ModeWindow>> {
        None
    }

    /// For the scenes of its palette whose ground is [`check::palette::Ground::Piece`].
    fn pieces(&self) -> Option<&'static dyn PieceEditor> {
        None
    }
}

pub trait ModeWindow {
    /// The text and the help of its button in the Level window.
    fn button(&self) -> (&'static str, &'static str);

    fn open(&mut self, editor: &mut Editor);

    /// A scene has changed, or a file has been saved.
    fn refresh(&mut self, editor: &mut Editor);

    /// `Some` saves everything, and plays the mode's first level with these options of `keepsake`.
    fn on_ui_message(&mut self, message: &UiMessage, editor: &mut Editor) -> Option<Vec<OsString>>;

    /// The options that Play gives `keepsake` for any scene of its mode.
    fn options(&self) -> Vec<OsString>;

    /// `game` is how the game that it started is doing.
    fn show(&mut self, ui: &UserInterface, game: Option<Status>);
}

/// How the pieces that a mode puts its levels together from are edited.
pub trait PieceEditor: Sync {
    /// What New level asks. `front` is the scene in front, with its file.
    fn form(&self, front: Option<(Content, &Path)>, resources: &ResourceManager) -> Form;

    /// Saves a new piece, and gives its file. There is an answer for each question that has any.
    fn create(
        &self,
        assets: &Assets,
        answers: &[Option<&str>],
        title: &str,
    ) -> anyhow::Result<PathBuf>;

    /// The file that decides what the palette offers for it.
    fn theme(&self, content: Content, resources: &ResourceManager) -> Option<PathBuf>;

    fn prefabs(&self, theme: Option<&Path>, shelf: Shelf) -> Vec<Prefab>;

    /// The paints beside Wall and Floor, each with its picture in the floor's sheet.
    fn grounds(&self) -> Vec<(&'static str, u8)>;

    /// Gives the floor the pictures that a stroke calls for.
    fn fit_floor(&self, stroke: &FloorStroke, floor: &mut TileMapData);

    /// What the floor has been painted with, going by its tile.
    fn surface_of(&self, tile: Option<TileDefinitionHandle>) -> Surface;

    /// Brings up to date whatever follows from the rest of the scene, after each change.
    fn dress(&self, graph: &mut Graph, root: Handle<Node>);

    /// Whether [`Self::dress`] fills this tile map, so that nobody paints on it.
    fn is_dressed(&self, map: &Node) -> bool;

    /// `None` if it is too broken to tell.
    fn frame(&self, content: Content) -> Option<Frame>;

    /// All the switches that it has, the kit's too.
    fn overlays(&self) -> &'static [Overlay];

    fn shapes(&self, content: Content) -> Vec<(Overlay, Shape)>;

    /// What the Level window says before the first clear check.
    fn advice(&self) -> &'static str;
}

pub struct Form {
    pub help: &'static str,
    pub questions: Vec<Question>,
}

pub struct Question {
    pub caption: &'static str,
    pub answers: Vec<String>,
    /// Picked until the designer picks another.
    pub usual: usize,
    /// What the scene in front calls for. With one, New level opens on this form.
    pub suggested: Option<usize>,
}

/// Where a piece lies in its scene.
pub struct Frame {
    pub bounds: sim::Bounds,
    /// What to add to a place in a run to get the same place in the scene.
    pub origin: Vec2,
}

/// What a stroke makes of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Wall,
    Floor,
    /// By its place in [`PieceEditor::grounds`].
    Own(usize),
}

/// A stroke whose walls have been painted.
pub struct FloorStroke<'a> {
    /// `None` if it only takes walls away.
    pub surface: Option<Surface>,
    pub cells: &'a FxHashSet<Cell>,
    pub walls: &'a TileMapData,
    pub walls_before: &'a TileMapData,
    pub floor_before: &'a TileMapData,
}
