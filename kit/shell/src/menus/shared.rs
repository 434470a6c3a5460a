//! The levels, rooms and perks in the player's shared folder, and the levels of their packs.

use super::pictures::Pictures;
use crate::browser::browser;
use crate::lineup::Lineup;
use crate::presented::Presented;
use crate::request::{ForRun, Request, Start};
use fyrox::core::log::Log;
use fyrox::resource::texture::TextureResource;
use pixel::ui::{Paging, Panel};
use pixel::view::MenuSound;
use rules::files::make_folder;
use rules::pack::{self, Inside, Manifest, Pack};
use rules::perk::Entry;
use rules::shared::{Listing, SHARED_FOLDER, SharedKind};
use sim::assets::Assets;
use sim::mode::level_files;
use sim::perks::{Perks, read_shared_icon};
use sim::problem::FileProblem;
use sim::{Level, LevelSource};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub const PANEL: &str = "data/ui/shared.ui";

/// A file that can be played.
struct Item {
    title: String,
    mode: &'static dyn Presented,
    perk: Option<(Entry, TextureResource)>,
    /// Which pack it is from.
    source: Option<String>,
}

fn source_of(level: &Path) -> Option<String> {
    let inside = Inside::of(level)?;
    let proof = match inside.level()?.is_cleared {
        true => "It comes with proof that it can be cleared.",
        false => "Unproven: it may be impossible.",
    };
    Some(format!("From {}\n{proof}", inside.pack.manifest.signature))
}

/// A pack stands for its levels, unless it is too damaged to name them.
fn spelled_out((file, kind): (PathBuf, SharedKind)) -> Vec<(PathBuf, SharedKind)> {
    match (kind == SharedKind::Pack).then(|| Manifest::of_file(&file)) {
        Some(Ok(manifest)) => {
            let levels = manifest.levels.into_iter();
            levels
                .map(|it| (file.join(it.file), SharedKind::Scene))
                .collect()
        }
        _ => vec![(file, kind)],
    }
}

impl Item {
    fn read(
        lineup: Lineup,
        assets: &Assets,
        file: &Path,
        kind: SharedKind,
        pictures: &mut Pictures,
    ) -> Result<Self, FileProblem> {
        if kind == SharedKind::Pack {
            let cause = Pack::open(file).err().map(|it| it.to_string());
            return Err(FileProblem::new(
                file,
                cause.unwrap_or("it has just changed".into()),
            ));
        }
        if kind == SharedKind::Scene {
            let load = || Level::load(lineup.roster, assets, &LevelSource::File(file.into()));
            let level = assets
                .attempt(load)
                .map_err(|late| FileProblem::new(file, late))??;
            sim::rehearse(&level)?;
            pictures.order(&level);
            return Ok(Self {
                title: level.card.title,
                mode: lineup
                    .named(level.mode.name())
                    .ok_or_else(|| FileProblem::new(file, "its mode has no screens"))?,
                perk: None,
                source: source_of(file),
            });
        }
        let entry = assets
            .perks()
            .read(file)
            .map_err(|problem| FileProblem::new(file, problem.cause))?;
        let icon = read_shared_icon(&entry.asset.icon, file).map_err(|problem| {
            FileProblem::new(file, format!("its icon cannot be read: {problem}"))
        })?;
        let mode = lineup.named(entry.kind.mode);
        Ok(Self {
            title: entry.asset.name.clone(),
            mode: mode.ok_or_else(|| FileProblem::new(file, "no mode has perks of its kind"))?,
            perk: Some((entry, icon)),
            source: None,
        })
    }
}

pub struct SharedList {
    folder: PathBuf,
    listing: Listing,
    /// Read when their page is first shown.
    items: HashMap<usize, Result<Item, FileProblem>>,
    pictures: Pictures,
    paging: Paging,
}

impl SharedList {
    pub fn read(home: &Path) -> Self {
        let folder = home.join(SHARED_FOLDER);
        // So that the player finds it. Where it cannot be made, there is nothing in it either.
        _ = make_folder(&folder);
        let mut listing = Listing::of(&folder);
        let shipped = pack::shipped(home).map(|file| (file, SharedKind::Pack));
        let files = listing.files.into_iter().chain(shipped);
        listing.files = files.flat_map(spelled_out).collect();
        Self {
            listing,
            folder,
            items: HashMap::new(),
            pictures: Pictures::default(),
            paging: Paging::default(),
        }
    }

    fn name(&self, place: usize) -> String {
        let (file, _) = &self.listing.files[place];
        (file.strip_prefix(&self.folder).unwrap_or(file))
            .display()
            .to_string()
    }

    pub fn show(
        &mut self,
        lineup: Lineup,
        panel: &mut Panel,
        assets: &Assets,
        focus: Option<&str>,
    ) {
        let page = self.paging.show(panel, "Rows", self.listing.files.len());
        for (number, place) in (1..).zip(page) {
            let ((file, kind), name) = (&self.listing.files[place], self.name(place));
            let read = || Item::read(lineup, assets, file, *kind, &mut self.pictures);
            if !self.items.contains_key(&place)
                && let Ok(item) = assets.attempt(read)
            {
                let verdict = (item.as_ref()).map_or_else(|problem| &problem.cause, |it| &it.title);
                Log::info(format!("Shared: {name}: {verdict}"));
                self.items.insert(place, item);
            }
            let (part, item) = (
                |part: &str| format!("Row{number}/{part}"),
                self.items.get(&place),
            );
            panel.set_visible(&part("Broken"), item.is_some_and(Result::is_err));
            let item = item.and_then(|it| it.as_ref().ok());
            panel.set_text(&part("Label"), item.map_or(&name, |item| &item.title));
            lineup.show_only(panel, &part(""), item.map(|it| it.mode));
            panel.set_visible(&part("Level"), item.is_some_and(|it| it.perk.is_none()));
            panel.set_visible(&part("Perk"), item.is_some_and(|it| it.perk.is_some()));
        }
        let place = self.paging.item(focus.unwrap_or("Row1"), "Row");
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
            Some((name, Ok(item))) => (item.source.clone().unwrap_or(name), String::new()),
            None if browser().is_some() => {
                ("Drop a pack on the page to add it.".into(), String::new())
            }
            None => (
                format!("The folder is {}", self.folder.display()),
                String::new(),
            ),
        };
        let file = place.and_then(|it| self.listing.files.get(it));
        let picture = file.and_then(|(file, _)| self.pictures.of(file));
        let is_level = matches!(
            place.and_then(|it| self.items.get(&it)),
            Some(Ok(Item { perk: None, .. }))
        );
        panel.set_visible("Picture", picture.is_some());
        panel.set_picture("Picture", picture);
        // A level's name makes room for its picture.
        let is_caption = is_level && panel.has("Caption");
        for (widget, is_used) in [("Caption", is_caption), ("About", !is_caption)] {
            panel.set_text(widget, if is_used { &about } else { "" });
        }
        panel.set_text("Reason", reason);
        panel.set_visible("Empty", self.listing.files.is_empty());
        panel.set_visible("CutShort", self.listing.is_cut_short);
    }

    /// A perk is tried in its mode's first level, in a run that leaves no record.
    pub fn press(&mut self, button: &str, perks: &Perks) -> Vec<Request> {
        self.paging.press(button);
        let place = self.paging.item(button, "Row");
        let chosen = place.and_then(|it| self.listing.files.get(it).zip(self.items.get(&it)));
        let enter = |file| Request::start(Start::Level(file));
        match chosen {
            Some((
                (file, _),
                Ok(Item {
                    perk: Some((entry, icon)),
                    mode,
                    ..
                }),
            )) => {
                let lend =
                    Request::Run(ForRun::Lend(perks.lend(file, entry.clone(), icon.clone())));
                let first = level_files(*mode).into_iter().next();
                [lend].into_iter().chain(first.map(enter)).collect()
            }
            Some(((file, _), Ok(_))) => vec![enter(file.clone())],
            Some((_, Err(_))) => vec![Request::Sound(MenuSound::Denied)],
            None => Vec::new(),
        }
    }
}
