//! What a level remembers of its source, in a file beside it.

use super::choice::Choices;
use base64::prelude::{BASE64_STANDARD, Engine};
use fyrox::core::Uuid;
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};
use rules::files;
use rules::grid::Cell;
use rules::level::MAX_LEVEL_BYTES;
use serde::{Deserialize, Serialize};
use sim::problem::FileProblem;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;
use xxhash_rust::xxh3::Xxh3;

pub const EXTENSION: &str = "import";
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    version: u32,
    pub mode: String,
    /// The source first, and then the files that it refers to. All count from this file's folder.
    files: Vec<String>,
    pub choices: Choices,
    /// Which of the source's maps it is.
    pub map: String,
    /// All that the source had, so that a level which has been deleted here does not come back.
    pub maps: Vec<String>,
    /// See [`super::frame::Frame::new`].
    pub anchor: Cell,
    /// The map's, in tiles.
    pub size: [u32; 2],
    /// How many of the source's files could not be read.
    pub lacks: usize,
    /// What the ids of its nodes are made from.
    pub seed: Uuid,
    /// Of the files as they were.
    digest: String,
    /// The level as it was imported, deflated. What differs from it was done in the editor.
    imported: String,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

/// With no `.` or `..` in it. It need not be there.
pub fn whole_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or(path.into());
    let real = path
        .ancestors()
        .find_map(|it| Some((it.canonicalize().ok()?, path.strip_prefix(it).ok()?)));
    let (mut whole, rest) = real.unwrap_or((PathBuf::new(), &path));
    for part in rest.components() {
        match part {
            Component::ParentDir => _ = whole.pop(),
            part => whole.push(part),
        }
    }
    whole
}

/// The way from a folder to a file, as any system reads it.
fn way(folder: &Path, file: &Path) -> String {
    let (folder, file) = (whole_path(folder), whole_path(file));
    let mut shared = folder.ancestors().enumerate();
    let way = shared
        .find_map(|(up, it)| Some(Path::new(&"../".repeat(up)).join(file.strip_prefix(it).ok()?)));
    (way.unwrap_or(file).to_string_lossy()).replace(std::path::MAIN_SEPARATOR, "/")
}

fn digest(files: &[PathBuf]) -> String {
    let mut hash = Xxh3::new();
    for file in files {
        let mut bytes = files::read_limited(file, maps::MAX_MAP_BYTES).unwrap_or_default();
        // A checkout may change the line ends.
        bytes.retain(|&it| it != b'\r');
        hash.update(&bytes.len().to_le_bytes());
        hash.update(&bytes);
    }
    format!("{:016x}", hash.digest())
}

impl Record {
    /// For the levels that are made in `folder`. It is not yet of any one map.
    pub(super) fn new(mode: &str, folder: &Path, file: &Path, source: &maps::Source) -> Self {
        let others = source.files.iter().filter(|it| *it != file).cloned();
        let files = Vec::from_iter(std::iter::once(file.into()).chain(others));
        Self {
            version: VERSION,
            mode: mode.into(),
            files: files.iter().map(|it| way(folder, it)).collect(),
            choices: Choices::new(),
            map: String::new(),
            maps: source.maps.iter().map(|it| it.id.clone()).collect(),
            anchor: Cell::default(),
            size: [0; 2],
            lacks: source.unread.len(),
            seed: Uuid::nil(),
            digest: digest(&files),
            imported: String::new(),
        }
    }

    /// A source that was saved again while it was being read is due once more.
    pub(super) fn doubt_if_saved_since(&mut self, began: SystemTime, files: &[PathBuf]) {
        let mut times = files.iter().filter_map(|it| files::modified(it));
        if times.any(|it| (began..=SystemTime::now()).contains(&it)) {
            self.digest.clear();
        }
    }

    pub fn read(file: &Path) -> Result<Self, FileProblem> {
        let read = || {
            let bytes =
                files::read_limited(file, 2 * MAX_LEVEL_BYTES).map_err(|it| it.to_string())?;
            let bytes = files::without_bom(&bytes);
            let Header { version } = serde_json::from_slice(bytes).map_err(|it| it.to_string())?;
            if version != VERSION {
                return Err(format!(
                    "it is of version {version}, and this program reads version {VERSION}"
                ));
            }
            let record: Self = serde_json::from_slice(bytes).map_err(|it| it.to_string())?;
            (!record.files.is_empty())
                .then_some(record)
                .ok_or("it names no source".into())
        };
        read().map_err(|cause: String| FileProblem::new(file, cause))
    }

    pub(super) fn write(&self, file: &Path) -> Result<(), FileProblem> {
        let text = serde_json::to_string_pretty(self).map_err(|it| FileProblem::new(file, it))?;
        files::write_atomically(file, (text + "\n").as_bytes())
            .map_err(|it| FileProblem::new(file, it))
    }

    /// `own` is the record's own file, or its level's.
    pub fn files(&self, own: &Path) -> Vec<PathBuf> {
        (self
            .files
            .iter()
            .map(|it| whole_path(&own.with_file_name(it))))
        .collect()
    }

    pub fn source(&self, own: &Path) -> PathBuf {
        whole_path(&own.with_file_name(self.files.first().map_or("", |it| it)))
    }

    /// Whether the source has changed since. One that is not there, as on a teammate's machine, has not.
    pub fn is_stale(&self, own: &Path) -> bool {
        files::is_file(&self.source(own)) && digest(&self.files(own)) != self.digest
    }

    /// Whether its source is gone, and `other` is of the same one under another name or in another place.
    pub(super) fn has_moved_to(&self, own: &Path, other: &Self) -> bool {
        let is_same = self.digest == other.digest
            || (self.map.parse::<Uuid>().is_ok() && other.maps.contains(&self.map));
        is_same && !files::exists(&self.source(own))
    }

    pub fn imported(&self) -> Result<Vec<u8>, &'static str> {
        let packed = BASE64_STANDARD.decode(&self.imported).ok();
        let text =
            packed.and_then(|it| decompress_to_vec_with_limit(&it, MAX_LEVEL_BYTES as usize).ok());
        text.ok_or("its copy of the imported level is damaged")
    }

    pub(super) fn set_imported(&mut self, text: &str) {
        self.imported = BASE64_STANDARD.encode(compress_to_vec(text.as_bytes(), 3));
    }
}

/// The files of the records that lie beside a level in a folder, or that many folders down.
pub fn records_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let is_record = |it: &PathBuf| {
        it.extension() == Some(EXTENSION.as_ref()) && files::is_file(&it.with_extension("rgs"))
    };
    let mut records = Vec::from_iter(files::walk(folder, depth + 1).filter(is_record));
    records.sort();
    records
}
