//! Trying one perk's script, with no dungeon around it.

use super::{Arm, BOON, Cut, Harm, Party, Perk, Source, Trigger, fire};
use crate::Health;
use rules::perk::{Asset, Built, Catalogue, Entry, Owned, PerkId};

/// An enemy's blow that leaves the hero standing.
pub const BLOW: Harm = Harm {
    source: Source::Enemy,
    is_knockdown: false,
};

/// An ordinary strike of the sword, by a hero with 5 hearts of 6 on an enemy with half its health.
pub fn cut() -> Cut {
    let mut hero = Health::full(6);
    hero.lose(1);
    Cut {
        arm: Arm::Sword,
        is_finisher: false,
        is_from_the_air: false,
        distance: 1.0,
        hero,
        enemy_health: 0.5,
        is_on_a_boss: false,
    }
}

pub struct Bench {
    catalogue: Catalogue,
    held: Vec<Owned>,
}

impl Bench {
    pub fn with(perk: impl Perk + 'static) -> Self {
        let (mut catalogue, id) = (Catalogue::default(), PerkId::from("on trial"));
        let entry = Entry {
            asset: Asset::blank(),
            kind: BOON,
            script: Built::of::<dyn Perk>(Box::new(perk)),
        };
        catalogue.insert(id.clone(), entry);
        Self {
            catalogue,
            held: vec![id.into()],
        }
    }

    pub fn on(&mut self, trigger: Trigger) -> Party {
        fire(&self.catalogue, &mut self.held, trigger)
    }

    /// The answer to a [`cut`] that has been changed so.
    pub fn hit(&mut self, change: fn(&mut Cut)) -> Party {
        let mut cut = cut();
        change(&mut cut);
        self.on(Trigger::Hit(cut))
    }
}
