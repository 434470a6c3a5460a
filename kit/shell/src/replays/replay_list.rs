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

/// The texts of a row.
const PARTS: [&str; 5] = ["Mode", "Label", "Date", "Details", "Outcome"];

type Row = [String; PARTS.len()];

pub struct ReplayList {
    shelf: Shelf,
    files: Vec<PathBuf>,
    /// Each is read when its page is first shown.
    rows: HashMap<PathBuf, Row>,
    paging: Paging,
}

/// A replay of the first format has only its level's folder to go by.
fn mode_of(lineup: Lineup, replay: &Replay) -> String {
    let of_level = || {
        Some(
            replay
                .level_mark()?
                .file
                .parent()?
                .file_name()?
                .to_str()?
                .to_owned(),
        )
    };
    let name = (replay.record.as_ref().map(|it| it.mode.clone())).or_else(of_level);
    let name = name.unwrap_or_default();
    lineup.named(&name).map_or(name, |it| it.title().into())
}

/// A replay holds no date, so this is the day on which its file was written.
fn date_of(file: &Path) -> String {
    let day = rules::files::modified(file).map(rules::day::at);
    (day.map(|it| it.format("%-d %b %Y").to_string())).unwrap_or_default()
}

fn row(lineup: Lineup, file: &Path, shelf: Shelf) -> Row {
    let is_old = shelf == Shelf::Best && Bests::is_apart(file);
    let mark = if is_old { "Old: " } else { "" };
    match Replay::read(file) {
        Ok(replay) => [
            mode_of(lineup, &replay),
            format!("{mark}{}", replay.title()),
            date_of(file),
            card::details(lineup, &replay),
            card::outcome(lineup, &replay),
        ],
        Err(_) => {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let why = "Broken: open to see why".into();
            [
                String::new(),
                name.into(),
                date_of(file),
                String::new(),
                why,
            ]
        }
    }
}

impl ReplayList {
    pub fn read(library: &Library, shelf: Shelf) -> Self {
        Self {
            shelf,
            files: library.listed(shelf),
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
            for (part, text) in PARTS.into_iter().zip(texts) {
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
