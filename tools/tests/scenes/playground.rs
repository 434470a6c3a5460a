//! What every test starts from: an engine with a level, and ways to look at a run.

use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use game::gauntlet::{GauntletLevel, Hero, PX_PER_TILE};
use game::mode::Showing;
use game::scripts;
use game::sim::{Level, Run};
use game::space::{Vec2, mirror, place_of};
use rules::dungeon::plan::Plan;
use rules::gauntlet::{Life, Upgrades};
use rules::input::Input;
use rules::level::LevelKey;
use rules::run::Setup;
use rules::save::Save;
use rules::seed::Seed;
use rules::sketch::Sketch;
use std::path::Path;
use std::sync::Once;
use tools::headless::{Headless, Simulation};
use tools::sketch::{Draft, Kit};

pub const RIGHT: Input = Input::toward(1, 0);
pub const STILL: Input = Input::toward(0, 0);
pub const DAILY: &str = "data/levels/dungeon/1_daily.rgs";
pub const LEVELS: [&str; 3] = [
    "data/levels/gauntlet/1_long_hall.rgs",
    "data/levels/gauntlet/2_mossy_crypt.rgs",
    "data/levels/gauntlet/3_forge.rgs",
];

pub fn engine() -> Headless {
    static ENTER: Once = Once::new();
    ENTER.call_once(|| {
        host::log_to(None);
        host::Project::enter().unwrap();
    });
    Headless::new().unwrap()
}

pub fn draft(engine: &Headless, drawing: &str) -> Draft {
    draft_with(engine, &Kit::GAUNTLET, drawing)
}

fn draft_with(engine: &Headless, kit: &Kit, drawing: &str) -> Draft {
    Draft::from_sketch(
        &engine.assets(),
        kit,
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

    pub fn daily() -> Self {
        Self::of_file(DAILY)
    }

    pub fn drawn(drawing: &str) -> Self {
        Self::edited(drawing, |_| {})
    }

    pub fn edited(drawing: &str, edit: impl FnOnce(&mut Draft)) -> Self {
        Self::made_with(&Kit::GAUNTLET, drawing, edit)
    }

    pub fn made_with(kit: &Kit, drawing: &str, edit: impl FnOnce(&mut Draft)) -> Self {
        let (engine, folder) = (engine(), tempfile::tempdir().unwrap());
        let (mut draft, file) = (
            draft_with(&engine, kit, drawing),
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
        setup.loadout.gauntlet = Upgrades { hearts, boosts };
        self.begin(setup)
    }
}

/// The first seed whose dungeon fits.
pub fn seed_where(fits: impl Fn(&Plan) -> bool) -> Seed {
    (0..).map(Seed).find(|&seed| fits(&Plan::of(seed))).unwrap()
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
