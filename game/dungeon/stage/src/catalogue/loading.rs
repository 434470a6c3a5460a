//! Finding the rooms under `data/rooms`, and reading them.

use super::script::Catalogue;
use crate::drawing::Drawing;
use crate::style::DungeonStyle;
use dungeon_rules::layout::{Entry, ROOMS_FOLDER};
use rules::files::{is_file, walk};
use rules::run::StateHash;
use sim::assets::{Assets, read_scene_file};
use sim::problem::FileProblem;
use sim::scripts;
use sim::scripts::prelude::*;
use std::path::{Path, PathBuf};

/// Folders are followed this far, so that a link cannot lead in a circle for ever.
const DEEPEST_FOLDER: usize = 3;

/// Every room's file, sorted.
pub fn room_files() -> Vec<PathBuf> {
    let is_scene = |path: &PathBuf| path.extension() == Some("rgs".as_ref()) && is_file(path);
    let mut files: Vec<_> = walk(ROOMS_FOLDER.as_ref(), DEEPEST_FOLDER + 1)
        .filter(is_scene)
        .collect();
    files.sort();
    files
}

/// What [`Picks::of`] needs. Drafts, which serve as nothing, are left out.
pub fn entries(assets: &Assets) -> Result<Vec<Entry>, FileProblem> {
    Ok(Catalogue::read(assets)?.state.0.entries)
}

pub(super) fn digest_of(file: &Path) -> Option<StateHash> {
    Some(StateHash::of_text(&read_scene_file(file).ok()?))
}

impl Catalogue {
    pub(super) fn read(assets: &Assets) -> Result<Self, FileProblem> {
        let mut catalogue = Self::default();
        for file in room_files() {
            let prefab = assets.tiled_prefab(&file)?;
            let data = prefab.data_ref();
            let Some(graph) = data.as_loaded_ref().map(|model| &model.get_scene().graph) else {
                return Err(FileProblem::new(file, "it cannot be loaded"));
            };
            if !is_draft(&graph[graph.get_root()]) {
                catalogue.add(assets, graph, &file, Some(prefab.clone()))?;
            }
        }
        Ok(catalogue)
    }

    pub(super) fn add(
        &mut self,
        assets: &Assets,
        room: &Graph,
        file: &Path,
        prefab: Option<ModelResource>,
    ) -> Result<(), FileProblem> {
        let drawing =
            Drawing::read(room, room.get_root()).map_err(|cause| FileProblem::new(file, cause))?;
        if let Some(flaw) = drawing.layout.flaws().first() {
            return Err(FileProblem::new(
                file,
                flaw.to_string().trim_end_matches('.'),
            ));
        }
        let style_file = drawing
            .style
            .as_ref()
            .and_then(|style| assets.file_of(style));
        let style_file = style_file.unwrap_or_default();
        let style: DungeonStyle = scripts::of_prefab(&drawing.style, "its Style")
            .map_err(|error| FileProblem::new(file, error.kind))?;
        if let Some(field) = style.lacks() {
            return Err(FileProblem::new(
                style_file,
                format!("its {field} is not set"),
            ));
        }
        let digest = digest_of(file).unwrap_or(StateHash(0));
        let [file, style_file] = [file, &style_file].map(Path::to_string_lossy);
        (self.state.entries).push(Entry::of(&file, &style_file, &drawing.layout));
        let place = self.shelve(prefab, drawing, digest);
        self.state.places.push(place);
        Ok(())
    }

    /// Adds a room that no entry has yet, and gives its place.
    pub(super) fn shelve(
        &mut self,
        prefab: Option<ModelResource>,
        mut drawing: Drawing,
        digest: StateHash,
    ) -> usize {
        self.rooms.push(prefab);
        self.styles.push(drawing.style.take());
        self.state.drawings.push(drawing);
        self.state.digests.push(digest);
        self.rooms.len() - 1
    }

    pub(super) fn place_of(&self, digest: StateHash) -> Option<usize> {
        self.state.digests.iter().position(|&known| known == digest)
    }
}

fn is_draft(root: &Node) -> bool {
    Drawing::is_room(root) && Drawing::purposes_of(root).is_empty()
}
