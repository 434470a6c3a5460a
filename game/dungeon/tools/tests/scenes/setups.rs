//! What the dungeon's tests start from.

use dungeon_rules::Loadout;
use dungeon_rules::plan::Plan;
use proving_ground::playground::Playground;
use rules::run::Setup;
use rules::seed::Seed;

pub const DAILY: &str = "data/levels/dungeon/1_daily.rgs";

pub fn daily() -> Playground {
    Playground::of_file(DAILY)
}

/// The first seed whose dungeon fits.
pub fn seed_where(fits: impl Fn(&Plan) -> bool) -> Seed {
    (0..).map(Seed).find(|&seed| fits(&Plan::of(seed))).unwrap()
}

/// Changes the dungeon's part of a setup's loadout.
pub fn change(setup: &mut Setup, change: impl FnOnce(&mut Loadout)) {
    let mut loadout = Loadout::of(setup);
    change(&mut loadout);
    setup.loadout.set(&loadout);
}
