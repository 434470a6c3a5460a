//! What the simulation and the window ask of the game.

use crate::{bests::BestsKeeper, level::FloeLevel, penguin::Penguin, screens};
use pixel::ui::{Needs, Panel};
use shell::presented::{Keeper, Presented, Screens};
use shell::showing::Showing;
use sim::mode::{LevelCard, Mode, Standing, Tunable};
use sim::scripts::{of_mut, prelude::*, the_one};
use sim::{Run, Terrain, space::place_of};

/// A mode holds no state. A run's is in its scripts, where a reload keeps it.
pub struct Floe;

impl Mode for Floe {
    fn name(&self) -> &'static str {
        "floe"
    }

    fn title(&self) -> &'static str {
        "Floe"
    }

    fn register(&self, scripts: &ScriptList) {
        scripts.add_declared::<FloeLevel>("Floe Level");
        scripts.add_declared::<Penguin>("Floe Penguin");
    }

    fn card(&self, root: &Node) -> Option<LevelCard> {
        let level = root.try_get_script::<FloeLevel>()?;
        let (title, picture) = ((*level.title).clone(), (*level.picture).clone());
        Some(LevelCard { title, picture })
    }

    fn start(&self, graph: &mut Graph, run: &mut Run) -> Result<(), String> {
        let (penguin, _) = the_one::<Penguin>(graph, "floe/penguin")?;
        // Nothing here falls or bounces.
        *graph.physics2d.enabled = false;
        run.set_bounds(Terrain::read(graph)?.bounds());
        let place = place_of(&graph[penguin]);
        Penguin::put(graph, run, place).map_err(|error| error.kind.to_string())
    }

    /// Runs after each tick, once the scripts of all that was touched have reported.
    fn judge(&self, graph: &mut Graph, run: &mut Run) -> GameResult {
        let (node, _) = Penguin::of(graph)?;
        match of_mut::<Penguin>(graph, node)?.judge(run) {
            Some(_) => Penguin::put(graph, run, run.focus()),
            None => Ok(()),
        }
    }

    fn standing(&self, graph: &Graph) -> Result<Standing, GameError> {
        Ok(Penguin::of(graph)?.1.trip.standing())
    }

    /// A replay must arrive at the very same bytes.
    fn state(&self, graph: &Graph) -> Result<Vec<u8>, GameError> {
        serde_json::to_vec(&*Penguin::of(graph)?.1.trip).map_err(GameError::user)
    }

    fn tunable(&self) -> &dyn Tunable {
        self
    }
}

/// For the editor's Play from here.
impl Tunable for Floe {
    fn move_start(&self, graph: &mut Graph, run: &mut Run, place: Vec2) -> GameResult {
        Penguin::put(graph, run, place)
    }
}

impl Presented for Floe {
    fn screens(&self) -> Screens {
        screens::SCREENS
    }

    fn needs(&self) -> &'static [Needs] {
        screens::NEEDS
    }

    fn show(&self, panel: &mut Panel, showing: &Showing) -> GameResult {
        screens::show(panel, showing)
    }

    fn results_delay(&self, graph: &Graph) -> Result<f32, GameError> {
        Ok(*FloeLevel::of(graph)?.results_delay_seconds)
    }

    fn keeper(&self) -> Option<&'static dyn Keeper> {
        Some(&BestsKeeper)
    }
}
