//! Making a theme's folder.

use super::joining::{joined_file, sheet_stem};
use super::layout::Layout;
use super::{Layer, Plan, SCENERY, tiles::Tiles};
use crate::art::picture::{has_extension, png_of, read_bytes};
use crate::art::{Picture, Studio, attach, batch::Batch, empty_scene, placed};
use anyhow::Context;
use fyrox::core::{TypeUuidProvider, algebra::Vector3, append_extension, math::Rect, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::material::Material;
use fyrox::scene::dim2::rectangle::RectangleBuilder;
use fyrox::scene::{
    base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder, sound::SoundBuffer,
};
use sim::declared::set_on;
use sim::field;
use sim::problem::FileProblem;
use sim::scripts::{Music, Parallax};
use sim::space::{CANVAS_PIXELS, Vec2, half_view};
use std::path::{Path, PathBuf};

pub const MUSIC_EXTENSIONS: &[&str] = &["ogg", "wav"];

/// What a new backdrop starts with, until the designer edits its prefab.
const BACKDROP_DEPTH: f32 = 8.0;
const BACKDROP_SHARE: f32 = 0.2;

/// The files may lie anywhere.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NewTheme {
    pub name: String,
    pub walls: Option<PathBuf>,
    /// With none, it is told from the sheet.
    pub layout: Option<Layout>,
    pub floor: Option<PathBuf>,
    pub decoration: Option<PathBuf>,
    pub backdrop: Option<PathBuf>,
    pub music: Option<PathBuf>,
}

impl NewTheme {
    pub fn plan(&self) -> anyhow::Result<(Picture, Plan)> {
        let sheet = self
            .walls
            .as_ref()
            .context("Pick a sheet of walls, or write a template to paint over.")?;
        let picture = Picture::read(sheet)?;
        let plan =
            Plan::new(picture.pixels.clone(), self.layout).map_err(|it| picture.problem(it))?;
        Ok((picture, plan))
    }
}

fn read_music(file: &Path) -> Result<(&Path, Vec<u8>), FileProblem> {
    let bytes = read_bytes(file)?;
    match has_extension(file, MUSIC_EXTENSIONS) {
        true => Ok((file, bytes)),
        false => Err(FileProblem::new(file, "music must be Ogg Vorbis or WAV")),
    }
}

/// The part of a picture that fills the screen from the bottom. A small one grows by a whole number.
fn screenful(picture: &Picture) -> Rect<f32> {
    let size = Vec2::new(
        picture.pixels.width() as f32,
        picture.pixels.height() as f32,
    );
    let zoom = match CANVAS_PIXELS.y / size.y {
        zoom if zoom > 1.0 => zoom.ceil(),
        zoom if zoom > 0.75 => 1.0,
        zoom => zoom,
    };
    let part = CANVAS_PIXELS.component_div(&size) / zoom;
    Rect::new(0.0, 1.0 - part.y, part.x, part.y)
}

impl Studio {
    /// Gives its folder. If anything is wrong, it leaves no file behind.
    pub fn make_theme(&self, new: &NewTheme) -> anyhow::Result<PathBuf> {
        let (folder, (walls, plan)) = (super::new_folder(&new.name)?, new.plan()?);
        let mut loose = Vec::new();
        for (layer, file) in [
            (Layer::Floor, &new.floor),
            (Layer::Decoration, &new.decoration),
        ] {
            if let Some(picture) = file.as_deref().map(Picture::read).transpose()? {
                loose.push((layer, Tiles::loose(&picture, plan.grid.tile)?, picture));
            }
        }
        let backdrop = new.backdrop.as_deref().map(Picture::read).transpose()?;
        let music = new.music.as_deref().map(read_music).transpose()?;

        let mut batch = Batch::default();
        for (layer, tiles, picture) in loose {
            let sheet = batch.copy_in(picture.source(), &folder, layer.stem())?;
            self.write_tiles(&mut batch, layer, &sheet, &tiles)?;
        }
        let (mut scene, mut parts) = (empty_scene(), Vec::new());
        if let Some(picture) = backdrop {
            let file = batch.copy_in(picture.source(), &folder, "backdrop")?;
            parts.push(self.add_backdrop(&mut scene.graph, &file, screenful(&picture))?);
        }
        if let Some((source, bytes)) = music {
            let file = batch.copy_in((source, &bytes), &folder, "music")?;
            let options = append_extension(&file, "options");
            if has_extension(&file, &["ogg"]) && !rules::files::exists(&options) {
                batch.add_plain(&options, b"(stream: true)\n")?;
            }
            parts.push(self.add_music(&mut scene.graph, &file)?);
        }
        if !parts.is_empty() {
            let base = parts.into_iter().fold(
                BaseBuilder::new().with_name("Scenery"),
                BaseBuilder::with_child,
            );
            let root = PivotBuilder::new(base).build(&mut scene.graph).to_base();
            self.write_prefab(&mut batch, &folder.join(SCENERY), &scene, root)?;
        }

        let sheet = batch.copy_in(walls.source(), &folder, &sheet_stem(plan.layout))?;
        let (sheet, tiles) = match plan.whole_cells() {
            Some(cells) => (
                sheet,
                Tiles {
                    grid: plan.grid,
                    cells,
                },
            ),
            None => {
                let ((joined, grid), file) = (plan.arranged(Layout::OWN), joined_file(&sheet));
                batch.add(&file, &png_of(&joined)?)?;
                let cells = Layout::OWN.walls().into_iter().map(|it| it.0).collect();
                (file, Tiles { grid, cells })
            }
        };
        self.write_tiles(&mut batch, Layer::Walls, &sheet, &tiles)?;
        batch.keep();
        Ok(folder)
    }

    fn add_backdrop(
        &self,
        graph: &mut Graph,
        file: &Path,
        part: Rect<f32>,
    ) -> anyhow::Result<Handle<Node>> {
        let base = placed("Backdrop", Vector3::z() * BACKDROP_DEPTH, 2.0 * half_view());
        let mut node = (RectangleBuilder::new(base).with_uv_rect(part))
            .with_material(self.material(Material::standard_2d(), file)?)
            .build_node();
        attach(&mut node, self.script(Parallax::type_uuid())?);
        set_on(&mut node, |it: &Parallax| field!(it.share), BACKDROP_SHARE)
            .map_err(|it| anyhow::anyhow!("{it}"))?;
        Ok(graph.add_node(node))
    }

    /// The deepest music in a level is the one that plays, so it gets a node of its own.
    fn add_music(&self, graph: &mut Graph, file: &Path) -> anyhow::Result<Handle<Node>> {
        let mut node = PivotBuilder::new(BaseBuilder::new().with_name("Music")).build_node();
        attach(&mut node, self.script(Music::type_uuid())?);
        let track = Some(self.load::<SoundBuffer>(file)?);
        set_on(&mut node, |it: &Music| field!(it.track), track)
            .map_err(|it| anyhow::anyhow!("{it}"))?;
        Ok(graph.add_node(node))
    }
}
