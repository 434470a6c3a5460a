//! Wordsmith's screens, and the scene of its ladder.

pub const ROUND: &str = "data/ui/words/round.ui";
pub const SHOP: &str = "data/ui/words/shop.ui";
pub const FRONT: &str = "data/ui/words/front.ui";
pub const COLLECTION: &str = "data/ui/words/collection.ui";
pub const LADDER: &str = "data/ui/words/ladder.ui";
pub const DAILY: &str = "data/ui/words/daily.ui";
pub const SEED: &str = "data/ui/words/seed.ui";
/// Asks before a new run takes the place of one that was left.
pub const REPLACE: &str = "data/ui/words/replace.ui";
pub const PAUSE: &str = "data/ui/words/pause.ui";
pub const RESULTS: &str = "data/ui/words/results.ui";

pub const LADDER_SCENE: &str = "data/scenes/words/ladder.rgs";
