//! The kit's program with Keepsake's modes.

use cli::{Pack, Product};

pub const KEEPSAKE: Product = Product {
    toolbox: game::TOOLBOX,
    pack: include!(concat!(env!("OUT_DIR"), "/pack.rs")),
    icon: include_bytes!("../../packaging/keepsake.png"),
    about: "Keepsake: a run ends, but something stays",
    examples: "\
Examples:
  keepsake                                      the title screen
  keepsake play gauntlet --bot                  watch the bot play the first level
  keepsake simulate my.rgs --record my.replay   can the bot clear it?
  keepsake word apple --perks vowel_first       how a perk changes a word's score
  keepsake check                                is all of data/ sound, and every level possible?
  keepsake sketch my.txt --mode gauntlet --out data/levels/gauntlet/4_my.rgs",
    raced_modes: "Gauntlet, /re/ or the dungeon",
};
