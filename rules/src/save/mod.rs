//! The player's save: its format, the changes that can be made to it, and the store that keeps it.

mod migration;
mod notice;
mod store;

pub use notice::Notice;
pub use store::SaveStore;

use crate::dungeon::records;
use crate::files::without_bom;
use crate::gauntlet::{self, Deal, FinishedRun, Item, Prices};
use crate::level::{LevelKey, Mark, Register};
use crate::perk::Owned;
use crate::re;
use crate::run::Loadout;
use crate::turtle;
use crate::words::progress as words;
use serde::{Deserialize, Serialize};

pub const SAVE_VERSION: u64 = 3;

/// No field has a default, so that a damaged key is noticed instead of resetting what it held. A new
/// field needs a new [`SAVE_VERSION`] and a migration, or an older game would drop it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    pub levels: Register,
    pub re: re::Progress,
    pub gauntlet: gauntlet::Progress,
    pub turtle: turtle::Progress,
    pub dungeon: records::Records,
    #[serde(default, skip_serializing_if = "words::Progress::is_empty")]
    pub words: words::Progress,
}

/// A change is kept as data, so that it can be applied to whatever is on the disk by the time it
/// is written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    /// A level is about to be played, in this file.
    Seen(LevelKey, Mark),
    Re(re::Change),
    GauntletRun(FinishedRun),
    /// With the perks whose counts outlast it.
    GauntletRunWithPerks(FinishedRun, Vec<Owned>),
    GauntletPurchase(Item, Prices),
    GauntletDeal(Deal),
    Turtle(turtle::Change),
    Dungeon(records::Change),
    Words(words::Change),
    /// Forgets every mode's progress.
    Reset,
}

/// Why a file is not read as a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unusable {
    Damaged,
    Newer,
}

impl Save {
    pub fn loadout(&self, level: &LevelKey) -> Loadout {
        Loadout {
            re: self.re.journey(level),
            gauntlet: self.gauntlet.upgrades,
            gauntlet_perks: self.gauntlet.perks.owned.clone(),
            turtle: self.turtle.loadout(),
            ..Loadout::default()
        }
    }

    pub fn apply(&mut self, change: &Change) {
        match change {
            // The player's replays stay, and find their levels' bests through the register.
            Change::Reset => {
                *self = Self {
                    levels: std::mem::take(&mut self.levels),
                    ..Self::default()
                }
            }
            Change::Seen(level, mark) => self.levels.note(level, mark),
            Change::Re(change) => self.re.apply(change),
            Change::Turtle(change) => self.turtle.apply(change),
            Change::Dungeon(change) => self.dungeon.apply(change),
            Change::Words(change) => self.words.apply(change),
            Change::GauntletRun(run) => self.gauntlet.bank_run(run),
            Change::GauntletRunWithPerks(run, perks) => {
                self.gauntlet.bank_run(run);
                self.gauntlet.remember(perks);
            }
            // Refused only if another copy of the game spent the coins first; then it costs nothing.
            Change::GauntletPurchase(item, prices) => _ = self.gauntlet.buy(*item, *prices),
            Change::GauntletDeal(deal) => _ = self.gauntlet.deal(deal),
        }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, Unusable> {
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }
        let bytes = without_bom(bytes);
        match serde_json::from_slice(bytes) {
            Ok(Header { version }) if version > SAVE_VERSION => Err(Unusable::Newer),
            Ok(Header { version }) => migration::read(version, bytes).ok_or(Unusable::Damaged),
            Err(_) => Err(Unusable::Damaged),
        }
    }

    pub fn to_json(&self) -> serde_json::Result<Vec<u8>> {
        #[derive(Serialize)]
        struct Versioned<'a> {
            version: u64,
            #[serde(flatten)]
            save: &'a Save,
        }
        serde_json::to_vec_pretty(&Versioned {
            version: SAVE_VERSION,
            save: self,
        })
    }
}
