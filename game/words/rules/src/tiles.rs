//! The hand, the bag and the spent tiles.

use super::table::Trigger;
use super::{Effect, Letter, Rules, Special, Table, Tile, TileId, Tuning};
use rand::Rng;
use rand::seq::SliceRandom;

impl Table {
    /// No tile is destroyed below the first, or added above the second.
    pub const FEWEST_TILES: usize = 32;
    pub const MOST_TILES: usize = 500;

    /// While a word is scored, its tiles are not in it.
    pub fn hand(&self) -> &[Tile] {
        &self.hand
    }

    /// The tiles before and after one in the hand.
    pub fn beside(&self, tile: Tile) -> [Option<Tile>; 2] {
        let slot = self.hand.iter().position(|own| own.id == tile.id);
        [-1, 1].map(|step| self.hand.get(slot?.checked_add_signed(step)?).copied())
    }

    /// What is left to draw. The next is last.
    pub fn bag(&self) -> &[Tile] {
        &self.bag
    }

    /// Played or refreshed in this round.
    pub fn spent(&self) -> &[Tile] {
        &self.spent
    }

    /// Every tile that the player owns.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + '_ {
        self.hand
            .iter()
            .chain(&self.bag)
            .chain(&self.spent)
            .copied()
    }

    pub(super) fn make_tile(
        &mut self,
        letter: Letter,
        special: Option<Special>,
        bonus: u32,
    ) -> Tile {
        self.next_tile = self.next_tile.wrapping_add(1);
        // Only an edited save has ids high enough to come round.
        while self.tiles().any(|tile| tile.id.0 == self.next_tile) {
            self.next_tile = self.next_tile.wrapping_add(1);
        }
        Tile {
            id: TileId(self.next_tile),
            letter,
            special,
            bonus,
        }
    }

    /// With a run's first tiles.
    pub(super) fn fill_bag(&mut self, tuning: &Tuning) {
        for sign in tuning.bag.chars().take(Self::MOST_TILES) {
            let special = (sign == '?').then_some(Special::Wild);
            if let Some(letter) = Letter::of(if special.is_some() { 'a' } else { sign }) {
                let tile = self.make_tile(letter, special, 0);
                self.bag.push(tile);
            }
        }
        self.top_up();
        self.gather();
        let plain = self.bag.iter_mut().filter(|tile| tile.special.is_none());
        let kinds = Special::ALL
            .into_iter()
            .filter(|&kind| kind != Special::Wild);
        for (tile, kind) in plain.zip(kinds.cycle()).take(tuning.special_tiles as usize) {
            tile.special = Some(kind);
        }
        self.gather();
    }

    /// Goes through the alphabet until there are enough tiles to play with.
    pub(super) fn top_up(&mut self) {
        let missing = Self::FEWEST_TILES.saturating_sub(self.tiles().count());
        for letter in Letter::all().cycle().take(missing) {
            let tile = self.make_tile(letter, None, 0);
            self.bag.push(tile);
        }
    }

    pub fn can_add(&self) -> bool {
        self.tiles().count() < Self::MOST_TILES
    }

    /// A new tile, shuffled into the bag.
    pub fn add_tile(&mut self, letter: Letter, special: Option<Special>, bonus: u64) {
        if !self.can_add() {
            return;
        }
        let tile = self.make_tile(letter, special, bonus.try_into().unwrap_or(u32::MAX));
        self.shuffle_in(tile);
        self.tally.tiles_added = self.tally.tiles_added.saturating_add(1);
        self.record(Effect::TileAdded(letter));
        self.waiting.push(Trigger::TileAdded(tile));
    }

    pub fn add_copy(&mut self, tile: Tile) {
        self.add_tile(tile.letter, tile.special, tile.bonus.into());
    }

    /// For good, wherever it is.
    pub fn change_tile(&mut self, tile: Tile, change: impl FnOnce(&mut Tile)) {
        let mut all = self
            .hand
            .iter_mut()
            .chain(&mut self.bag)
            .chain(&mut self.spent);
        let Some(own) = all.find(|own| own.id == tile.id) else {
            return;
        };
        let before = *own;
        change(own);
        own.id = before.id;
        if *own != before {
            self.record(Effect::TileChanged(tile.letter));
        }
    }

    pub fn can_destroy(&self) -> bool {
        self.tiles().count() > Self::FEWEST_TILES
    }

    /// Says whether it did.
    pub fn destroy_tile(&mut self, tile: Tile) -> bool {
        let is_gone = self.can_destroy() && self.take(tile.id).is_some();
        if is_gone {
            self.tally.tiles_destroyed = self.tally.tiles_destroyed.saturating_add(1);
            self.record(Effect::TileDestroyed(tile.letter));
            self.waiting.push(Trigger::TileDestroyed(tile));
        }
        is_gone
    }

    /// Into the hand from the bag or the spent tiles, even beyond the hand's usual size.
    pub fn draw_tile(&mut self, tile: Tile) {
        let has_room = self.hand.len() < Rules::MOST_TILES as usize
            && self.hand.iter().all(|own| own.id != tile.id);
        if has_room && let Some(own) = self.take(tile.id) {
            self.hand.push(own);
            self.record(Effect::TileDrawn(own.letter));
        }
    }

    /// Out of the hand. Another is drawn after the move.
    pub fn discard_tile(&mut self, tile: Tile) {
        if self.spend(tile.id) {
            self.record(Effect::TileDiscarded(tile.letter));
        }
    }

    fn take(&mut self, id: TileId) -> Option<Tile> {
        [&mut self.hand, &mut self.bag, &mut self.spent]
            .into_iter()
            .find_map(|pile| {
                let index = pile.iter().position(|tile| tile.id == id)?;
                Some(pile.remove(index))
            })
    }

    pub(super) fn spend(&mut self, id: TileId) -> bool {
        let index = self.hand.iter().position(|tile| tile.id == id);
        self.spent
            .extend(index.map(|index| self.hand.remove(index)));
        index.is_some()
    }

    fn shuffle_in(&mut self, tile: Tile) {
        let index = self.shuffles.random_range(0..=self.bag.len() as u32);
        self.bag.insert(index as usize, tile);
    }

    pub(super) fn return_to_bag(&mut self, id: TileId) {
        if self.spent.iter().any(|tile| tile.id == id)
            && let Some(tile) = self.take(id)
        {
            self.shuffle_in(tile);
        }
    }

    /// Puts every tile back into the bag.
    pub(super) fn gather(&mut self) {
        self.bag.append(&mut self.hand);
        self.bag.append(&mut self.spent);
        self.bag.shuffle(&mut self.shuffles);
    }

    pub(super) fn fill_hand(&mut self) {
        while self.hand.len() < self.rules.hand_size as usize {
            if self.bag.is_empty() {
                self.bag.append(&mut self.spent);
                self.bag.shuffle(&mut self.shuffles);
            }
            let Some(tile) = self.bag.pop() else { return };
            self.hand.push(tile);
        }
    }
}
