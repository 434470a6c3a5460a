//! The dungeon's perks, one to a file under `boons` and `twists`. The build script finds them.

mod perk {
    /// What a perk's script needs.
    pub mod prelude {
        pub use dungeon_rules::boon::{Arm, Cut, Deed, Harm, Party, Perk, Source};
        #[cfg(test)]
        pub use dungeon_rules::boon::{
            Trigger,
            bench::{BLOW, Bench},
        };
        pub use rules::perk;
        pub use rules::perk::{Factor, Me};
    }
}

include!(concat!(env!("OUT_DIR"), "/perks.rs"));
