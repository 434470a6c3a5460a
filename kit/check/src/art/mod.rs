//! Themes and things that are made from a designer's own pictures.

mod batch;
mod picture;
pub mod theme;
pub mod thing;

pub use picture::{PICTURE_EXTENSIONS, Picture};

use crate::new_level::stem_for;
use crate::stored::new_scene_text;
use crate::toolbox::Toolbox;
use anyhow::{Context, ensure};
use batch::Batch;
use fyrox::asset::{Resource, TypedResourceData, manager::ResourceManager};
use fyrox::asset::{io::FsResourceIo, metadata::ResourceMetadata};
use fyrox::core::reflect::GetField;
use fyrox::core::{Uuid, algebra::Vector3, futures::executor::block_on, pool::Handle};
use fyrox::engine::{Engine, SerializationContext};
use fyrox::material::{Material, MaterialResource};
use fyrox::resource::texture::Texture;
use fyrox::scene::base::{Base, BaseBuilder, ScriptRecord};
use fyrox::scene::{Scene, node::Node, transform::TransformBuilder};
use fyrox::script::Script;
use rules::files::meta_of;
use sim::assets::Assets;
use sim::space::Vec2;
use std::path::Path;
use std::sync::Arc;

const TEXTURE: &str = "diffuseTexture";

/// The parts of an engine that making them needs. The working directory must be the project's.
pub struct Studio {
    assets: Assets,
    resources: ResourceManager,
    scripts: Arc<SerializationContext>,
}

impl Studio {
    pub fn of(toolbox: Toolbox, engine: &Engine) -> Self {
        Self {
            assets: toolbox.lineup.roster.assets(engine),
            resources: engine.resource_manager.clone(),
            scripts: engine.serialization_context.clone(),
        }
    }

    /// It may have been written just now, even in place of one with another id.
    fn load<T: TypedResourceData>(&self, file: &Path) -> anyhow::Result<Resource<T>> {
        let meta = block_on(ResourceMetadata::load_from_file_async(
            &meta_of(file),
            &FsResourceIo,
        ));
        let known = meta
            .ok()
            .and_then(|it| self.assets.file_with_id(it.resource_id));
        if known.as_deref() != Some(file) {
            host::renew_registry(&self.resources);
        }
        self.assets.resource(file)?;
        block_on(self.resources.request(file))
            .map_err(|error| anyhow::anyhow!("{}: {error}", file.display()))
    }

    fn material(&self, mut material: Material, picture: &Path) -> anyhow::Result<MaterialResource> {
        material.bind(TEXTURE, self.load::<Texture>(picture)?);
        Ok(MaterialResource::new_embedded(material))
    }

    /// Writes a prefab that has this node as its root.
    fn write_prefab(
        &self,
        batch: &mut Batch,
        file: &Path,
        scene: &Scene,
        root: Handle<Node>,
    ) -> anyhow::Result<()> {
        let text_of = |scene: &mut Scene| new_scene_text(scene).map_err(anyhow::Error::msg);
        let (mut prefab, _) = scene.clone_ex(
            root,
            false,
            &mut |_, _| true,
            &mut |_, _| {},
            &mut |_, _, _| {},
        );
        // Once it has been read, it is as the editor would save it.
        let mut prefab = self
            .assets
            .scene_from(text_of(&mut prefab)?.as_bytes(), file)?;
        batch.add(file, text_of(&mut prefab)?.as_bytes())
    }

    /// By its id, because a reload may have changed its type.
    fn script(&self, id: Uuid) -> anyhow::Result<Script> {
        let script = self.scripts.script_constructors.try_create(&id);
        script.with_context(|| format!("The game has no script with the id {id}."))
    }
}

/// What a theme's folder or a thing's file is called.
fn stem_of(name: &str) -> anyhow::Result<String> {
    let stem = stem_for(name.trim())?;
    ensure!(rules::files::is_portable_name(&stem), "Pick another name.");
    Ok(stem)
}

fn placed(name: &str, position: Vector3<f32>, size: Vec2) -> BaseBuilder {
    let transform =
        (TransformBuilder::new().with_local_position(position)).with_local_scale(size.push(1.0));
    (BaseBuilder::new().with_name(name)).with_local_transform(transform.build())
}

fn empty_scene() -> Scene {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene.rendering_options.ambient_lighting_color = fyrox::core::color::Color::WHITE;
    scene
}

/// The engine's own way takes only a script whose type is known.
fn attach(node: &mut Node, script: Script) {
    let mut record = ScriptRecord::default();
    *record = Some(script);
    let mut record = Some(record);
    Base::get_field_mut::<Vec<ScriptRecord>>(node, "scripts", &mut |scripts| {
        scripts.into_iter().for_each(|it| it.extend(record.take()))
    });
}
