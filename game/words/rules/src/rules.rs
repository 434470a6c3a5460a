//! The rules that perks and twists bend.

use super::{Letter, Special, Tile};
use rules::perk::Factor;
use serde::{Deserialize, Serialize};

/// These hold until the next move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    pub hand_size: u64,
    /// In each round.
    pub plays: u64,
    pub refreshes: u64,
    pub shortest_word: u64,
    pub longest_word: u64,
    /// For A to Z.
    pub letter_points: [u64; 26],
    /// For a word of no letters, one letter and so on. Longer words get the last.
    pub length_points: Vec<u64>,
    /// Tiles of the first letter of a pair can be typed as the second.
    pub stand_ins: Vec<(Letter, Letter)>,
    /// How many tiles of a word can be used a second time.
    pub reuses: u64,
    /// A refresh of no more tiles than this is free, once between plays.
    pub free_refresh_tiles: u64,
    /// The tiles of a word go straight back into the bag.
    pub returns_tiles: bool,
    pub gold_coins: u64,
    pub emerald_factor: Factor,
    pub ruby_factor: Factor,
    /// A ruby counts anywhere in a word.
    pub rubies_anywhere: bool,
    pub glass_factor: Factor,
    /// Glass shatters one time in so many, or never if this is zero.
    pub glass_odds: u64,
    /// A wild tile scores as the letter that it stands for.
    pub wilds_score: bool,
    pub target_factor: Factor,
    pub has_twists: bool,
    pub bonus_plays: u64,
    /// A bonus round pays this many coins for the latest target, and in proportion up to thrice that.
    pub bonus_coins: u64,
    /// For winning a round, and for each play that is left.
    pub round_coins: u64,
    pub spare_play_coins: u64,
    pub offers: u64,
    pub free_picks: u64,
    /// Of a common, an uncommon and a rare perk, once the free picks are gone.
    pub prices: [u64; 3],
    /// How often each of those is offered, against the others.
    pub offer_weights: [u64; 3],
    pub sale_factor: Factor,
    /// The first reroll's price. Each further one on that screen costs a coin more.
    pub reroll_price: u64,
    pub upgrade_uses: u64,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            hand_size: 12,
            plays: 4,
            refreshes: 3,
            shortest_word: 3,
            longest_word: Self::MOST_TILES,
            letter_points: [
                1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10,
            ],
            length_points: vec![0, 0, 0, 0, 2, 5, 10, 16, 24, 34, 46, 60],
            stand_ins: Vec::new(),
            reuses: 0,
            free_refresh_tiles: 0,
            returns_tiles: false,
            gold_coins: 1,
            emerald_factor: Factor::of(4.0),
            ruby_factor: Factor::of(2.0),
            rubies_anywhere: false,
            glass_factor: Factor::of(8.0),
            glass_odds: 3,
            wilds_score: false,
            target_factor: Factor::ONE,
            has_twists: true,
            bonus_plays: 3,
            bonus_coins: 6,
            round_coins: 3,
            spare_play_coins: 1,
            offers: 3,
            free_picks: 1,
            prices: [5, 7, 10],
            offer_weights: [6, 3, 1],
            sale_factor: Factor::of(0.5),
            reroll_price: 2,
            upgrade_uses: 2,
        }
    }
}

impl Rules {
    /// What the screens have room for: in a hand or a word, on offer, and in slots.
    pub const MOST_TILES: u64 = 16;
    pub const MOST_OFFERS: u64 = 5;
    pub const MOST_MODIFIERS: u64 = 7;
    /// Of plays, refreshes, lives, picks or uses.
    pub const MOST_TURNS: u64 = 99;
    pub const MOST_COINS: u64 = 9_999;

    /// What a tile adds to a word, before it is multiplied for being special.
    pub fn points(&self, tile: Tile) -> u64 {
        let is_blank = tile.is(Special::Wild) && !self.wilds_score;
        u64::from(tile.bonus)
            + if is_blank {
                0
            } else {
                self.letter_points[tile.letter.index()]
            }
    }

    /// The same after it has been.
    pub(super) fn worth(&self, tile: Tile) -> u64 {
        match tile.special {
            Some(Special::Emerald) => self.emerald_factor.apply(self.points(tile)),
            Some(Special::Glass) => self.glass_factor.apply(self.points(tile)),
            _ => self.points(tile),
        }
    }

    pub(super) fn points_for_length(&self, length: usize) -> u64 {
        let table = &self.length_points;
        table.get(length).or(table.last()).copied().unwrap_or(0)
    }

    /// Whether that tile of a word is a ruby that multiplies it.
    pub(super) fn ruby_counts(&self, word: &[Tile], index: usize) -> bool {
        word[index].is(Special::Ruby) && (self.rubies_anywhere || index + 1 == word.len())
    }

    /// Whatever a designer or a perk has asked for, a word can be played and a round ends.
    pub(super) fn keep_playable(&mut self) {
        self.hand_size = self.hand_size.clamp(6, Self::MOST_TILES);
        self.shortest_word = self.shortest_word.clamp(2, 6);
        self.longest_word = self
            .longest_word
            .clamp(self.shortest_word, Self::MOST_TILES);
        self.offers = self.offers.clamp(1, Self::MOST_OFFERS);
        for turns in [
            &mut self.plays,
            &mut self.bonus_plays,
            &mut self.upgrade_uses,
        ] {
            *turns = (*turns).clamp(1, Self::MOST_TURNS);
        }
        for turns in [
            &mut self.refreshes,
            &mut self.free_picks,
            &mut self.reuses,
            &mut self.free_refresh_tiles,
        ] {
            *turns = (*turns).min(Self::MOST_TURNS);
        }
        let coins = [
            &mut self.gold_coins,
            &mut self.bonus_coins,
            &mut self.round_coins,
            &mut self.spare_play_coins,
            &mut self.reroll_price,
        ];
        for coins in coins
            .into_iter()
            .chain(&mut self.prices)
            .chain(&mut self.offer_weights)
        {
            *coins = (*coins).min(Self::MOST_COINS);
        }
        for points in self.letter_points.iter_mut().chain(&mut self.length_points) {
            *points = (*points).min(u32::MAX.into());
        }
    }
}
