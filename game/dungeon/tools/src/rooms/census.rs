//! All the rooms as they are saved. Unlike the game's catalogue, it goes on past a broken one.

use super::files::style_files;
use dungeon::{Drawing, DungeonCharter, catalogue};
use dungeon_rules::charter::CHARTER_FILE;
use dungeon_rules::layout::Entry;
use fyrox::resource::model::ModelResource;
use sim::assets::Assets;
use sim::declared::copy_of;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

type Stamp = Option<(SystemTime, u64)>;

struct Listing {
    file: PathBuf,
    stamp: Stamp,
    /// `None` for a draft, and for a file that is no room.
    room: Option<(Entry, ModelResource)>,
    /// The game will not start a dungeon with it.
    is_broken: bool,
}

#[derive(Default)]
pub struct Census {
    listings: Vec<Listing>,
    /// A change to a style can mend or break any of its rooms.
    styles: Vec<Stamp>,
    /// The charter's file, and its script if that can be read.
    charter: (Stamp, Option<DungeonCharter>),
}

fn stamp_of(file: &Path) -> Stamp {
    let facts = file.metadata().ok()?;
    Some((facts.modified().ok()?, facts.len()))
}

impl Listing {
    fn read(assets: &Assets, file: PathBuf, stamp: Stamp) -> Self {
        let mut listing = Self {
            file,
            stamp,
            room: None,
            is_broken: true,
        };
        let Ok(scene) = assets.scene(&listing.file) else {
            return listing;
        };
        let (graph, root) = (&scene.graph, scene.graph.get_root());
        if Drawing::is_room(&graph[root]) && Drawing::purposes_of(&graph[root]).is_empty() {
            listing.is_broken = false;
        } else if let Ok(drawing) = Drawing::read(graph, root)
            && let Some(style) = drawing.style
        {
            let files = [&listing.file, &assets.file_of(&style).unwrap_or_default()];
            let [file, style_file] = files.map(|file| file.to_string_lossy().into_owned());
            listing.room = Some((Entry::of(&file, &style_file, &drawing.layout), style));
            listing.is_broken = !drawing.layout.flaws().is_empty();
        }
        listing
    }
}

impl Census {
    /// Reads only what has changed since the last time.
    pub fn renew(&mut self, assets: &Assets) {
        let styles: Vec<_> = style_files().iter().map(|file| stamp_of(file)).collect();
        let stamp = stamp_of(CHARTER_FILE.as_ref());
        if self.charter.0 != stamp {
            let graph = assets.scene(CHARTER_FILE.as_ref()).ok().map(|it| it.graph);
            self.charter = (stamp, graph.and_then(|it| copy_of(&it[it.get_root()])));
        }
        let mut known = std::mem::take(&mut self.listings);
        if self.styles != styles {
            self.styles = styles;
            known.clear();
        }
        for file in catalogue::room_files() {
            let stamp = stamp_of(&file);
            let is_same = |old: &Listing| old.file == file && old.stamp == stamp;
            self.listings.push(match known.iter().position(is_same) {
                Some(index) => known.swap_remove(index),
                None => Listing::read(assets, file, stamp),
            });
        }
    }

    /// Each room that serves as something, with its style.
    pub fn rooms(&self) -> impl Iterator<Item = &(Entry, ModelResource)> {
        self.listings.iter().filter_map(|one| one.room.as_ref())
    }

    pub fn charter(&self) -> Option<&DungeonCharter> {
        self.charter.1.as_ref()
    }

    pub fn entries(&self) -> Vec<Entry> {
        self.rooms().map(|(entry, _)| entry.clone()).collect()
    }

    /// A file that keeps every dungeon from starting.
    pub fn first_broken(&self) -> Option<&Path> {
        let broken = self.listings.iter().find(|one| one.is_broken);
        let is_unreadable = self.charter.0.is_some() && self.charter.1.is_none();
        (broken.map(|one| one.file.as_path())).or(is_unreadable.then_some(CHARTER_FILE.as_ref()))
    }
}
