//! The player's replays, a page of one shelf at a time.

use super::card;
use crate::lineup::Lineup;
use crate::request::{ForRun, Request};
use crate::screen::Screen;
use pixel::ui::{Paging, Panel};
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

fn row(lineup: Lineup, file: &Path, shelf: Shelf) -> [String; 3] {
    let is_old = shelf == Shelf::Best && Bests::is_apart(file);
    let mark = if is_old { "Old: " } else { "" };
    match Replay::read(file) {
        Ok(replay) => [
            format!("{mark}{}", replay.title()),
            card::details(lineup, &replay),
            card::outcome(lineup, &replay),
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

    pub fn show(&mut self, lineup: Lineup, panel: &mut Panel) {
        let page = &self.files[self.paging.show(panel, "Rows", self.files.len())];
        for (number, file) in (1..).zip(page) {
            let texts = self
                .rows
                .entry(file.clone())
                .or_insert_with(|| row(lineup, file, self.shelf));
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

    pub fn press(&mut self, button: &str) -> Option<Request> {
        self.paging.press(button);
        let file = self.files.get(self.paging.item(button, "Row")?)?;
        Some(Request::Run(ForRun::OpenCard(file.clone())))
    }
}

/// Each shelf's button is named after it.
pub fn shelf_of(button: &str) -> Option<Shelf> {
    (Shelf::ALL.into_iter()).find(|shelf| format!("{shelf:?}") == button)
}

pub fn open(shelf: Shelf) -> Vec<Request> {
    Request::show_at(Screen::Replays(shelf), &format!("{shelf:?}"))
}
