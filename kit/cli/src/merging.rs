//! `keepsake merge`.

use check::command::{Console, Verdict};
use check::headless::Headless;
use check::merge::{Conflict, Side, Three, Version};
use check::stored::Names;
use check::toolbox::Toolbox;
use fyrox::core::append_extension;
use rules::files::write_atomically;
use serde_json::json;
use sim::assets::read_scene_file;
use sim::problem::FileProblem;
use std::path::{Path, PathBuf};

/// The game and the editor ignore a file that ends so.
const OTHER_CHOICE: &str = "theirs.orig";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The version that both sides began with
    base: PathBuf,
    /// One side's version, which the result replaces; in a conflict, its values stay
    ours: PathBuf,
    /// The other side's version
    theirs: PathBuf,
    /// The file that these are versions of, which git gives as %P [default: OURS]
    #[arg(long, value_name = "LEVEL.rgs")]
    name: Option<PathBuf>,
}

fn write(file: &Path, bytes: &[u8]) -> Result<(), FileProblem> {
    write_atomically(file, bytes).map_err(|error| FileProblem::new(file, error))
}

pub fn merge(toolbox: Toolbox, console: Console, args: &Args) -> anyhow::Result<Verdict> {
    let files = Three {
        base: &args.base,
        ours: &args.ours,
        theirs: &args.theirs,
    };
    let files = files.map(|it| console.project.locate(it));
    let name = (args.name.as_ref()).map_or(files.ours.clone(), |it| console.project.locate(it));
    // Git's own files have made-up names.
    let called = match args.name {
        Some(_) => (Three {
            base: "the common version",
            ours: "our version",
            theirs: "their version",
        })
        .map(|side| format!("{side} of {}", name.display()).into()),
        None => files.clone(),
    };
    let bytes = files
        .as_ref()
        .zip(called.as_ref())
        .try_map(|(file, called)| {
            read_scene_file(file).map_err(|problem| FileProblem::new(called, problem.cause))
        })?;
    let versions =
        (called.as_ref().zip(bytes.as_ref())).map(|(file, bytes)| Version { file, bytes });
    // Git is at work in the project.
    let names = Names::of(&Headless::read_only(toolbox)?);
    let merge = |winner| check::merge::merge(versions, winner, toolbox, &names);

    let merged = merge(Side::Ours)?;
    let mut other_choice = None;
    if !merged.conflicts.is_empty() {
        let theirs = merge(Side::Theirs)?.bytes;
        let file = append_extension(&name, OTHER_CHOICE);
        match theirs == merged.bytes {
            // One from an earlier merge would pass for this one's.
            true => _ = std::fs::remove_file(file),
            false => write(other_choice.insert(file), &theirs)?,
        }
    }
    write(&files.ours, &merged.bytes)?;

    let name = name.display();
    let mut lines = vec![match merged.conflicts.len() {
        0 => format!("Merged {name}."),
        1 => format!("{name} has 1 conflict. All else is merged."),
        count => format!("{name} has {count} conflicts. All else is merged."),
    }];
    lines.extend(
        merged
            .conflicts
            .iter()
            .map(|it| format!("  Conflict {}{it}", lead_in(it))),
    );
    lines.extend(merged.remarks.iter().map(|it| format!("  Look {it}")));
    lines.extend(other_choice.iter().map(|file| {
        format!(
            "It has our values. The same merge with theirs is in {}.",
            file.display()
        )
    }));
    let conflict = |it: &Conflict| json!({"place": it.place.map(|it| [it.x, it.y]), "message": it.to_string()});
    let value = json!({
        "file": name.to_string(),
        "conflicts": Vec::from_iter(merged.conflicts.iter().map(conflict)),
        "remarks": merged.remarks,
        "theirs": other_choice.map(|it| it.display().to_string()),
    });
    console.output.print(&value, lines.join("\n"));
    Ok(Verdict::of(merged.conflicts.is_empty()))
}

fn lead_in(conflict: &Conflict) -> &'static str {
    if conflict.place.is_some() { "" } else { "in " }
}
