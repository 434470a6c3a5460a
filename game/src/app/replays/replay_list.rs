//! The player's replays, a page of one shelf at a time.

use super::card;
use crate::app::menus::paging::Paging;
use crate::app::{App, Screen};
use crate::ui::{Menu, Panel};
use fyrox::plugin::error::GameResult;
use rules::replay::{Bests, Library, Replay, Shelf};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub const PANEL: &str = "data/ui/replays.ui";

pub struct ReplayList {
    shelf: Shelf,
    files: Vec<PathBuf>,
    /// Title, details and outcome, read when their page is first shown.
    rows: HashMap<PathBuf, [String; 3]>,
    paging: Paging,
}

fn row(file: &Path, shelf: Shelf) -> [String; 3] {
    let is_old = shelf == Shelf::Best && Bests::is_apart(file);
    let mark = if is_old { "Old: " } else { "" };
    match Replay::read(file) {
        Ok(replay) => [
            format!("{mark}{}", replay.title()),
            card::details(&replay),
            card::outcome(&replay),
        ],
        Err(_) => {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            [name.into(), String::new(), "Broken: open to see why".into()]
        }
    }
}

impl ReplayList {
    pub fn read(library: &Library, shelf: Shelf) -> Self {
        Self {
            shelf,
            files: library.files(shelf),
            rows: HashMap::new(),
            paging: Paging::default(),
        }
    }

    pub fn show(&mut self, panel: &mut Panel) {
        let page = &self.files[self.paging.show(panel, "Rows", self.files.len())];
        for (number, file) in (1..).zip(page) {
            let texts = self
                .rows
                .entry(file.clone())
                .or_insert_with(|| row(file, self.shelf));
            for (part, text) in ["Label", "Details", "Outcome"].into_iter().zip(texts) {
                panel.set_text(&format!("Row{number}/{part}"), text);
            }
        }
        for shelf in Shelf::ALL {
            let is_chosen = shelf == self.shelf;
            panel.set_visible(&format!("{shelf:?}/Chosen"), is_chosen);
            panel.set_visible(&format!("No{shelf:?}"), is_chosen && self.files.is_empty());
        }
    }
}

impl App<'_, '_, '_> {
    pub fn library(&self) -> Library {
        Library::in_home(&self.services.launch.home)
    }

    pub fn open_shelf(&mut self, shelf: Shelf) {
        self.services.replay_list = Some(ReplayList::read(&self.library(), shelf));
        self.show(Screen::Replays(shelf));
        self.state.menu = Menu::focused_on(&format!("{shelf:?}"));
    }

    pub fn press_replay_list(&mut self, button: &str) -> GameResult {
        if let Some(shelf) = Shelf::ALL
            .into_iter()
            .find(|it| format!("{it:?}") == button)
        {
            self.open_shelf(shelf);
        }
        let Some(list) = &mut self.services.replay_list else {
            return Ok(());
        };
        list.paging.press(button);
        let file = (list.paging.item(button, "Row")).and_then(|place| list.files.get(place));
        file.cloned().map_or(Ok(()), |file| self.open_card(file))
    }
}
