//! What the palette places.

use super::fields::{LinkEnds, link_ends};
use super::things::{self, Picture};
use check::palette::Group;
use fyrox::asset::manager::ResourceManager;
use fyrox::core::{Uuid, reflect::GetField};
use fyrox::resource::model::{Model, ModelResource};
use fyrox::scene::node::Node;
use sim::declared::Field;
use std::path::PathBuf;
use std::time::{Duration, Instant};

#[derive(Clone, Debug, PartialEq)]
pub struct Prefab {
    pub(crate) model: ModelResource,
    pub(crate) name: String,
    pub(crate) group: Group,
    /// Around the origin.
    pub(crate) pictures: Vec<Picture>,
    /// For a prefab that has no picture of its own: one that it brings into the game.
    pub(crate) emblem: Vec<Picture>,
    /// A level has only one, so placing it moves that one.
    pub(crate) is_unique: bool,
    /// It takes the place of a wall.
    pub(crate) is_block: bool,
    /// `Some` if the Link tool can drag to it.
    pub(crate) link: Option<LinkEnds>,
    /// `Some` if `model` is only a marker, with the prefab that the marker is to name.
    pub(crate) stands_for: Option<(Marker, ModelResource)>,
}

/// A prefab that names another, which the game puts in its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    pub model: ModelResource,
    /// The script on its root, and that script's `Option<ModelResource>`.
    pub script: Uuid,
    pub field: Field,
    /// What the Level window says while it is in hand.
    pub advice: &'static str,
}

impl Marker {
    pub(crate) fn script_on(&self, instance: &Node) -> Option<usize> {
        let is_it = |&at: &usize| instance.script(at).is_some_and(|it| it.id() == self.script);
        (0..instance.script_count()).find(is_it)
    }

    pub(crate) fn named_by(&self, instance: &Node) -> Option<ModelResource> {
        let (script, mut named) = (instance.script(self.script_on(instance)?)?, None);
        script.get_field::<Option<ModelResource>>(self.field.name(), &mut |it| named = it.cloned());
        named?
    }
}

impl Prefab {
    /// It must not be locked.
    pub fn new(model: ModelResource, name: String, group: Group) -> Self {
        let link = check::content::root_of(&model, link_ends);
        Self {
            pictures: pictures_of(&model),
            model,
            name,
            group,
            emblem: Vec::new(),
            is_unique: false,
            is_block: false,
            link: link.flatten(),
            stands_for: None,
        }
    }

    /// Whether placing it gives a thing like this.
    pub(crate) fn has_made(&self, thing: &Node) -> bool {
        let is_named =
            |(marker, named): &(Marker, _)| marker.named_by(thing).as_ref() == Some(named);
        thing.resource().as_ref() == Some(&self.model)
            && self.stands_for.as_ref().is_none_or(is_named)
    }

    /// It keeps its looks in the palette, but what goes into the scene is a marker that names it.
    #[must_use]
    pub fn placed_as(self, marker: Marker) -> Self {
        Self {
            model: marker.model.clone(),
            stands_for: Some((marker, self.model)),
            ..self
        }
    }
}

pub fn pictures_of(model: &ModelResource) -> Vec<Picture> {
    model
        .data_ref()
        .as_loaded_ref()
        .map_or_else(Vec::new, |model| {
            let graph = &model.get_scene().graph;
            things::pictures(graph, graph.get_root())
        })
}

/// Loads prefabs for the palette.
#[derive(Clone, Copy)]
pub struct Shelf<'a> {
    pub resources: &'a ResourceManager,
    pub(crate) patience: Duration,
}

impl Shelf<'_> {
    /// Leaves out what has not loaded in time: a prefab that contains itself never does.
    pub fn load(self, files: &[PathBuf]) -> Vec<ModelResource> {
        let request = |file| self.resources.request::<Model>(file);
        let (mut models, asked) = (Vec::from_iter(files.iter().map(request)), Instant::now());
        while models.iter().any(|model| model.is_loading()) && asked.elapsed() < self.patience {
            std::thread::sleep(Duration::from_millis(1));
        }
        models.retain(|model| model.is_ok());
        models
    }
}
