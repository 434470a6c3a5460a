//! Reading a saved run that may have been edited or damaged. A sound one is left as it is.

use super::{Dictionary, Game, Phase, Round, Rules, Table, Tally, TileId};
use rules::perk::{MOST_POINTS, Me};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeSet;

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut game = Self::deserialize(deserializer)?;
        game.mend();
        Ok(game)
    }
}

/// Of modifiers or upgrades. A move names a slot in one byte.
const MOST_HELD: usize = 1 << u8::BITS;

fn limit<'a>(counts: impl IntoIterator<Item = &'a mut u64>, most: u64) {
    for count in counts {
        *count = (*count).min(most);
    }
}

impl Game {
    /// Brings everything within the limits that scripts and screens rely on.
    fn mend(&mut self) {
        let table = &mut self.table;
        table.is_in_round = self.phase == Phase::Round;
        table.mend_counts();
        table.mend_tiles();
        self.last_round.iter_mut().for_each(Round::mend);
        self.modifiers.truncate(MOST_HELD);
        self.upgrades.truncate(MOST_HELD);
        table.upgrade_uses.resize(self.upgrades.len(), 1);
        self.offers.truncate(Rules::MOST_OFFERS as usize);
        self.draft.truncate(Rules::MOST_TILES as usize);
        (self.draft).retain(|pick| table.hand.iter().any(|tile| tile.id == pick.tile));
    }
}

impl Round {
    fn mend(&mut self) {
        self.number = self.number.clamp(1, Me::MOST);
        limit([&mut self.target, &mut self.score], MOST_POINTS);
        limit([&mut self.plays, &mut self.refreshes], Rules::MOST_TURNS);
        limit([&mut self.words, &mut self.refreshes_used], Me::MOST);
    }
}

impl Table {
    fn mend_counts(&mut self) {
        self.rules.keep_playable();
        self.round.mend();
        let is_word = |word: &str| Dictionary::can_hold(word) && word == word.to_lowercase();
        self.history.retain(|played| is_word(&played.word));
        let Tally {
            points,
            upgrades_used,
            modifiers_sold,
            rerolls,
            refreshes,
            tiles_added,
            tiles_destroyed,
            lives_lost,
        } = &mut self.tally;
        limit(
            [
                upgrades_used,
                modifiers_sold,
                rerolls,
                refreshes,
                tiles_added,
                tiles_destroyed,
                lives_lost,
            ],
            Me::MOST,
        );
        let scores = self.history.iter_mut().map(|played| &mut played.score);
        limit(scores.chain([points]), MOST_POINTS);
        limit([&mut self.coins], Rules::MOST_COINS);
        limit(
            [
                &mut self.lives,
                &mut self.free_picks,
                &mut self.free_rerolls,
            ],
            Rules::MOST_TURNS,
        );
        limit(&mut self.upgrade_uses, Rules::MOST_TURNS);
    }

    fn mend_tiles(&mut self) {
        let extra = self.hand.len().min(Rules::MOST_TILES as usize)..;
        self.spent.extend(self.hand.drain(extra));
        let mut ids = BTreeSet::new();
        for pile in [&mut self.hand, &mut self.bag, &mut self.spent] {
            pile.retain(|tile| ids.len() < Self::MOST_TILES && ids.insert(tile.id));
        }
        if let Some(&TileId(highest)) = ids.last() {
            self.next_tile = self.next_tile.max(highest);
        }
        self.top_up();
    }
}
