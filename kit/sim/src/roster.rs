//! The modes, perks and scripts that a program has.

use crate::assets::Assets;
use crate::declared::ScriptList;
use crate::mode::{LevelCard, Mode};
use crate::perks::Perks;
use crate::run::Run;
use fyrox::engine::Engine;
use fyrox::plugin::{Plugin, PluginRegistrationContext};
use fyrox::scene::graph::Graph;
use rules::leaderboard::{BoardId, Ranked};
use rules::perk::PerkScript;
use rules::replay::{Contest, Replay};

#[derive(Clone, Copy)]
pub struct Roster {
    pub modes: &'static [&'static dyn Mode],
    pub perks: &'static [&'static [PerkScript]],
    /// Registers the scripts that are no mode's.
    pub scripts: fn(&ScriptList),
}

impl Roster {
    /// Makes every script known to the engine as one of `plugin`'s, so that scenes which use them
    /// can be read.
    pub fn register<P: Plugin>(self, plugin: &P, context: &PluginRegistrationContext) {
        crate::animation::Shelf::join(context.resource_manager);
        context.dyn_type_constructors.add::<Run, P>("Run");
        let constructors = &context.serialization_context.script_constructors;
        self.register_scripts(&ScriptList::new(constructors, plugin.assembly_name()));
        crate::fields::learn(constructors);
    }

    pub fn register_scripts(self, list: &ScriptList) {
        crate::scripts::register(list);
        (self.scripts)(list);
        self.modes.iter().for_each(|mode| mode.register(list));
    }

    pub fn named(self, name: &str) -> Option<&'static dyn Mode> {
        self.modes.iter().copied().find(|mode| mode.name() == name)
    }

    /// The mode that a scene's root declares, with the level's card.
    pub fn declared_in(self, graph: &Graph) -> Option<(&'static dyn Mode, LevelCard)> {
        let root = &graph[graph.get_root()];
        self.modes
            .iter()
            .find_map(|&mode| Some((mode, mode.card(root)?)))
    }

    fn ranked_modes(self) -> impl Iterator<Item = &'static dyn Ranked> {
        self.modes
            .iter()
            .filter_map(|mode| mode.recorded().ranked())
    }

    /// Itself, for a courier that lasts as long as the program. `None` if no mode is ranked.
    pub fn for_courier(self) -> Option<&'static dyn Ranked> {
        self.ranked_modes().next()?;
        Some(Box::leak(Box::new(self)))
    }

    pub fn perk_scripts(self) -> Vec<PerkScript> {
        self.perks.concat()
    }

    /// For an engine that has these scripts.
    pub fn assets(self, engine: &Engine) -> Assets {
        Assets::of_engine(engine, Perks::new(self.perk_scripts()))
    }
}

/// What all of its modes say.
impl Ranked for Roster {
    fn board_of(&self, replay: &Replay) -> Result<BoardId, String> {
        let board = self.ranked_modes().find_map(|it| it.board_of(replay).ok());
        board.ok_or_else(|| "no mode ranks it".into())
    }

    fn contest(&self, board: BoardId) -> Option<Contest> {
        (self.ranked_modes().find(|it| it.by() == board.by))?.contest(board)
    }
}
