//! A run going on under a designer's new numbers and perks.

use super::{Game, Library, PerkRole, Phase, RoundKind, Step};
use rules::perk::PerkId;

impl Game {
    /// Gives a perk to try out, in place of the last of its kind if there is no room.
    pub fn try_out(&mut self, library: &Library, id: &PerkId) -> Vec<Step> {
        let mut owned = self.modifiers.iter().chain(&self.upgrades);
        if self.is_over() || owned.any(|perk| perk.id == *id) {
            return Vec::new();
        }
        match library.role_of(id) {
            _ if self.room_for(library, id).is_ok() => {}
            Some(PerkRole::Modifier) => _ = self.modifiers.pop(),
            Some(PerkRole::Upgrade) => _ = (self.upgrades.pop(), self.table.upgrade_uses.pop()),
            _ => return Vec::new(),
        }
        self.draft.clear();
        self.grant(library, id.clone());
        self.settle(library)
    }

    /// The round keeps what it has used up, and what perks have done to it.
    pub fn retune(&mut self, old: &Library, new: &Library) -> Vec<Step> {
        let [before, after] = [old, new].map(|library| {
            self.bend_rules(library);
            let rules = &self.table.rules;
            let plays = match self.table.round.kind {
                RoundKind::Bonus => rules.bonus_plays,
                _ => rules.plays,
            };
            [self.coming_target(library), plays, rules.refreshes]
        });
        let shifted =
            |count: u64, of: usize| count.saturating_add(after[of]).saturating_sub(before[of]);
        let round = &mut self.table.round;
        round.target = shifted(round.target, 0).max(1);
        if self.phase == Phase::Round {
            // A change of numbers never costs a life.
            round.plays = shifted(round.plays, 1).max(1);
            round.refreshes = shifted(round.refreshes, 2);
        }
        self.settle(new)
    }
}
