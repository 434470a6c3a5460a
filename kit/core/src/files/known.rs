//! The name that each asset's id last had. A scene refers to a file by its id alone, so this is
//! what can name a file that has gone.

use super::access::{exists, read_limited, walk, write_atomically};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Within the project. It is committed, so that a fresh clone and a packed game have it too.
pub const KNOWN_FILES: &str = "data/known_files.txt";
const MAX_BYTES: u64 = 16 << 20;
const HEADING: &str = "# Version 1. The last name of each asset's id, for error messages. Keepsake adds to it; commit it.\n";

/// The id in a `.meta` file.
fn id_in(meta: &Path) -> Option<String> {
    #[derive(Deserialize)]
    struct Meta {
        resource_id: String,
    }
    let meta: Meta = ron::de::from_bytes(&read_limited(meta, MAX_BYTES).ok()?).ok()?;
    Some(meta.resource_id)
}

/// Any line that is no id and name is skipped, such as what a merge leaves.
fn read(project: &Path) -> io::Result<BTreeMap<String, String>> {
    let bytes = match read_limited(&project.join(KNOWN_FILES), MAX_BYTES) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        bytes => bytes?,
    };
    let text = String::from_utf8_lossy(&bytes);
    let pairs = text.lines().filter_map(|line| line.split_once(' '));
    let pairs = pairs.filter(|(id, _)| id.len() == 36);
    Ok(pairs.map(|(id, name)| (id.into(), name.into())).collect())
}

/// The last name of every asset that the project has had, whether or not that is still there.
pub fn known_names(project: &Path) -> Vec<PathBuf> {
    let names = read(project).unwrap_or_default().into_values();
    names.map(PathBuf::from).collect()
}

/// Adds what is new in the engine's registry, which lists only the files that are there now.
pub fn remember_files(project: &Path, registry: &[u8]) -> io::Result<()> {
    let mut now: BTreeMap<String, String> =
        ron::de::from_bytes(registry).map_err(io::Error::other)?;
    let mut known = read(project)?;
    // The engine makes up an id for any path that it is asked for.
    now.retain(|id, name| {
        known.get(id) != Some(name)
            && id_in(&project.join(format!("{name}.meta"))).as_ref() == Some(id)
    });
    if now.is_empty() {
        return Ok(());
    }
    known.append(&mut now);
    let lines = known.iter().map(|(id, name)| format!("{id} {name}\n"));
    let text = HEADING.to_owned() + &String::from_iter(lines);
    write_atomically(&project.join(KNOWN_FILES), text.as_bytes())
}

/// What can be said of an id that no asset has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MissingFile {
    Gone(PathBuf),
    /// The file is there, but its `.meta` file is missing or has another id.
    LostId(PathBuf),
    /// It was never in this project, as far as is known.
    Unknown,
}

impl MissingFile {
    pub fn with_id(project: &Path, id: &str) -> Self {
        let by_meta = || {
            let meta = walk(&project.join("data"), usize::MAX)
                .filter(|file| file.extension() == Some("meta".as_ref()))
                .find(|meta| id_in(meta).as_deref() == Some(id))?;
            Some(meta.strip_prefix(project).ok()?.with_extension(""))
        };
        let listed = read(project).unwrap_or_default().remove(id);
        match listed.map(PathBuf::from).or_else(by_meta) {
            Some(file) if exists(&project.join(&file)) => Self::LostId(file),
            Some(file) => Self::Gone(file),
            None => Self::Unknown,
        }
    }

    /// Completes "It needs …".
    pub fn describe(&self, id: &str) -> String {
        match self {
            Self::Gone(file) => format!("{}, which is missing", file.display()),
            Self::LostId(file) => format!(
                "{}, whose .meta file is missing or no longer has the id {id}",
                file.display()
            ),
            Self::Unknown => format!("a file that is not in data/ (id {id})"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    const ID: &str = "11111111-2222-4333-8444-555555555555";

    fn add(project: &Path, name: &str) {
        fs::create_dir_all(project.join("data")).unwrap();
        fs::write(project.join(name), "").unwrap();
        let meta = format!("(\n    resource_id: \"{ID}\",\n)");
        fs::write(project.join(format!("{name}.meta")), meta).unwrap();
    }

    fn register(project: &Path, name: &str) {
        remember_files(project, format!("{{\"{ID}\": \"{name}\"}}").as_bytes()).unwrap();
    }

    #[test]
    fn a_file_is_named_by_its_last_name_with_or_without_its_meta_file() {
        let folder = tempfile::tempdir().unwrap();
        let project = folder.path();
        let missing = || MissingFile::with_id(project, ID);
        add(project, "data/old.png");
        fs::remove_file(project.join("data/old.png")).unwrap();
        assert_eq!(missing(), MissingFile::Gone("data/old.png".into()));

        register(project, "data/old.png");
        add(project, "data/new name.png");
        register(project, "data/new name.png");
        fs::remove_file(project.join("data/new name.png.meta")).unwrap();
        assert_eq!(missing(), MissingFile::LostId("data/new name.png".into()));
        fs::remove_file(project.join("data/new name.png")).unwrap();
        remember_files(project, b"{}").unwrap();
        assert_eq!(missing(), MissingFile::Gone("data/new name.png".into()));
    }

    #[test]
    fn an_id_that_the_engine_made_up_is_not_remembered() {
        let project = tempfile::tempdir().unwrap();
        register(project.path(), "data/misspelt.png");
        assert!(!project.path().join(KNOWN_FILES).exists());
        let missing = MissingFile::with_id(project.path(), ID);
        assert_eq!(missing, MissingFile::Unknown);
    }

    #[test]
    fn a_version_1_list_is_read_even_in_the_middle_of_a_merge() {
        let project = tempfile::tempdir().unwrap();
        fs::create_dir(project.path().join("data")).unwrap();
        let text = format!("# Version 1.\r\n<<<<<<< HEAD\r\n{ID} data/a b.wav\r\n=======\r\n");
        fs::write(project.path().join(KNOWN_FILES), text).unwrap();
        assert_eq!(
            MissingFile::with_id(project.path(), ID).describe(ID),
            "data/a b.wav, which is missing"
        );
    }
}
