//! A mode's levels, a page of cards at a time.

use super::paging::Paging;
use crate::assets::Assets;
use crate::mode::{LevelCard, Mode, level_files};
use crate::sim::{Level, LevelSource};
use crate::ui::Panel;
use rules::level::LevelKey;
use rules::save::Save;
use std::collections::HashMap;
use std::path::PathBuf;

/// The panel's widget whose children are the buttons `Card1`, `Card2` and so on.
const CARDS: &str = "Cards";

pub struct LevelList {
    assets: Assets,
    mode: &'static dyn Mode,
    files: Vec<PathBuf>,
    /// Read when their page is first shown. `None` for a broken level.
    cards: HashMap<PathBuf, Option<(LevelCard, LevelKey)>>,
    paging: Paging,
}

impl LevelList {
    pub fn read(assets: &Assets, mode: &'static dyn Mode) -> Self {
        Self {
            assets: assets.clone(),
            mode,
            files: level_files(mode),
            cards: HashMap::new(),
            paging: Paging::default(),
        }
    }

    pub fn show(&mut self, panel: &mut Panel, save: &Save) {
        let page = &self.files[self.paging.show(panel, CARDS, self.files.len())];
        for (number, file) in (1..).zip(page) {
            let load = || {
                Level::load(&self.assets, &LevelSource::File(file.clone()))
                    .ok()
                    .map(|level| (level.card, save.levels.key_of_file(file)))
            };
            let card = self.cards.entry(file.clone()).or_insert_with(load);
            let (title, (record, is_cleared)) = match card {
                Some((card, key)) => (card.title.clone(), self.mode.record(save, key)),
                None => (
                    file.file_name()
                        .unwrap_or_default()
                        .to_string_lossy()
                        .into(),
                    ("Broken: open to see why".into(), false),
                ),
            };
            let picture = card
                .as_ref()
                .and_then(|(card, _)| card.picture.clone())
                .or_else(|| panel.picture("DefaultPicture"));
            panel.set_picture(&format!("Card{number}/Picture"), picture);
            panel.set_text(&format!("Card{number}/Label"), title);
            panel.set_text(&format!("Card{number}/Record"), record);
            panel.set_visible(&format!("Card{number}/Star"), is_cleared);
        }
        panel.set_visible("NoLevels", self.files.is_empty());
    }

    /// Turns the page, or gives the level whose card was pressed.
    pub fn press(&mut self, button: &str) -> Option<PathBuf> {
        self.paging.press(button);
        self.files.get(self.paging.item(button, "Card")?).cloned()
    }
}
