//! What is to be imported, and what the levels that came from it before remember.

use super::choice::{Choice, Choices};
use super::frame::Frame;
use super::kinds::{Kinds, Mapping};
use super::record::{Record, records_in, whole_path};
use super::sorting::{Sorted, sort};
use super::watch::Due;
use crate::palette::{Ground, Palette};
use crate::toolbox::Toolbox;
use maps::{Map, Source};
use rules::level::LEVELS_FOLDER;
use rules::sketch::Mark;
use sim::problem::{FileProblem, guarded};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Which of the maps that have no level get one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    All,
    /// Those that the source has gained since it was last imported.
    New,
}

pub struct Request {
    pub source: PathBuf,
    pub palette: &'static Palette,
    pub folder: PathBuf,
    /// They go before those that its levels remember.
    pub choices: Choices,
    pub wanted: Wanted,
}

pub(super) struct Opened {
    pub source: Source,
    /// Those that have come from it before.
    pub levels: Vec<(PathBuf, Record)>,
    /// What all of its levels will remember.
    pub record: Record,
}

impl Opened {
    pub fn levels_of(&self, map: &Map) -> impl Iterator<Item = &(PathBuf, Record)> {
        self.levels.iter().filter(|it| it.1.map == map.id)
    }

    pub fn is_new(&self, map: &Map) -> bool {
        self.levels.iter().all(|it| !it.1.maps.contains(&map.id))
    }
}

impl Toolbox {
    /// Those whose levels can be sketched or imported.
    pub fn drawn_palettes(self) -> impl Iterator<Item = &'static Palette> {
        self.palettes().filter(|it| !it.marks.is_empty())
    }
}

impl Request {
    pub fn new(source: &Path, palette: &'static Palette, folder: &Path) -> Self {
        Self {
            source: source.into(),
            palette,
            folder: folder.into(),
            choices: Choices::new(),
            wanted: Wanted::All,
        }
    }

    pub fn of(toolbox: Toolbox, due: Due) -> Result<Self, FileProblem> {
        let palette = toolbox.drawn_palettes().find(|it| it.mode == due.mode);
        let lack =
            || FileProblem::new(&due.source, format!("there is no mode called {}", due.mode));
        Ok(Self {
            wanted: Wanted::New,
            ..Self::new(&due.source, palette.ok_or_else(lack)?, &due.folder)
        })
    }

    /// One for each folder of the project's levels that has some from this source.
    pub fn remembered(toolbox: Toolbox, source: &Path) -> Result<Vec<Self>, FileProblem> {
        let (whole, mut all) = (whole_path(source), Vec::new());
        for file in records_in(LEVELS_FOLDER.as_ref(), 1) {
            if let Some(record) = Record::read(&file)
                .ok()
                .filter(|it| it.source(&file) == whole)
            {
                let (source, folder) = (
                    source.into(),
                    file.with_file_name("").components().collect(),
                );
                all.push(Due {
                    source,
                    folder,
                    mode: record.mode,
                });
            }
        }
        all.dedup();
        all.into_iter().map(|it| Self::of(toolbox, it)).collect()
    }

    /// For a source that nothing says the mode of. It is seen from the side if its hero stands on
    /// a wall with no floor painted around it.
    pub fn likeliest(toolbox: Toolbox, source: &Path, folder: &Path) -> Result<Self, FileProblem> {
        let with = |ground| toolbox.drawn_palettes().find(|it| it.ground == ground);
        let (above, side) = (with(Ground::Floor), with(Ground::Platforms));
        let mut stands = false;
        if let Some(palette) = side {
            let start = Choice::of_mark(palette, Mark::Start);
            Self::new(source, palette, folder).look(|sorted| {
                let mut heroes = (sorted.things.iter())
                    .filter(|it| Some(Choice::Prefab(it.prefab.clone())) == start);
                stands |= heroes.any(|it| sorted.walls.get(it.cell.step(0, -1)) == Some(true));
            })?;
        }
        let palette = side.filter(|_| stands).or(above).or(side);
        let lack = || FileProblem::new(source, "no mode has levels that can be imported");
        Ok(Self::new(source, palette.ok_or_else(lack)?, folder))
    }

    pub(super) fn open(&self) -> Result<Opened, FileProblem> {
        let began = SystemTime::now();
        let source = guarded(&self.source, || Ok(maps::read(&self.source)))?;
        let source = source.map_err(|it| FileProblem::new(it.file, it.cause))?;
        let mut record = Record::new(self.palette.mode, &self.folder, &self.source, &source);
        let (whole, mut levels) = (whole_path(&self.source), Vec::new());
        for file in records_in(&self.folder, 0) {
            let own = Record::read(&file)?;
            let is_from_it = own.source(&file) == whole || own.has_moved_to(&file, &record);
            if is_from_it && own.mode == self.palette.mode {
                levels.push((file.with_extension("rgs"), own));
            }
        }
        record.doubt_if_saved_since(began, &source.files);
        record.choices = self.all_choices(&levels)?;
        Ok(Opened {
            source,
            levels,
            record,
        })
    }

    fn all_choices(&self, levels: &[(PathBuf, Record)]) -> Result<Choices, FileProblem> {
        let offered = Choice::offered(self.palette);
        let mut choices: Choices = levels.iter().flat_map(|it| it.1.choices.clone()).collect();
        for (kind, choice) in &self.choices {
            let found = offered
                .iter()
                .find(|it| *it == choice || it.is_called(&choice.to_string()));
            let lack = || {
                let offered = Vec::from_iter(offered.iter().map(Choice::to_string)).join(", ");
                let cause = format!("\"{kind}\" cannot become {choice}, only one of: {offered}");
                FileProblem::new(&self.source, cause)
            };
            choices.insert(kind.clone(), found.ok_or_else(lack)?.clone());
        }
        Ok(choices)
    }

    fn look(&self, mut at: impl FnMut(&Sorted)) -> Result<Mapping, FileProblem> {
        let opened = self.open()?;
        let mut kinds = Kinds::new(self.palette, &opened.record.choices);
        for map in &opened.source.maps {
            let frame = Frame::new(map, Frame::first_anchor(map));
            let sorted = sort(map, frame, self.palette, &mut kinds);
            at(&sorted.map_err(|cause| FileProblem::new(&self.source, cause))?);
        }
        Ok(kinds.mapping)
    }

    /// What each kind of tile and object would become.
    pub fn mapping(&self) -> Result<Mapping, FileProblem> {
        self.look(|_| {})
    }

    /// The files of the levels that it would change.
    pub fn levels(&self) -> Vec<PathBuf> {
        let whole = whole_path(&self.source);
        let is_own = |file: &PathBuf| Record::read(file).is_ok_and(|it| it.source(file) == whole);
        let records = records_in(&self.folder, 0).into_iter().filter(is_own);
        records.map(|it| it.with_extension("rgs")).collect()
    }
}
