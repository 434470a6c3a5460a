//! The designer's numbers.

use super::Rules;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tuning {
    pub rules: Rules,
    pub lives: u64,
    pub coins: u64,
    pub modifier_slots: usize,
    pub upgrade_slots: usize,
    /// One for each round.
    pub targets: Vec<u64>,
    /// The numbers, from 1, of the rounds with a twist, and of those that a bonus round follows.
    pub twist_rounds: Vec<u64>,
    pub bonus_rounds: Vec<u64>,
    /// The bag at the start: a tile for each letter, and a wild one for each question mark.
    pub bag: String,
    /// How many of its tiles are made special at random.
    pub special_tiles: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            lives: 3,
            coins: 2,
            modifier_slots: 5,
            upgrade_slots: 3,
            targets: vec![40, 60, 90, 130, 200, 300, 420, 600, 850, 1200, 1700, 2400],
            twist_rounds: vec![3, 5, 7, 9, 11, 12],
            bonus_rounds: vec![4, 8],
            bag: "aaaaaabbccdddeeeeeeeeeffgghhiiiiiijklllmmnnnnooooooppqrrrrrsssstttttuuuvwxyyz?"
                .into(),
            special_tiles: 4,
        }
    }
}
