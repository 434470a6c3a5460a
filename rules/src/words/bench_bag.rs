//! The bench's ways with the bag.

use super::bench::Bench;
use super::{Letter, Table};

impl Bench {
    /// Adds plain tiles, as a gift would.
    pub fn add(&mut self, letters: &str) {
        for letter in letters.chars().filter_map(Letter::of) {
            self.game.table.add_tile(letter, None, 0);
        }
        self.follow();
    }

    /// Destroys a tile of the hand, as an upgrade would.
    pub fn destroy(&mut self, slot: usize) {
        assert!(self.game.table.destroy_tile(self.hand()[slot]));
        self.follow();
    }

    fn follow(&mut self) {
        self.game.follow_chain(&self.library);
        self.steps = std::mem::take(&mut self.game.table.steps);
    }

    /// With no room for another tile.
    #[must_use]
    pub fn filled(mut self) -> Self {
        self.add(&"e".repeat(Table::MOST_TILES));
        self
    }

    /// With no tile to spare.
    #[must_use]
    pub fn thinned(mut self) -> Self {
        let table = &mut self.game.table;
        table.bag.truncate(Table::FEWEST_TILES - table.hand.len());
        self.steps.clear();
        self
    }
}
