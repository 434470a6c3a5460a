//! A sketch becomes a level that the game loads, or nothing.

use crate::playground::engine;
use game::sim::{Level, LevelSource};
use rules::run::Setup;
use rules::sketch::Sketch;
use tools::sketch::{Kit, block_out};

/// Gives the cause if the sketch is refused. Otherwise its level must start.
fn refusal(kit: &Kit, drawing: &str) -> Option<String> {
    let (engine, folder) = (engine(), tempfile::tempdir().unwrap());
    let (assets, out) = (engine.assets(), folder.path().join("new/level.rgs"));
    let sketch = Sketch::parse(drawing.as_bytes()).unwrap();
    if let Err(problem) = block_out(&assets, kit, &sketch, "drawing.txt".as_ref(), &out) {
        assert!(problem.file.ends_with("drawing.txt"));
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
        return Some(problem.cause);
    }
    let level = Level::load(&assets, &LevelSource::File(out)).unwrap();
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
    assert_eq!(refusal(&Kit::RE, &corridor(14_705)), None);
    let cause = refusal(&Kit::RE, &corridor(14_706)).unwrap();
    assert!(
        cause.contains("sky above it, it spans 14706 by 17"),
        "{cause}"
    );
    let full = format!("@G{}\n{}#", "\n".repeat(498), ".".repeat(499));
    let cause = refusal(&Kit::RE, &full).unwrap();
    assert!(cause.contains("250000 tiles"), "{cause}");
}

#[test]
fn nothing_is_placed_further_away_than_the_game_allows() {
    let shaft = format!("G{}@\n#", "\n".repeat(100_010));
    for kit in [&Kit::GAUNTLET, &Kit::RE] {
        let cause = refusal(kit, &shaft).unwrap();
        assert!(cause.contains("100000 tiles away"), "{cause}");
    }
}

#[test]
fn a_platform_level_needs_ground() {
    assert!(refusal(&Kit::RE, "@.G").unwrap().contains("no tiles"));
    assert_eq!(refusal(&Kit::GAUNTLET, "@.G"), None);
}
