//! The game as `./dev tune` runs it, on a copy of the project that may be edited.
//!
//! All tests share the copy, and take turns. Its kit has the same files and times as the real one,
//! so cargo takes the real builds for its own. Its scripts have another version, so they are built
//! beside the real ones and never take their place.

use crate::program::{Program, built, workspace};
use crate::sandbox::{Sandbox, mirror_with};
use crate::{Desktop, Window};
use anyhow::{Context, ensure};
use std::env::join_paths;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

const COIN: &str = "kit/props/src/coin.rs";

pub struct Tuning<'a> {
    pub game: Program,
    pub window: Window<'a>,
    pub sandbox: Sandbox,
    /// The copy.
    pub project: PathBuf,
    /// Those of its crates that may be edited.
    scripts: Vec<PathBuf>,
    _turn: File,
}

impl<'a> Tuning<'a> {
    /// `play` is a level and any options.
    pub fn start(desktop: &'a Desktop, play: &str) -> anyhow::Result<Self> {
        Self::open(desktop, &format!("play {play}"), "Screen: Playing")
    }

    pub fn at_the_title(desktop: &'a Desktop) -> anyhow::Result<Self> {
        Self::open(desktop, "--fps 10", "Screen: Title")
    }

    fn open(desktop: &'a Desktop, arguments: &str, screen: &str) -> anyhow::Result<Self> {
        let program = built("executor", "keepsake-tune")?;
        let profile = program.parent().context("the program is in no folder")?;
        let target = profile.parent().context("it is in no target folder")?;
        let project = target.join("tmp/tuning");
        fs::create_dir_all(&project)?;
        let turn = File::create(project.with_extension("lock"))?;
        turn.lock()?;
        let scripts = copy_project(&project)?;

        let mut rustc = Command::new("rustc");
        let rust_libraries = rustc.args(["--print", "target-libdir"]).output()?.stdout;
        let libraries = join_paths([
            profile.join("deps"),
            String::from_utf8(rust_libraries)?.trim().into(),
        ])?;
        let mut sandbox = Sandbox::new()?;
        let mut command = desktop.command(&program, &sandbox);
        command
            .args(arguments.split(' '))
            .current_dir(&project)
            .env("CARGO_TARGET_DIR", target)
            .env("CARGO_NET_OFFLINE", "true")
            .env("LD_LIBRARY_PATH", libraries);
        let mut game = Program::start(&mut command)?;
        sandbox.wait_for_log(&mut game, screen)?;
        Ok(Self {
            game,
            window: desktop.window("^Keepsake$")?,
            sandbox,
            project,
            scripts,
            _turn: turn,
        })
    }

    /// Edits the coin script and saves it.
    pub fn edit_coin(&self, replacements: &[(&str, &str)]) -> anyhow::Result<()> {
        self.edit(COIN, replacements)
    }

    pub fn edit(&self, file: &str, replacements: &[(&str, &str)]) -> anyhow::Result<()> {
        let mut text = self.read(file)?;
        for (from, to) in replacements {
            ensure!(text.contains(from), "{file} no longer contains {from:?}");
            text = text.replacen(from, to, 1);
        }
        self.save(file, &text)
    }

    pub fn read(&self, file: &str) -> anyhow::Result<String> {
        fs::read_to_string(self.project.join(file)).context(file.to_owned())
    }

    pub fn save(&self, file: &str, text: &str) -> anyhow::Result<()> {
        let is_script = |folder: &PathBuf| Path::new(file).starts_with(folder.join("src"));
        ensure!(
            file.starts_with("data/") || self.scripts.iter().any(is_script),
            "an edit of {file} would spoil the real project's build"
        );
        Ok(fs::write(self.project.join(file), text)?)
    }

    pub fn wait_for_log(&mut self, text: &str) -> anyhow::Result<String> {
        self.sandbox.wait_for_log(&mut self.game, text)
    }
}

/// Undoes what the last test did, and gives the folders of the scripts' crates.
fn copy_project(copy: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let (real, crates) = (workspace().canonicalize()?, host::Workspace::read()?);
    let scripts = crates
        .script_folders()
        .map(|folder| folder.strip_prefix(&real).map(PathBuf::from));
    let scripts = scripts.collect::<Result<Vec<_>, _>>()?;
    mirror_with(&real, copy, &|file, bytes| {
        let file = file.strip_prefix(&real).unwrap_or(file);
        if !scripts.iter().any(|it| file == it.join("Cargo.toml")) {
            return bytes;
        }
        let manifest = String::from_utf8_lossy(&bytes);
        let manifest = manifest.replacen("version.workspace = true", "version = \"0.0.0-copy\"", 1);
        // The library's file is named without a hash.
        match file == Path::new("game/Cargo.toml") {
            true => manifest
                .replace("[lib]", "[lib]\nname = \"game_copy\"")
                .into(),
            false => manifest.into(),
        }
    })?;
    for folder in crates.optimised_folders() {
        for file in rules::files::walk(folder, usize::MAX).filter(|it| it.is_file()) {
            if let Ok(twin) = File::open(copy.join(file.strip_prefix(&real)?)) {
                twin.set_modified(file.metadata()?.modified()?)?;
            }
        }
    }
    Ok(scripts)
}
