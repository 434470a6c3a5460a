//! Ids that come out the same at each import, so that a merge knows which node is which.

use fyrox::core::Uuid;
use xxhash_rust::xxh3::xxh3_128;

/// One level's.
pub struct Ids(pub Uuid);

impl Ids {
    /// Such as of the `"texture"` of some layer.
    pub fn of(&self, what: &str, owner: &str) -> Uuid {
        Uuid::from_u128(xxh3_128(format!("{} {what} {owner}", self.0).as_bytes()))
    }
}
