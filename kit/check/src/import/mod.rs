//! Levels from Tiled and LDtk. Importing a source again merges it with what was done in the editor.

mod art;
mod choice;
mod fields;
mod frame;
mod ids;
mod kinds;
mod level;
mod names;
mod record;
mod request;
mod resizing;
mod sorting;
mod things;
mod watch;

pub use choice::{Choice, Choices};
pub use kinds::{Mapping, Row};
pub use maps::{EXTENSIONS as SOURCE_EXTENSIONS, is_source};
pub use record::{EXTENSION, Record};
pub use request::{Request, Wanted};
pub use watch::{Due, Watch};

use crate::merge::{Side, Three, Version, merge};
use crate::new_level::{self, free_name, stem_of, unused_names};
use crate::own_files::OwnFiles;
use crate::stored::Names;
use crate::toolbox::Toolbox;
use anyhow::Context;
use frame::Frame;
use fyrox::core::Uuid;
use fyrox::engine::Engine;
use ids::Ids;
use kinds::Kinds;
use level::Making;
use maps::Map;
use request::Opened;
use rules::{files, grid::Cell};
use sim::Terrain;
use sim::assets::{Assets, read_scene_file};
use sim::mode::levels_folder;
use sim::problem::FileProblem;
use sim::space::{Vec2, mirror};
use std::path::{Path, PathBuf};

/// The engine writes a backslash as it is, and then misreads it.
fn plain(text: &str) -> String {
    text.replace('\\', "/")
}

pub struct Importer {
    pub toolbox: Toolbox,
    pub assets: Assets,
    pub names: Names,
}

/// A level that is made, but not yet written.
pub struct Imported {
    pub file: PathBuf,
    /// The map's own.
    pub name: String,
    /// The source's, in tiles.
    pub size: [u32; 2],
    pub walls: usize,
    pub things: usize,
    pub bytes: Vec<u8>,
    pub is_new: bool,
    /// Where the source's edits have met those of the editor.
    pub clashes: Vec<String>,
    record: Record,
}

pub struct Outcome {
    pub levels: Vec<Imported>,
    pub mapping: Mapping,
    /// All that is left out.
    pub remarks: Vec<String>,
    /// The files that it refers to, and has done without.
    pub unread: Vec<maps::Problem>,
}

impl Importer {
    pub fn of(toolbox: Toolbox, engine: &Engine) -> Self {
        Self {
            toolbox,
            assets: toolbox.lineup.roster.assets(engine),
            names: Names::new(&engine.resource_manager, &engine.serialization_context),
        }
    }

    /// It changes no file.
    pub fn make(&self, request: &Request) -> Result<Outcome, FileProblem> {
        let opened = request.open()?;
        // Otherwise the levels would lose all that it shows, along with the editor's changes to that.
        if let Some(unread) = opened.source.unread.first()
            && (opened.levels.iter()).any(|it| it.1.lacks < opened.record.lacks)
        {
            return Err(FileProblem::new(&unread.file, &unread.cause));
        }
        let (maps, is_unused) = (&opened.source.maps, unused_names());
        let mut kinds = Kinds::new(request.palette, &opened.record.choices);
        let (mut levels, mut remarks) = (Vec::<Imported>::new(), Vec::new());
        for map in maps {
            let mut files = Vec::from_iter(
                opened
                    .levels_of(map)
                    .map(|(file, it)| (file.clone(), Some(it))),
            );
            if files.is_empty() && (request.wanted == Wanted::All || opened.is_new(map)) {
                let is_free = |name: &str| {
                    let file = request.folder.join(name);
                    is_unused(&file) && levels.iter().all(|it| it.file != file)
                };
                let stem = stem_of(&String::from_iter(map.name.chars().take(48)));
                let name = free_name(stem.as_deref().unwrap_or("level"), is_free);
                let name = name
                    .ok_or_else(|| FileProblem::new(&request.folder, "it has no name to spare"))?;
                files.push((request.folder.join(name), None));
            }
            for (file, earlier) in files {
                let mut own = Vec::new();
                let made = self.level(request, &opened, map, &mut kinds, (file, earlier), &mut own);
                let lead = if maps.len() > 1 {
                    format!("{}: ", map.name)
                } else {
                    String::new()
                };
                levels
                    .push(made.map_err(|it| FileProblem::new(it.file, lead.clone() + &it.cause))?);
                remarks.extend(own.into_iter().map(|it| lead.clone() + &it));
            }
        }
        for (file, record) in &opened.levels {
            if maps.iter().all(|it| it.id != record.map) {
                remarks.push(format!(
                    "{} is no longer in the source, and stays as it is",
                    file.display()
                ));
            }
        }
        let mapping = kinds.mapping;
        match request.choices.keys().find(|it| !mapping.contains_key(*it)) {
            Some(kind) => {
                let known = Vec::from_iter(mapping.keys().map(String::as_str)).join("\", \"");
                let cause = format!("it has nothing called \"{kind}\" to map, only \"{known}\"");
                Err(FileProblem::new(&request.source, cause))
            }
            None => Ok(Outcome {
                levels,
                mapping,
                remarks,
                unread: opened.source.unread.clone(),
            }),
        }
    }

    fn level(
        &self,
        request: &Request,
        opened: &Opened,
        map: &Map,
        kinds: &mut Kinds,
        (file, earlier): (PathBuf, Option<&Record>),
        remarks: &mut Vec<String>,
    ) -> Result<Imported, FileProblem> {
        let (mut record, own_file) = (opened.record.clone(), file.with_extension(EXTENSION));
        record.map.clone_from(&map.id);
        record.anchor = earlier.map_or_else(|| Frame::first_anchor(map), |it| it.anchor);
        // A map that is only checked comes out the same each time, so that its proof holds.
        let first_seed = || Ids(Uuid::nil()).of(&map.id, &map.name);
        record.seed = earlier.map_or_else(first_seed, |it| it.seed);
        let base = earlier.map(Record::imported).transpose();
        let base = base.map_err(|cause| FileProblem::new(&own_file, cause))?;
        // One of its prefabs may have been deleted since.
        let scene = base
            .as_ref()
            .and_then(|it| self.assets.scene_from(it, &own_file).ok());

        record.size = map.size;
        let sort = |anchor, kinds: &mut Kinds| {
            let sorted = sorting::sort(map, Frame::new(map, anchor), request.palette, kinds);
            sorted.map_err(|cause| FileProblem::new(&request.source, cause))
        };
        if let Some((earlier, scene)) = earlier.filter(|it| it.size != map.size).zip(scene.as_ref())
            && let Ok(terrain) = Terrain::read(&scene.graph)
        {
            let walls = sort(
                record.anchor,
                &mut Kinds::new(request.palette, &record.choices),
            )?
            .walls;
            let corner = Frame::new(map, record.anchor).corner;
            let was_wall = |cell: Cell| {
                let cell = cell.step(corner.x, corner.y);
                let place = mirror(Vec2::new(cell.x as f32, cell.y as f32));
                terrain.walls.get(Cell::containing(terrain.to_grid(place)))
            };
            let growth =
                [0, 1].map(|at| (map.size[at] as i32).saturating_sub_unsigned(earlier.size[at]));
            let shift = resizing::shift(&walls, growth.map(|it| it.max(-i32::MAX)), was_wall);
            record.anchor = record.anchor.step(shift.x, shift.y);
        }
        let (frame, sorted) = (Frame::new(map, record.anchor), sort(record.anchor, kinds)?);
        let making = Making {
            source: &request.source,
            map,
            sorted: &sorted,
            frame,
            palette: request.palette,
            ids: Ids(record.seed),
            earlier: scene.as_ref().map(|it| &it.graph),
        };
        let text = making.text(&self.assets, remarks)?;
        record.set_imported(&text);
        let (bytes, clashes) = match &base {
            Some(base) => self.merged(&file, base, text.as_bytes())?,
            None => (text.into_bytes(), Vec::new()),
        };
        Ok(Imported {
            bytes,
            clashes,
            file,
            name: map.name.clone(),
            size: map.size,
            walls: sorted.walls.iter().filter(|it| it.1).count(),
            things: sorted.things.len(),
            is_new: base.is_none(),
            record,
        })
    }

    /// Where both have changed one value, the source's stands, since that is the later edit.
    fn merged(
        &self,
        file: &Path,
        base: &[u8],
        theirs: &[u8],
    ) -> Result<(Vec<u8>, Vec<String>), FileProblem> {
        let ours = &read_scene_file(file)?[..];
        let versions = Three { base, ours, theirs }.map(|bytes| Version { file, bytes });
        let merged = merge(versions, Side::Theirs, self.toolbox, &self.names)?;
        let said = merged.conflicts.iter().map(ToString::to_string);
        let said = said
            .chain(merged.remarks)
            .map(|it| format!("{}, {it}", file.display()));
        Ok((merged.bytes, said.collect()))
    }

    /// Makes the levels, and writes each with its record. If one cannot be made, none is written.
    pub fn import(&self, request: &Request) -> anyhow::Result<Outcome> {
        let outcome = self.make(request)?;
        let mode = self.toolbox.lineup.roster.named(request.palette.mode);
        let listed = mode.filter(|&it| levels_folder(it) == request.folder);
        files::make_folder(&request.folder)
            .with_context(|| request.folder.display().to_string())?;
        for Imported {
            file,
            bytes,
            is_new,
            record,
            ..
        } in &outcome.levels
        {
            let named = || file.display().to_string();
            let create = || files::write_new(file, bytes).with_context(named);
            match listed {
                _ if !is_new && read_scene_file(file)? == *bytes => {}
                _ if !is_new => files::write_atomically(file, bytes).with_context(named)?,
                Some(mode) => new_level::add(mode, file, usize::MAX, create)?,
                None => create()?,
            }
            // After the level, since merging one change twice does no harm.
            record.write(&file.with_extension(EXTENSION))?;
        }
        Ok(outcome)
    }

    /// Brings a source's levels up to date.
    pub fn follow(&self, due: Due) -> anyhow::Result<Outcome> {
        self.import(&Request::of(self.toolbox, due)?)
    }
}

impl Outcome {
    /// With a line that says who the two sides are.
    pub fn clashes(&self) -> Vec<String> {
        const SIDES: &str =
            "In these, \"ours\" is the editor and \"theirs\" the source, whose values stand:";
        let all = Vec::from_iter(self.levels.iter().flat_map(|it| it.clashes.clone()));
        (all.first().map(|_| SIDES.into()).into_iter().chain(all)).collect()
    }
}

/// For `keepsake check`.
pub struct Records;

impl OwnFiles for Records {
    fn owns(&self, file: &Path) -> bool {
        file.extension() == Some(EXTENSION.as_ref())
    }

    fn problems(&self, file: &Path, _: &Assets) -> Result<Vec<String>, FileProblem> {
        let record = Record::read(file)?;
        (record.imported()).map_err(|cause| FileProblem::new(file, cause))?;
        let source = record.source(file);
        let advice = "Open the editor, or run `keepsake import` again.";
        let problem = || {
            format!(
                "{} has changed since it was imported. {advice}",
                source.display()
            )
        };
        Ok(Vec::from_iter(record.is_stale(file).then(problem)))
    }
}
