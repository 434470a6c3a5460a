//! A sketch becomes a level that the game loads, or nothing.

use check::palette::Palette;
use check::sketch::block_out;
use proving_ground::playground::engine;
use rules::run::Setup;
use rules::sketch::Sketch;
use sim::{Level, LevelSource};

/// Gives the cause if the sketch is refused. Otherwise its level must start.
fn refusal(palette: &Palette, drawing: &str) -> Option<String> {
    let (engine, folder) = (engine(), tempfile::tempdir().unwrap());
    let (assets, out) = (engine.assets(), folder.path().join("new/level.rgs"));
    let sketch = Sketch::parse(drawing.as_bytes()).unwrap();
    if let Err(problem) = block_out(&assets, palette, &sketch, "drawing.txt".as_ref(), &out) {
        assert!(problem.file.ends_with("drawing.txt"));
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
        return Some(problem.cause);
    }
    let level = Level::load(game::ROSTER, &assets, &LevelSource::File(out)).unwrap();
    level.start(Setup::default()).unwrap();
    None
}

/// With walls only in its lower corners.
fn corridor(width: usize) -> String {
    let gap = ".".repeat(width - 2);
    format!("@{gap}G\n#{gap}#")
}

#[test]
fn the_sky_counts_towards_a_platform_levels_size() {
    // A screen is 17 tiles high.
    assert_eq!(refusal(&re_tools::PALETTE, &corridor(14_705)), None);
    let cause = refusal(&re_tools::PALETTE, &corridor(14_706)).unwrap();
    assert!(
        cause.contains("sky above it, it spans 14706 by 17"),
        "{cause}"
    );
    let full = format!("@G{}\n{}#", "\n".repeat(498), ".".repeat(499));
    let cause = refusal(&re_tools::PALETTE, &full).unwrap();
    assert!(cause.contains("250000 tiles"), "{cause}");
}

#[test]
fn nothing_is_placed_further_away_than_the_game_allows() {
    let shaft = format!("G{}@\n#", "\n".repeat(100_010));
    for palette in [&gauntlet_tools::PALETTE, &re_tools::PALETTE] {
        let cause = refusal(palette, &shaft).unwrap();
        assert!(cause.contains("100000 tiles away"), "{cause}");
    }
}

#[test]
fn a_platform_level_needs_ground() {
    assert!(
        refusal(&re_tools::PALETTE, "@.G")
            .unwrap()
            .contains("no tiles")
    );
    assert_eq!(refusal(&gauntlet_tools::PALETTE, "@.G"), None);
}
