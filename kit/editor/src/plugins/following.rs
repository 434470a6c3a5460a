//! Following what happens in `data/`, in place of the engine's own watcher.
//!
//! That one waits until the editor is touched, gives an original's id to a copy of it, and reloads
//! a tile set that has just been saved, which cuts it off from the window that is editing it.

use crate::switchboard::moves::{self, beside};
use crate::versions::{Version, Versions};
use crate::wake::Waker;
use fyrox::asset::registry::RegistryContainer;
use fyrox::asset::{event::ResourceEvent, manager::ResourceManager, untyped::UntypedResource};
use fyrox::core::{log::Log, replace_slashes};
use fyrox::engine::ApplicationLoopController;
use fyrox::gui::UserInterface;
use fyrox::resource::model::Model;
use fyroxed_base::{Editor, Message, plugin::EditorPlugin, ui_scene::UiScene};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

const DATA: &str = "data";
/// A sleeping editor is woken once nothing has been written for this long.
const QUIET_TIME: Duration = Duration::from_millis(200);

pub struct Following {
    versions: Versions,
    waker: Waker,
    /// `data` itself stands for anything in it.
    touched: Receiver<PathBuf>,
    _watcher: Option<RecommendedWatcher>,
    reloads: Receiver<ResourceEvent>,
    /// Where each id was last seen.
    places: RegistryContainer,
    /// The pairs of prefabs, inner and outer, that the latest change has been passed along.
    passed_on: HashSet<(u64, u64)>,
    is_reloading: bool,
}

fn watch(touched: Sender<PathBuf>, waker: Waker) -> anyhow::Result<RecommendedWatcher> {
    let (data, (stir, stirred)) = (Path::new(DATA).canonicalize()?, channel());
    let watched = data.clone();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let paths = match event {
            Ok(event) if event.need_rescan() => vec![data.clone()],
            Ok(event) if !matches!(event.kind, EventKind::Access(_)) => event.paths,
            _ => return,
        };
        for inside in paths.iter().filter_map(|it| it.strip_prefix(&data).ok()) {
            _ = touched.send(replace_slashes(Path::new(DATA).join(inside)));
            _ = stir.send(());
        }
    })?;
    watcher.watch(&watched, RecursiveMode::Recursive)?;
    std::thread::spawn(move || {
        while stirred.recv().is_ok() {
            while stirred.recv_timeout(QUIET_TIME).is_ok() {}
            waker.wake();
        }
    });
    Ok(watcher)
}

fn holds(outer: &UntypedResource, inner: &UntypedResource) -> bool {
    if let Some(outer) = outer.try_cast::<Model>() {
        (outer.data_ref().get_scene().graph.linear_iter())
            .any(|node| node.resource().is_some_and(|it| it.key() == inner.key()))
    } else if let Some(outer) = outer.try_cast::<UserInterface>() {
        (outer.data_ref().as_loaded_ref()).is_some_and(|menu| shows(menu, inner))
    } else {
        false
    }
}

fn shows(menu: &UserInterface, prefab: &UntypedResource) -> bool {
    (menu.nodes().iter()).any(|widget| {
        widget
            .resource
            .as_ref()
            .is_some_and(|it| it.key() == prefab.key())
    })
}

fn registry(resources: &ResourceManager) -> RegistryContainer {
    let registry = resources.state().resource_registry.clone();
    registry.lock().inner().clone()
}

impl Following {
    pub fn new(editor: &Editor, versions: Versions, waker: Waker) -> Self {
        let ((sender, touched), (reloaded, reloads)) = (channel(), channel());
        (editor.engine.resource_manager.state().event_broadcaster).add(reloaded);
        let warn = |error: &_| Log::warn(format!("Changed files will not be noticed: {error:#}"));
        Self {
            _watcher: watch(sender, waker.clone()).inspect_err(warn).ok(),
            versions,
            waker,
            touched,
            reloads,
            places: RegistryContainer::new(),
            passed_on: HashSet::new(),
            is_reloading: false,
        }
    }

    fn renew_ids(&mut self, touched: &BTreeSet<PathBuf>, editor: &mut Editor) {
        let resources = editor.engine.resource_manager.clone();
        let known: HashSet<_> = registry(&resources).into_values().collect();
        let is_asset = |path: &Path| resources.is_supported_resource(path);
        let concerns_ids = |path: &PathBuf| match is_asset(path) {
            true => !(known.contains(path) && path.exists() && beside(path, "meta").exists()),
            false => !path.is_file() || path.extension() == Some("meta".as_ref()),
        };
        if !touched.iter().any(concerns_ids) {
            return;
        }
        let assets = touched.iter().filter(|path| is_asset(path));
        moves::bring_ids_along(assets.partition(|path| known.contains(*path)));
        host::renew_registry(&resources);
        for (id, new) in registry(&resources) {
            if let Some(old) = self.places.insert(id, new.clone())
                && old != new
                && !old.exists()
            {
                moves::follow(editor, &self.versions, &old, &new);
            }
        }
    }

    fn reload(&mut self, resource: UntypedResource, resources: &ResourceManager) {
        resources.state().reload_resource(resource);
        self.is_reloading = true;
    }

    fn reload_changed(&mut self, touched: &BTreeSet<PathBuf>, resources: &ResourceManager) {
        let held = resources.state().resources();
        for resource in held.into_iter().filter(|one| !one.is_embedded()) {
            let Some(file) = resources.resource_path(&resource) else {
                continue;
            };
            // A scene's version is that of its tab, and says nothing about it as a prefab.
            let is_as_held = || {
                let has_tab = file.extension().is_some_and(|it| it == "rgs" || it == "ui");
                !has_tab && self.versions.held(&file) == Version::on_disk(&file)
            };
            let is_touched = file.ancestors().any(|path| touched.contains(path));
            if (is_touched && file.is_file() && !is_as_held())
                || touched.contains(&beside(&file, "options"))
                || (touched.contains(&beside(&file, "meta")) && !resource.is_ok())
            {
                self.passed_on.clear();
                self.reload(resource, resources);
            }
        }
    }

    /// The engine passes a prefab's new contents on to scenes, but not to menus, nor to the prefabs
    /// around it.
    fn pass_prefabs_on(&mut self, editor: &mut Editor) {
        let resources = &editor.engine.resource_manager;
        while let Ok(event) = self.reloads.try_recv() {
            let ResourceEvent::Reloaded(inner) = event else {
                continue;
            };
            if inner.try_cast::<Model>().is_none() && inner.try_cast::<UserInterface>().is_none() {
                continue;
            }
            let held = resources.state().resources();
            for outer in held.into_iter().filter(|outer| holds(outer, &inner)) {
                if self.passed_on.insert((inner.key(), outer.key())) {
                    self.reload(outer, resources);
                }
            }
            let menus = editor
                .scenes
                .iter_mut()
                .filter_map(|tab| tab.controller.downcast_mut::<UiScene>());
            for menu in menus.filter(|menu| shows(&menu.ui, &inner)) {
                menu.ui.resolve();
                editor.message_sender.send(Message::ForceSync);
            }
        }
    }
}

impl EditorPlugin for Following {
    fn on_start(&mut self, editor: &mut Editor) {
        self.places = registry(&editor.engine.resource_manager);
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let resources = editor.engine.resource_manager.clone();
        resources.state().set_watcher(None);
        self.pass_prefabs_on(editor);
        let touched = self.touched.try_iter();
        let touched: BTreeSet<_> = (touched.filter(|it| !rules::files::is_clutter(it))).collect();
        if !touched.is_empty() {
            self.renew_ids(&touched, editor);
            self.reload_changed(&touched, &resources);
        }
        // Nothing else would draw what has been reloaded.
        if std::mem::take(&mut self.is_reloading) {
            self.waker.wake_after(QUIET_TIME);
            self.waker.wake_after(5 * QUIET_TIME);
        }
    }
}
