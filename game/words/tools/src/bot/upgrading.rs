//! Choosing the tile for an upgrade.

use words_rules::{Game, Library, Move, Special, Tile};

/// What any tile adds to a word by making it longer, in points.
const LENGTH_WORTH: f64 = 4.0;
/// What being special adds, in points.
const SPECIAL_WORTH: f64 = 6.0;

/// The drop that leaves the best set of tiles, if any upgrade fits any tile.
pub(super) fn best_use(game: &Game, library: &Library) -> Option<Move> {
    let tiles = 0..game.table.hand().len() as u8;
    let upgrade = (0..game.upgrades.len() as u8)
        .find(|&upgrade| tiles.clone().any(|tile| game.fits(library, upgrade, tile)))?;
    let drops = tiles.filter_map(|tile| {
        let (mut after, drop) = (game.clone(), Move::Upgrade { upgrade, tile });
        after.make(library, drop).ok()?;
        let worths = after.table.tiles().map(|tile| worth(&after, tile));
        Some((
            worths.sum::<f64>() / after.table.tiles().count() as f64,
            drop,
        ))
    });
    let (_, drop) = drops.max_by(|(a, _), (b, _)| a.total_cmp(b))?;
    Some(drop)
}

/// What it brings to a word, times how easily it finds one.
fn worth(game: &Game, tile: Tile) -> f64 {
    let ease = match tile.letter.char() {
        _ if tile.is(Special::Wild) => 1.5,
        'a' | 'e' | 'i' | 'l' | 'n' | 'o' | 'r' | 's' | 't' => 1.0,
        'j' | 'k' | 'q' | 'v' | 'x' | 'z' => 0.25,
        _ => 0.6,
    };
    let special = tile.special.map_or(0.0, |_| SPECIAL_WORTH);
    ease * (game.table.rules().points(tile) as f64 + LENGTH_WORTH + special)
}
