//! Reading what goes into a web build.

use super::GLUE;
use anyhow::Context;
use rules::files::is_clutter;
use std::collections::BTreeMap;
use std::path::Path;
use walkdir::WalkDir;

/// By name, with `/` between folders on every system.
pub(super) type Files = BTreeMap<String, Vec<u8>>;

pub(super) fn read(file: &Path) -> anyhow::Result<Vec<u8>> {
    std::fs::read(file).with_context(|| format!("{} cannot be read", file.display()))
}

pub(super) fn name_of(path: &Path) -> Option<String> {
    let steps: Option<Vec<_>> = path.iter().map(|it| it.to_str()).collect();
    Some(steps?.join("/"))
}

/// Every file below a folder but for clutter, each named by `prefix` and its path from there.
pub(super) fn under(folder: &Path, prefix: &str) -> anyhow::Result<Files> {
    let mut files = Files::new();
    let walk = WalkDir::new(folder).follow_links(true).into_iter();
    for entry in walk.filter_entry(|it| it.depth() == 0 || !is_clutter(it.path())) {
        let entry = match entry {
            Ok(entry) => entry,
            // An editor's lock may be a link that leads nowhere.
            Err(error) if error.depth() > 0 && error.path().is_some_and(is_clutter) => continue,
            Err(error) => {
                let (path, cause) = (error.path().unwrap_or(folder), error.io_error());
                let cause =
                    cause.map_or("it links to a folder above it".into(), |it| it.to_string());
                anyhow::bail!("{} cannot be read: {cause}", path.display());
            }
        };
        if entry.file_type().is_file() {
            let path = entry.path();
            let name = name_of(path.strip_prefix(folder)?)
                .with_context(|| format!("{}: its name is not Unicode", path.display()))?;
            files.insert(format!("{prefix}{name}"), read(path)?);
        }
    }
    Ok(files)
}

/// The page's own files, and the scripts that wasm-bindgen has written.
pub(super) fn page(page: &Path, code: &Path) -> anyhow::Result<Files> {
    let mut files = under(page, "")?;
    files.insert(GLUE.into(), read(&code.join(GLUE))?);
    let snippets = code.join("snippets");
    if snippets.is_dir() {
        files.extend(under(&snippets, "snippets/")?);
    }
    // Git would change these line ends on the way to a host, and the worker goes by each file's size.
    for bytes in files.values_mut() {
        if let Some(text) = str::from_utf8(bytes).ok().filter(|it| it.contains('\r')) {
            *bytes = text.replace("\r\n", "\n").into();
        }
    }
    Ok(files)
}
