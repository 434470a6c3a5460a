//! The levels, rooms and perks in the player's shared folder.

use super::paging::Paging;
use crate::app::{App, Screen};
use crate::assets::{Assets, FileProblem};
use crate::mode::{self, Mode};
use crate::perks::read_shared_icon;
use crate::sim::{self, Level, LevelSource};
use crate::ui::Panel;
use crate::view::MenuSound;
use fyrox::core::log::Log;
use fyrox::plugin::error::GameResult;
use fyrox::resource::texture::TextureResource;
use rules::perk::Entry;
use rules::shared::{Kind, Listing, SHARED_FOLDER};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub const PANEL: &str = "data/ui/shared.ui";

/// A file that can be played.
struct Item {
    title: String,
    mode: &'static dyn Mode,
    perk: Option<(Entry, TextureResource)>,
}

impl Item {
    fn read(assets: &Assets, file: &Path, kind: Kind) -> Result<Self, FileProblem> {
        if kind == Kind::Scene {
            let level = Level::load(assets, &LevelSource::File(file.into()))?;
            sim::rehearse(&level)?;
            return Ok(Self {
                title: level.card.title,
                mode: level.mode,
                perk: None,
            });
        }
        let entry = Entry::read(file).map_err(|problem| FileProblem::new(file, problem.cause))?;
        let icon = read_shared_icon(&entry.asset.icon, file).map_err(|problem| {
            FileProblem::new(file, format!("its icon cannot be read: {problem}"))
        })?;
        let mut modes = crate::MODES.iter().copied();
        let mode = modes.find(|mode| mode.perk_kinds().contains(&entry.kind));
        Ok(Self {
            title: entry.asset.name.clone(),
            mode: mode.ok_or_else(|| FileProblem::new(file, "no mode has perks of its kind"))?,
            perk: Some((entry, icon)),
        })
    }
}

pub struct SharedList {
    folder: PathBuf,
    listing: Listing,
    /// Read when their page is first shown.
    items: HashMap<usize, Result<Item, FileProblem>>,
    paging: Paging,
}

impl SharedList {
    fn read(home: &Path) -> Self {
        let folder = home.join(SHARED_FOLDER);
        // So that the player finds it. Where it cannot be made, there is nothing in it either.
        _ = std::fs::create_dir_all(&folder);
        Self {
            listing: Listing::of(&folder),
            folder,
            items: HashMap::new(),
            paging: Paging::default(),
        }
    }

    fn name(&self, place: usize) -> String {
        let (file, _) = &self.listing.files[place];
        (file.strip_prefix(&self.folder).unwrap_or(file))
            .display()
            .to_string()
    }

    fn show(&mut self, panel: &mut Panel, assets: &Assets, focus: Option<&str>) {
        let page = self.paging.show(panel, "Rows", self.listing.files.len());
        for (number, place) in (1..).zip(page) {
            let ((file, kind), name) = (&self.listing.files[place], self.name(place));
            let item = self.items.entry(place).or_insert_with(|| {
                let item = Item::read(assets, file, *kind);
                let verdict = item
                    .as_ref()
                    .map_or_else(|problem| &problem.cause, |item| &item.title);
                Log::info(format!("Shared: {name}: {verdict}"));
                item
            });
            let part = |part: &str| format!("Row{number}/{part}");
            panel.set_text(
                &part("Label"),
                item.as_ref().map_or(&name, |item| &item.title),
            );
            panel.set_visible(&part("Broken"), item.is_err());
            let item = item.as_ref().ok();
            for mode in crate::MODES {
                panel.set_visible(
                    &part(mode.name()),
                    item.is_some_and(|it| it.mode.name() == mode.name()),
                );
            }
            panel.set_visible(&part("Level"), item.is_some_and(|it| it.perk.is_none()));
            panel.set_visible(&part("Perk"), item.is_some_and(|it| it.perk.is_some()));
        }
        let place = focus.and_then(|button| self.paging.item(button, "Row"));
        let focused = place.and_then(|place| {
            Some((
                self.name(self.items.contains_key(&place).then_some(place)?),
                &self.items[&place],
            ))
        });
        let (about, reason) = match focused {
            Some((name, Err(problem))) => (String::new(), format!("{name}: {}.", problem.cause)),
            Some((
                name,
                Ok(Item {
                    perk: Some((entry, _)),
                    ..
                }),
            )) => (
                format!("{name}: {}", entry.asset.described()),
                String::new(),
            ),
            Some((name, Ok(_))) => (name, String::new()),
            None => (
                format!("The folder is {}", self.folder.display()),
                String::new(),
            ),
        };
        panel.set_text("About", about);
        panel.set_text("Reason", reason);
        panel.set_visible("Empty", self.listing.files.is_empty());
        panel.set_visible("CutShort", self.listing.is_cut_short);
    }
}

impl App<'_, '_, '_> {
    pub fn open_shared(&mut self) {
        self.services.shared_list = None;
        self.show(Screen::Shared);
    }

    pub fn show_shared(&mut self, panel: &mut Panel) {
        let services = &mut *self.services;
        let list =
            (services.shared_list).get_or_insert_with(|| SharedList::read(&services.launch.home));
        list.show(
            panel,
            &services.assets,
            self.state.menu.chosen().or(Some("Row1")),
        );
    }

    /// A perk is tried in its mode's first level, in a run that leaves no record.
    pub fn press_shared(&mut self, button: &str) -> GameResult {
        let Some(list) = &mut self.services.shared_list else {
            return Ok(());
        };
        list.paging.press(button);
        let place = list.paging.item(button, "Row");
        let chosen =
            place.and_then(|place| list.listing.files.get(place).zip(list.items.get(&place)));
        let level = match chosen {
            Some((
                (file, _),
                Ok(Item {
                    perk: Some((entry, icon)),
                    mode,
                    ..
                }),
            )) => {
                self.state.lent_perk =
                    Some(self.state.perks.lend(file, entry.clone(), icon.clone()));
                mode::level_files(*mode).into_iter().next()
            }
            Some(((file, _), Ok(_))) => Some(file.clone()),
            Some((_, Err(_))) => {
                self.play(MenuSound::Denied);
                None
            }
            None if button == "Refresh" => {
                self.services.shared_list = None;
                None
            }
            None => None,
        };
        level.map_or(Ok(()), |file| self.enter_level(file))
    }
}
