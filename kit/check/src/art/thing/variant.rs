//! A thing that is an instance of another, perhaps with a picture of its own.

use super::make::set_frames;
use super::{Figure, HitArea};
use crate::art::{Studio, TEXTURE, batch::Batch, empty_scene, picture::read_bytes};
use crate::content::{Content, has};
use anyhow::Context;
use fyrox::core::{append_extension, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::material::MaterialResource;
use fyrox::resource::model::ModelResourceExtension;
use fyrox::resource::texture::TextureResource;
use fyrox::scene::dim2::{collider::Collider, rectangle::Rectangle};
use fyrox::scene::{Scene, graph::Graph, node::Node};
use sim::scripts::Walls;
use std::path::Path;

/// How a new picture takes the place of the original's.
enum Fit {
    /// It is painted over the sheet that these nodes show, so all else stays.
    Repainted(Vec<Handle<Node>>),
    /// It has frames and a size of its own, and the collider follows.
    Afresh {
        picture: Handle<Node>,
        collider: Option<(Handle<Node>, HitArea)>,
    },
}

fn sheet_of(node: &Node) -> Option<TextureResource> {
    (node
        .cast::<Rectangle>()?
        .material()
        .data_ref()
        .as_loaded_ref())?
    .texture(TEXTURE)
}

fn size_of(sheet: &TextureResource) -> (u32, u32) {
    let size = sheet
        .data_ref()
        .as_loaded_ref()
        .and_then(|it| it.kind().rectangle_size());
    size.map_or((0, 0), |it| (it.x, it.y))
}

fn set_material(graph: &mut Graph, picture: Handle<Node>, material: &MaterialResource) {
    if let Some(picture) = graph[picture].cast_mut::<Rectangle>() {
        picture
            .material_mut()
            .set_value_and_mark_modified(material.clone());
    }
}

impl Studio {
    fn instance_of(&self, scene: &mut Scene, original: &Path) -> anyhow::Result<Handle<Node>> {
        let prefab = self.assets.prefab(original)?;
        let ids = prefab.generate_ids();
        Ok(prefab.begin_instantiation(scene).with_ids(&ids).finish())
    }

    fn fit(&self, thing: Content, figure: &Figure) -> anyhow::Result<Fit> {
        let (name, nodes) = (thing.graph[thing.root].name(), || {
            thing.graph.traverse_iter(thing.root)
        });
        let pictures =
            Vec::from_iter(nodes().filter_map(|(handle, it)| Some((handle, sheet_of(it)?))));
        let first = pictures.iter().min_by_key(|it| it.0.index());
        let (picture, sheet) =
            first.with_context(|| format!("{name} has no picture to replace."))?;
        let size = size_of(sheet);
        let colliders = Vec::from_iter(
            nodes().filter_map(|(handle, it)| Some((handle, it.cast::<Collider>()?))),
        );
        let is_simple = pictures.len() == 1 && colliders.len() <= 1;
        let (width, height) = figure.picture.pixels.dimensions();
        let is_alike = size == (width, height) || !is_simple && size.0 * height == size.1 * width;
        if is_alike && (!figure.picture.has_own_frames() || !is_simple) {
            let showing = pictures.iter().filter(|it| it.1 == *sheet);
            return Ok(Fit::Repainted(showing.map(|it| it.0).collect()));
        }
        let file = self.resources.resource_path(sheet).unwrap_or_default();
        anyhow::ensure!(
            is_simple,
            "{name} has several parts, so paint over a copy of {}, which has {}×{} pixels.",
            file.display(),
            size.0,
            size.1
        );
        // A block is a whole tile of wall, and its sensor has to reach beyond that.
        let collider = colliders
            .first()
            .filter(|_| !has::<Walls>(&thing.graph[thing.root]))
            .and_then(|it| Some((it.0, figure.hit_area_like(it.1.shape())?)));
        Ok(Fit::Afresh {
            picture: *picture,
            collider,
        })
    }

    /// A sheet that is painted over the original's gets its options too, such as its clips.
    pub(super) fn pass_options_on(
        &self,
        batch: &mut Batch,
        original: &Path,
        figure: &Figure,
        own: &Path,
    ) -> anyhow::Result<()> {
        let mut scene = empty_scene();
        let root = self.instance_of(&mut scene, original)?;
        let graph = &scene.graph;
        let Fit::Repainted(pictures) = self.fit(Content { graph, root }, figure)? else {
            return Ok(());
        };
        let sheet = pictures.first().and_then(|&it| sheet_of(&graph[it]));
        let sheet = sheet.filter(|it| size_of(it) == figure.picture.pixels.dimensions());
        let options = sheet.and_then(|it| {
            read_bytes(&append_extension(
                self.resources.resource_path(&it)?,
                "options",
            ))
            .ok()
        });
        let file = append_extension(own, "options");
        match options.filter(|_| !rules::files::exists(&file)) {
            Some(options) => batch.add_plain(&file, &options),
            None => Ok(()),
        }
    }

    /// `None` if it keeps the original's.
    pub(super) fn variant_hit_area(
        &self,
        original: &Path,
        figure: &Figure,
    ) -> anyhow::Result<Option<HitArea>> {
        let mut scene = empty_scene();
        let root = self.instance_of(&mut scene, original)?;
        Ok(
            match self.fit(
                Content {
                    graph: &scene.graph,
                    root,
                },
                figure,
            )? {
                Fit::Afresh { collider, .. } => collider.map(|it| it.1),
                Fit::Repainted(_) => None,
            },
        )
    }

    pub(super) fn add_variant(
        &self,
        scene: &mut Scene,
        original: &Path,
        look: Option<(Figure, MaterialResource)>,
    ) -> anyhow::Result<Handle<Node>> {
        let root = self.instance_of(scene, original)?;
        let (graph, Some((figure, material))) = (&mut scene.graph, look) else {
            return Ok(root);
        };
        match self.fit(Content { graph, root }, &figure)? {
            Fit::Repainted(pictures) => pictures
                .into_iter()
                .for_each(|it| set_material(graph, it, &material)),
            Fit::Afresh { picture, collider } => {
                set_material(graph, picture, &material);
                set_frames(&mut graph[picture], &figure)?;
                graph[picture]
                    .local_transform_mut()
                    .set_scale(figure.size().push(1.0));
                if let Some(picture) = graph[picture].cast_mut::<Rectangle>() {
                    picture.set_uv_rect(figure.first_frame());
                }
                let middle = graph[picture].local_transform().position().xy();
                if let Some((collider, area)) = collider
                    && let Some(collider) = graph[collider].cast_mut::<Collider>()
                {
                    collider.set_shape(area.shape(figure.tile_pixels as f32));
                    collider
                        .local_transform_mut()
                        .set_position((middle + figure.way_to(area)).push(0.0));
                }
            }
        }
        Ok(root)
    }
}
