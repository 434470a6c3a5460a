//! The screens. Their widgets are found by name.

pub const FRONT: &str = "data/ui/dungeon/front.ui";
pub const CALENDAR: &str = "data/ui/dungeon/calendar.ui";
pub const SHELF: &str = "data/ui/dungeon/shelf.ui";
/// Asks before a new run takes the place of one that was left.
pub const REPLACE: &str = "data/ui/dungeon/replace.ui";
pub const HUD: &str = "data/ui/dungeon/hud.ui";
pub const PAUSE: &str = "data/ui/dungeon/pause.ui";
pub const RESULTS: &str = "data/ui/dungeon/results.ui";
