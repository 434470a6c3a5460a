//! What the code needs of each screen.

use crate::screens::{HUD, LAB, SHOP};
use pixel::ui::Needs;

pub const NEEDS: &[Needs] = &[
    Needs::of(HUD)
        .texts(&[
            "{Bank,Coins,Best,HeartCount,ShieldCount,Hint,Clock}",
            "Perk#{Count,Says}",
        ])
        .pictures(&["Perk#Icon"])
        .others(&[
            "{Hearts,LostHearts,HeroMarker,BestMarker,LabRun,Banner,Shields,MedalRun}",
            "{Perks,Perk#Ping}",
        ]),
    Needs::of(SHOP)
        .texts(&[
            "{Bank,Summary,HeartsOwned,BoostsOwned,BoostGain}",
            "{Time,MedalWords,Gear/Label}",
            "Buy{Heart,Boost}{/Label,Refusal}",
        ])
        .buttons(&[
            "BuyHeart", "BuyBoost", "Stall", "Gear", "Retry", "Next", "Home",
        ])
        .others(&[
            "Cleared",
            "Died",
            "GaveUp",
            "NewBest",
            "{Medals,Bronze,Silver,Gold,Flawless}",
        ]),
    Needs::of(LAB)
        .texts(&["Switch{1,2}/Label", "PerLook", "PerTick"])
        .buttons(&["Switch1", "Switch2"])
        .others(&["Tunnels", "MissesNothing"])
        .optional(&["Bank"]),
    Needs::of("data/ui/gauntlet/perks.ui")
        .texts(&[
            "{Bank,SlotsUsed,About}",
            "Ware#{Name,Description,Refusal}",
            "{Buy,Own,Sell}#/Label",
        ])
        .pictures(&["Ware#Icon", "Own#/Icon"])
        .buttons(&["{Buy,Own,Up,Down,Sell}#", "Back", "Retry"])
        .others(&[
            "{Wares,Slots,EmptySlots,Advice}",
            "Ware#{Uncommon,Rare,Bought}",
        ]),
];
