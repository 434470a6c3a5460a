//! Loading scenes and menus, with errors that name the file and the cause.
//!
//! Tools wait for what they load. A window may not, since a browser loads nothing while its page
//! is busy: it uses [`Assets::without_waiting`], and does its loading in an [`Assets::attempt`].

mod arrivals;
mod bulk;
mod packs;
mod used;

pub use arrivals::StillLoading;
pub use bulk::scene_text;
pub(crate) use used::used_by;

use self::arrivals::{Arrivals, ENDLESS, LOADING_PATIENCE, Shelf, give_up_on};
use self::bulk::Regrouped;
use crate::embedded::{Apart, check_merged};
use crate::perks::Perks;
use crate::problem::{FileProblem, guarded};
use fyrox::asset::{manager::ResourceManager, state::ResourceState, untyped::UntypedResource};
use fyrox::core::dyntype::DynTypeConstructorContainer;
use fyrox::core::futures::executor::block_on;
use fyrox::core::visitor::prelude::*;
use fyrox::core::{Uuid, algebra::Vector2, io::FileError, parking_lot::Mutex, pool::Handle};
use fyrox::engine::{Engine, SerializationContext};
use fyrox::graph::{NodeMapping, SceneGraph};
use fyrox::plugin::PluginContext;
use fyrox::resource::model::{Model, ModelResource};
use fyrox::scene::{Scene, graph::Graph};
use fyrox_ui::{UserInterface, constructor::WidgetConstructorContainer};
use rules::clock::{Instant, rest};
use rules::files::{MissingFile, read_limited, without_bom};
use rules::level::MAX_LEVEL_BYTES;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

/// The engine reads and walks scenes recursively, so depth has to be limited. Real scenes nest
/// about 20 deep in the file and 5 in the node tree.
const MAX_DEPTH: usize = 200;

/// No node may stand further from the origin, in tiles.
const MAX_COORDINATE: f32 = 100_000.0;

/// The parts of the engine that reading a file needs.
#[derive(Clone)]
pub struct Assets {
    resources: ResourceManager,
    scripts: Arc<SerializationContext>,
    widgets: Arc<WidgetConstructorContainer>,
    types: Arc<DynTypeConstructorContainer>,
    perks: Perks,
    /// `None` for those that wait.
    arrivals: Option<Arc<Arrivals>>,
}

impl Assets {
    pub fn of_engine(engine: &Engine, perks: Perks) -> Self {
        Self {
            resources: engine.resource_manager.clone(),
            scripts: engine.serialization_context.clone(),
            widgets: engine.widget_constructors.clone(),
            types: engine.dyn_type_constructors.clone(),
            perks,
            arrivals: None,
        }
    }

    pub fn of_plugin(context: &PluginContext, perks: Perks) -> Self {
        Self {
            resources: context.resource_manager.clone(),
            scripts: context.serialization_context.clone(),
            widgets: context.widget_constructors.clone(),
            types: context.dyn_type_constructors.clone(),
            perks,
            arrivals: None,
        }
    }

    /// Theirs fails whenever it would have to wait. Clones share what is on its way.
    #[must_use]
    pub fn without_waiting(mut self) -> Self {
        self.arrivals = Some(Arc::default());
        self
    }

    /// Throws away what `work` gives if anything that it asked for is still loading, however it
    /// dealt with that. It can be tried again once [`Self::is_loading`] is false, so it must leave
    /// no other trace.
    pub fn attempt<T>(&self, work: impl FnOnce() -> T) -> Result<T, StillLoading> {
        let stalls = || self.arrivals.as_ref().map(|it| it.stalls());
        let (before, outcome) = (stalls(), work());
        (stalls() == before).then_some(outcome).ok_or(StillLoading)
    }

    /// Whether anything that an attempt has asked for is still on its way.
    pub fn is_loading(&self) -> bool {
        self.arrivals
            .as_ref()
            .is_some_and(|it| it.are_awaited(&self.resources))
    }

    /// Frees what was kept for attempts, once there is none left to try again.
    pub fn let_go(&self) {
        self.arrivals.iter().for_each(|it| it.let_go());
    }

    pub fn perks(&self) -> &Perks {
        &self.perks
    }

    pub fn scene(&self, file: &Path) -> Result<Scene, FileProblem> {
        self.scene_from(&read_scene_file(file)?, file)
    }

    /// Reads a scene and all that it refers to. `file` names it in errors, and says which pack
    /// it is in.
    pub fn scene_from(&self, bytes: &[u8], file: &Path) -> Result<Scene, FileProblem> {
        guarded(file, || {
            let bytes = &*self.admit(bytes, file)?;
            let read = || {
                let mut scene = Scene::new();
                scene.set_skybox(None);
                scene.graph = self.read_graph(without_bom(bytes))?;
                check_tree(&scene.graph).map(|()| scene)
            };
            let shelf = self.arrivals.as_ref().map(|it| &it.scenes);
            let mut scene = self.with_resources(bytes, shelf, read, used_by)?;
            crate::instance_scripts::resolve(&mut scene);
            // What the instances took over from their prefabs.
            self.wait_for(used_by(&scene))?;
            check_places(&scene.graph)?;
            Ok(scene)
        })
    }

    /// Like [`Self::scene`], from wherever the engine reads its files. In a window, that is the
    /// last whole version of each.
    pub fn whole_scene(&self, file: &Path) -> Result<Scene, FileProblem> {
        let bytes = self.read(file);
        self.scene_from(&bytes.map_err(|error| FileProblem::new(file, error))?, file)
    }

    pub fn prefab(&self, file: &Path) -> Result<ModelResource, FileProblem> {
        guarded(file, || {
            let prefab = self.resources.request::<Model>(file);
            self.wait_for([prefab.clone().into_untyped()])?;
            Ok(prefab)
        })
    }

    /// A prefab that a designer makes as a level is made, perhaps with scripts added to the
    /// instances in it.
    pub fn tiled_prefab(&self, file: &Path) -> Result<ModelResource, FileProblem> {
        self.check_unless_held(file)?;
        let prefab = match self.attempt(|| self.prefab(file)) {
            Ok(Ok(prefab)) => prefab,
            // Reading it as a scene gives the better reason.
            Ok(Err(problem)) => return Err(self.whole_scene(file).err().unwrap_or(problem)),
            Err(late) => return Err(FileProblem::new(file, late)),
        };
        // The engine loads such a one, and then any look at its instances would lock it twice.
        let contains_itself = |model: &Model| {
            let mut nodes = model.get_scene().graph.linear_iter();
            nodes.any(|node| node.resource().as_ref() == Some(&prefab))
        };
        if (prefab.data_ref().as_loaded_ref()).is_some_and(contains_itself) {
            return Err(FileProblem::new(file, "it contains itself"));
        }
        let is_whole = |model: &Model| {
            let graph = &model.get_scene().graph;
            check_tree(graph).is_ok()
                && check_places(graph).is_ok()
                && crate::instance_scripts::are_in_step(graph)
                && (graph.linear_iter().filter_map(|node| node.resource())).all(|one| one.is_ok())
        };
        if !prefab.data_ref().as_loaded_ref().is_some_and(is_whole) {
            let model = Model::new(NodeMapping::UseHandles, self.whole_scene(file)?);
            prefab.clone().into_untyped().commit_ok(model);
        }
        Ok(prefab)
    }

    /// Sends for all of these [tiled prefabs](Self::tiled_prefab) at once, where each would
    /// otherwise take an attempt of its own. Whatever is wrong with one is left for later.
    pub(crate) fn send_for(&self, files: &[PathBuf]) -> Result<(), StillLoading> {
        let scenes = files
            .iter()
            .filter(|it| it.extension() == Some("rgs".as_ref()));
        self.attempt(|| {
            for file in scenes.filter(|_| self.arrivals.is_some()) {
                _ = self
                    .check_unless_held(file)
                    .and_then(|()| self.prefab(file));
            }
        })
    }

    /// The engine's loader has none of the guards against damaged files.
    fn check_unless_held(&self, file: &Path) -> Result<(), FileProblem> {
        let held = self.resources.state().find_by_path(file).cloned();
        if held.is_some_and(|prefab| prefab.is_ok() || prefab.is_loading()) {
            return Ok(());
        }
        let bytes = self
            .read(file)
            .map_err(|error| FileProblem::new(file, error))?;
        (check_nesting(&bytes).and_then(|()| check_tile_chunks(&bytes)))
            .map_err(|cause| FileProblem::new(file, cause))
    }

    pub fn file_of(&self, prefab: &ModelResource) -> Option<PathBuf> {
        self.resources.resource_path(prefab)
    }

    pub fn file_with_id(&self, id: Uuid) -> Option<PathBuf> {
        self.resources.uuid_to_resource_path(id)
    }

    /// Whether any kind of asset in the project loads.
    pub fn resource(&self, file: &Path) -> Result<(), FileProblem> {
        guarded(file, || {
            if !file.starts_with("data") {
                return Err("only files in data/ can be loaded".into());
            }
            let resource = self.resources.request_untyped(file);
            let needs = format!("it needs {}, which cannot be loaded: ", file.display());
            self.wait_for([resource])
                .map_err(|cause| cause.trim_start_matches(&needs).into())
        })
    }

    pub fn ui(&self, file: &Path) -> Result<UserInterface, FileProblem> {
        guarded(file, || {
            let bytes = self.read(file);
            let bytes =
                bytes.and_then(|it| check_merged(&it).map(|()| it).map_err(FileError::Custom));
            let bytes = bytes.map_err(|error| unreadable(error.into()))?;
            let (shelf, read) = (self.arrivals.as_ref().map(|it| &it.screens), || {
                self.read_ui(&bytes)
            });
            let mut ui =
                self.with_resources(&bytes, shelf, read, UserInterface::collect_used_resources)?;
            ui.resolve();
            self.wait_for(ui.collect_used_resources())?;
            Ok(ui)
        })
    }

    fn read(&self, file: &Path) -> Result<Vec<u8>, FileError> {
        match &self.arrivals {
            Some(arrivals) => (arrivals.read(&self.resources, file))
                .unwrap_or_else(|late| Err(FileError::Custom(late.to_string()))),
            None => block_on(self.resources.resource_io().load_file(file)),
        }
    }

    /// What `read` makes of `bytes`, once all that it `uses` has loaded. Until then it is shelved.
    fn with_resources<T, Used: IntoIterator<Item = UntypedResource>>(
        &self,
        bytes: &[u8],
        shelf: Option<&Shelf<T>>,
        read: impl FnOnce() -> Result<T, String>,
        uses: fn(&T) -> Used,
    ) -> Result<T, String> {
        let value = shelf.and_then(|it| it.take(bytes)).map_or_else(read, Ok)?;
        match self.attempt(|| self.wait_for(uses(&value))) {
            Ok(loaded) => loaded.map(|()| value),
            Err(late) => {
                if let Some(shelf) = shelf {
                    shelf.put(bytes, value);
                }
                Err(late.to_string())
            }
        }
    }

    /// The engine's own way would wait for the resources, and for ever for a file that contains itself.
    fn read_ui(&self, bytes: &[u8]) -> Result<UserInterface, String> {
        let apart = Apart::new(&self.resources, self.resources.resource_io());
        let mut visitor = Visitor::load_from_memory(&apart.disguise(bytes)).map_err(unreadable)?;
        let (sender, receiver) = mpsc::channel();
        visitor.blackboard.register(self.widgets.clone());
        visitor.blackboard.register(Arc::new(sender.clone()));
        visitor
            .blackboard
            .register(Arc::new(self.resources.clone()));
        visitor.blackboard.register(self.types.clone());
        let mut ui = UserInterface::new_with_channel(sender, receiver, Vector2::repeat(100.0));
        ui.visit("Ui", &mut visitor).map_err(unreadable)?;
        Ok(ui)
    }

    /// Reads the graph alone, so that it can be checked before the engine follows its links.
    fn read_graph(&self, bytes: &[u8]) -> Result<Graph, String> {
        check_nesting(bytes)?;
        check_tile_chunks(bytes)?;
        let apart = Apart::new(&self.resources, self.resources.resource_io());
        let bytes = apart.disguise(bytes);
        let in_bulk = |it: Regrouped| it.read(&mut self.scene_visitor(it.text.as_bytes()).ok()?);
        if let Some(graph) = Regrouped::of(&bytes).and_then(in_bulk) {
            return Ok(graph);
        }
        let mut visitor = self.scene_visitor(&bytes).map_err(unreadable)?;
        let mut graph = Graph::default();
        let mut scene = visitor.enter_region("Scene").map_err(unreadable)?;
        graph.visit("Graph", &mut scene).map_err(unreadable)?;
        Ok(graph)
    }

    fn scene_visitor(&self, bytes: &[u8]) -> Result<Visitor, VisitError> {
        let mut visitor = Visitor::load_from_memory(bytes)?;
        visitor.blackboard.register(self.scripts.clone());
        visitor.blackboard.register(self.types.clone());
        (visitor.blackboard).register(Arc::new(self.resources.clone()));
        Ok(visitor)
    }

    fn wait_for(&self, resources: impl IntoIterator<Item = UntypedResource>) -> Result<(), String> {
        let resources = Vec::from_iter(resources);
        if let Some(arrivals) = &self.arrivals {
            (arrivals.expect(&resources)).map_err(|late| late.to_string())?;
        } else {
            let started = Instant::now();
            for resource in &resources {
                while resource.is_loading() && started.elapsed() < LOADING_PATIENCE {
                    rest(Duration::from_micros(200));
                }
                give_up_on(resource);
            }
        }
        for resource in resources {
            let reason = match &resource.lock().state {
                ResourceState::LoadError { error, .. } => error.to_string(),
                _ => continue,
            };
            let path = self.resources.resource_path(&resource);
            // Forgetting the failure lets the next try see a file that has been mended. An endless
            // one would be waited for all over again, by each file that needs it.
            if self.arrivals.is_none() && reason != ENDLESS {
                resource.lock().state = ResourceState::Unloaded;
            }
            return Err(match path {
                Some(path) => format!(
                    "it needs {}, which cannot be loaded: {reason}",
                    path.display()
                ),
                None => format!("it needs {}", missing_file(resource.resource_uuid())),
            });
        }
        Ok(())
    }
}

/// Why it has failed to load, or nothing if it has not.
pub fn load_error(resource: &UntypedResource) -> String {
    match &resource.lock().state {
        ResourceState::LoadError { error, .. } => error.to_string(),
        _ => String::new(),
    }
}

/// Names the file that had this id, as well as that can be done. It completes "It needs …".
pub fn missing_file(id: Uuid) -> String {
    // Finding out reads files, and a level may have thousands of nodes that need the same one.
    const GOOD_FOR: Duration = Duration::from_secs(2);
    static RECENT: Mutex<Vec<(Uuid, Instant, String)>> = Mutex::new(Vec::new());
    let mut recent = RECENT.lock();
    recent.retain(|(_, found, _)| found.elapsed() < GOOD_FOR);
    if let Some((.., words)) = recent.iter().find(|(own, ..)| *own == id) {
        return words.clone();
    }
    let text = id.to_string();
    let words = MissingFile::with_id(".".as_ref(), &text).describe(&text);
    recent.push((id, Instant::now(), words.clone()));
    words
}

/// A file from the editor, as the engine itself would write it.
pub fn as_text(bytes: &[u8]) -> Result<String, String> {
    let read = || {
        let bytes = without_bom(bytes);
        check_nesting(bytes)?;
        // A large scene that is laid out so already needs only to be found whole.
        if Regrouped::of(bytes)
            .is_some_and(|it| Visitor::load_from_memory(it.text.as_bytes()).is_ok())
        {
            return Ok(String::from_utf8_lossy(bytes).replace("\r\n", "\n"));
        }
        let visitor = Visitor::load_from_memory(bytes).map_err(unreadable)?;
        Ok(visitor.save_ascii_to_string())
    };
    guarded(Path::new(""), read).map_err(|problem| problem.cause)
}

pub fn read_scene_file(file: &Path) -> Result<Vec<u8>, FileProblem> {
    read_limited(file, MAX_LEVEL_BYTES).map_err(|error| FileProblem::new(file, error))
}

fn unreadable(error: VisitError) -> String {
    match error {
        VisitError::NotSupportedFormat => "it is not a file from the Fyrox editor".into(),
        VisitError::Io(_) => "it is cut off or damaged".into(),
        error => format!("it is damaged ({error})"),
    }
}

fn check_nesting(bytes: &[u8]) -> Result<(), String> {
    if !bytes.starts_with(Visitor::MAGIC_ASCII_CURRENT.as_bytes()) {
        return Ok(());
    }
    check_merged(bytes)?;
    let mut depth = 0usize;
    for byte in bytes {
        match byte {
            b'{' if depth == MAX_DEPTH => {
                return Err(format!("it nests more than {MAX_DEPTH} deep"));
            }
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

/// The engine writes past the end of its buffer if a chunk of tiles ends in the middle of one.
fn check_tile_chunks(bytes: &[u8]) -> Result<(), String> {
    // 16 by 16 tiles of 8 bytes each, in Base64.
    const CHUNK_LENGTH: usize = 2732;
    let text = String::from_utf8_lossy(bytes);
    let is_damaged = |item: &str| {
        let (_, chunk) = item.split_once('>')?;
        let (chunk, _) = chunk.strip_prefix("Value<data:")?.split_once('>')?;
        Some(chunk.len() != CHUNK_LENGTH || !chunk.ends_with('=') || chunk.ends_with("=="))
    };
    let mut items = text.split("Key<vec2i32:");
    if items.any(|item| is_damaged(item) == Some(true)) {
        return Err("it is damaged (some of its tiles are missing)".into());
    }
    Ok(())
}

fn check_tree(graph: &Graph) -> Result<(), String> {
    let mut seen = HashSet::new();
    let mut open = vec![(graph.get_root(), Handle::NONE, 0)];
    while let Some((handle, parent, depth)) = open.pop() {
        match graph.try_get_node(handle) {
            Ok(node) if node.parent() == parent && depth < MAX_DEPTH && seen.insert(handle) => {
                open.extend(
                    node.children()
                        .iter()
                        .map(|&child| (child, handle, depth + 1)),
                );
            }
            _ => return Err("it is damaged (its nodes do not form a tree)".into()),
        }
    }
    Ok(())
}

fn check_places(graph: &Graph) -> Result<(), String> {
    match graph.linear_iter().find(|node| {
        !node
            .global_transform()
            .iter()
            .all(|value| value.abs() <= MAX_COORDINATE)
    }) {
        Some(node) => Err(format!(
            "\"{}\" is over {MAX_COORDINATE} tiles away or wide",
            node.name()
        )),
        None => Ok(()),
    }
}
