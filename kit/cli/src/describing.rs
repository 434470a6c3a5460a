//! `keepsake describe`.

use anyhow::Context;
use check::command::{Console, Verdict};
use check::headless::Headless;
use check::stored::Names;
use check::toolbox::Toolbox;
use serde_json::json;
use sim::assets::read_scene_file;
use sim::mode::level_files;
use sim::problem::FileProblem;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A mode, meaning its first level, or the path of a level, a room or a prefab
    level: PathBuf,
}

pub fn describe(toolbox: Toolbox, console: Console, args: &Args) -> anyhow::Result<Verdict> {
    let roster = console.lineup.roster;
    let file = match args.level.to_str().and_then(|name| roster.named(name)) {
        Some(mode) => (level_files(mode).into_iter().next())
            .with_context(|| format!("data/levels/{} holds no level", mode.name()))?,
        None => console.find_level(&args.level)?,
    };
    let bytes = read_scene_file(&file)?;
    // Git is at work in the project.
    let names = Names::of(&Headless::read_only(toolbox)?);
    let lines = check::describe::describe(&bytes, toolbox, &names)
        .map_err(|cause| FileProblem::new(&file, cause))?;
    let value = json!({"file": file.display().to_string(), "lines": lines});
    console.output.print(&value, lines.join("\n"));
    Ok(Verdict::Holds)
}
