//! Between rounds: choosing, rerolling and selling.

use super::{Game, Library, PerkRole, Phase, Refusal, Source};
use rand::seq::IndexedRandom;
use rules::perk::{Fired, Me, Owned, PerkId};

impl Game {
    pub(super) fn open_shop(&mut self, library: &Library) {
        (self.phase, self.rerolls) = (Phase::Shop, 0);
        self.table.gather();
        self.bend_rules(library);
        self.table.free_picks = self
            .table
            .free_picks
            .saturating_add(self.table.rules.free_picks);
        self.draw_offers(library);
        self.table.fill_hand();
        self.fire(library, &|perk, me, table| perk.shop_opened(me, table));
    }

    /// The first two are modifiers, and each other one is an upgrade or, less often, a gift.
    fn draw_offers(&mut self, library: &Library) {
        let earlier = std::mem::take(&mut self.offers);
        for index in 0..self.table.rules.offers {
            let roles: &[PerkRole] = if index < 2 {
                &[PerkRole::Modifier]
            } else {
                &[PerkRole::Gift, PerkRole::Upgrade, PerkRole::Upgrade]
            };
            let kind = roles.choose(&mut self.shop_luck).map(|role| role.kind());
            let is_new = |id: &PerkId| {
                !self.offers.contains(id)
                    && !earlier.contains(id)
                    && self.modifiers.iter().all(|perk| perk.id != *id)
            };
            let pool: Vec<_> = (library.perks.iter())
                .filter(|(id, entry)| Some(entry.kind) == kind && is_new(id))
                .collect();
            let weights = self.table.rules.offer_weights;
            let deck: Vec<_> = (pool.iter())
                .flat_map(|&(id, entry)| {
                    std::iter::repeat_n(id, weights[entry.asset.rarity as usize] as usize)
                })
                .collect();
            self.offers
                .extend(deck.choose(&mut self.shop_luck).map(|&id| id.clone()));
        }
    }

    fn full_price(&self, library: &Library, id: &PerkId) -> u64 {
        (library.perks.get(id)).map_or(0, |entry| {
            self.table.rules.prices[entry.asset.rarity as usize]
        })
    }

    /// Nothing, while there is a free pick.
    pub fn price(&self, library: &Library, id: &PerkId) -> u64 {
        if self.table.free_picks > 0 {
            0
        } else {
            self.full_price(library, id)
        }
    }

    pub fn sale_price(&self, library: &Library, id: &PerkId) -> u64 {
        self.table
            .rules
            .sale_factor
            .apply(self.full_price(library, id))
    }

    pub fn reroll_price(&self) -> u64 {
        if self.table.free_rerolls > 0 {
            0
        } else {
            self.table.rules.reroll_price.saturating_add(self.rerolls)
        }
    }

    fn charge(&mut self, price: u64) -> Result<(), Refusal> {
        let short = price.saturating_sub(self.table.coins);
        self.table
            .pay(price)
            .then_some(())
            .ok_or(Refusal::ShortOfCoins(short))
    }

    /// Why a perk cannot be had, whatever it costs.
    pub fn room_for(&self, library: &Library, id: &PerkId) -> Result<(), Refusal> {
        match library.role_of(id) {
            Some(PerkRole::Modifier) if self.modifiers.len() >= library.tuning.modifier_slots => {
                Err(Refusal::ModifiersFull)
            }
            Some(PerkRole::Upgrade) if self.upgrades.len() >= library.tuning.upgrade_slots => {
                Err(Refusal::UpgradesFull)
            }
            Some(PerkRole::Gift) if self.is_empty_gift(library, id) => Err(Refusal::EmptyGift),
            None => Err(Refusal::NothingThere),
            Some(_) => Ok(()),
        }
    }

    fn is_empty_gift(&self, library: &Library, id: &PerkId) -> bool {
        let mut table = self.table.clone();
        if let Some(gift) = library.script(id) {
            gift.acquired(&mut Me::default(), &mut table);
        }
        table.steps.len() == self.table.steps.len()
    }

    pub(super) fn take(&mut self, library: &Library, offer: u8) -> Result<(), Refusal> {
        let id = self
            .offers
            .get(usize::from(offer))
            .ok_or(Refusal::NothingThere)?
            .clone();
        self.room_for(library, &id)?;
        self.charge(self.price(library, &id))?;
        self.table.free_picks = self.table.free_picks.saturating_sub(1);
        self.offers.remove(offer.into());
        self.grant(library, id);
        Ok(())
    }

    /// Gives a perk for nothing, whether or not there is a slot for it.
    pub fn grant(&mut self, library: &Library, id: PerkId) {
        let (role, mut perk) = (library.role_of(&id), Owned::from(id.clone()));
        let source = match role {
            Some(PerkRole::Modifier) => Source::Modifier(Fired {
                id,
                slot: self.modifiers.len(),
            }),
            _ => Source::Item(Fired {
                id,
                slot: self.upgrades.len(),
            }),
        };
        self.call(library, &mut perk, &source, &|perk, me, table| {
            perk.acquired(me, table)
        });
        match role {
            Some(PerkRole::Modifier) => self.modifiers.push(perk),
            Some(PerkRole::Upgrade) => {
                self.upgrades.push(perk);
                self.table.upgrade_uses.push(self.table.rules.upgrade_uses);
            }
            _ => {}
        }
        self.bend_rules(library);
    }

    pub(super) fn reroll(&mut self, library: &Library) -> Result<(), Refusal> {
        self.charge(self.reroll_price())?;
        match self.table.free_rerolls.checked_sub(1) {
            Some(left) => self.table.free_rerolls = left,
            None => self.rerolls = self.rerolls.saturating_add(1),
        }
        self.table.tally.rerolls = self.table.tally.rerolls.saturating_add(1);
        self.draw_offers(library);
        self.fire(library, &|perk, me, table| perk.rerolled(me, table));
        Ok(())
    }

    pub(super) fn sell(&mut self, library: &Library, slot: u8) -> Result<(), Refusal> {
        let slot = usize::from(slot);
        let id = self
            .modifiers
            .get(slot)
            .ok_or(Refusal::NothingThere)?
            .id
            .clone();
        let mut perk = self.modifiers.remove(slot);
        self.table.gain_coins(self.sale_price(library, &id));
        self.table.tally.modifiers_sold = self.table.tally.modifiers_sold.saturating_add(1);
        self.call(
            library,
            &mut perk,
            &Source::Item(Fired { id, slot }),
            &|perk, me, table| perk.sold(me, table),
        );
        self.fire(library, &|perk, me, table| perk.modifier_sold(me, table));
        Ok(())
    }

    pub(super) fn reorder(&mut self, from: u8, to: u8) -> Result<(), Refusal> {
        if usize::from(from.max(to)) >= self.modifiers.len() {
            return Err(Refusal::NothingThere);
        }
        let perk = self.modifiers.remove(from.into());
        self.modifiers.insert(to.into(), perk);
        Ok(())
    }
}
