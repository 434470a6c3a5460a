use crate::fields::in_field;
use rules::perk::Factor;
use sim::scripts::prelude::*;
use words_rules::{Rules, notation};

/// The rules before any perk or twist bends them. It goes on the level's root.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0f6d2a53-91c4-4be7-8a35-6d1e7c40b9f2")]
#[visit(optional)]
pub struct WordsRules {
    /// How many tiles a hand has.
    #[reflect(min_value = 6.0, max_value = 16.0)]
    pub hand_size: InheritableVariable<u32>,
    /// How many words can be played in a round.
    #[reflect(min_value = 1.0, max_value = 99.0)]
    pub plays: InheritableVariable<u32>,
    /// How often tiles can be swapped in a round.
    #[reflect(min_value = 0.0, max_value = 99.0)]
    pub refreshes: InheritableVariable<u32>,
    /// The fewest letters that a word can have.
    #[reflect(min_value = 2.0, max_value = 6.0)]
    pub shortest_word: InheritableVariable<u32>,
    /// The most letters that a word can have.
    #[reflect(min_value = 3.0, max_value = 16.0)]
    pub longest_word: InheritableVariable<u32>,
    /// What each letter is worth, in points, as groups such as qz=10.
    pub letter_points: InheritableVariable<String>,
    /// The points for a word of no letters, one letter and so on. Longer words get the last.
    pub length_points: InheritableVariable<String>,
    /// Pairs such as zs: a tile with the first letter can be typed as the second.
    pub stand_ins: InheritableVariable<String>,
    /// How many tiles of a word can be used a second time.
    #[reflect(min_value = 0.0, max_value = 16.0)]
    pub reuses: InheritableVariable<u32>,
    /// A refresh of no more tiles than this is free, once between plays.
    #[reflect(min_value = 0.0, max_value = 16.0)]
    pub free_refresh_tiles: InheritableVariable<u32>,
    /// The tiles of a word go straight back into the bag.
    pub returns_tiles: InheritableVariable<bool>,
    /// What a gold tile earns, in coins.
    #[reflect(min_value = 0.0, max_value = 99.0)]
    pub gold_coins: InheritableVariable<u32>,
    /// Multiplies an emerald tile's own points.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub emerald_factor: InheritableVariable<f32>,
    /// Multiplies a word that ends in a ruby tile.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub ruby_factor: InheritableVariable<f32>,
    /// A ruby counts anywhere in a word.
    pub rubies_anywhere: InheritableVariable<bool>,
    /// Multiplies a glass tile's own points.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub glass_factor: InheritableVariable<f32>,
    /// A glass tile shatters one time in so many, or never if this is zero.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub glass_odds: InheritableVariable<u32>,
    /// A wild tile scores as the letter that it stands for.
    pub wilds_score: InheritableVariable<bool>,
    /// Multiplies every target.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub target_factor: InheritableVariable<f32>,
    /// Twists take effect.
    pub has_twists: InheritableVariable<bool>,
    /// How many words can be played in a bonus round.
    #[reflect(min_value = 1.0, max_value = 99.0)]
    pub bonus_plays: InheritableVariable<u32>,
    /// What a bonus round pays for its target, in coins. It pays in proportion, up to thrice that.
    #[reflect(min_value = 0.0, max_value = 99.0)]
    pub bonus_coins: InheritableVariable<u32>,
    /// What winning a round pays, in coins.
    #[reflect(min_value = 0.0, max_value = 99.0)]
    pub round_coins: InheritableVariable<u32>,
    /// What each play that is left then pays, in coins.
    #[reflect(min_value = 0.0, max_value = 99.0)]
    pub spare_play_coins: InheritableVariable<u32>,
    /// How many perks are on offer between rounds.
    #[reflect(min_value = 1.0, max_value = 5.0)]
    pub offers: InheritableVariable<u32>,
    /// How many of them can be taken for nothing.
    #[reflect(min_value = 0.0, max_value = 5.0)]
    pub free_picks: InheritableVariable<u32>,
    /// The price of a common perk after that, in coins.
    #[reflect(min_value = 0.0, max_value = 99.0)]
    pub common_price: InheritableVariable<u32>,
    /// The price of an uncommon perk, in coins.
    #[reflect(min_value = 0.0, max_value = 99.0)]
    pub uncommon_price: InheritableVariable<u32>,
    /// The price of a rare perk, in coins.
    #[reflect(min_value = 0.0, max_value = 99.0)]
    pub rare_price: InheritableVariable<u32>,
    /// How often a common perk is offered, against the other two weights.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub common_weight: InheritableVariable<u32>,
    /// The same for an uncommon perk.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub uncommon_weight: InheritableVariable<u32>,
    /// The same for a rare perk.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub rare_weight: InheritableVariable<u32>,
    /// The share of its price that a modifier sells for.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub sale_factor: InheritableVariable<f32>,
    /// The price of the first reroll, in coins. Each further one costs a coin more.
    #[reflect(min_value = 0.0, max_value = 99.0)]
    pub reroll_price: InheritableVariable<u32>,
    /// How many tiles an upgrade can be dropped on.
    #[reflect(min_value = 1.0, max_value = 99.0)]
    pub upgrade_uses: InheritableVariable<u32>,
}

impl Default for WordsRules {
    fn default() -> Self {
        Self {
            hand_size: 12.into(),
            plays: 4.into(),
            refreshes: 3.into(),
            shortest_word: 3.into(),
            longest_word: 16.into(),
            letter_points: "aeilnorstu=1 dg=2 bcmp=3 fhvwy=4 k=5 jx=8 qz=10"
                .to_owned()
                .into(),
            length_points: "0 0 0 0 2 5 10 16 24 34 46 60".to_owned().into(),
            stand_ins: String::new().into(),
            reuses: 0.into(),
            free_refresh_tiles: 0.into(),
            returns_tiles: false.into(),
            gold_coins: 1.into(),
            emerald_factor: 4.0.into(),
            ruby_factor: 2.0.into(),
            rubies_anywhere: false.into(),
            glass_factor: 8.0.into(),
            glass_odds: 3.into(),
            wilds_score: false.into(),
            target_factor: 1.0.into(),
            has_twists: true.into(),
            bonus_plays: 3.into(),
            bonus_coins: 6.into(),
            round_coins: 3.into(),
            spare_play_coins: 1.into(),
            offers: 3.into(),
            free_picks: 1.into(),
            common_price: 5.into(),
            uncommon_price: 7.into(),
            rare_price: 10.into(),
            common_weight: 6.into(),
            uncommon_weight: 3.into(),
            rare_weight: 1.into(),
            sale_factor: 0.5.into(),
            reroll_price: 2.into(),
            upgrade_uses: 2.into(),
        }
    }
}

impl WordsRules {
    pub(super) fn rules(&self) -> Result<Rules, String> {
        let whole = |field: &InheritableVariable<u32>| u64::from(**field);
        let factor = |field: &InheritableVariable<f32>| Factor::of(f64::from(**field));
        let prices = [&self.common_price, &self.uncommon_price, &self.rare_price];
        let weights = [
            &self.common_weight,
            &self.uncommon_weight,
            &self.rare_weight,
        ];
        Ok(Rules {
            hand_size: whole(&self.hand_size),
            plays: whole(&self.plays),
            refreshes: whole(&self.refreshes),
            shortest_word: whole(&self.shortest_word),
            longest_word: whole(&self.longest_word),
            letter_points: in_field(
                "Letter Points",
                notation::letter_points(&self.letter_points),
            )?,
            length_points: in_field("Length Points", notation::numbers(&self.length_points))?,
            stand_ins: in_field("Stand Ins", notation::pairs(&self.stand_ins))?,
            reuses: whole(&self.reuses),
            free_refresh_tiles: whole(&self.free_refresh_tiles),
            returns_tiles: *self.returns_tiles,
            gold_coins: whole(&self.gold_coins),
            emerald_factor: factor(&self.emerald_factor),
            ruby_factor: factor(&self.ruby_factor),
            rubies_anywhere: *self.rubies_anywhere,
            glass_factor: factor(&self.glass_factor),
            glass_odds: whole(&self.glass_odds),
            wilds_score: *self.wilds_score,
            target_factor: factor(&self.target_factor),
            has_twists: *self.has_twists,
            bonus_plays: whole(&self.bonus_plays),
            bonus_coins: whole(&self.bonus_coins),
            round_coins: whole(&self.round_coins),
            spare_play_coins: whole(&self.spare_play_coins),
            offers: whole(&self.offers),
            free_picks: whole(&self.free_picks),
            sale_factor: factor(&self.sale_factor),
            reroll_price: whole(&self.reroll_price),
            upgrade_uses: whole(&self.upgrade_uses),
            prices: prices.map(whole),
            offer_weights: weights.map(whole),
        })
    }
}

impl ScriptTrait for WordsRules {}
