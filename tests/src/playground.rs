//! What every test starts from: an engine with a level, and ways to look at a run.

use check::headless::{Headless, Simulation};
use check::palette::Palette;
use check::sketch::Draft;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use gauntlet::{GauntletLevel, Hero, PX_PER_TILE};
use gauntlet_rules::{Life, Upgrades};
use rules::input::Input;
use rules::level::LevelKey;
use rules::run::Setup;
use rules::save::{Save, SaveStore};
use rules::seed::Seed;
use rules::sketch::Sketch;
use shell::showing::Showing;
use sim::scripts;
use sim::space::{Vec2, mirror, place_of};
use sim::{Level, Run};
use std::path::Path;
use std::sync::Once;

pub const RIGHT: Input = Input::toward(1, 0);
pub const STILL: Input = Input::toward(0, 0);
pub const LEVELS: [&str; 3] = [
    "data/levels/gauntlet/1_long_hall.rgs",
    "data/levels/gauntlet/2_mossy_crypt.rgs",
    "data/levels/gauntlet/3_forge.rgs",
];

/// Moves into the project, once.
pub fn enter() {
    static ENTER: Once = Once::new();
    ENTER.call_once(|| {
        host::log_to(None);
        host::Project::enter().unwrap();
    });
}

pub fn engine() -> Headless {
    enter();
    Headless::new(game::TOOLBOX).unwrap()
}

/// A newcomer's.
pub fn new_save() -> Save {
    Save::new(&game::LINEUP.save_formats())
}

pub fn open_store(home: &Path) -> SaveStore {
    enter();
    SaveStore::open(home, &game::LINEUP.save_formats())
}

pub fn draft(engine: &Headless, drawing: &str) -> Draft {
    draft_with(engine, &gauntlet_tools::PALETTE, drawing)
}

pub fn draft_with(engine: &Headless, palette: &Palette, drawing: &str) -> Draft {
    Draft::from_sketch(
        &engine.assets(),
        palette,
        &Sketch::parse(drawing.as_bytes()).unwrap(),
    )
    .unwrap()
}

/// An engine and a level that has been through a file.
pub struct Playground {
    pub engine: Headless,
    pub level: Level,
}

impl Playground {
    pub fn of_file(file: impl AsRef<Path>) -> Self {
        let engine = engine();
        Self {
            level: engine.load(file.as_ref()).unwrap(),
            engine,
        }
    }

    pub fn drawn(drawing: &str) -> Self {
        Self::edited(drawing, |_| {})
    }

    pub fn edited(drawing: &str, edit: impl FnOnce(&mut Draft)) -> Self {
        Self::made_with(&gauntlet_tools::PALETTE, drawing, edit)
    }

    pub fn made_with(palette: &Palette, drawing: &str, edit: impl FnOnce(&mut Draft)) -> Self {
        let (engine, folder) = (engine(), tempfile::tempdir().unwrap());
        let (mut draft, file) = (
            draft_with(&engine, palette, drawing),
            folder.path().join("level.rgs"),
        );
        edit(&mut draft);
        draft.save_as(&file).unwrap();
        Self {
            level: engine.load(&file).unwrap(),
            engine,
        }
    }

    pub fn begin(&mut self, setup: Setup) -> Simulation<'_> {
        self.engine.start(&self.level, setup).unwrap()
    }

    pub fn start(&mut self) -> Simulation<'_> {
        self.begin(Setup::default())
    }

    pub fn seeded(&mut self, seed: u64) -> Simulation<'_> {
        self.begin(Setup::of_seed(Seed(seed)))
    }

    pub fn start_with(&mut self, hearts: u32, boosts: u32) -> Simulation<'_> {
        let mut setup = Setup::default();
        setup.loadout.set(&Upgrades { hearts, boosts });
        self.begin(setup)
    }
}

/// Changes the first script `T` of a draft, as the Inspector would.
pub fn inspect<T: fyrox::script::ScriptTrait>(draft: &mut Draft) -> &mut T {
    let (node, _) = scripts::all::<T>(&draft.scene.graph).next().unwrap();
    scripts::of_mut(&mut draft.scene.graph, node).unwrap()
}

pub trait Watch {
    fn hold(&mut self, input: Input, ticks: usize);
    fn run(&self) -> &Run;
    fn showing<'a>(&'a self, save: &'a Save, level: &'a LevelKey) -> Showing<'a>;
    fn life(&self) -> &Life;
    fn hero_node(&self) -> Handle<Node>;
    fn hero(&self) -> &Hero;
    /// Rightwards and upwards from the centre of the drawing's lower left tile.
    fn hero_px(&self) -> Vec2;
}

impl Watch for Simulation<'_> {
    fn hold(&mut self, input: Input, ticks: usize) {
        (0..ticks).for_each(|_| self.step(input).unwrap());
    }

    fn run(&self) -> &Run {
        Run::of(self.graph()).unwrap()
    }

    fn showing<'a>(&'a self, save: &'a Save, level: &'a LevelKey) -> Showing<'a> {
        Showing {
            graph: self.graph(),
            run: self.run(),
            save,
            level,
        }
    }

    fn life(&self) -> &Life {
        GauntletLevel::of(self.graph()).unwrap().life()
    }

    fn hero_node(&self) -> Handle<Node> {
        GauntletLevel::of(self.graph()).unwrap().hero()
    }

    fn hero(&self) -> &Hero {
        scripts::of(self.graph(), self.hero_node()).unwrap()
    }

    fn hero_px(&self) -> Vec2 {
        mirror(place_of(&self.graph()[self.hero_node()])) * PX_PER_TILE
    }
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, within: f32) {
    assert!(
        (actual - expected).abs() <= within,
        "{actual} is not within {within} of {expected}"
    );
}
