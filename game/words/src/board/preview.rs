//! The points of the word being spelled.

use crate::view::DraftTile;
use crate::wording::figure;
use pixel::ui::Panel;
use rules::perk::Factor;
use words_rules::{Game, Preview, Tile};

/// What the modifiers will make of it is left for the scoring to show.
pub fn draw(panel: &mut Panel, game: &Game, word: &[DraftTile], is_word: bool) {
    panel.set_visible("Preview", !word.is_empty());
    let read = |&(tile, letter): &DraftTile| Tile {
        letter: letter.unwrap_or(tile.letter),
        ..tile
    };
    let preview = Preview::of(game.table.rules(), &Vec::from_iter(word.iter().map(read)));
    let parts = [
        Some(format!("Letters {}", figure(preview.letters))),
        (preview.length > 0).then(|| format!("Length +{}", figure(preview.length))),
    ];
    let asides = [
        (preview.rubies != Factor::ONE).then(|| format!("Ruby ×{}", preview.rubies)),
        (!game.modifiers.is_empty()).then(|| "before modifiers".into()),
    ];
    for (name, lines) in [("PreviewParts", parts), ("PreviewAside", asides)] {
        panel.set_text(name, Vec::from_iter(lines.into_iter().flatten()).join("\n"));
    }
    panel.set_text("PreviewTotal", figure(preview.total));
    panel.colour_like("PreviewTotal", if is_word { "Good" } else { "Faint" });
}
