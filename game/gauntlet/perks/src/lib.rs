//! Gauntlet's perks, one to a file under `modifiers`. The build script finds them.

mod perk {
    /// What a perk's script needs.
    pub mod prelude {
        #[cfg(test)]
        pub use gauntlet_rules::bench::Track;
        pub use gauntlet_rules::{Dash, Knack, Perk, Seconds};
        pub use rules::perk;
        pub use rules::perk::{Factor, Me};
        pub use rules::run::Outcome;
    }
}

include!(concat!(env!("OUT_DIR"), "/perks.rs"));
