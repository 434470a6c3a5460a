//! Perks. Each is a script in `src/perks` and an asset in `data/perks`; `docs/perks.md` is the guide.

mod asset;
mod catalogue;
mod effect;
mod numbers;
mod owned;

pub use asset::{Asset, AssetError, MAX_ASSET_BYTES, PERK_VERSION, Rarity};
pub use catalogue::{Catalogue, Entry, PERK_EXTENSION, PERKS_FOLDER, PerkId, PerkProblem};
pub use effect::{Effect, MOST_POINTS};
pub use numbers::{Factor, Numbers, Value};
pub use owned::{Fired, Me, Owned, Subject, fire};

use crate::gauntlet::Dash;
use crate::run::Outcome;
use crate::words::{Play, Rules, Table, Tile};

/// A perk overrides the triggers that it needs. It has fired if it changed anything, itself
/// included, and otherwise stays silent.
#[allow(unused_variables)]
pub trait Perk: Send + Sync {
    /// It has just been taken. A gift does all of its work here.
    fn acquired(&self, me: &mut Me, table: &mut Table) {}

    /// Whether this upgrade can be dropped on a tile.
    fn fits(&self, table: &Table, tile: Tile) -> bool {
        true
    }

    /// This upgrade has been dropped on a tile of the hand.
    fn dropped_on(&self, me: &mut Me, table: &mut Table, tile: Tile) {}

    /// Changes the rules for as long as it is owned. They are worked out afresh after every move.
    fn bend(&self, me: &Me, rules: &mut Rules) {}

    /// Other ways to read what is not a word. It counts if any of them is one.
    fn readings(&self, spelled: &str) -> Vec<String> {
        Vec::new()
    }

    /// The word's letter at `index` has just added its points.
    fn letter_scored(&self, me: &mut Me, play: &mut Play, index: usize) {}

    /// All letters and the length have been counted.
    fn word_scored(&self, me: &mut Me, play: &mut Play) {}

    fn round_started(&self, me: &mut Me, table: &mut Table) {}

    fn round_won(&self, me: &mut Me, table: &mut Table) {}

    /// The player has swapped these tiles for new ones.
    fn refreshed(&self, me: &mut Me, table: &mut Table, tiles: &[Tile]) {}

    fn tile_added(&self, me: &mut Me, table: &mut Table, tile: Tile) {}

    fn tile_destroyed(&self, me: &mut Me, table: &mut Table, tile: Tile) {}

    /// With the tile as it was before.
    fn upgrade_used(&self, me: &mut Me, table: &mut Table, tile: Tile) {}

    /// Another modifier has been sold.
    fn modifier_sold(&self, me: &mut Me, table: &mut Table) {}

    /// This one has.
    fn sold(&self, me: &mut Me, table: &mut Table) {}

    fn shop_opened(&self, me: &mut Me, table: &mut Table) {}

    fn rerolled(&self, me: &mut Me, table: &mut Table) {}

    fn life_lost(&self, me: &mut Me, table: &mut Table) {}

    /// The last life has gone. The run goes on if a perk gives one back.
    fn game_over(&self, me: &mut Me, table: &mut Table) {}

    // The rest are Gauntlet's.

    fn run_started(&self, me: &mut Me, dash: &mut Dash) {}

    /// Changes the hero's numbers. They are worked out afresh on every tick.
    fn bend_hero(&self, me: &Me, dash: &mut Dash) {}

    fn coin_taken(&self, me: &mut Me, dash: &mut Dash) {}

    /// A hazard has come close and gone again without a touch.
    fn near_miss(&self, me: &mut Me, dash: &mut Dash) {}

    /// The hero has got this far along the way for the first time in this run.
    fn got_further(&self, me: &mut Me, dash: &mut Dash, percent: u64) {}

    /// A hit is about to land, and no shield is left.
    fn hit(&self, me: &mut Me, dash: &mut Dash) {}

    /// A shield or a perk has stopped a hit.
    fn blocked(&self, me: &mut Me, dash: &mut Dash) {}

    /// A hit has taken hearts. If none is left, the run goes on only if a perk gives one back.
    fn hurt(&self, me: &mut Me, dash: &mut Dash) {}

    /// The outcome is a timeout if the player gave up.
    fn run_ended(&self, me: &mut Me, dash: &mut Dash, outcome: Outcome) {}

    /// Whether what it remembers is saved for the next run.
    fn outlasts_the_run(&self) -> bool {
        false
    }
}

/// It follows from the folder that the script is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Passive, in one of Wordsmith's slots.
    Modifier,
    /// Adds tiles to the bag.
    Gift,
    /// Is dropped on a tile.
    Upgrade,
    /// A modifier for Gauntlet.
    Gauntlet,
}

#[derive(Clone, Copy, Debug)]
pub struct Script {
    /// Its file's.
    pub name: &'static str,
    pub kind: Kind,
    read: fn(&mut Numbers) -> Result<Box<dyn Perk>, AssetError>,
}

/// Declares a script's struct, whose fields are filled in from the asset's numbers of those names.
macro_rules! perk {
    ($name:ident { $($field:ident: $type:ty),* $(,)? }) => {
        struct $name { $($field: $type),* }

        pub fn read(_numbers: &mut $crate::perk::Numbers) -> Result<Box<dyn Perk>, $crate::perk::AssetError> {
            Ok(Box::new($name { $($field: $crate::perk::Value::read(_numbers, stringify!($field))?),* }))
        }
    };
}

/// What a perk's script needs.
mod prelude {
    pub use super::{Factor, Me, Perk};
    #[cfg(test)]
    pub use crate::gauntlet::bench::Track;
    pub use crate::gauntlet::{Dash, Knack, Seconds};
    pub use crate::run::Outcome;
    #[cfg(test)]
    pub use crate::words::bench::Bench;
    pub use crate::words::{Letter, Letters, Play, RoundKind, Rules, Special, Table, Tile};
    #[cfg(test)]
    pub use crate::{
        perk::Kind,
        words::{Move, Twist, bench::Adds},
    };
}

mod scripts {
    use super::{Kind, Script};
    include!(concat!(env!("OUT_DIR"), "/perks.rs"));
}

pub use scripts::ALL as SCRIPTS;
