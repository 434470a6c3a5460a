//! What the code needs of each screen.

use crate::files::{COLLECTION, DAILY, FRONT, LADDER, PAUSE, REPLACE, RESULTS, ROUND, SEED, SHOP};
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
            "Preview{Parts,Total,Aside}",
            "{Play/Count,Refresh/Count,Refresh/Label,Word#/Letter}",
        ])
        .pictures(&["Word#/{Face,Tens,Ones}"])
        .buttons(&["Word#", "Play", "Refresh", "Clear"])
        .others(&["Word", "Word#/Raised", "Score", "Verdict", "Preview"])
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
            "{Level/Label,Continue/Label,Daily/Label,LeftRun,Terms,Found,Wins}",
            "Best{Round,Points,Word}",
        ])
        .buttons(&[
            "Continue",
            "Retry",
            "Collection",
            "Level",
            "Home",
            "{Ladder,Daily,Seed}",
        ])
        .others(&["How", "Bests", "NoBests", "Motto", "WonRun", "Own"]),
    Needs::of(REPLACE)
        .texts(&["LeftRun"])
        .buttons(&["Continue", "Afresh", "Home"]),
    Needs::of(LADDER)
        .texts(&["{Rung,Bag}#/Label"])
        .buttons(&["{Rung,Bag}#", "Retry", "Home"])
        .others(&["Rungs", "Bags", "{Rung,Bag}#/{Lock,Chosen,Won}"]),
    TIP.also_of(LADDER),
    Needs::of(DAILY)
        .texts(&[
            "{Date,BagName,BagText,Standing,Streak,Longest,Wins,BestPoints}",
            "{Day#Date,Day#Round,Today/Label,Finish/Label}",
        ])
        .buttons(&["Today", "Finish", "Copy", "Home"])
        .others(&["Week", "Day#Won", "Unplayed", "Unfinished"]),
    Needs::of(SEED)
        .texts(&["Typed", "Terms"])
        .buttons(&["Digit{0,1,2,3,4,5,6,7,8,9}", "Erase", "Done", "Home"])
        .others(&["Empty"]),
    Needs::of(COLLECTION)
        .texts(&["{Modifier,Gift,Upgrade,Gauntlet,Dungeon}/Count", "Page"])
        .pictures(&[
            "Cell#/{Frame,Icon}",
            "FoundFrame",
            "UnknownFrame",
            "UnknownIcon",
        ])
        .buttons(&[
            "{Modifier,Gift,Upgrade,Gauntlet,Dungeon}",
            "{Cell#,Earlier,Later,Home}",
        ])
        .others(&[
            "{Modifier,Gift,Upgrade,Gauntlet,Dungeon}/Chosen",
            "Cells",
            "Paging",
        ]),
    TIP.also_of(COLLECTION),
    Needs::of(PAUSE)
        .texts(&["Summary", "Seed"])
        .buttons(&["Resume", "Retry", "Options", "Home"])
        .others(&["Kept", "NotKept"]),
    Needs::of(RESULTS)
        .texts(&[
            "Reached", "Points", "Words", "BestWord", "Seed", "Terms", "News",
        ])
        .pictures(&["Modifier#", "UnknownIcon"])
        .buttons(&[
            "Retry",
            "Again",
            "Collection",
            "Home",
            "{Endless,Climb,Copy}",
        ])
        .others(&[
            "{Won,Lost,WonLine,LostLine,NotKept,Modifiers}",
            "New{Reached,Points,BestWord}",
        ]),
];
