//! The order of a folder's levels in the menu.
//!
//! The file has a line for each level, so that git can merge it by keeping both sides. A line that
//! is repeated, or whose level has gone, does no harm.

use super::AssetId;
use crate::files::{read_limited, without_bom, write_atomically};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// In each mode's folder of levels.
pub const ORDER_FILE: &str = "order.txt";
const VERSION: u32 = 1;
const VERSION_MARK: &str = "# Version ";
const HEADING: &str = "The menu's order: each level's id and file. The Levels window writes it.";
/// Room for over 10,000 levels.
const MOST_BYTES: u64 = 1 << 20;
const ID_LENGTH: usize = 36;

#[derive(Clone, Debug, PartialEq)]
struct Line {
    /// A line that a person has written may have none.
    id: Option<String>,
    name: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Order {
    lines: Vec<Line>,
    /// The numbers of the lines that name no level's file, such as the marks that a merge leaves.
    pub strange_lines: Vec<usize>,
}

fn name_of(file: &Path) -> String {
    let name = file.file_name().unwrap_or_default();
    name.to_string_lossy().into()
}

/// Numbers in front count by their value, and come before names that have none.
fn rank_by_name(file: &Path) -> (u64, String) {
    let name = name_of(file).to_lowercase();
    let digits: String = name.chars().take_while(char::is_ascii_digit).collect();
    (digits.parse().unwrap_or(u64::MAX), name)
}

impl Order {
    /// It lists nothing if the folder has no such file.
    pub fn read(folder: &Path) -> io::Result<Self> {
        match read_limited(&folder.join(ORDER_FILE), MOST_BYTES) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            bytes => Self::parse(&bytes?).map_err(io::Error::other),
        }
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = str::from_utf8(without_bom(bytes)).or(Err("it is not text in UTF-8"))?;
        let mut order = Self::default();
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            if let Some(rest) = line.strip_prefix(VERSION_MARK) {
                let version = rest.split('.').next().unwrap_or(rest);
                if version.parse() != Ok(VERSION) {
                    return Err(format!(
                        "it is of version {version}, and this program reads version {VERSION}"
                    ));
                }
            } else if line.ends_with(".rgs") && !line.starts_with("# ") {
                let is_id = |id: &str| {
                    id.len() == ID_LENGTH
                        && id.chars().all(|it| it.is_ascii_hexdigit() || it == '-')
                };
                let (id, name) = match line.split_once(' ') {
                    Some((id, name)) if is_id(id) => (Some(id.into()), name.trim().into()),
                    _ => (None, line.into()),
                };
                order.lines.push(Line { id, name });
            } else if !line.is_empty() && !line.starts_with('#') {
                order.strange_lines.push(number);
            }
        }
        Ok(order)
    }

    /// The places in `files` of those that it lists, in its order. A line means the level with its
    /// id, whatever that is called now, or else the level with its name.
    fn find(&self, files: &[PathBuf]) -> Vec<usize> {
        if self.lines.is_empty() {
            return Vec::new();
        }
        let ids = Vec::from_iter(files.iter().map(|it| Some(AssetId::of_file(it)?.0)));
        let by_name: HashMap<_, _> = files.iter().map(|it| name_of(it)).zip(0..).collect();
        let by_id: HashMap<_, _> = ids.iter().zip(0..).collect();
        let listed_ids: HashSet<_> = self.lines.iter().map(|line| &line.id).collect();
        let is_listed_by_id = |at: usize| ids[at].is_some() && listed_ids.contains(&ids[at]);
        let meant_by = |line: &Line| {
            let named = by_name.get(&line.name).copied();
            // A copy may have brought its original's `.meta` file along.
            if line.id.is_none() || named.is_some_and(|at: usize| ids[at] == line.id) {
                return named;
            }
            (by_id.get(&line.id).copied()).or(named.filter(|&at| !is_listed_by_id(at)))
        };
        let mut seen = BTreeSet::new();
        let found = self.lines.iter().filter_map(meant_by);
        found.filter(|&at| seen.insert(at)).collect()
    }

    /// A level that it does not list goes after all the levels whose names come before its own.
    pub fn arrange(&self, mut files: Vec<PathBuf>) -> Vec<PathBuf> {
        files.sort_by_cached_key(|file| rank_by_name(file));
        let listed = self.find(&files);
        let mut unlisted = BTreeSet::from_iter(0..files.len());
        unlisted.retain({
            let listed: HashSet<_> = listed.iter().collect();
            move |at| !listed.contains(at)
        });
        let mut backwards = Vec::new();
        for at in listed.into_iter().rev() {
            backwards.extend(unlisted.split_off(&at).into_iter().rev());
            backwards.push(at);
        }
        backwards.extend(unlisted.into_iter().rev());
        let places = backwards.into_iter().rev();
        places.map(|at| std::mem::take(&mut files[at])).collect()
    }

    /// Makes this the order of the folder's levels. A file that cannot be read is left as it is.
    pub fn write(folder: &Path, levels: &[PathBuf]) -> io::Result<()> {
        let line = |file: &PathBuf| Line {
            id: AssetId::of_file(file).map(|id| id.0),
            name: name_of(file),
        };
        let new = Self {
            lines: levels.iter().map(line).collect(),
            strange_lines: Vec::new(),
        };
        match Self::read(folder)? == new {
            true => Ok(()),
            false => write_atomically(&folder.join(ORDER_FILE), new.text().as_bytes()),
        }
    }

    fn text(&self) -> String {
        let lines = self.lines.iter().map(|Line { id, name }| match id {
            Some(id) => format!("{id} {name}\n"),
            None => format!("{name}\n"),
        });
        format!("{VERSION_MARK}{VERSION}. {HEADING}\n") + &String::from_iter(lines)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIXTURE: &str = include_str!("../../../../tests/fixtures/order_v1.txt");

    #[test]
    fn version_1_is_read_as_any_system_saves_it_and_written_as_it_was() {
        let order = Order::parse(FIXTURE.as_bytes()).unwrap();
        assert_eq!((order.lines.len(), order.text().as_str()), (3, FIXTURE));
        let windows = format!("\u{feff}{}", FIXTURE.replace('\n', "\r\n"));
        assert_eq!(Order::parse(windows.as_bytes()), Ok(order));
    }
}
