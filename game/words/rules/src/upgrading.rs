//! Holding upgrades, and dropping them on tiles.

use super::{Game, Library, Refusal, Source};
use rules::perk::{Fired, Owned};

impl Game {
    pub(super) fn scrap(&mut self, slot: u8) -> Result<(Owned, u64), Refusal> {
        let slot = usize::from(slot);
        if slot >= self.upgrades.len().min(self.table.upgrade_uses.len()) {
            return Err(Refusal::NothingThere);
        }
        Ok((
            self.upgrades.remove(slot),
            self.table.upgrade_uses.remove(slot),
        ))
    }

    /// Whether the upgrade in a slot can be dropped on a tile of the hand.
    pub fn fits(&self, library: &Library, upgrade: u8, tile: u8) -> bool {
        let script = self
            .upgrades
            .get(usize::from(upgrade))
            .and_then(|perk| library.script(&perk.id));
        (script.zip(self.table.hand.get(usize::from(tile))))
            .is_some_and(|(script, &tile)| script.fits(&self.table, tile))
    }

    pub(super) fn upgrade(
        &mut self,
        library: &Library,
        upgrade: u8,
        tile: u8,
    ) -> Result<(), Refusal> {
        if usize::from(upgrade) >= self.upgrades.len() || usize::from(tile) >= self.table.hand.len()
        {
            return Err(Refusal::NothingThere);
        } else if !self.fits(library, upgrade, tile) {
            return Err(Refusal::DoesNotFit);
        }
        let (tile, slot) = (self.table.hand[usize::from(tile)], usize::from(upgrade));
        let (mut perk, uses) = self.scrap(upgrade)?;
        let source = Source::Item(Fired {
            id: perk.id.clone(),
            slot,
        });
        self.draft.clear();
        self.call(library, &mut perk, &source, &|perk, me, table| {
            perk.dropped_on(me, table, tile)
        });
        if uses > 1 {
            self.upgrades.insert(slot, perk);
            self.table.upgrade_uses.insert(slot, uses - 1);
        }
        self.table.tally.upgrades_used = self.table.tally.upgrades_used.saturating_add(1);
        self.fire(library, &|perk, me, table| {
            perk.upgrade_used(me, table, tile)
        });
        Ok(())
    }
}
