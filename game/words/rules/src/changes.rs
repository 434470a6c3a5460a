//! What a rung or a bag does to a level's numbers.

use super::{Rules, Table, Tuning};
use rules::perk::Factor;
use serde::{Deserialize, Serialize};

/// Each whole number is added to the level's own. The default changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Changes {
    pub target_factor: Factor,
    pub lives: i32,
    pub plays: i32,
    pub refreshes: i32,
    pub hand_size: i32,
    pub modifier_slots: i32,
    pub coins: i32,
    pub prices: i32,
    pub special_tiles: i32,
    /// Further rounds with a twist.
    pub twist_rounds: Vec<u64>,
    /// As in a level's bag: a tile for each letter, and a wild one for each question mark.
    pub added_tiles: String,
    pub removed_tiles: String,
}

impl Default for Changes {
    fn default() -> Self {
        Self {
            target_factor: Factor::ONE,
            lives: 0,
            plays: 0,
            refreshes: 0,
            hand_size: 0,
            modifier_slots: 0,
            coins: 0,
            prices: 0,
            special_tiles: 0,
            twist_rounds: Vec::new(),
            added_tiles: String::new(),
            removed_tiles: String::new(),
        }
    }
}

impl Changes {
    /// Both at once.
    #[must_use]
    pub fn and(self, other: &Self) -> Self {
        Self {
            target_factor: self.target_factor.times(other.target_factor),
            lives: self.lives.saturating_add(other.lives),
            plays: self.plays.saturating_add(other.plays),
            refreshes: self.refreshes.saturating_add(other.refreshes),
            hand_size: self.hand_size.saturating_add(other.hand_size),
            modifier_slots: self.modifier_slots.saturating_add(other.modifier_slots),
            coins: self.coins.saturating_add(other.coins),
            prices: self.prices.saturating_add(other.prices),
            special_tiles: self.special_tiles.saturating_add(other.special_tiles),
            twist_rounds: [&self.twist_rounds[..], &other.twist_rounds].concat(),
            added_tiles: self.added_tiles + &other.added_tiles,
            removed_tiles: self.removed_tiles + &other.removed_tiles,
        }
    }

    pub(super) fn apply(&self, tuning: &mut Tuning) {
        let rules = &mut tuning.rules;
        rules.target_factor = rules.target_factor.times(self.target_factor);
        let mut slots = tuning.modifier_slots as u64;
        let prices = rules.prices.iter_mut().map(|price| (price, self.prices));
        let counts = [
            (&mut tuning.lives, self.lives),
            (&mut rules.plays, self.plays),
            (&mut rules.refreshes, self.refreshes),
            (&mut rules.hand_size, self.hand_size),
            (&mut slots, self.modifier_slots),
            (&mut tuning.coins, self.coins),
            (&mut tuning.special_tiles, self.special_tiles),
        ];
        for (count, by) in prices.chain(counts) {
            *count = count.saturating_add_signed(by.into());
        }
        tuning.special_tiles = tuning.special_tiles.min(Table::MOST_TILES as u64);
        tuning.modifier_slots = slots.min(Rules::MOST_MODIFIERS) as usize;
        // They come last, so that the level's own rounds keep their twists.
        tuning.twist_rounds.extend(&self.twist_rounds);
        for sign in self.removed_tiles.chars().take(Table::MOST_TILES) {
            if let Some(at) = tuning.bag.find(|own: char| own.eq_ignore_ascii_case(&sign)) {
                tuning.bag.remove(at);
            }
        }
        (tuning.bag).extend(self.added_tiles.chars().take(Table::MOST_TILES));
    }

    /// A phrase for each, such as "1 life fewer".
    pub fn wording(&self) -> Vec<String> {
        let mut all = Vec::new();
        for (verb, tiles) in [
            ("adds", &self.added_tiles),
            ("takes out", &self.removed_tiles),
        ] {
            all.extend((!tiles.is_empty()).then(|| format!("{verb} {}", listed(tiles))));
        }
        if self.target_factor != Factor::ONE {
            all.push(format!("targets ×{}", self.target_factor));
        }
        for (by, one, many) in [
            (self.special_tiles, "special tile", "special tiles"),
            (self.coins, "coin", "coins"),
            (self.modifier_slots, "modifier slot", "modifier slots"),
            (self.hand_size, "tile in hand", "tiles in hand"),
            (self.refreshes, "refresh", "refreshes"),
            (self.plays, "play", "plays"),
            (self.lives, "life", "lives"),
        ] {
            let count = by.unsigned_abs();
            let things = if count == 1 { one } else { many };
            let way = if by < 0 { "fewer" } else { "more" };
            all.extend((by != 0).then(|| format!("{count} {way} {things}")));
        }
        if self.prices != 0 {
            let way = if self.prices < 0 { "less" } else { "more" };
            all.push(format!("perks cost {} {way}", self.prices.unsigned_abs()));
        }
        let rounds = Vec::from_iter(self.twist_rounds.iter().map(u64::to_string));
        match &rounds[..] {
            [] => {}
            [round] => all.push(format!("a twist in round {round}")),
            [rounds @ .., last] => {
                all.push(format!("twists in rounds {} and {last}", rounds.join(", ")));
            }
        }
        all
    }
}

/// Such as "J K×2 wild×3".
fn listed(tiles: &str) -> String {
    let faces = ('A'..='Z').chain(['?']).filter_map(|sign| {
        let face = if sign == '?' {
            "wild".into()
        } else {
            sign.to_string()
        };
        match tiles
            .matches(|own: char| own.eq_ignore_ascii_case(&sign))
            .count()
        {
            0 => None,
            1 => Some(face),
            count => Some(format!("{face}×{count}")),
        }
    });
    Vec::from_iter(faces).join(" ")
}
