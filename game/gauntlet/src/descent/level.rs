//! The Descent's root, which has its numbers and also holds the state of the run.

use super::corridor::Corridor;
use crate::{Firings, GauntletSettings};
use fyrox::resource::texture::TextureResource;
use gauntlet_rules::{Life, Runner};
use rules::perk::PerkId;
use rules::run::Aid;
use serde::{Deserialize, Serialize};
use sim::declared::Pace;
use sim::scripts::{self, prelude::*};
use std::collections::BTreeMap;

/// On a scene's root node, makes the scene a Descent.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0c6d2f53-7b1e-4a98-8e24-5f93a7d1c605")]
#[visit(optional)]
pub struct DescentLevel {
    /// Its name in the game. If this is empty, the file's name is used.
    pub title: InheritableVariable<String>,
    /// A line of advice, shown as a run starts.
    pub hint: InheritableVariable<String>,
    /// Its picture in lists, 112 by 56 pixels.
    pub picture: InheritableVariable<Option<TextureResource>>,
    /// The piece in which the hero starts.
    pub entrance: InheritableVariable<Option<ModelResource>>,
    /// The piece with the shrines, which ends each floor.
    pub landing: InheritableVariable<Option<ModelResource>>,
    /// How many pieces come before each landing.
    #[reflect(min_value = 1.0, max_value = 20.0)]
    pub pieces_per_floor: InheritableVariable<u32>,
    /// What each floor adds to the speed of whatever moves or pulses, which begins at 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub pace_step: InheritableVariable<f32>,
    /// From this floor on, that speed stays the same.
    #[reflect(min_value = 1.0, max_value = 30.0)]
    pub fastest_floor: InheritableVariable<u32>,
    /// The perks that shrines offer: the names of their files in data/perks, with spaces between.
    pub perks: InheritableVariable<String>,
    /// How many perks the hero can hold. The screens have room for five.
    #[reflect(min_value = 1.0, max_value = 5.0)]
    pub perk_slots: InheritableVariable<u32>,
    /// The price of a run's first heart, in coins.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub heart_price: InheritableVariable<u32>,
    /// How much dearer each next one is, in coins.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub heart_price_step: InheritableVariable<u32>,
    /// A hero with this many hearts can buy no more.
    #[reflect(min_value = 1.0, max_value = 100.0)]
    pub most_hearts: InheritableVariable<u32>,
    /// How near the hero must come to a shrine to take its gift, in tiles.
    #[reflect(min_value = 0.2, max_value = 3.0, step = 0.1)]
    pub shrine_reach: InheritableVariable<f32>,
    /// From how far away the HUD says what a shrine offers, in tiles.
    #[reflect(min_value = 1.0, max_value = 20.0, step = 0.5)]
    pub shrine_sight: InheritableVariable<f32>,
    /// Its children show the perks on offer, each as far from its shrine as this node is from 0, 0.
    /// Each is a rectangle with a material of its own.
    pub icons: InheritableVariable<Handle<Node>>,
    /// The picture that the game puts at the best depth so far.
    pub flag: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown when the hero takes a gift.
    pub gift_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when the hero reaches a floor.
    pub floor_effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    pub(super) state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    pub runner: Runner,
    pub firings: BTreeMap<PerkId, Firings>,
    pub hero: Handle<Node>,
    pub settings: Handle<Node>,
    pub corridor: Corridor,
    /// How far right the hero began, in tiles.
    pub start: f32,
    pub depth: u32,
    pub floor: u32,
    /// The tick on which each floor was left for the next.
    pub floors_left: Vec<u32>,
    pub hits: u32,
    pub hearts_bought: u32,
    /// The depth to beat, and whose that is. Only a window sets it.
    pub to_beat: Option<(Aid, u32)>,
    pub has_cheered: bool,
}

impl Default for DescentLevel {
    fn default() -> Self {
        Self {
            title: Default::default(),
            hint: Default::default(),
            picture: None.into(),
            entrance: None.into(),
            landing: None.into(),
            pieces_per_floor: 4.into(),
            pace_step: 0.1.into(),
            fastest_floor: 11.into(),
            perks: Default::default(),
            perk_slots: 5.into(),
            heart_price: 12.into(),
            heart_price_step: 6.into(),
            most_hearts: 5.into(),
            shrine_reach: 0.7.into(),
            shrine_sight: 3.5.into(),
            icons: Default::default(),
            flag: Default::default(),
            gift_effect: None.into(),
            floor_effect: None.into(),
            state: Kept::default(),
        }
    }
}

impl DescentLevel {
    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        scripts::of(graph, graph.get_root())
    }

    pub(super) fn state_mut(graph: &mut Graph) -> Result<&mut State, GameError> {
        Ok(&mut scripts::of_mut::<Self>(graph, graph.get_root())?.state)
    }

    pub fn pace_on(&self, floor: u32) -> Pace {
        let steps = floor.min(*self.fastest_floor).saturating_sub(1);
        Pace::times(1.0 + steps as f32 * *self.pace_step)
    }

    pub fn perk_pool(&self) -> impl Iterator<Item = PerkId> {
        self.perks.split_whitespace().map(PerkId::from)
    }

    pub fn life(&self) -> &Life {
        self.state.runner.life()
    }

    pub fn runner(&self) -> &Runner {
        &self.state.runner
    }

    pub fn hero(&self) -> Handle<Node> {
        self.state.hero
    }

    pub fn corridor(&self) -> &Corridor {
        &self.state.corridor
    }

    /// The furthest that the hero has been, in metres. A tile is one.
    pub fn depth(&self) -> u32 {
        self.state.depth
    }

    /// The deepest that the hero has been on, from 1.
    pub fn floor(&self) -> u32 {
        self.state.floor
    }

    /// Those that were blocked too.
    pub fn hits(&self) -> u32 {
        self.state.hits
    }

    pub fn price_of_a_heart(&self) -> u64 {
        let rise = u64::from(*self.heart_price_step) * u64::from(self.state.hearts_bought);
        u64::from(*self.heart_price) + rise
    }

    pub fn can_buy_a_heart(&self) -> bool {
        self.life().hearts() < *self.most_hearts && self.life().coins() >= self.price_of_a_heart()
    }

    pub(super) fn settings<'a>(&self, graph: &'a Graph) -> Result<&'a GauntletSettings, GameError> {
        scripts::of(graph, self.state.settings)
    }
}

impl Declared for DescentLevel {
    fn facts(&self) -> Vec<Fact> {
        vec![Fact::Titled(field!(self.title))]
    }
}

impl ScriptTrait for DescentLevel {}
