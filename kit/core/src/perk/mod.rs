//! Perks. Each is a script in its mode's `perks` crate and an asset in `data/perks`. A mode says what
//! its perks' triggers are, and this module reads, holds and calls them.

mod asset;
mod catalogue;
mod factor;
mod owned;
mod script;

pub use asset::{Asset, AssetError, MAX_ASSET_BYTES, PERK_VERSION, Rarity};
pub use catalogue::{Catalogue, Entry, PERK_EXTENSION, PERKS_FOLDER, PerkId, PerkProblem};
pub use factor::{Factor, MOST_POINTS};
pub use owned::{Fired, Me, Owned, SelfEffect, Subject, fire};
pub use script::{Built, Numbers, PerkKind, PerkScript, Value};
