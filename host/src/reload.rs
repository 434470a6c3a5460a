//! The game as a plugin that follows its source files.
//!
//! The engine's own reloader misses most rebuilds on Linux. This one builds the library itself,
//! loads each build under a new name, and never unloads one: the engine may still hold closures and
//! vtables from it.

use crate::rebuild::{SourceWatcher, build_library};
use anyhow::Context;
use fyrox::core::{log::Log, parking_lot::Mutex};
use fyrox::plugin::{DynamicPlugin, Plugin};
use game::{BuildStatus, SharedBuildStatus, SharedFileNews, SharedPadEvents};
use libloading::Library;
use rules::launch::Launch;
use std::env::consts::DLL_SUFFIX;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

/// The signature of `keepsake_plugin` in `game-dylib`.
type Entry =
    fn(Option<&str>, SharedBuildStatus, SharedFileNews, SharedPadEvents) -> Box<dyn Plugin>;

/// The signature of `keepsake_flaw_in_perk`.
type FlawFinder = fn(&[u8]) -> Option<String>;

/// Checks a perk's asset against the latest build of the scripts, or else the program's own.
#[derive(Clone)]
pub struct PerkJudge(Arc<Mutex<FlawFinder>>);

impl Default for PerkJudge {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(game::perks::flaw_in)))
    }
}

impl PerkJudge {
    pub fn flaw_in(&self, asset: &[u8]) -> Option<String> {
        self.0.lock()(asset)
    }
}

pub struct ReloadableGame {
    judge: PerkJudge,
    plugin: Box<dyn Plugin>,
    launch: Option<String>,
    status: SharedBuildStatus,
    news: SharedFileNews,
    pads: SharedPadEvents,
    /// Set only once a new library has loaded, so that a broken one never starts a reload.
    next: Arc<Mutex<Option<Entry>>>,
}

impl ReloadableGame {
    /// Builds and loads the scripts, and starts watching their source. The editor gives no launch.
    pub fn start(launch: Option<&Launch>) -> anyhow::Result<Self> {
        let launch = launch.map(serde_json::to_string).transpose()?;
        let watcher = SourceWatcher::start()?;
        let (mut loaded, judge) = (None, PerkJudge::default());
        println!("Building the scripts…");
        let entry =
            build_and_load(&mut loaded, &judge)?.context("the scripts' library was not built")?;
        let (status, news) = (SharedBuildStatus::default(), SharedFileNews::default());
        let pads = SharedPadEvents::default();
        let game = Self {
            judge: judge.clone(),
            plugin: entry(
                launch.as_deref(),
                status.clone(),
                news.clone(),
                pads.clone(),
            ),
            launch,
            status: status.clone(),
            news,
            pads,
            next: Arc::default(),
        };

        let next = game.next.clone();
        std::thread::spawn(move || {
            loop {
                watcher.wait_for_save();
                *status.lock() = BuildStatus::Building;
                let outcome = match build_and_load(&mut loaded, &judge) {
                    Ok(entry) => {
                        let mut next = next.lock();
                        *next = entry.or(*next);
                        BuildStatus::UpToDate
                    }
                    Err(error) => {
                        Log::err(format!("The scripts did not build: {error:#}"));
                        BuildStatus::Failed(format!("{error:#}"))
                    }
                };
                *status.lock() = outcome;
            }
        });
        Ok(game)
    }

    pub fn perk_judge(&self) -> PerkJudge {
        self.judge.clone()
    }

    /// Where every build of the game looks for saved files.
    pub fn news(&self) -> SharedFileNews {
        self.news.clone()
    }

    /// Where every build of the game looks for what the gamepads did.
    pub fn pads(&self) -> SharedPadEvents {
        self.pads.clone()
    }
}

/// `None` if the build is the one from the time `loaded`.
fn build_and_load(
    loaded: &mut Option<SystemTime>,
    judge: &PerkJudge,
) -> anyhow::Result<Option<Entry>> {
    let library = build_library()?;
    let built = Some(library.metadata()?.modified()?);
    if built == *loaded {
        return Ok(None);
    }
    let (entry, flaw_finder) =
        load(&library).with_context(|| format!("cannot load {}", library.display()))?;
    *loaded = built;
    *judge.0.lock() = flaw_finder;
    Ok(Some(entry))
}

fn load(library: &Path) -> anyhow::Result<(Entry, FlawFinder)> {
    let folder = library.parent().context("it is in no folder")?;
    // A kill leaves its copy behind, and Windows cannot delete one while it is loaded.
    let name = rules::files::TemporaryName::new("reloaded-", DLL_SUFFIX);
    name.sweep(folder);
    let copy = name.builder().tempfile_in(folder)?.into_temp_path();
    std::fs::copy(library, &copy)?;
    // SAFETY: cargo has just built it from this workspace, with this program's compiler and
    // engine, so the symbols have these types. It is leaked, so the functions stay valid.
    unsafe {
        let library = Box::leak(Box::new(Library::new(copy.as_os_str())?));
        Ok((
            *library.get::<Entry>("keepsake_plugin")?,
            *library.get::<FlawFinder>("keepsake_flaw_in_perk")?,
        ))
    }
}

impl DynamicPlugin for ReloadableGame {
    fn display_name(&self) -> String {
        "Keepsake".into()
    }

    fn is_reload_needed_now(&self) -> bool {
        self.next.lock().is_some()
    }

    fn as_loaded_ref(&self) -> &dyn Plugin {
        &*self.plugin
    }

    fn as_loaded_mut(&mut self) -> &mut dyn Plugin {
        &mut *self.plugin
    }

    fn is_loaded(&self) -> bool {
        true
    }

    fn reload(
        &mut self,
        fill_and_register: &mut dyn FnMut(&mut dyn Plugin) -> Result<(), String>,
    ) -> Result<(), String> {
        let entry = self.next.lock().take().ok_or("there is no new library")?;
        self.plugin = entry(
            self.launch.as_deref(),
            self.status.clone(),
            self.news.clone(),
            self.pads.clone(),
        );
        fill_and_register(&mut *self.plugin)
    }
}
