//! What the code needs of each screen.

use crate::screens::{GAME_OVER, HUD, INTRO};
use pixel::ui::Needs;

const SHELLS: Needs = Needs::of(INTRO)
    .texts(&["Best", "Wallet", "Shell#/{Label,Price}"])
    .pictures(&["Shell#/Picture"])
    .buttons(&["Shell#"])
    .others(&["Shells", "Shell#/{Worn,Owned,PriceTag}"]);

const GOALS: Needs = Needs::of(INTRO)
    .texts(&["Goal#{Label,Reward}"])
    .others(&["Goals", "Goal#{Bar,Open,Met}"])
    .optional(&["Goal#{Count,Next}"]);

pub const NEEDS: &[Needs] = &[
    Needs::of(INTRO).buttons(&["Play", "Home"]).optional(&[
        "Score",
        "Multiplier",
        "Paid",
        "NewBest",
    ]),
    SHELLS,
    Needs::of(HUD)
        .texts(&["Score", "Multiplier", "Best", "Wallet", "Hint"])
        .others(&["Banner"]),
    Needs::of(GAME_OVER)
        .texts(&["Score", "Multiplier", "Paid"])
        .buttons(&["Retry", "Home"])
        .others(&["NewBest"]),
    SHELLS.also_of(GAME_OVER),
    GOALS,
    GOALS.also_of(HUD),
    GOALS.also_of(GAME_OVER),
];
