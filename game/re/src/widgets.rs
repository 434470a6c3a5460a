//! What the code needs of each screen.

use crate::pages::SECTIONS;
use crate::screens::{HUD, RESULTS};
use pixel::ui::Needs;

pub const NEEDS: &[Needs] = &[
    Needs::of(HUD)
        .texts(&[
            "Deaths",
            "Par",
            "Section",
            "SectionDeaths",
            "SectionPar",
            "Advice",
        ])
        .others(&["Banner", "SectionPlate", "Tally"]),
    Needs::of(RESULTS)
        .texts(&["Summary", "Medals", "Best", "{Retry,Next}/Label"])
        .buttons(&["Retry", "Next", "StartOver", "Sections", "Home"])
        .others(&[
            "Cleared", "Left", "Gold", "Silver", "Bronze", "Lit", "Alone",
        ]),
    Needs::of(SECTIONS)
        .texts(&[
            "{Title,Record,Page}",
            "Play/Label",
            "KeepsakeCount",
            "Section#/{Label,Par,Best}",
        ])
        .pictures(&["Section#/{Keepsake,Lantern}", "KeepsakePicture"])
        .buttons(&["Section#", "Play", "Home", "Earlier", "Later"])
        .others(&["Grid", "Paging", "Keepsakes", "Section#/{Star,Lock}"]),
];
