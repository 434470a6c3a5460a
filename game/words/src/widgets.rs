//! What the code needs of each screen.

use crate::files::{COLLECTION, FRONT, PAUSE, REPLACE, RESULTS, ROUND, SHOP};
use pixel::ui::Needs;

const TIP: Needs = Needs::of(ROUND).texts(&["Tip{Title,Aside,Text}"]);

/// What the round and the perk screen both have.
const TABLE: Needs = Needs::of(ROUND)
    .texts(&[
        "{Round/Title,Target/Points,Speed/Label}",
        "{Lives,Coins,Bag,Modifier#,Upgrade#}/Count",
        "Hand#/Letter",
        "{Advice,Float#}Text",
    ])
    .pictures(&[
        "{Round/Icon,Held,Ping,Sparkle,Shatter}",
        "{Modifier,Upgrade}#/{Frame,Icon}",
        "Hand#/{Face,Tens,Ones}",
        "{Plain,Gold,Emerald,Ruby,Glass,Wild,Empty}Tile",
        "{Modifier,Upgrade}{Empty,Filled,Ping}",
        "{PlainRound,BonusRound,UnknownIcon}",
        "{LongWords,ShortWords,MuteVowels,FlatLetters}",
        "{NoRefreshes,SmallHand,OnePlayFewer,FirstModifierOff}",
    ])
    .buttons(&[
        "{Round,Target,Lives,Coins,Bag,Speed,Pause}",
        "{Modifier,Upgrade,Hand}#",
    ])
    .others(&[
        "Target/{Fill,Full}",
        "{Modifiers,Upgrades,Hand,Floats}",
        "{Modifier#/Silent,Modifier#/Badge,Upgrade#/Badge,Hand#/Raised}",
        "{Advice,Float#}{,Plate}",
        "{Plain,Good,Bad,Gold,Strong,Ink,RedInk,Faint}",
    ]);

pub const NEEDS: &[Needs] = &[
    Needs::of(ROUND)
        .texts(&[
            "{ScoreText,VerdictText,VerdictLine,Played}",
            "{Play/Count,Refresh/Count,Refresh/Label,Word#/Letter}",
        ])
        .pictures(&["Word#/{Face,Tens,Ones}"])
        .buttons(&["Word#", "Play", "Refresh", "Clear"])
        .others(&["Word", "Word#/Raised", "Score", "Verdict"])
        .optional(&["VerdictPlate"]),
    TABLE,
    TIP,
    Needs::of(SHOP)
        .texts(&[
            "Offer#/{Name,Text,Sort,Price}",
            "Reroll/Count",
            "Sell/Label",
        ])
        .pictures(&["Offer#/Icon"])
        .buttons(&["Offer#", "Reroll", "Sell", "NextRound"])
        .others(&[
            "OfferRow",
            "Offers",
            "Offer#/{Common,Uncommon,Rare,Coin,Free}",
        ]),
    TABLE.also_of(SHOP),
    TIP.also_of(SHOP),
    Needs::of(FRONT)
        .texts(&[
            "{Level/Label,LeftRun,Found,Wins}",
            "Best{Round,Points,Word}",
        ])
        .buttons(&["Continue", "Retry", "Collection", "Level", "Home"])
        .others(&["How", "Bests", "NoBests"]),
    // It is filled in as the front page is.
    Needs::of(REPLACE)
        .texts(&["LeftRun"])
        .buttons(&["Continue", "Afresh", "Home"])
        .optional(&[
            "{Level,Level/Label,Retry,How,Found,Bests,NoBests,Wins}",
            "Best{Round,Points,Word}",
        ]),
    Needs::of(COLLECTION)
        .texts(&["{Modifier,Gift,Upgrade,Gauntlet}/Count", "Page"])
        .pictures(&[
            "Cell#/{Frame,Icon}",
            "FoundFrame",
            "UnknownFrame",
            "UnknownIcon",
        ])
        .buttons(&[
            "{Modifier,Gift,Upgrade,Gauntlet}",
            "{Cell#,Earlier,Later,Home}",
        ])
        .others(&["{Modifier,Gift,Upgrade,Gauntlet}/Chosen", "Cells", "Paging"]),
    TIP.also_of(COLLECTION),
    Needs::of(PAUSE)
        .texts(&["Summary", "Seed"])
        .buttons(&["Resume", "Retry", "Options", "Home"])
        .others(&["Kept", "NotKept"]),
    Needs::of(RESULTS)
        .texts(&["Reached", "Points", "Words", "BestWord", "Seed"])
        .pictures(&["Modifier#", "UnknownIcon"])
        .buttons(&["Retry", "Again", "Collection", "Home"])
        .others(&[
            "{Won,Lost,NotKept,Modifiers}",
            "New{Reached,Points,BestWord}",
        ]),
];
