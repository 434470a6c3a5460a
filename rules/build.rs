//! Finds the perks' scripts, so that nobody keeps a list of them.

#[path = "src/files/clutter.rs"]
mod clutter;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Each folder of `src/perks`, and the `Kind` of the scripts under it.
const KINDS: [(&str, &str); 4] = [
    ("modifiers", "Modifier"),
    ("gifts", "Gift"),
    ("upgrades", "Upgrade"),
    ("gauntlet", "Gauntlet"),
];

fn scripts_under(folder: &Path, found: &mut Vec<PathBuf>) {
    for path in clutter::listing(folder) {
        // A file manager gives a copy a name that is no module's.
        let is_script = path.extension() == Some("rs".as_ref())
            && (path.file_stem().and_then(|name| name.to_str()))
                .is_some_and(|name| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'));
        if path.is_dir() {
            scripts_under(&path, found);
        } else if is_script {
            found.push(path);
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=src/perks");
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("src/perks");
    let (mut modules, mut table) = (String::new(), String::new());
    for (folder, kind) in KINDS {
        let mut files = Vec::new();
        scripts_under(&root.join(folder), &mut files);
        files.sort();
        for file in files {
            let name = file.file_stem().unwrap_or_default().to_string_lossy();
            writeln!(modules, "#[path = {file:?}] mod r#{name};")?;
            writeln!(
                table,
                "Script {{ name: {name:?}, kind: Kind::{kind}, read: r#{name}::read }},"
            )?;
        }
    }
    let source = format!("{modules}pub const ALL: &[Script] = &[\n{table}];\n");
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("perks.rs"),
        source,
    )?)
}
