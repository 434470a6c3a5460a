//! A mode's levels, a page of cards at a time.

use super::packs::playable_levels;
use super::pictures::Pictures;
use crate::lineup::Lineup;
use crate::presented::{LevelRecord, Presented};
use crate::request::{ForScreens, Request, Start};
use pixel::ui::{Paging, Panel};
use rules::day::Day;
use rules::level::LevelKey;
use rules::pack::Inside;
use rules::save::Save;
use sim::assets::Assets;
use sim::{Level, LevelSource};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub const PANEL: &str = "data/ui/levels.ui";

/// The panel's widget whose children are the buttons `Card1`, `Card2` and so on.
const CARDS: &str = "Cards";

pub struct LevelList {
    mode: &'static dyn Presented,
    files: Vec<PathBuf>,
    /// Each one's title and key, read when its page is first shown. `None` for a broken level.
    cards: HashMap<PathBuf, Option<(String, LevelKey)>>,
    /// What to say of those that come from packs.
    sources: HashMap<PathBuf, String>,
    pictures: Pictures,
    paging: Paging,
}

fn source_of(level: &Path) -> Option<String> {
    let inside = Inside::of(level)?;
    let mark = if inside.level()?.is_cleared {
        ""
    } else {
        "Unproven · "
    };
    Some(format!("{mark}{}", inside.pack.manifest.signature.title))
}

impl LevelList {
    pub fn read(mode: &'static dyn Presented, home: &Path) -> Self {
        Self {
            mode,
            files: playable_levels(mode, home),
            cards: HashMap::new(),
            sources: HashMap::new(),
            pictures: Pictures::default(),
            paging: Paging::default(),
        }
    }

    pub fn show(&mut self, panel: &mut Panel, lineup: Lineup, assets: &Assets, save: &Save) {
        let page = &self.files[self.paging.show(panel, CARDS, self.files.len())];
        for (number, file) in (1..).zip(page) {
            let load = || Level::load(lineup.roster, assets, &LevelSource::File(file.clone()));
            if !self.cards.contains_key(file)
                && let Ok(level) = assets.attempt(load)
            {
                level.iter().for_each(|level| self.pictures.order(level));
                let card = level.map(|level| (level.card.title, save.levels.key_of_file(file)));
                self.cards.insert(file.clone(), card.ok());
                self.sources
                    .extend(source_of(file).map(|it| (file.clone(), it)));
            }
            let blank = || LevelRecord::new("", false);
            let (title, record) = match self.cards.get(file) {
                Some(Some((title, key))) => {
                    let record = self
                        .mode
                        .keeper()
                        .map_or_else(blank, |it| it.record(save, key));
                    (title.clone(), record)
                }
                Some(None) => {
                    let name = file.file_name().unwrap_or_default().to_string_lossy();
                    (
                        name.into(),
                        LevelRecord::new("Broken: open to see why", false),
                    )
                }
                None => (String::new(), blank()),
            };
            let picture = (self.pictures.of(file)).or_else(|| panel.picture("DefaultPicture"));
            panel.set_picture(&format!("Card{number}/Picture"), picture);
            panel.set_text(&format!("Card{number}/Label"), title);
            panel.set_text(&format!("Card{number}/Record"), record.line);
            let source = self.sources.get(file).map_or("", String::as_str);
            panel.set_text(&format!("Card{number}/Pack"), source);
            panel.set_visible(&format!("Card{number}/Star"), record.is_cleared);
            for badge in LevelRecord::BADGES {
                let is_won = record.badges.contains(&badge);
                panel.set_visible(&format!("Card{number}/{badge}"), is_won);
            }
        }
        panel.set_visible("Annex", self.mode.annex().is_some());
        if let Some(annex) = self.mode.annex() {
            let summary = annex
                .tracker()
                .and_then(|it| it.summary(save, Day::today()));
            let label = [Some(annex.title()), summary.as_deref()];
            let label = Vec::from_iter(label.into_iter().flatten()).join(" · ");
            panel.set_text("Annex/Label", label);
        }
        panel.set_visible("NoLevels", self.files.is_empty());
        lineup.show_only(panel, "", Some(self.mode));
    }

    /// Turns to a level, and gives its button.
    pub fn turn_to(&mut self, panel: &Panel, level: &Path) -> String {
        let index = self.files.iter().position(|it| it == level).unwrap_or(0);
        format!("Card{}", self.paging.turn_to(panel, CARDS, index))
    }

    /// Turns to the first level that has not been cleared, if there is one, and gives its button.
    pub fn turn_to_uncleared(&mut self, panel: &Panel, save: &Save) -> Option<String> {
        let keeper = self.mode.keeper()?;
        let is_cleared = |file: &Path| {
            keeper
                .record(save, &save.levels.key_of_file(file))
                .is_cleared
        };
        let index = self.files.iter().position(|file| !is_cleared(file))?;
        Some(format!("Card{}", self.paging.turn_to(panel, CARDS, index)))
    }

    pub fn press(&mut self, button: &str) -> Option<Request> {
        if button == "Annex" {
            let open = ForScreens::OpenMode(self.mode.annex()?, None);
            return Some(Request::Screens(open));
        }
        self.paging.press(button);
        let file = self.files.get(self.paging.item(button, "Card")?)?;
        Some(Request::start(Start::Level(file.clone())))
    }
}
