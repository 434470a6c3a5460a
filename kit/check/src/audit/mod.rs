//! `keepsake check`: whether each file can be read whole, its warnings, and each level's clear check.

mod level;
mod meta;
mod outline;
mod pack;
mod perk;
mod report;
mod source;
mod wording;

pub use level::{CheckedLevel, remedy_of};
pub use outline::{Loss, Outline};
pub use perk::perk_problems;
pub use report::{Problem, Report};
pub use wording::{at, certainty_in_words, in_words, name_of, remedy_in_words};

use crate::content::{Content, ReadScene};
use crate::headless::Headless;
use crate::import;
use crate::meant::{self, Marks};
use crate::own_files::{LevelOrders, OwnFiles};
use crate::palette::Ground;
use crate::prove::{Hints, Inquiry};
use crate::toolbox::Toolbox;
use crate::warnings::{Surveys, WarningKind};
use anyhow::Context;
use fyrox::core::Uuid;
use fyrox::walkdir::{DirEntry, WalkDir};
use rules::files::is_clutter;
use rules::pack::is_pack;
use rules::perk::PERK_EXTENSION;
use rules::proof::{self, Progress};
use rules::replay::Replay;
use sim::assets::{missing_file, read_scene_file};
use sim::problem::FileProblem;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

const SCREENS_FOLDER: &str = "data/ui";
/// The extensions of files that the engine never loads.
const WITHOUT_ID: [&str; 2] = ["replay", meant::EXTENSION];

pub struct Checker {
    toolbox: Toolbox,
    headless: Headless,
    /// What is asked about each level.
    inquiry: Inquiry,
    /// The file that has each id.
    ids: HashMap<Uuid, PathBuf>,
    /// Of each picture and sound that has been looked at, why it cannot be used.
    media_flaws: HashMap<PathBuf, Option<String>>,
    surveys: Surveys,
    /// The widgets that the code needs and the screens lack.
    screen_lacks: OnceCell<Vec<FileProblem>>,
    pub report: Report,
}

impl Checker {
    /// It changes no file. The working directory must be the project's.
    pub fn new(toolbox: Toolbox, inquiry: impl Into<Inquiry>) -> anyhow::Result<Self> {
        Ok(Self {
            toolbox,
            headless: Headless::read_only(toolbox)?,
            inquiry: inquiry.into(),
            ids: HashMap::new(),
            media_flaws: HashMap::new(),
            surveys: toolbox.surveys(),
            screen_lacks: OnceCell::new(),
            report: Report::default(),
        })
    }

    fn own_files(&self) -> impl Iterator<Item = &'static dyn OwnFiles> + use<> {
        let of_modes = self.toolbox.modes.iter().filter_map(|it| it.own_files());
        of_modes.chain([&LevelOrders as &dyn OwnFiles, &import::Records])
    }

    /// Whether it is one that a mode reads by itself.
    pub fn owns(&self, file: &Path) -> bool {
        self.own_files().any(|it| it.owns(file))
    }

    fn screen_lacks(&self) -> &[FileProblem] {
        let find = || shell::widgets::problems(&self.headless.assets(), self.toolbox.lineup);
        self.screen_lacks.get_or_init(find)
    }

    /// The files that `paths` name or hold. Fails if a path is not there or is no asset.
    pub fn files(&self, paths: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
        let resources = self.headless.engine.resource_manager.state();
        let is_asset = |file: &Path| {
            file.extension()
                .is_some_and(|it| WITHOUT_ID.iter().any(|own| it == *own))
                || self.owns(file)
                || resources.loaders.lock().is_supported_resource(file)
                || is_pack(file)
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
        drop(resources);
        // No file refers to these, so nothing else would miss them.
        let mut required: Vec<_> = self.own_files().flat_map(|it| it.required()).collect();
        let screens = Path::new(SCREENS_FOLDER);
        if paths
            .iter()
            .any(|path| screens.starts_with(path) || path.starts_with(screens))
        {
            required.extend(self.screen_lacks().iter().map(|lack| lack.file.clone()));
        }
        required.retain(|file| paths.iter().any(|path| file.starts_with(path)));
        files.extend(required);
        let mut seen = HashSet::new();
        files.retain(|file| seen.insert(file.clone()));
        Ok(files)
    }

    pub fn check(&mut self, file: &Path, progress: &mut dyn FnMut(Progress)) {
        self.report.files += 1;
        if is_pack(file) {
            return self.check_pack(file, progress);
        }
        let extension = file
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let owner = self.own_files().find(|it| it.owns(file));
        if owner.is_none()
            && !WITHOUT_ID.contains(&extension.as_str())
            && let Err(problem) = meta::check(file, &mut self.ids)
        {
            self.report.add(file, None, problem);
        }
        let read = match (owner, extension.as_str()) {
            (Some(owner), _) => self.add_all(file, owner.problems(file, &self.headless.assets())),
            (_, "rgs" | "ui" | "tileset" | "tile_map_brush") => read_scene_file(file)
                .and_then(|it| self.check_authored(file, it, &extension, progress)),
            (_, "replay") => {
                (Replay::read(file).map(drop)).map_err(|error| FileProblem::new(file, error.cause))
            }
            (_, meant::EXTENSION) => {
                self.marks(file);
                Ok(())
            }
            (_, PERK_EXTENSION) => {
                let scripts = self.toolbox.lineup.roster.perk_scripts();
                self.add_all(file, perk::check_perk(file, &scripts))
            }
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
        bytes: Vec<u8>,
        extension: &str,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<(), FileProblem> {
        let outline = Outline::read(&bytes).map_err(|cause| FileProblem::new(file, cause))?;
        let is_complete = self.check_references(file, &outline);
        let assets = self.headless.assets();
        let scene = match extension {
            _ if !is_complete => Ok(None),
            "rgs" => ReadScene::of(&assets, bytes, file).map(Some),
            "ui" => assets.ui(file).map(|_| None),
            _ => assets.resource(file).map(|()| None),
        };
        let graph = scene.iter().flatten().next().map(|read| &read.scene.graph);
        let engine = &self.headless.engine;
        for loss in outline.losses(&engine.serialization_context.script_constructors, graph) {
            self.report.add(file, Some(&loss.name), loss.message);
        }
        let Some(read) = scene? else {
            if is_complete && file.starts_with(SCREENS_FOLDER) {
                let lacks = self.screen_lacks().iter().filter(|lack| lack.file == file);
                let lacks = lacks.map(|lack| format!("It is not whole: {}.", lack.cause));
                self.add_all(file, Ok(lacks.collect()))?;
            }
            return Ok(());
        };

        let scene = &read.scene;
        let content = Content::of(&scene.graph);
        // What a sketch starts from is empty on purpose.
        let is_template = self.toolbox.palettes().any(|it| it.template() == file);
        let mut found = self.toolbox.warnings(content, &engine.resource_manager);
        found.extend(self.surveys.of_file(content, file, &assets));
        for warning in found {
            if !(is_template
                && matches!(
                    warning.kind,
                    WarningKind::MissingPart | WarningKind::BadTerrain
                ))
            {
                self.report
                    .warn(file, scene.graph[warning.node].name(), warning);
            }
        }
        match self.toolbox.palette_of(content) {
            Some(_) if is_template => {}
            Some(palette) => {
                let is_piece = palette.ground == Ground::Piece;
                let par = meant::par_of(content);
                self.check_level(file, read, is_piece, par, progress)
            }
            None if file.starts_with(rules::level::LEVELS_FOLDER) => {
                let message =
                    "It is among the levels, but its root has no level script. Add its mode's.";
                self.report
                    .add(file, Some(scene.graph[content.root].name()), message);
            }
            None => {
                if let Some(message) = self.own_files().find_map(|it| it.stray_scene(file)) {
                    (self.report).add(file, Some(scene.graph[content.root].name()), message);
                }
            }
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

    /// If they cannot be read, that is a problem, and there are none.
    fn marks(&mut self, file: &Path) -> Marks {
        Marks::read(file).unwrap_or_else(|FileProblem { cause, .. }| {
            let advice = "Mend it, or delete it and mark the findings again in the editor.";
            (self.report).add(file, None, format!("It cannot be read: {cause}. {advice}"));
            Marks::default()
        })
    }

    fn check_level(
        &mut self,
        file: &Path,
        read: ReadScene,
        is_piece: bool,
        par: Option<u32>,
        progress: &mut dyn FnMut(Progress),
    ) {
        let (proof_file, marks) = (proof::file_for(file), self.marks(&meant::file_for(file)));
        let is_played = self.inquiry.hints == Hints::Followed && proof_file.exists();
        let stored = match is_played.then(|| Replay::read(&proof_file)) {
            Some(Err(error)) => {
                self.report.add(&proof_file, None, unreadable(error.cause));
                None
            }
            stored => stored.and_then(Result::ok),
        };
        match self.toolbox.prove_read(
            &mut self.headless,
            file,
            read,
            stored.as_slice(),
            self.inquiry,
            progress,
        ) {
            Ok(mut check) => {
                marks.apply(&mut check.findings, par);
                self.report.levels.push(CheckedLevel {
                    file: file.into(),
                    is_piece,
                    check,
                    replays: Default::default(),
                })
            }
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
