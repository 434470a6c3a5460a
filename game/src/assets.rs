//! Loading scenes and menus at once, with errors that name the file and the cause.

use crate::embedded::Apart;
use crate::perks::Perks;
use fyrox::asset::{manager::ResourceManager, state::ResourceState, untyped::UntypedResource};
use fyrox::core::dyntype::DynTypeConstructorContainer;
use fyrox::core::futures::executor::block_on;
use fyrox::core::visitor::prelude::*;
use fyrox::core::{Uuid, parking_lot::Mutex, pool::Handle};
use fyrox::engine::{Engine, SerializationContext};
use fyrox::graph::{NodeMapping, SceneGraph};
use fyrox::plugin::PluginContext;
use fyrox::resource::model::{Model, ModelResource};
use fyrox::scene::{Scene, graph::Graph};
use fyrox_ui::{UserInterface, constructor::WidgetConstructorContainer};
use rules::files::{MissingFile, read_limited, without_bom};
use rules::level::MAX_LEVEL_BYTES;
use std::collections::HashSet;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A prefab that contains itself never finishes loading.
const LOADING_PATIENCE: Duration = Duration::from_secs(20);

/// The engine reads and walks scenes recursively, so depth has to be limited. Real scenes nest
/// about 20 deep in the file and 5 in the node tree.
const MAX_DEPTH: usize = 200;

/// No node may stand further from the origin, in tiles.
const MAX_COORDINATE: f32 = 100_000.0;

/// Something wrong with a file that a user can supply.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", file.display())]
pub struct FileProblem {
    pub file: PathBuf,
    pub cause: String,
}

impl FileProblem {
    pub fn new(file: impl Into<PathBuf>, cause: impl Display) -> Self {
        Self {
            file: file.into(),
            cause: cause.to_string(),
        }
    }
}

/// The parts of the engine that reading a file needs.
#[derive(Clone)]
pub struct Assets {
    resources: ResourceManager,
    scripts: Arc<SerializationContext>,
    widgets: Arc<WidgetConstructorContainer>,
    types: Arc<DynTypeConstructorContainer>,
    perks: Perks,
}

impl Assets {
    pub fn of_engine(engine: &Engine) -> Self {
        Self {
            resources: engine.resource_manager.clone(),
            scripts: engine.serialization_context.clone(),
            widgets: engine.widget_constructors.clone(),
            types: engine.dyn_type_constructors.clone(),
            perks: Perks::default(),
        }
    }

    pub fn of_plugin(context: &PluginContext) -> Self {
        Self {
            resources: context.resource_manager.clone(),
            scripts: context.serialization_context.clone(),
            widgets: context.widget_constructors.clone(),
            types: context.dyn_type_constructors.clone(),
            perks: Perks::default(),
        }
    }

    pub(crate) fn with_perks(self, perks: Perks) -> Self {
        Self { perks, ..self }
    }

    pub fn perks(&self) -> &Perks {
        &self.perks
    }

    pub fn scene(&self, file: &Path) -> Result<Scene, FileProblem> {
        self.scene_from(&read_scene_file(file)?, file)
    }

    /// Reads a scene and all that it refers to. `file` only names it in errors.
    pub fn scene_from(&self, bytes: &[u8], file: &Path) -> Result<Scene, FileProblem> {
        guarded(file, || {
            let mut scene = Scene::new();
            scene.set_skybox(None);
            scene.graph = self.read_graph(without_bom(bytes))?;
            check_tree(&scene.graph)?;
            self.wait_for(scene.collect_used_resources())?;
            crate::instance_scripts::resolve(&mut scene);
            // What the instances took over from their prefabs.
            self.wait_for(scene.collect_used_resources())?;
            check_places(&scene.graph)?;
            Ok(scene)
        })
    }

    /// Like [`Self::scene`], from wherever the engine reads its files. In a window, that is the
    /// last whole version of each.
    pub fn whole_scene(&self, file: &Path) -> Result<Scene, FileProblem> {
        let bytes = block_on(self.resources.resource_io().load_file(file));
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
        let held = self.resources.state().find_by_path(file).cloned();
        if !held.is_some_and(|prefab| prefab.is_ok()) {
            // The engine's loader has none of the guards against damaged files.
            let bytes = block_on(self.resources.resource_io().load_file(file));
            let bytes = bytes.map_err(|error| FileProblem::new(file, error))?;
            (check_nesting(&bytes).and_then(|()| check_tile_chunks(&bytes)))
                .map_err(|cause| FileProblem::new(file, cause))?;
        }
        let prefab = match self.prefab(file) {
            Ok(prefab) => prefab,
            // Reading it as a scene gives the better reason.
            Err(problem) => return Err(self.whole_scene(file).err().unwrap_or(problem)),
        };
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
            let source = Apart::new(&self.resources, self.resources.resource_io());
            let loading = UserInterface::load_from_file_ex(
                file,
                self.widgets.clone(),
                self.types.clone(),
                self.resources.clone(),
                &source,
            );
            let (ui, _) = block_on(loading).map_err(unreadable)?;
            self.wait_for(ui.collect_used_resources())?;
            Ok(ui)
        })
    }

    /// Reads the graph alone, so that it can be checked before the engine follows its links.
    fn read_graph(&self, bytes: &[u8]) -> Result<Graph, String> {
        check_nesting(bytes)?;
        check_tile_chunks(bytes)?;
        let apart = Apart::new(&self.resources, self.resources.resource_io());
        let mut visitor = Visitor::load_from_memory(&apart.disguise(bytes)).map_err(unreadable)?;
        visitor.blackboard.register(self.scripts.clone());
        visitor.blackboard.register(self.types.clone());
        visitor
            .blackboard
            .register(Arc::new(self.resources.clone()));
        let mut graph = Graph::default();
        let mut scene = visitor.enter_region("Scene").map_err(unreadable)?;
        graph.visit("Graph", &mut scene).map_err(unreadable)?;
        Ok(graph)
    }

    fn wait_for(&self, resources: impl IntoIterator<Item = UntypedResource>) -> Result<(), String> {
        let started = Instant::now();
        for resource in resources {
            while resource.is_loading() && started.elapsed() < LOADING_PATIENCE {
                std::thread::sleep(Duration::from_micros(200));
            }
            let reason = match &resource.lock().state {
                ResourceState::LoadError { error, .. } => error.to_string(),
                ResourceState::Pending { .. } => "it never finishes loading".to_owned(),
                _ => continue,
            };
            let path = self.resources.resource_path(&resource);
            // Forgetting the failure lets the next attempt see a file that has been mended.
            resource.lock().state = ResourceState::Unloaded;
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
        let visitor = Visitor::load_from_memory(bytes).map_err(unreadable)?;
        Ok(visitor.save_ascii_to_string())
    };
    guarded(Path::new(""), read).map_err(|problem| problem.cause)
}

pub fn read_scene_file(file: &Path) -> Result<Vec<u8>, FileProblem> {
    read_limited(file, MAX_LEVEL_BYTES).map_err(|error| FileProblem::new(file, error))
}

/// The engine panics on some damaged files.
pub(crate) fn guarded<T>(
    file: &Path,
    work: impl FnOnce() -> Result<T, String>,
) -> Result<T, FileProblem> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err("it is damaged in a way that the engine cannot use".into()))
        .map_err(|cause| FileProblem::new(file, cause))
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
    crate::embedded::check_merged(bytes)?;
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
