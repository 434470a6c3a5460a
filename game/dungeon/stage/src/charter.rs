//! The prefab that holds the numbers of boons, twists and keys' challenges.

use crate::catalogue::Catalogue;
use dungeon_rules::boon::Waits;
use dungeon_rules::challenge::{ChallengeKind, ChaseTerms, ShuffleTerms};
use dungeon_rules::charter::Charter;
use dungeon_rules::plan::Deck;
use rules::party::Difficulty;
use rules::perk::{Asset, PERK_EXTENSION, PERKS_FOLDER, PerkId};
use rules::tick::ticks_in;
use sim::problem::FileProblem;
use sim::scripts;
use sim::scripts::prelude::*;
use std::path::PathBuf;

/// Says which rooms, boons, twists and challenges the daily dungeon has. A change to a field that
/// needs a date reaches no day until it is scheduled. The others hold for every day with boons.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a4be0c7-61d3-4f28-b5a9-3e7c10d2f004")]
#[visit(optional)]
pub struct DungeonCharter {
    /// How many jump courses a day has. Needs a date.
    #[reflect(min_value = 1.0, max_value = 2.0)]
    pub courses: InheritableVariable<u32>,
    /// How many puzzles a day has. Needs a date.
    #[reflect(min_value = 1.0, max_value = 2.0)]
    pub puzzles: InheritableVariable<u32>,
    /// How many days in a hundred have a side room. Needs a date.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub side_percent: InheritableVariable<u32>,
    /// How many in a hundred of the other days have a second fight, and not a quiet room. Needs a
    /// date.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub fight_percent: InheritableVariable<u32>,
    /// How many side rooms in a hundred hold a key, and not a treasure. Needs a date.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub key_percent: InheritableVariable<u32>,
    /// How many waves each fight room has. Needs a date.
    #[reflect(min_value = 1.0, max_value = 20.0)]
    pub waves: InheritableVariable<u32>,
    /// The boons on offer, by the names of their files in data/perks, without .perk. Needs a date.
    pub boons: InheritableVariable<Vec<String>>,
    /// The twists in the same way. They take turns, a day each. Needs a date.
    pub twists: InheritableVariable<Vec<String>>,
    /// A key may have to be chased. Needs a date.
    pub chase: InheritableVariable<bool>,
    /// A key may hide in one of three chests. Needs a date.
    pub shuffle: InheritableVariable<bool>,
    /// A key may be guarded by a wave of enemies. Needs a date.
    pub guards: InheritableVariable<bool>,
    /// How long an offer of boons ignores presses, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub guard_seconds: InheritableVariable<f32>,
    /// How long an offer waits for the other players once one has voted, in seconds.
    #[reflect(min_value = 1.0, max_value = 60.0, step = 1.0)]
    pub vote_seconds: InheritableVariable<f32>,
    /// How many times in a row a chased key must be caught.
    #[reflect(min_value = 1.0, max_value = 30.0)]
    pub catches: InheritableVariable<u32>,
    /// The longest walk from one of its perches to the next, in tiles.
    #[reflect(min_value = 4.0, max_value = 20.0, step = 0.5)]
    pub hop: InheritableVariable<f32>,
    /// How long it flies, in seconds.
    #[reflect(min_value = 0.05, max_value = 0.5, step = 0.05)]
    pub flight_seconds: InheritableVariable<f32>,
    /// How much longer than the shortest walk it waits on a perch, in seconds.
    #[reflect(min_value = 0.3, max_value = 5.0, step = 0.05)]
    pub spare_seconds: InheritableVariable<f32>,
    /// The same on the relaxed difficulty.
    #[reflect(min_value = 0.3, max_value = 5.0, step = 0.05)]
    pub relaxed_spare_seconds: InheritableVariable<f32>,
    /// How many times a key in the chests must be found.
    #[reflect(min_value = 1.0, max_value = 9.0)]
    pub rounds: InheritableVariable<u32>,
    /// How many swaps a round has.
    #[reflect(min_value = 1.0, max_value = 30.0)]
    pub swaps: InheritableVariable<u32>,
    /// How long the key is shown before a round, in seconds.
    #[reflect(min_value = 0.5, max_value = 5.0, step = 0.1)]
    pub show_seconds: InheritableVariable<f32>,
    /// How long a swap of the first round takes, in seconds.
    #[reflect(min_value = 0.1, max_value = 2.0, step = 0.05)]
    pub swap_seconds: InheritableVariable<f32>,
    /// How much faster each later round is, as a share.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub haste: InheritableVariable<f32>,
    /// The advice shown while a key is chased.
    pub chase_hint: InheritableVariable<String>,
    /// The advice shown while a key is in the chests.
    pub shuffle_hint: InheritableVariable<String>,
    /// The advice shown while a key is guarded.
    pub guards_hint: InheritableVariable<String>,
    /// The effect prefab shown as boons are offered.
    pub offer_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown at each hero as one is taken.
    pub boon_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when a boon spares a hero.
    pub spared_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown at a key that is caught or found.
    pub gain_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown at a key that is missed.
    pub loss_effect: InheritableVariable<Option<ModelResource>>,
}

impl Default for DungeonCharter {
    fn default() -> Self {
        Self {
            courses: 2.into(),
            puzzles: 2.into(),
            side_percent: 90.into(),
            fight_percent: 50.into(),
            key_percent: 90.into(),
            waves: 4.into(),
            boons: Default::default(),
            twists: Default::default(),
            chase: true.into(),
            shuffle: true.into(),
            guards: true.into(),
            guard_seconds: 0.4.into(),
            vote_seconds: 6.0.into(),
            catches: 8.into(),
            hop: 10.0.into(),
            flight_seconds: 0.35.into(),
            spare_seconds: 0.6.into(),
            relaxed_spare_seconds: 1.2.into(),
            rounds: 3.into(),
            swaps: 6.into(),
            show_seconds: 1.5.into(),
            swap_seconds: 0.55.into(),
            haste: 0.35.into(),
            chase_hint: Default::default(),
            shuffle_hint: Default::default(),
            guards_hint: Default::default(),
            offer_effect: Default::default(),
            boon_effect: Default::default(),
            spared_effect: Default::default(),
            gain_effect: Default::default(),
            loss_effect: Default::default(),
        }
    }
}

impl ScriptTrait for DungeonCharter {}

pub(crate) fn file_of(perk: &PerkId) -> PathBuf {
    format!("{PERKS_FOLDER}/{perk}.{PERK_EXTENSION}").into()
}

impl DungeonCharter {
    /// That of a run whose day has a charter.
    pub fn of(graph: &Graph) -> Result<Self, GameError> {
        scripts::of_prefab(&Catalogue::of(graph)?.charter, "The charter")
    }

    /// What the schedule keeps of it.
    pub fn for_the_schedule(&self) -> Result<Charter, FileProblem> {
        let read = |names: &[String]| -> Result<Vec<_>, FileProblem> {
            let ids = names.iter().map(|name| PerkId::from(name.trim()));
            ids.map(|id| match Asset::read(&file_of(&id)) {
                Ok(asset) => Ok((id, asset.rarity)),
                Err(cause) => Err(FileProblem::new(
                    file_of(&id),
                    format!("the charter lists it, but {cause}"),
                )),
            })
            .collect()
        };
        let challenges = [
            self.chase.then_some(ChallengeKind::Chase),
            self.shuffle.then_some(ChallengeKind::Shuffle),
            self.guards.then_some(ChallengeKind::Guards),
        ];
        Ok(Charter {
            deck: Deck {
                courses: *self.courses,
                puzzles: *self.puzzles,
                side_percent: *self.side_percent,
                fight_percent: *self.fight_percent,
                key_percent: *self.key_percent,
            },
            waves: *self.waves,
            challenges: challenges.into_iter().flatten().collect(),
            twists: read(&self.twists)?.into_iter().map(|it| it.0).collect(),
            boons: read(&self.boons)?,
        })
    }

    /// All that affects play and that the schedule does not keep.
    pub(crate) fn undated(&self) -> (Waits, [ChaseTerms; 3], ShuffleTerms) {
        let chases = Difficulty::ALL.map(|it| self.chase_terms(0.0, it));
        (self.waits(), chases, self.shuffle_terms())
    }

    pub fn waits(&self) -> Waits {
        Waits {
            guard: ticks_in(*self.guard_seconds),
            for_friends: ticks_in(*self.vote_seconds),
        }
    }

    pub fn chase_terms(&self, run_speed: f32, difficulty: Difficulty) -> ChaseTerms {
        let (usual, relaxed) = (*self.spare_seconds, *self.relaxed_spare_seconds);
        ChaseTerms {
            catches: *self.catches,
            hop: *self.hop,
            flight_seconds: *self.flight_seconds,
            spare_seconds: difficulty.pick([relaxed, usual, usual]),
            run_speed,
        }
    }

    pub fn shuffle_terms(&self) -> ShuffleTerms {
        ShuffleTerms {
            rounds: *self.rounds,
            swaps: *self.swaps,
            show_seconds: *self.show_seconds,
            swap_seconds: *self.swap_seconds,
            haste: *self.haste,
        }
    }
}
