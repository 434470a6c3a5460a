//! What the code needs of each screen.

use crate::screens::{CALENDAR, FRONT, HUD, PAUSE, REPLACE, RESULTS, SHELF};
use pixel::ui::Needs;

const ROOM_ICONS: Needs = Needs::of(HUD).pictures(&[
    "Icon {Entrance,Course,Fight,Puzzle,Quiet room,Side room,Boss,Unknown,Key,Locked}",
]);

const MAP: Needs = Needs::of(HUD)
    .pictures(&["Room#Icon", "KeyHolderMark"])
    .others(&[
        "Map{,Rooms,Across,Along}",
        "{Room,Across,Along}#",
        "Room#Here",
        "KeyHolder",
    ]);

/// It only explains a star, and menus from before there were stars lack it.
const LEGEND: Needs = Needs::of(FRONT).optional(&["Legend"]);

/// A designer's own menus may lack this picture too.
const TOUCH: Needs = Needs::of(FRONT).optional(&["Seat#Touch"]);

pub const NEEDS: &[Needs] = &[
    Needs::of(FRONT)
        .texts(&["Twist{Name,Words}"])
        .pictures(&["TwistIcon"])
        .others(&["Twist"]),
    Needs::of(HUD)
        .texts(&["TwistWords", "Held#Count", "Card#{Name,Words,Rarity}"])
        .pictures(&["Held#Icon", "Card#Icon"])
        .others(&[
            "{Twist,Helds,Held#Ping,Offer,Cards,Card#Lit,Patience,PatienceLeft}",
            "Card#{Mark,Vote}{1,2,3,4}",
        ]),
    Needs::of(PAUSE)
        .texts(&["Boon#{Name,Words}"])
        .pictures(&["Boon#Icon"])
        .buttons(&["Boons"])
        .others(&["BoonCase", "BoonList", "MapHeading"]),
    TOUCH,
    TOUCH.also_of(PAUSE),
    LEGEND,
    LEGEND.also_of(CALENDAR),
    LEGEND.also_of(SHELF),
    Needs::of(FRONT)
        .texts(&[
            "{Date,Streak,LeftRun,Start/Label}",
            "{Relaxed,Normal,Hard}/Best",
            "Seat{1,2,3,4}{Keys,Quit,JoinLeftKey,JoinRightKey}",
        ])
        .pictures(&["Seat{1,2,3,4}Cosmetic"])
        .buttons(&[
            "{Start,Continue,Calendar,Standings,Shelf,Home}",
            "{Relaxed,Normal,Hard}",
        ])
        .others(&[
            "{Today,Past,Flame,Left}",
            "{Relaxed,Normal,Hard}{/Chosen,Blurb}",
            "Seat{1,2,3,4}{Taken,Free,Invitation,JoinLeft,JoinRight,LeftKeys,RightKeys,Pad}",
        ]),
    Needs::of(CALENDAR)
        .texts(&[
            "{Month,Streak,Longest,Date}",
            "Day#/{Label,Time}",
            "{Relaxed,Normal,Hard}Best",
        ])
        .pictures(&["Day#/Medal"])
        .buttons(&["Day#", "Day37", "Earlier", "Later", "Home"])
        .others(&["Day#/{Flame,Left}", "Details"]),
    Needs::of(SHELF)
        .texts(&[
            "Count",
            "Shelf#{Title,RelaxedName,NormalName,HardName}",
            "Wear{1,2,3,4}/Label",
        ])
        .pictures(&[
            "Shelf#{Relaxed,Normal,Hard}Trophy",
            "Wear{1,2,3,4}/Cosmetic",
        ])
        .buttons(&["Wear{1,2,3,4}", "More", "Home"])
        .others(&[
            "Shelf#",
            "Shelf#{Relaxed,Normal,Hard}Empty",
            "{NothingYet,HowToWear}",
        ]),
    Needs::of(REPLACE)
        .texts(&["LeftRun"])
        .buttons(&["Continue", "Afresh", "Home"]),
    Needs::of(HUD)
        .texts(&["Time", "SplitTime", "Tally", "BossName", "Advice"])
        .pictures(&["SplitIcon", "Hero{1,2,3,4}Heart#"])
        .others(&[
            "{Split,Boss,BossHealth,Banner}",
            "Hero{1,2,3,4}{,Hearts,Shots,Key,NoPad,Down,Reload,Reloaded}",
        ])
        .optional(&["KeyHolderName"]),
    MAP,
    ROOM_ICONS,
    Needs::of(PAUSE)
        .texts(&[
            "Summary",
            "Home/Label",
            "KeyHolderName",
            "Seat{1,2,3,4}Keys",
        ])
        .buttons(&["Resume", "Home", "Again", "Options", "Leave{1,2,3,4}"])
        .others(&[
            "Kept",
            "NotKept",
            "Seat{1,2,3,4}{,LeftKeys,RightKeys,Pad,Unplugged,Waiting}",
        ]),
    MAP.also_of(PAUSE),
    ROOM_ICONS.also_of(PAUSE),
    Needs::of(RESULTS)
        .texts(&[
            "{Summary,Time,Verdict,RewardName,Line}",
            "Split#{Name,Spent,Clock}",
        ])
        .pictures(&["Split#Icon", "Trophy", "Cosmetic"])
        .buttons(&["Join", "Copy", "Again", "Standings", "Home"])
        .others(&["Splits", "Reward", "Practice", "New", "Owned", "Share"]),
    ROOM_ICONS.also_of(RESULTS),
];
