//! Wordsmith's perks, one to a file under `modifiers`, `gifts` and `upgrades`. The build script
//! finds them.

mod perk {
    /// What a perk's script needs.
    pub mod prelude {
        pub use rules::perk;
        pub use rules::perk::{Factor, Me};
        #[cfg(test)]
        pub use words_rules::bench::{Adds, Bench};
        pub use words_rules::{
            Letter, Letters, Perk, Play, RoundKind, Rules, Special, Table, Tile,
        };
        #[cfg(test)]
        pub use words_rules::{Move, PerkRole, Twist};
    }
}

include!(concat!(env!("OUT_DIR"), "/perks.rs"));
