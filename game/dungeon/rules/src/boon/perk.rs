//! The triggers of the dungeon's perks.

use super::Party;
use crate::Health;
use rules::perk::{Catalogue, Me, Owned, PerkKind};

pub const BOON: PerkKind = PerkKind {
    mode: "dungeon",
    name: "boon",
    title: "Dungeon boon",
    how_found: "Choose it after a room of the dungeon to find it.",
};

pub const TWIST: PerkKind = PerkKind {
    mode: "dungeon",
    name: "twist",
    title: "Dungeon twist",
    how_found: "Play the dungeon on its day to find it.",
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arm {
    Sword,
    Crossbow,
}

/// A hero's hit, as it lands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut {
    pub arm: Arm,
    /// Whether it is the sword's last charge.
    pub is_finisher: bool,
    /// Whether the hero is off the ground.
    pub is_from_the_air: bool,
    /// From the hero to the enemy, in tiles.
    pub distance: f32,
    pub hero: Health,
    /// The share of its health that the enemy still has.
    pub enemy_health: f32,
    pub is_on_a_boss: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Enemy,
    Trap,
}

/// What is about to cost a hero hearts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Harm {
    pub source: Source,
    pub is_knockdown: bool,
}

/// A perk overrides the triggers that it needs. The whole party shares it.
pub trait Perk: Send + Sync {
    /// Once, as the party gets it.
    fn taken(&self, _me: &mut Me, _party: &mut Party) {}

    /// On every tick, to bend the [`Knacks`](super::Knacks).
    fn shape(&self, _me: &mut Me, _party: &mut Party) {}

    /// On coming into a room for the first time.
    fn entered(&self, _me: &mut Me, _party: &mut Party) {}

    /// A fight, a course, a puzzle or a key's challenge is done.
    fn won(&self, _me: &mut Me, _party: &mut Party) {}

    fn hit(&self, _cut: Cut, _me: &mut Me, _party: &mut Party) {}

    /// An enemy has fallen.
    fn felled(&self, _me: &mut Me, _party: &mut Party) {}

    /// It may [`spare`](Party::spare) the hero.
    fn threatened(&self, _harm: Harm, _me: &mut Me, _party: &mut Party) {}

    /// No perk has spared the hero.
    fn hurt(&self, _me: &mut Me, _party: &mut Party) {}
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    /// Only the perk that is last in the order hears of it.
    Taken,
    Shape,
    Entered,
    Won,
    Hit(Cut),
    Felled,
    Threatened(Harm),
    Hurt,
}

/// Puts a trigger to each held perk in turn.
pub fn fire(catalogue: &Catalogue, held: &mut Vec<Owned>, trigger: Trigger) -> Party {
    let mut party = Party::default();
    let call = |perk: &(dyn Perk + 'static), me: &mut Me, party: &mut Party| match trigger {
        Trigger::Taken if me.slot() + 1 == me.slots_filled() => perk.taken(me, party),
        Trigger::Shape => perk.shape(me, party),
        Trigger::Entered => perk.entered(me, party),
        Trigger::Won => perk.won(me, party),
        Trigger::Hit(cut) => perk.hit(cut, me, party),
        Trigger::Felled => perk.felled(me, party),
        Trigger::Threatened(harm) if !party.is_spared() => perk.threatened(harm, me, party),
        Trigger::Hurt => perk.hurt(me, party),
        Trigger::Taken | Trigger::Threatened(_) => {}
    };
    rules::perk::fire::<dyn Perk, Party>(catalogue, held, &mut party, &call);
    party
}
