//! The game as `./dev tune` runs it, on a copy of the sources that may be edited.

use crate::program::{Program, built, workspace};
use crate::sandbox::{Sandbox, mirror, write_if_changed};
use crate::{Desktop, Window};
use anyhow::{Context, ensure};
use std::env::join_paths;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

pub struct Tuning<'a> {
    pub game: Program,
    pub window: Window<'a>,
    pub sandbox: Sandbox,
    sources: PathBuf,
}

impl<'a> Tuning<'a> {
    /// `play` is a level and any options.
    pub fn start(desktop: &'a Desktop, play: &str) -> anyhow::Result<Self> {
        let program = built("executor", "keepsake-tune")?;
        let profile = program.parent().context("the program is in no folder")?;
        let target = profile
            .parent()
            .context("the program is in no target folder")?;
        let sources = target.join("tmp/tuning");
        copy_sources(&sources)?;

        let rust_libraries = Command::new("rustc")
            .args(["--print", "target-libdir"])
            .output()?
            .stdout;
        let libraries = join_paths([
            profile.join("deps"),
            String::from_utf8(rust_libraries)?.trim().into(),
        ])?;
        let mut sandbox = Sandbox::new()?;
        let mut command = desktop.command(&program, &sandbox);
        command
            .arg("play")
            .args(play.split(' '))
            .current_dir(&sources)
            .env("CARGO_TARGET_DIR", target)
            .env("LD_LIBRARY_PATH", libraries);
        let mut game = Program::start(&mut command)?;
        sandbox.wait_for_log(&mut game, "Screen: Playing")?;
        Ok(Self {
            game,
            window: desktop.window("^Keepsake$")?,
            sandbox,
            sources,
        })
    }

    /// Edits the coin script and saves it.
    pub fn edit_coin(&self, replacements: &[(&str, &str)]) -> anyhow::Result<()> {
        self.edit("game/src/scripts/coin.rs", replacements)
    }

    pub fn edit(&self, file: &str, replacements: &[(&str, &str)]) -> anyhow::Result<()> {
        let mut text = fs::read_to_string(self.sources.join(file))?;
        for (from, to) in replacements {
            ensure!(text.contains(from), "{file} no longer contains {from:?}");
            text = text.replacen(from, to, 1);
        }
        self.save(file, &text)
    }

    pub fn save(&self, file: &str, text: &str) -> anyhow::Result<()> {
        Ok(fs::write(self.sources.join(file), text)?)
    }

    pub fn wait_for_log(&mut self, text: &str) -> anyhow::Result<String> {
        self.sandbox.wait_for_log(&mut self.game, text)
    }
}

/// The copy shares the real engine build. With another version and library name, its own crates
/// are built beside the real ones and never take their place.
fn copy_sources(copy: &std::path::Path) -> anyhow::Result<()> {
    let manifest = fs::read_to_string(workspace().join("Cargo.toml"))?;
    let members = manifest
        .split_once("members = [")
        .and_then(|(_, rest)| rest.split_once(']'))
        .context("the workspace lists no members")?
        .0;
    for member in members.split('"').skip(1).step_by(2) {
        mirror(
            &workspace().join(member).join("src"),
            &copy.join(member).join("src"),
        )?;
        let manifest = fs::read_to_string(workspace().join(member).join("Cargo.toml"))?.replace(
            "[lib]\ncrate-type",
            "[lib]\nname = \"game_copy\"\ncrate-type",
        );
        write_if_changed(&copy.join(member).join("Cargo.toml"), manifest.as_bytes())?;
    }
    let version = concat!("version = \"", env!("CARGO_PKG_VERSION"), "\"");
    write_if_changed(
        &copy.join("Cargo.toml"),
        manifest
            .replacen(version, "version = \"0.0.0-copy\"", 1)
            .as_bytes(),
    )?;
    for part in ["Cargo.lock", "data", "rules/build.rs"] {
        mirror(&workspace().join(part), &copy.join(part))?;
    }
    Ok(())
}
