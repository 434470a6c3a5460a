use crate::program::{Program, wait_until, workspace};
use anyhow::Context;
use rules::save::{SavePart, SaveStore};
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
            mirror_with(
                &workspace().join(part),
                &sandbox.project().join(part),
                &|_, bytes| bytes,
            )?;
        }
        Ok(sandbox)
    }

    pub fn project(&self) -> PathBuf {
        self.folder.path().join("project")
    }

    pub fn home(&self) -> PathBuf {
        self.folder.path().join("home")
    }

    /// The save as it is now.
    pub fn store(&self) -> SaveStore {
        SaveStore::open(&self.home(), &game::LINEUP.save_formats())
    }

    /// One mode's part of it.
    pub fn saved<P: SavePart>(&self) -> P {
        self.store().save().part::<P>().clone()
    }

    /// Call it before each start of the game, which begins a new log.
    ///
    /// # Panics
    /// If the code has touched a widget that it does not list among its needs.
    pub fn forget_log(&mut self) {
        self.lines_seen = 0;
        let lines = std::iter::from_fn(|| self.next_in_log("Unstated widget:"));
        // The monkey gives buttons this name to make them do nothing.
        let unstated: Vec<_> = lines.filter(|it| !it.contains("Disarmed")).collect();
        assert_eq!(unstated, [""; 0]);
        self.lines_seen = 0;
        _ = fs::remove_file(self.home().join("keepsake.log"));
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

impl Drop for Sandbox {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.forget_log();
        }
    }
}

/// Makes `to` a copy of a file or folder, with each file's bytes put through `change`. Equal files are
/// left alone, so cargo need not rebuild them. Hidden files and what builds leave are not copied.
pub(crate) fn mirror_with(
    from: &Path,
    to: &Path,
    change: &dyn Fn(&Path, Vec<u8>) -> Vec<u8>,
) -> anyhow::Result<()> {
    if from.is_file() {
        let bytes = change(from, fs::read(from)?);
        if fs::read(to).ok().as_ref() != Some(&bytes) {
            fs::create_dir_all(to.parent().context("a file needs a folder")?)?;
            fs::write(to, bytes)?;
            fs::set_permissions(to, from.metadata()?.permissions())?;
        }
        return Ok(());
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
        let is_left_out = name.as_encoded_bytes().starts_with(b".")
            || ["target", "dist", "corpus"].iter().any(|it| name == *it)
            || from.join(&name).join("CACHEDIR.TAG").exists();
        if !is_left_out {
            mirror_with(&from.join(&name), &to.join(&name), change)?;
        }
    }
    Ok(())
}
