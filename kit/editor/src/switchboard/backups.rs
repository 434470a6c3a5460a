//! Copies of files as they were before a save.

use crate::tab::OWN_FOLDER;
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

/// How many of a file's ordinary backups stay.
const KEPT: usize = 20;
/// The folder, inside a file's own, for those that stay for good.
pub const FOR_GOOD: &str = "before-loss";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    ForAWhile,
    /// The save drops something.
    ForGood,
}

/// Each file has a folder of its own.
pub fn folder_for(file: &Path) -> PathBuf {
    let inside = file
        .components()
        .filter(|part| matches!(part, Component::Normal(_)));
    Path::new(OWN_FOLDER)
        .join("backups")
        .join(inside.collect::<PathBuf>())
}

/// Copies the file as `1.rgs`, `2.rgs` and so on, unless the latest copy is the same.
pub fn back_up(file: &Path, folder: &Path, keep: Keep) -> io::Result<()> {
    let bytes = fs::read(file)?;
    let folder = match keep {
        Keep::ForAWhile => folder.into(),
        Keep::ForGood => folder.join(FOR_GOOD),
    };
    let number = |entry: fs::DirEntry| entry.path().file_stem()?.to_str()?.parse::<u32>().ok();
    let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
    let mut numbers: Vec<_> = entries.filter_map(number).collect();
    numbers.sort_by_key(|&number| std::cmp::Reverse(number));
    let copy = |number: u32| {
        folder
            .join(number.to_string())
            .with_extension(file.extension().unwrap_or_default())
    };
    let latest = numbers.first().copied().unwrap_or(0);
    if fs::read(copy(latest)).is_ok_and(|latest| latest == bytes) {
        return Ok(());
    }
    rules::files::write_new(&copy(latest.saturating_add(1)), &bytes)?;
    for &old in numbers
        .iter()
        .skip(KEPT - 1)
        .filter(|_| keep == Keep::ForAWhile)
    {
        _ = fs::remove_file(copy(old));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_backups_go_but_never_one_from_before_a_loss() {
        let project = tempfile::tempdir().unwrap();
        let (file, folder) = (project.path().join("a.rgs"), project.path().join("backups"));
        for version in 1..=30 {
            fs::write(&file, version.to_string()).unwrap();
            let keep = if version == 1 {
                Keep::ForGood
            } else {
                Keep::ForAWhile
            };
            back_up(&file, &folder, keep).unwrap();
            back_up(&file, &folder, keep).unwrap();
        }
        let read = |copy| fs::read_to_string(folder.join(copy)).ok();
        assert_eq!(read("before-loss/1.rgs").unwrap(), "1");
        assert_eq!(
            (read("9.rgs"), read("10.rgs").unwrap()),
            (None, "11".into())
        );
        assert_eq!(
            (read("29.rgs").unwrap(), read("30.rgs")),
            ("30".into(), None)
        );
    }
}
