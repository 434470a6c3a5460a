//! The panels that have been loaded, and which of them are on show.

use crate::browser::browser;
use crate::lineup::Lineup;
use crate::request::Halt;
use crate::widgets;
use fyrox_ui::draw::DrawingContext;
use pixel::ui::Panel;
use sim::assets::Assets;
use std::collections::{HashMap, hash_map::Entry};

pub struct Panels {
    lineup: Lineup,
    assets: Assets,
    loaded: HashMap<&'static str, Panel>,
    /// Back to front.
    pub showing: Vec<&'static str>,
}

impl Panels {
    pub fn new(lineup: Lineup, assets: Assets) -> Self {
        Self {
            lineup,
            assets,
            loaded: HashMap::new(),
            showing: Vec::new(),
        }
    }

    /// It is loaded the first time that it is needed.
    pub fn fetch(&mut self, file: &'static str) -> Result<&mut Panel, Halt> {
        let load = || widgets::load(&self.assets, self.lineup, file);
        Ok(match self.loaded.entry(file) {
            Entry::Occupied(loaded) => loaded.into_mut(),
            Entry::Vacant(missing) => missing.insert(self.assets.attempt(load)??),
        })
    }

    pub fn get(&self, file: &str) -> Option<&Panel> {
        self.loaded.get(file)
    }

    pub fn unload(&mut self, file: &str) {
        self.loaded.remove(file);
    }

    pub fn keep_only(&mut self, files: &[&str]) {
        self.loaded.retain(|file, _| files.contains(file));
    }

    /// What their files lack, once.
    pub fn take_lacks(&mut self) -> Vec<String> {
        let lacks = self.loaded.values_mut().flat_map(Panel::take_lacks);
        lacks.map(|lack| lack.to_string()).collect()
    }

    pub fn drawings(&self) -> Vec<DrawingContext> {
        let shown = self.showing.iter().filter_map(|file| self.get(file));
        shown.map(Panel::drawing).collect()
    }

    /// Gives what to tell the player.
    pub fn copy(&self, text: String) -> &'static str {
        if let Some(browser) = browser() {
            browser.copy(&text);
            return "Copied.";
        }
        let front = self.showing.first().and_then(|file| self.get(file));
        match front.is_some_and(|panel| panel.copy(text)) {
            true => "Copied.",
            false => "There is no clipboard.",
        }
    }
}
