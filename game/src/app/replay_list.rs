//! The player's replays, a page of one shelf at a time.

use super::{App, Screen, card};
use crate::ui::{Menu, Panel};
use fyrox::plugin::error::GameResult;
use rules::replay::{Library, Replay, Shelf};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub const PANEL: &str = "data/ui/replays.ui";

pub struct ReplayList {
    shelf: Shelf,
    files: Vec<PathBuf>,
    /// Title, details and outcome, read when their page is first shown.
    rows: HashMap<PathBuf, [String; 3]>,
    first_shown: usize,
    per_page: usize,
}

fn row(file: &Path) -> [String; 3] {
    match Replay::read(file) {
        Ok(replay) => [replay.title(), card::details(&replay), card::outcome(&replay)],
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
            first_shown: 0,
            per_page: 1,
        }
    }

    pub fn show(&mut self, panel: &mut Panel) {
        self.per_page = panel.child_count("Rows").max(1);
        let page = self.files.iter().skip(self.first_shown).take(self.per_page);
        panel.show_children("Rows", page.len());
        for (number, file) in (1..).zip(page) {
            let texts = self.rows.entry(file.clone()).or_insert_with(|| row(file));
            for (part, text) in ["Label", "Details", "Outcome"].into_iter().zip(texts) {
                panel.set_text(&format!("Row{number}/{part}"), text);
            }
        }
        for shelf in Shelf::ALL {
            let is_chosen = shelf == self.shelf;
            panel.set_visible(&format!("{shelf:?}/Chosen"), is_chosen);
            panel.set_visible(&format!("No{shelf:?}"), is_chosen && self.files.is_empty());
        }
        let (page, pages) = (self.first_shown / self.per_page + 1, self.files.len().div_ceil(self.per_page));
        panel.set_visible("Paging", pages > 1);
        panel.set_text("Page", format_args!("{page} / {pages}"));
        panel.set_enabled("Earlier", page > 1);
        panel.set_enabled("Later", page < pages);
    }
}

impl App<'_, '_, '_> {
    pub(super) fn library(&self) -> Library {
        Library::in_home(&self.services.launch.home)
    }

    pub(super) fn open_shelf(&mut self, shelf: Shelf) {
        self.services.replay_list = Some(ReplayList::read(&self.library(), shelf));
        self.show(Screen::Replays(shelf));
        self.state.menu = Menu::focused_on(&format!("{shelf:?}"));
    }

    pub(super) fn press_replay_list(&mut self, button: &str) -> GameResult {
        if let Some(shelf) = Shelf::ALL.into_iter().find(|it| format!("{it:?}") == button) {
            self.open_shelf(shelf);
        }
        let Some(list) = &mut self.services.replay_list else {
            return Ok(());
        };
        match button {
            "Earlier" => list.first_shown = list.first_shown.saturating_sub(list.per_page),
            "Later" => list.first_shown += list.per_page,
            _ => {}
        }
        let file = super::row_of(button).and_then(|row| list.files.get(list.first_shown.checked_add(row)?));
        file.cloned().map_or(Ok(()), |file| self.open_card(file))
    }
}
