//! Putting a web build into a folder, at the cost of nothing but an earlier one.

use super::release::{INDEX, Release, WORKER};
use anyhow::{Context, ensure};
use rules::files::{ScratchFolder, listing, write_atomically, write_new};
use rules::site::{DOWNLOADS_FILE, Downloads};
use std::fs;
use std::path::{Path, PathBuf};

/// Whoever hosts the game may edit it, so one that is there stays.
const HOST_FILE: &str = "host.json";
const NO_LEADERBOARD: &str = "{\"leaderboard\": null}\n";

/// A place that a web build can go.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// `folder` may be relative to the project, and need not exist.
    pub fn new(project: &Path, folder: &Path) -> anyhow::Result<Self> {
        let (whole, project) = (project.join(folder), project.canonicalize()?);
        let nearest = whole.ancestors().find_map(|it| it.canonicalize().ok());
        let nearest = nearest.context("There is no such place.")?;
        ensure!(nearest.is_dir(), "{} is not a folder.", nearest.display());
        ensure!(
            whole.canonicalize().ok().as_ref() != Some(&project),
            "That is the project's own folder. Choose another, such as dist/web."
        );
        ensure!(
            !nearest.starts_with(project.join("data").canonicalize()?),
            "Everything in data goes into the game. Choose another folder, such as dist/web."
        );
        let folder = Self(whole);
        folder.ensure_free()?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The names of the releases' folders in it.
    fn releases(&self) -> Vec<String> {
        let name = |folder: PathBuf| {
            let name = folder.file_name()?.to_str()?;
            let is_digest = name.len() == 16 && name.bytes().all(|it| it.is_ascii_hexdigit());
            let list = fs::read(folder.join(DOWNLOADS_FILE)).ok()?;
            (is_digest && serde_json::from_slice::<Downloads>(&list).is_ok()).then(|| name.into())
        };
        listing(&self.0).into_iter().filter_map(name).collect()
    }

    /// A page or a worker is an earlier build's only if it names a release beside it.
    fn ensure_free(&self) -> anyhow::Result<()> {
        let releases = self.releases();
        for file in [INDEX, WORKER].map(|name| self.0.join(name)) {
            let is_ours = |text: String| releases.iter().any(|it| text.contains(it));
            ensure!(
                file.symlink_metadata().is_err() || fs::read_to_string(&file).is_ok_and(is_ours),
                "{} is there already, and is no part of a web build. Move it, or choose another folder.",
                file.display()
            );
        }
        Ok(())
    }

    pub(super) fn receive(&self, release: &Release) -> anyhow::Result<()> {
        self.ensure_free()?;
        (self.write(release)).with_context(|| format!("{} cannot be written", self.0.display()))
    }

    /// In an order that leaves the page with a whole release to load, if it is stopped.
    fn write(&self, release: &Release) -> std::io::Result<()> {
        fs::create_dir_all(&self.0)?;
        let scratch = ScratchFolder::new_in(&self.0)?;
        let discard = |name: &String| fs::rename(self.0.join(name), scratch.path().join(name));
        let staged = scratch.path().join("new");
        for (name, bytes) in &release.files {
            let file = staged.join(name);
            fs::create_dir_all(file.with_file_name(""))?;
            fs::write(file, bytes)?;
        }
        let (same, older): (Vec<_>, _) = self
            .releases()
            .into_iter()
            .partition(|it| *it == release.name);
        same.iter().try_for_each(discard)?;
        fs::rename(staged, self.0.join(&release.name))?;
        write_atomically(&self.0.join(INDEX), release.index.as_bytes())?;
        write_atomically(&self.0.join(WORKER), release.worker.as_bytes())?;
        let host = self.0.join(HOST_FILE);
        if host.symlink_metadata().is_err() {
            write_new(&host, NO_LEADERBOARD.as_bytes())?;
        }
        older.iter().try_for_each(discard)
    }
}
