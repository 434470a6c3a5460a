use crate::{floor, overlay, supplies};
use anyhow::Context;
use check::content::Content;
use dungeon::Drawing;
use dungeon_rules::layout::Purpose;
use dungeon_tools::rooms::{self, looks, title_of};
use fyrox::asset::manager::ResourceManager;
use fyrox::core::pool::Handle;
use fyrox::scene::tilemap::{TileDefinitionHandle, TileMapData};
use fyrox::scene::{graph::Graph, node::Node};
use sim::assets::Assets;
use std::path::{Path, PathBuf};
use workshop::extension::{FloorStroke, Form, Frame, PieceEditor, Question, Surface};
use workshop::level::prefab::{Prefab, Shelf};
use workshop::level::{canvas::Shape, overlay::Overlay};

pub struct RoomEditor;

fn kind_title(name: &str) -> String {
    title_of(name.as_ref())
}

impl PieceEditor for RoomEditor {
    /// With a room or a style in front, it offers a room of that style.
    fn form(&self, front: Option<(Content, &Path)>, resources: &ResourceManager) -> Form {
        let styles = rooms::style_files();
        let in_front =
            front.map(|(content, file)| self.theme(content, resources).unwrap_or(file.into()));
        let style = Question {
            caption: "Style",
            answers: styles.iter().map(|file| title_of(file)).collect(),
            usual: 0,
            suggested: styles.iter().position(|it| Some(it) == in_front.as_ref()),
        };
        let kind = Question {
            caption: "Kind",
            answers: Purpose::ALL.map(|(_, name)| kind_title(name)).into(),
            usual: (Purpose::ALL.iter().position(|it| it.0 == Purpose::Fight)).unwrap_or_default(),
            suggested: None,
        };
        Form {
            help: "A room of the dungeon",
            questions: vec![style, kind],
        }
    }

    fn create(
        &self,
        assets: &Assets,
        answers: &[Option<&str>],
        title: &str,
    ) -> anyhow::Result<PathBuf> {
        let is_answer =
            |asked: usize, title: String| answers.get(asked) == Some(&Some(title.as_str()));
        let style = (rooms::style_files().into_iter()).find(|file| is_answer(0, title_of(file)));
        let kind = (Purpose::ALL.into_iter()).find(|(_, name)| is_answer(1, kind_title(name)));
        rooms::starter::create(
            assets,
            &style.context("Pick a style.")?,
            kind.context("Pick a kind.")?.0,
            title,
        )
    }

    fn theme(&self, content: Content, resources: &ResourceManager) -> Option<PathBuf> {
        resources.resource_path(&rooms::style_of(content)?)
    }

    fn prefabs(&self, style: Option<&Path>, shelf: Shelf) -> Vec<Prefab> {
        supplies::prefabs(style, shelf)
    }

    fn grounds(&self) -> Vec<(&'static str, u8)> {
        floor::grounds()
    }

    fn fit_floor(&self, stroke: &FloorStroke, floor: &mut TileMapData) {
        floor::fit(stroke, floor);
    }

    fn surface_of(&self, tile: Option<TileDefinitionHandle>) -> Surface {
        floor::surface_of(looks::meaning_of(tile))
    }

    fn dress(&self, graph: &mut Graph, root: Handle<Node>) {
        looks::dress(graph, root);
    }

    fn is_dressed(&self, map: &Node) -> bool {
        map.name() == looks::BACK_WALLS
    }

    fn frame(&self, content: Content) -> Option<Frame> {
        let drawing = Drawing::read(content.graph, content.root).ok()?;
        Some(Frame {
            bounds: overlay::bounds(&drawing),
            origin: rooms::origin_of(content),
        })
    }

    fn overlays(&self) -> &'static [Overlay] {
        overlay::ALL
    }

    fn shapes(&self, content: Content) -> Vec<(Overlay, Shape)> {
        overlay::shapes(content)
    }

    fn advice(&self) -> &'static str {
        "Press Clear check to have the bot play this room as each kind that is ticked."
    }
}
