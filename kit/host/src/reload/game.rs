//! Putting each new library in the last one's place.

use super::library::Library;
use super::renames::{Renaming, keep_ledger};
use crate::building::{Builds, Built, TunedProgram};
use anyhow::Context;
use fyrox::core::{parking_lot::Mutex, reflect::prelude::*, visitor::prelude::*};
use fyrox::engine::{Engine, SerializationContext};
use fyrox::plugin::{DynamicPlugin, Plugin, PluginContext, error::GameResult};
use rules::launch::Launch;
use shell::{SharedFileNews, SharedPadEvents};
use sim::fields::Ledger;
use sim::roster::Roster;
use std::fmt;
use std::sync::Arc;

type FlawFinder = Box<dyn Fn(&[u8]) -> Option<String> + Send>;

/// Checks a perk's asset against the latest build of the scripts.
#[derive(Clone)]
pub struct PerkJudge(Arc<Mutex<FlawFinder>>);

impl PerkJudge {
    /// For a program that has its scripts built in.
    pub fn of(roster: Roster) -> Self {
        let scripts = roster.perk_scripts();
        Self::new(Box::new(move |asset| sim::perks::flaw_in(asset, &scripts)))
    }

    fn new(finder: FlawFinder) -> Self {
        Self(Arc::new(Mutex::new(finder)))
    }

    pub fn flaw_in(&self, asset: &[u8]) -> Option<String> {
        self.0.lock()(asset)
    }
}

/// The library's plugin. Just after a reload this stands in for it, to be the first that sees the
/// restored scenes.
#[derive(Reflect)]
#[reflect(non_cloneable, hide_all)]
struct Loaded {
    plugin: Box<dyn Plugin>,
    renaming: Option<Renaming>,
}

impl Plugin for Loaded {
    fn on_loaded(&mut self, mut context: PluginContext) -> GameResult {
        self.renaming
            .take()
            .unwrap_or_default()
            .finish(&mut context);
        self.plugin.on_loaded(context)
    }
}

impl Visit for Loaded {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        self.plugin.visit(name, visitor)
    }
}

impl fmt::Debug for Loaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.plugin.fmt(f)
    }
}

pub struct ReloadableGame {
    library: Library,
    loaded: Loaded,
    ledger: Ledger,
    judge: PerkJudge,
    engine: Arc<SerializationContext>,
    launch: Option<String>,
    builds: Builds,
    news: SharedFileNews,
    pads: SharedPadEvents,
    /// Set only once a new library has loaded, so that a broken one never starts a reload.
    next: Arc<Mutex<Option<Library>>>,
}

/// Loads each build that differs from the last.
fn loader(next: Arc<Mutex<Option<Library>>>) -> Built {
    let mut loaded = None;
    Box::new(move |file| {
        let built = rules::files::modified(file);
        if built.is_none() || built != loaded {
            let library =
                Library::load(file).with_context(|| format!("cannot load {}", file.display()))?;
            (loaded, *next.lock()) = (built, Some(library));
        }
        Ok(())
    })
}

impl ReloadableGame {
    /// Builds and loads the scripts for an engine, and starts watching their source. The editor
    /// gives no launch.
    pub fn start(engine: &Engine, launch: Option<&Launch>) -> anyhow::Result<Self> {
        let launch = launch.map(serde_json::to_string).transpose()?;
        let next = Arc::<Mutex<_>>::default();
        let for_the_editor = launch.is_none().then_some(TunedProgram::Game);
        let builds = Builds::start(for_the_editor, loader(next.clone()))?;
        let library = next
            .lock()
            .take()
            .context("the scripts' library was not built")?;
        let ledger = keep_ledger(&library.scripts(), None);
        (library.declarations)().adopt();
        let (news, pads) = (SharedFileNews::default(), SharedPadEvents::default());
        let status = builds.status.clone();
        Ok(Self {
            library,
            loaded: Loaded {
                plugin: (library.plugin)(launch.as_deref(), status, news.clone(), pads.clone()),
                renaming: None,
            },
            ledger,
            judge: PerkJudge::new(Box::new(library.flaw_in_perk)),
            engine: engine.serialization_context.clone(),
            launch,
            builds,
            news,
            pads,
            next,
        })
    }

    pub fn perk_judge(&self) -> PerkJudge {
        self.judge.clone()
    }

    pub fn builds(&self) -> Builds {
        self.builds.clone()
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

impl DynamicPlugin for ReloadableGame {
    fn display_name(&self) -> String {
        "Keepsake".into()
    }

    fn is_reload_needed_now(&self) -> bool {
        // The game is told one update ahead.
        self.next.lock().is_some()
            && (self.launch.is_none()
                || std::mem::replace(&mut self.news.lock().is_reload_due, true))
    }

    fn as_loaded_ref(&self) -> &dyn Plugin {
        &*self.loaded.plugin
    }

    fn as_loaded_mut(&mut self) -> &mut dyn Plugin {
        match self.loaded.renaming {
            Some(_) => &mut self.loaded,
            None => &mut *self.loaded.plugin,
        }
    }

    fn is_loaded(&self) -> bool {
        true
    }

    /// The engine has taken every script out of its scenes, and puts new ones in afterwards.
    fn reload(
        &mut self,
        fill_and_register: &mut dyn FnMut(&mut dyn Plugin) -> Result<(), String>,
    ) -> Result<(), String> {
        let library = self.next.lock().take().ok_or("there is no new library")?;
        self.news.lock().is_reload_due = false;
        let old = std::mem::replace(&mut self.library, library).scripts();
        self.ledger = keep_ledger(&library.scripts(), Some(&self.ledger));
        (library.declarations)().adopt();
        *self.judge.0.lock() = Box::new(library.flaw_in_perk);
        let status = self.builds.status.clone();
        self.loaded.plugin =
            (library.plugin)(self.launch.as_deref(), status, self.news(), self.pads());
        fill_and_register(&mut *self.loaded.plugin)?;
        self.loaded.renaming = Some(Renaming::begin(&self.engine, &old, &self.ledger));
        Ok(())
    }
}
