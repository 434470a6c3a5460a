use crate::program::{Program, wait_until, workspace};
use anyhow::Context;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// A copy of the project's data and settings, and a home folder, for programs to change freely.
pub struct Sandbox {
    folder: TempDir,
    /// How much of the game's log has been looked at.
    lines_seen: usize,
}

impl Sandbox {
    pub fn new() -> anyhow::Result<Self> {
        let sandbox = Self {
            folder: tempfile::tempdir()?,
            lines_seen: 0,
        };
        for part in ["data", "settings.ron"] {
            mirror(&workspace().join(part), &sandbox.project().join(part))?;
        }
        Ok(sandbox)
    }

    pub fn project(&self) -> PathBuf {
        self.folder.path().join("project")
    }

    pub fn home(&self) -> PathBuf {
        self.folder.path().join("home")
    }

    /// Call it before each start of the game, which begins a new log.
    pub fn forget_log(&mut self) {
        _ = fs::remove_file(self.home().join("keepsake.log"));
        self.lines_seen = 0;
    }

    /// The next line of the game's log that contains `text`, if it is there yet.
    pub fn next_in_log(&mut self, text: &str) -> Option<String> {
        let log = fs::read_to_string(self.home().join("keepsake.log")).ok()?;
        let whole_lines = log
            .split_inclusive('\n')
            .filter(|line| line.ends_with('\n'));
        let (index, line) = whole_lines
            .enumerate()
            .skip(self.lines_seen)
            .find(|(_, line)| line.contains(text))?;
        self.lines_seen = index + 1;
        Some(line.trim_end().into())
    }

    pub fn wait_for_log(&mut self, program: &mut Program, text: &str) -> anyhow::Result<String> {
        wait_until(&format!("{text:?} in the log"), || {
            match self.next_in_log(text) {
                None => program
                    .ensure_running()
                    .map(|()| None)
                    .with_context(|| format!("while waiting for {text:?}")),
                line => Ok(line),
            }
        })
    }
}

/// Makes `to` a copy of a file or folder. Equal files are left alone, so cargo need not rebuild them.
pub(crate) fn mirror(from: &Path, to: &Path) -> anyhow::Result<()> {
    if from.is_file() {
        return write_if_changed(to, &fs::read(from)?);
    }
    for stale in fs::read_dir(to)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| !from.join(entry.file_name()).exists())
    {
        fs::remove_file(stale.path()).or_else(|_| fs::remove_dir_all(stale.path()))?;
    }
    for entry in fs::read_dir(from).with_context(|| from.display().to_string())? {
        let name = entry?.file_name();
        mirror(&from.join(&name), &to.join(&name))?;
    }
    Ok(())
}

pub(crate) fn write_if_changed(file: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    if fs::read(file).ok().as_deref() != Some(bytes) {
        fs::create_dir_all(file.parent().context("a file needs a folder")?)?;
        fs::write(file, bytes)?;
    }
    Ok(())
}
