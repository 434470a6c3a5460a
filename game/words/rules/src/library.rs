//! What a run is played with.

use super::{Dictionary, Perk, PerkRole, Tuning};
use rules::perk::{Catalogue, PerkId};
use std::sync::Arc;

/// Any of it may change between two moves.
#[derive(Clone, Debug, Default)]
pub struct Library {
    pub tuning: Tuning,
    pub perks: Arc<Catalogue>,
    pub dictionary: Arc<Dictionary>,
    /// The added words and the player's own. In a replay, only those that the recorded run needed.
    pub own_words: Arc<Dictionary>,
}

impl Library {
    /// `None` if there is no such perk, or it is another mode's.
    pub fn role_of(&self, id: &PerkId) -> Option<PerkRole> {
        PerkRole::of(self.perks.get(id)?.kind)
    }

    pub fn script(&self, id: &PerkId) -> Option<&(dyn Perk + 'static)> {
        self.perks.get(id)?.script.get()
    }
}
