//! What a Wordsmith perk can hear of, and the three ways in which one is used.

use super::{Play, Rules, Table, Tile};
use rules::perk::{Me, PerkKind};

/// It follows from the folder that the script is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PerkRole {
    /// Passive, in one of the slots.
    Modifier,
    /// Adds tiles to the bag.
    Gift,
    /// Is dropped on a tile.
    Upgrade,
}

impl PerkRole {
    pub const ALL: [Self; 3] = [Self::Modifier, Self::Gift, Self::Upgrade];

    /// `None` for another mode's perk.
    pub fn of(kind: PerkKind) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.kind() == kind)
    }

    pub const fn kind(self) -> PerkKind {
        let name = match self {
            Self::Modifier => "modifier",
            Self::Gift => "gift",
            Self::Upgrade => "upgrade",
        };
        PerkKind {
            mode: "words",
            name,
            title: name,
            how_found: "A perk is found once it has been on offer between rounds.",
        }
    }
}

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
}
