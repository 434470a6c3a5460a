//! Finds the scripts of a mode's `perks` crate, so that nobody keeps a list of them. The crate's
//! build script calls [`find`], and its `lib.rs` has
//! `include!(concat!(env!("OUT_DIR"), "/perks.rs"));`, which gives it `SCRIPTS`.

// Depending on `rules` would build all of it a second time.
#[path = "../../core/src/files/clutter.rs"]
mod clutter;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Takes each folder of the crate's `src`, with the `PerkKind` of the scripts under it as Rust code.
pub fn find(kinds: &[(&str, &str)]) -> io::Result<()> {
    let folder = |name| {
        (env::var_os(name).map(PathBuf::from))
            .ok_or_else(|| io::Error::other(format!("{name} is not set")))
    };
    // Cargo cannot tell a new file from an edited one, so this runs for both, in a few milliseconds.
    for (folder, _) in kinds {
        println!("cargo::rerun-if-changed=src/{folder}");
    }
    let source = source(&folder("CARGO_MANIFEST_DIR")?.join("src"), kinds)?;
    fs::write(folder("OUT_DIR")?.join("perks.rs"), source)
}

/// What [`find`] writes, for the folders under `root`.
pub fn source(root: &Path, kinds: &[(&str, &str)]) -> io::Result<String> {
    let (mut modules, mut table) = (String::new(), String::new());
    for (folder, kind) in kinds {
        for file in scripts_under(&root.join(folder))? {
            let name = file.file_stem().unwrap_or_default().to_string_lossy();
            modules += &format!("#[path = {file:?}] mod r#{name};\n");
            table += &format!(
                "rules::perk::PerkScript {{ name: {name:?}, kind: {kind}, read: r#{name}::read }},\n"
            );
        }
    }
    Ok(format!(
        "{modules}pub const SCRIPTS: &[rules::perk::PerkScript] = &[\n{table}];\n"
    ))
}

/// In the order of their paths.
fn scripts_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let named =
        |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", folder.display()));
    let mut found = Vec::new();
    for entry in folder.read_dir().map_err(named)? {
        match entry.map_err(named)?.path() {
            path if clutter::is_clutter(&path) => {}
            path if path.is_dir() => found.extend(scripts_under(&path)?),
            path => found.extend(is_script(&path).then_some(path)),
        }
    }
    found.sort();
    Ok(found)
}

/// A file manager gives a copy a name that is no module's.
fn is_script(file: &Path) -> bool {
    let is_module = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    file.extension() == Some("rs".as_ref())
        && file
            .file_stem()
            .and_then(|it| it.to_str())
            .is_some_and(is_module)
}
