//! `keepsake check`: whether each file can be read whole, its warnings, and each level's clear check.

mod level;
mod meta;
mod outline;
mod perk;
mod report;

pub use level::prove;
pub use outline::{Loss, Outline};
pub use perk::perk_problems;
pub use report::{CheckedLevel, Problem, Report, in_words};

use crate::headless::Headless;
use crate::kit::{Ground, Kit};
use crate::reflect::Content;
use crate::rooms::{Census, starter};
use crate::warnings::{self, Kind};
use anyhow::Context;
use fyrox::core::Uuid;
use fyrox::walkdir::{DirEntry, WalkDir};
use game::assets::{FileProblem, missing_file, read_scene_file};
use game::dungeon::catalogue;
use rules::dungeon::layout::ROOMS_FOLDER;
use rules::dungeon::puzzle::blocks::{LIBRARY_FILE, read_library};
use rules::dungeon::schedule::SCHEDULE_FILE;
use rules::files::is_clutter;
use rules::perk::PERK_EXTENSION;
use rules::proof::{self, Progress};
use rules::replay::Replay;
use rules::words::{OWN_WORDS_FILE, WORD_FILES};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct Checker {
    headless: Headless,
    /// How long the bot may take over each level.
    limit: Duration,
    /// The file that has each id.
    ids: HashMap<Uuid, PathBuf>,
    /// Of each picture and sound that has been looked at, why it cannot be used.
    media_flaws: HashMap<PathBuf, Option<String>>,
    census: Census,
    pub report: Report,
}

impl Checker {
    /// It changes no file. The working directory must be the project's.
    pub fn new(limit: Duration) -> anyhow::Result<Self> {
        Ok(Self {
            headless: Headless::read_only()?,
            limit,
            ids: HashMap::new(),
            media_flaws: HashMap::new(),
            census: Census::default(),
            report: Report::default(),
        })
    }

    /// The files that `paths` name or hold. Fails if a path is not there or is no asset.
    pub fn files(&self, paths: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
        let resources = self.headless.engine.resource_manager.state();
        let is_asset = |file: &Path| {
            file.extension() == Some("replay".as_ref())
                || file == Path::new(LIBRARY_FILE)
                || file == Path::new(SCHEDULE_FILE)
                || WORD_FILES.iter().any(|list| file == Path::new(list))
                || file.ends_with(OWN_WORDS_FILE)
                || resources.loaders.lock().is_supported_resource(file)
        };
        let mut files = Vec::new();
        for path in paths {
            let kind = path
                .metadata()
                .with_context(|| path.display().to_string())?;
            anyhow::ensure!(
                kind.is_dir() || is_clutter(path) || kind.is_file() && is_asset(path),
                "{}: it is no kind of file that the game reads",
                path.display()
            );
            // A shell's `*` may have named clutter too.
            let walk = WalkDir::new(path).sort_by_file_name().into_iter();
            let is_named_folder = |entry: &DirEntry| entry.depth() == 0 && kind.is_dir();
            for entry in walk.filter_entry(|it| is_named_folder(it) || !is_clutter(it.path())) {
                let file = entry?.into_path();
                // A pipe would be read for ever, and a dead link should be reported.
                if is_asset(&file) && (file.is_file() || !file.exists()) {
                    files.push(file);
                }
            }
        }
        // Nothing refers to the dictionary, so nothing else would miss it.
        let lists = WORD_FILES.iter().map(PathBuf::from);
        files.extend(lists.filter(|list| paths.iter().any(|path| list.starts_with(path))));
        let mut seen = HashSet::new();
        files.retain(|file| seen.insert(file.clone()));
        Ok(files)
    }

    pub fn check(&mut self, file: &Path, progress: &mut dyn FnMut(Progress)) {
        self.report.files += 1;
        let extension = file
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        if !matches!(extension.as_str(), "replay" | "xsb" | "txt" | "json")
            && let Err(problem) = meta::check(file, &mut self.ids)
        {
            self.report.add(file, None, problem);
        }
        let read = match extension.as_str() {
            "rgs" | "ui" | "tileset" | "tile_map_brush" => {
                self.check_authored(file, &extension, progress)
            }
            "replay" => {
                (Replay::read(file).map(drop)).map_err(|error| FileProblem::new(file, error.cause))
            }
            "xsb" => (read_library(file).map(drop)).map_err(|cause| FileProblem::new(file, cause)),
            "json" => self.add_all(file, catalogue::schedule_troubles(&self.headless.assets())),
            PERK_EXTENSION => self.add_all(file, perk::check_perk(file)),
            "txt" => self.add_all(file, perk::check_words(file)),
            _ if host::is_picture_or_sound(file) => {
                if let Some(flaw) = self.media_flaw(file) {
                    let advice = "Export it again, or restore it from version control.";
                    (self.report).add(file, None, format!("It cannot be read: {flaw}. {advice}"));
                }
                Ok(())
            }
            _ => self.check_other(file),
        };
        if let Err(problem) = read {
            self.report.add(file, None, unreadable(&problem.cause));
        }
    }

    fn add_all(
        &mut self,
        file: &Path,
        problems: Result<Vec<String>, FileProblem>,
    ) -> Result<(), FileProblem> {
        for problem in problems? {
            self.report.add(file, None, problem);
        }
        Ok(())
    }

    /// The engine would load a stand-in for such a file, so it is not asked.
    fn media_flaw(&mut self, file: &Path) -> Option<String> {
        let find = || match read_scene_file(file) {
            Ok(bytes) if !host::is_whole(file, &bytes) => Some("it is cut off".into()),
            Ok(bytes) => host::media_flaw(file, &bytes),
            Err(problem) => Some(problem.cause),
        };
        let known = self.media_flaws.entry(file.into());
        known.or_insert_with(find).clone()
    }

    fn check_other(&self, file: &Path) -> Result<(), FileProblem> {
        if !host::is_whole(file, &read_scene_file(file)?) {
            return Err(FileProblem::new(file, "it is cut off"));
        }
        self.headless.assets().resource(file)
    }

    fn check_authored(
        &mut self,
        file: &Path,
        extension: &str,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<(), FileProblem> {
        let bytes = read_scene_file(file)?;
        let outline = Outline::read(&bytes).map_err(|cause| FileProblem::new(file, cause))?;
        let is_complete = self.check_references(file, &outline);
        let assets = self.headless.assets();
        let scene = match extension {
            _ if !is_complete => Ok(None),
            "rgs" => assets.scene_from(&bytes, file).map(Some),
            "ui" => assets.ui(file).map(|_| None),
            _ => assets.resource(file).map(|()| None),
        };
        let graph = scene.iter().flatten().next().map(|scene| &scene.graph);
        let engine = &self.headless.engine;
        for loss in outline.losses(&engine.serialization_context.script_constructors, graph) {
            self.report.add(file, Some(&loss.name), loss.message);
        }
        let Some(scene) = scene? else {
            return Ok(());
        };

        let content = Content::of(&scene.graph);
        // What a sketch starts from is empty on purpose.
        let is_template =
            Kit::ALL.iter().any(|kit| kit.template() == file) || file == starter::TEMPLATE;
        let mut found = warnings::find(content, &engine.resource_manager);
        found.extend(warnings::of_style(content, file, &mut self.census, engine));
        for warning in found {
            if !(is_template && matches!(warning.kind, Kind::MissingPart | Kind::BadTerrain)) {
                self.report
                    .warn(file, scene.graph[warning.node].name(), warning);
            }
        }
        match Kit::of(content) {
            Some(_) if is_template => {}
            Some(kit) => self.check_level(file, kit.ground == Ground::Layout, progress),
            None if file.starts_with(rules::level::LEVELS_FOLDER) => {
                let message =
                    "It is among the levels, but its root has no level script. Add its mode's.";
                self.report
                    .add(file, Some(scene.graph[content.root].name()), message);
            }
            None if file.starts_with(ROOMS_FOLDER) => {
                let message = "It is among the rooms, but its root has no Dungeon Room Card script. Add that, or move the file.";
                self.report
                    .add(file, Some(scene.graph[content.root].name()), message);
            }
            None => {}
        }
        Ok(())
    }

    /// False if it cannot be loaded for want of something that it refers to.
    fn check_references(&mut self, file: &Path, outline: &Outline) -> bool {
        let (mut seen, mut is_complete) = (HashSet::new(), true);
        let (resources, assets) = (
            self.headless.engine.resource_manager.clone(),
            self.headless.assets(),
        );
        for entry in &outline.0 {
            for &id in entry.references.iter().filter(|&&id| seen.insert(id)) {
                let message = match resources.uuid_to_resource_path(id) {
                    Some(needed) if resources.is_built_in_resource_path(&needed) => continue,
                    Some(needed) if host::is_picture_or_sound(&needed) => {
                        if let Some(flaw) = self.media_flaw(&needed) {
                            let needed = needed.display();
                            let message =
                                format!("It needs {needed}, which cannot be used: {flaw}.");
                            self.report.add(file, entry.name.as_deref(), message);
                        }
                        continue;
                    }
                    Some(needed) if assets.resource(&needed).is_ok() => continue,
                    Some(needed) => format!(
                        "It needs {}, which cannot be loaded. Mend that file first.",
                        needed.display()
                    ),
                    None => format!(
                        "It needs {}. Put that back with its .meta file, or pick another.",
                        missing_file(id)
                    ),
                };
                self.report.add(file, entry.name.as_deref(), message);
                is_complete = false;
            }
        }
        is_complete
    }

    fn check_level(&mut self, file: &Path, is_room: bool, progress: &mut dyn FnMut(Progress)) {
        let proof_file = proof::file_for(file);
        let stored = match proof_file.exists().then(|| Replay::read(&proof_file)) {
            Some(Err(error)) => {
                self.report.add(&proof_file, None, unreadable(error.cause));
                None
            }
            stored => stored.and_then(Result::ok),
        };
        match prove(
            &mut self.headless,
            file,
            stored.as_slice(),
            self.limit,
            progress,
        ) {
            Ok(check) => self.report.levels.push(CheckedLevel {
                file: file.into(),
                is_room,
                check,
            }),
            Err(problem) => self.report.add(
                file,
                None,
                format!("It broke down while the bot played it: {}.", problem.cause),
            ),
        }
    }
}

fn unreadable(cause: impl std::fmt::Display) -> String {
    format!("It cannot be read: {cause}. Restore it from a backup or from version control.")
}
