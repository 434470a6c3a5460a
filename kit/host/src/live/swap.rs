//! Loading a file's new version on the side, and putting it in the old one's place.

use super::check::{self, DAMAGED, instances_in};
use fyrox::asset::state::ResourceState;
use fyrox::asset::{manager::ResourceManager, untyped::UntypedResource};
use fyrox::core::{Uuid, append_extension, futures::executor::block_on, task::TaskPool};
use fyrox::graph::SceneGraph;
use fyrox::plugin::PluginContext;
use fyrox::resource::model::Model;
use fyrox::scene::sound::Sound;
use fyrox::scene::{SceneContainer, node::Node, pivot::Pivot};
use loaders::{media_flaw, options_flaw};
use sim::assets::Assets;
use sim::problem::FileProblem;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

const LOADING_PATIENCE: Duration = Duration::from_secs(10);

pub struct Swap<'a> {
    assets: Assets,
    resources: ResourceManager,
    scenes: &'a mut SceneContainer,
}

impl<'a> Swap<'a> {
    pub fn new(context: &'a mut PluginContext) -> Self {
        Self {
            assets: Assets::of_plugin(context, Default::default()),
            resources: context.resource_manager.clone(),
            scenes: context.scenes,
        }
    }

    fn in_use(&self, file: &Path) -> Option<UntypedResource> {
        self.resources.state().find_by_path(file).cloned()
    }

    pub fn is_prefab_in_use(&self, file: &Path) -> bool {
        let resource = self.in_use(file);
        resource.is_some_and(|resource| resource.try_cast::<Model>().is_some())
    }

    /// Reads a `.meta` file. Gives the file beside it, if the id is news and names nothing loaded.
    pub fn register(&self, meta: &Path) -> Option<PathBuf> {
        let file = meta.with_extension("");
        let registry = self.resources.state().resource_registry.clone();
        let update = registry.lock().modify().read_metadata(file.clone()).ok()?;
        let is_loaded = self.in_use(&file).is_some_and(|resource| resource.is_ok());
        (update.changed && !is_loaded).then_some(file)
    }

    /// Gives the files that have been reloaded: this one, and the prefabs that contain it.
    pub fn reload(&mut self, file: &Path) -> Result<Vec<PathBuf>, String> {
        let file = match file.extension() {
            Some(extension) if extension == "options" => &file.with_extension(""),
            _ => file,
        };
        self.check(file)?;
        let registry = self.resources.state().resource_registry.clone();
        // Without an id, nothing can refer to it yet.
        let Some(id) = registry.lock().path_to_uuid(file) else {
            return Ok(vec![file.into()]);
        };
        let mut reloaded = vec![file.to_owned()];
        let old = self.in_use(file);
        if old.is_none() && is_read_by_the_game(file) {
            return Ok(reloaded);
        }
        let new = self.load_on_the_side(id)?;
        if let Some(old) = old {
            self.stop_sounds(&old);
            old.commit(new);
            for outer in self.prefabs_containing(&old) {
                // One that no longer loads keeps its old contents.
                reloaded.extend(self.reload(&outer).unwrap_or_default());
            }
        }
        Ok(reloaded)
    }

    fn check(&self, file: &Path) -> Result<(), String> {
        let cause = |problem: FileProblem| problem.cause;
        match file.extension().and_then(|extension| extension.to_str()) {
            Some("ui") => check::ui(self.assets.ui(file).map_err(cause)?, self.in_use(file)),
            Some("rgs") => {
                let scene = self.assets.whole_scene(file).map_err(cause)?;
                check::scene(&scene, self.in_use(file))
            }
            // Its loader would put a stand-in in the good version's place.
            _ => {
                let read = |file: &Path| block_on(self.resources.resource_io().load_file(file));
                let options = read(&append_extension(file, "options")).ok();
                let flaw = media_flaw(file, &read(file).unwrap_or_default())
                    .or_else(|| options_flaw(file, &options?));
                flaw.map_or(Ok(()), Err)
            }
        }
    }

    /// A manager of its own keeps the engine from waiting for the resource, and from hearing of it.
    fn load_on_the_side(&self, id: Uuid) -> Result<ResourceState, String> {
        let side = ResourceManager::new(self.resources.resource_io(), Arc::new(TaskPool::new()));
        let resource = UntypedResource::new_unloaded(id);
        {
            let (main, mut side) = (self.resources.state(), side.state());
            side.loaders = main.loaders.clone();
            side.resource_registry = main.resource_registry.clone();
            side.reload_resource(resource.clone());
        }
        // A loader that panics lets go of the resource without an answer.
        let started = Instant::now();
        while resource.is_loading()
            && resource.use_count() > 1
            && started.elapsed() < LOADING_PATIENCE
        {
            std::thread::sleep(Duration::from_micros(200));
        }
        let state = std::mem::replace(&mut resource.lock().state, ResourceState::Unloaded);
        match &state {
            ResourceState::Ok { .. } => Ok(state),
            ResourceState::LoadError { error, .. } => Err(format!("it is damaged ({error})")),
            _ => Err(DAMAGED.into()),
        }
    }

    /// The mixer would read on from beyond the end of a shorter sound. The engine gives each node
    /// a new voice at its next update, and what was playing starts again.
    fn stop_sounds(&mut self, buffer: &UntypedResource) {
        let plays_it = |sound: &Sound| sound.buffer().is_some_and(|own| own.as_ref() == buffer);
        for graph in self.scenes.iter_mut().map(|scene| &mut scene.graph) {
            for index in 0..graph.capacity() {
                let handle = graph.handle_from_index(index);
                if !graph.try_get_of_type::<Sound>(handle).is_ok_and(plays_it) {
                    continue;
                }
                let mut node = std::mem::replace(&mut graph[handle], Node::new(Pivot::default()));
                node.on_removed_from_graph(graph);
                node.as_sound_mut().set_playback_time(0.0);
                graph[handle] = node;
            }
        }
    }

    fn prefabs_containing(&self, inner: &UntypedResource) -> Vec<PathBuf> {
        let held = self.resources.state().resources();
        held.iter()
            .filter(|outer| instances_in(outer).contains(inner))
            .filter_map(|outer| self.resources.resource_path(outer))
            .collect()
    }
}

/// Checking such a file has loaded it just as the game will.
fn is_read_by_the_game(file: &Path) -> bool {
    file.extension()
        .is_some_and(|extension| extension == "ui" || extension == "rgs")
}
