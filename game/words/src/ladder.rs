//! The scene that holds the ladder of difficulties, the starting bags and the endless rounds.

use crate::fields::{beside, in_field};
use crate::files::LADDER_SCENE;
use rules::perk::Factor;
use sim::assets::Assets;
use sim::problem::FileProblem;
use sim::scripts::prelude::*;
use words_rules::{Changes, Endless, Label, Ladder, Variant, notation};

/// Wordsmith's ladder, on the root of its scene. The first rung and the first bag are the level as
/// it is, so they have only names.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7d3a41c8-6e25-4b90-a1f7-c58e20d9b364")]
#[visit(optional)]
pub struct WordsLadder {
    /// The name of the easiest rung.
    pub first_rung: InheritableVariable<String>,
    /// The name of the bag that everyone has.
    pub first_bag: InheritableVariable<String>,
    /// The node whose children are the further rungs, the easiest first.
    pub rungs: InheritableVariable<Handle<Node>>,
    /// The node whose children are the further bags.
    pub bags: InheritableVariable<Handle<Node>>,
    /// Each endless round's target is so many times the one before.
    #[reflect(min_value = 1.1, max_value = 10.0, step = 0.05)]
    pub endless_growth: InheritableVariable<f32>,
    /// One endless round in so many has a twist, or none if this is zero.
    #[reflect(min_value = 0.0, max_value = 99.0)]
    pub endless_twist_every: InheritableVariable<u32>,
    /// A bonus round follows one endless round in so many, or none if this is zero.
    #[reflect(min_value = 0.0, max_value = 99.0)]
    pub endless_bonus_every: InheritableVariable<u32>,
}

impl Default for WordsLadder {
    fn default() -> Self {
        Self {
            first_rung: "Scribbler".to_owned().into(),
            first_bag: "Everyday Bag".to_owned().into(),
            rungs: Handle::NONE.into(),
            bags: Handle::NONE.into(),
            endless_growth: 1.4.into(),
            endless_twist_every: 2.into(),
            endless_bonus_every: 4.into(),
        }
    }
}

impl ScriptTrait for WordsLadder {}

/// Makes a node of the ladder's scene a rung or a bag, under the node's name. Its numbers are added
/// to the level's. A rung also has the changes of all those below it.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e1b6059f-28d4-47c3-9e8a-3f70a6c41d52")]
#[visit(optional)]
pub struct WordsVariant {
    /// How many runs must have been won to open it. A rung also needs a win on the one below.
    #[reflect(min_value = 0.0, max_value = 999.0)]
    pub wins: InheritableVariable<u32>,
    /// Multiplies every target.
    #[reflect(min_value = 0.1, max_value = 10.0, step = 0.05)]
    pub target_factor: InheritableVariable<f32>,
    /// How many more lives there are, or fewer if this is negative.
    #[reflect(min_value = -9.0, max_value = 9.0)]
    pub lives: InheritableVariable<i32>,
    /// How many more plays a round has.
    #[reflect(min_value = -9.0, max_value = 9.0)]
    pub plays: InheritableVariable<i32>,
    /// How many more refreshes a round has.
    #[reflect(min_value = -9.0, max_value = 9.0)]
    pub refreshes: InheritableVariable<i32>,
    /// How many more tiles a hand has. It always has 6 to 16.
    #[reflect(min_value = -10.0, max_value = 10.0)]
    pub hand_size: InheritableVariable<i32>,
    /// How many more modifiers can be owned, up to 7 in all.
    #[reflect(min_value = -7.0, max_value = 7.0)]
    pub modifier_slots: InheritableVariable<i32>,
    /// How many more coins there are at the start.
    #[reflect(min_value = -99.0, max_value = 99.0)]
    pub coins: InheritableVariable<i32>,
    /// How much more each perk costs, in coins.
    #[reflect(min_value = -99.0, max_value = 99.0)]
    pub prices: InheritableVariable<i32>,
    /// How many more tiles are made special at random.
    #[reflect(min_value = -100.0, max_value = 100.0)]
    pub special_tiles: InheritableVariable<i32>,
    /// Further rounds that have a twist, counted from 1.
    pub twist_rounds: InheritableVariable<String>,
    /// Goes into the bag: a tile for each letter, and a wild one for each question mark.
    pub added_tiles: InheritableVariable<String>,
    /// Comes out of the bag, one tile for each letter.
    pub removed_tiles: InheritableVariable<String>,
}

impl Default for WordsVariant {
    fn default() -> Self {
        Self {
            wins: 0.into(),
            target_factor: 1.0.into(),
            lives: 0.into(),
            plays: 0.into(),
            refreshes: 0.into(),
            hand_size: 0.into(),
            modifier_slots: 0.into(),
            coins: 0.into(),
            prices: 0.into(),
            special_tiles: 0.into(),
            twist_rounds: String::new().into(),
            added_tiles: String::new().into(),
            removed_tiles: String::new().into(),
        }
    }
}

impl ScriptTrait for WordsVariant {}

impl WordsVariant {
    pub fn changes(&self) -> Result<Changes, String> {
        Ok(Changes {
            target_factor: Factor::of(f64::from(*self.target_factor)),
            lives: *self.lives,
            plays: *self.plays,
            refreshes: *self.refreshes,
            hand_size: *self.hand_size,
            modifier_slots: *self.modifier_slots,
            coins: *self.coins,
            prices: *self.prices,
            special_tiles: *self.special_tiles,
            twist_rounds: in_field("Twist Rounds", notation::numbers(&self.twist_rounds))?,
            added_tiles: in_field("Added Tiles", notation::tiles(&self.added_tiles))?,
            removed_tiles: in_field("Removed Tiles", notation::tiles(&self.removed_tiles))?,
        })
    }
}

impl WordsLadder {
    pub fn load(assets: &Assets) -> Result<Ladder, FileProblem> {
        let graph = &assets.scene(LADDER_SCENE.as_ref())?.graph;
        let read = || {
            beside::<Self>(graph, "Words Ladder")?.read(graph, |it| it.try_get_script().cloned())
        };
        read().map_err(|problem| FileProblem::new(LADDER_SCENE, problem))
    }

    /// `script_of` is how to get at a node's script, which in the editor takes a copy.
    pub fn read(
        &self,
        graph: &Graph,
        script_of: fn(&Node) -> Option<WordsVariant>,
    ) -> Result<Ladder, String> {
        let variant = |node: &Node| -> Result<Variant, String> {
            let script = script_of(node).ok_or("it has no Words Variant script")?;
            Ok(Variant {
                label: Label {
                    id: node.instance_id().0.to_string(),
                    name: node.name().into(),
                },
                wins: (*script.wins).into(),
                changes: script.changes()?,
            })
        };
        let list = |things: &str, first: &str, group: Handle<Node>| {
            let mut all = vec![Variant::default()];
            all[0].label.name = first.into();
            for &child in graph
                .try_get_node(group)
                .iter()
                .flat_map(|it| it.children())
            {
                let node = &graph[child];
                all.push(variant(node).map_err(|it| format!("in \"{}\", {it}", node.name()))?);
            }
            match all.len() {
                ..=Ladder::MOST => Ok(all),
                count => Err(format!(
                    "it has {count} {things} with the first, and there is room for {}",
                    Ladder::MOST
                )),
            }
        };
        Ok(Ladder {
            rungs: list("rungs", &self.first_rung, *self.rungs)?,
            bags: list("bags", &self.first_bag, *self.bags)?,
            endless: Some(Endless {
                growth: Factor::of(f64::from(*self.endless_growth)),
                twist_every: (*self.endless_twist_every).into(),
                bonus_every: (*self.endless_bonus_every).into(),
            }),
        })
    }
}
