//! Starting a level from its mode's starter, and finding a level its file and its place.

mod size;

pub use size::{Size, starter_size};

use crate::content::set_declared;
use crate::palette::Palette;
use anyhow::{Context, ensure};
use fyrox::asset::{io::FsResourceIo, metadata::ResourceMetadata};
use fyrox::core::Uuid;
use fyrox::scene::Scene;
use rules::files::{self, is_portable_name, meta_of};
use rules::level::{ORDER_FILE, Order};
use sim::assets::Assets;
use sim::declared::{Fact, facts_of};
use sim::mode::{Mode, level_files, levels_folder};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// What fits on a card of the level list.
pub const LONGEST_TITLE: usize = 24;

/// Saves a copy of the starter as the mode's last level, and gives its file. It never overwrites.
/// With no size, it has the starter's. A piece goes into its palette's folder instead.
pub fn create(
    assets: &Assets,
    mode: &dyn Mode,
    palette: &Palette,
    title: &str,
    size: Option<Size>,
) -> anyhow::Result<PathBuf> {
    let title = title.trim();
    let file = match palette.folder.map(Path::new) {
        Some(folder) => {
            let is_unused = unused_names();
            let is_free = |name: &str| is_unused(&folder.join(name));
            folder.join(file_name(title, &sim::scenes_in(folder), is_free)?)
        }
        None => file_for(mode, title, None)?,
    };
    let mut scene = assets.scene(&palette.starter())?;
    let root = scene.graph.get_root();
    for (script, fact) in facts_of(&scene.graph[root]) {
        if let Fact::Titled(field) = fact {
            set_declared(&mut scene.graph[root], script, field, title.to_owned())
                .map_err(anyhow::Error::msg)?;
        }
    }
    if let Some(size) = size {
        size::grow(&mut scene.graph, palette.ground, size)?;
    }
    match palette.folder {
        Some(_) => with_new_id(&file, || save_new(&mut scene, &file))?,
        None => add(mode, &file, usize::MAX, || save_new(&mut scene, &file))?,
    }
    Ok(file)
}

/// Gives the level that `write` makes an id of its own, and this place in the menu or else the last.
pub fn add(
    mode: &dyn Mode,
    file: &Path,
    place: usize,
    write: impl FnOnce() -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut levels = pin_order(mode)?;
    files::make_folder(&levels_folder(mode))?;
    with_new_id(file, write)?;
    levels.insert(place.min(levels.len()), file.into());
    store_order(mode, &levels)
}

/// The id comes first, or a running game might give the file another.
fn with_new_id(file: &Path, write: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<()> {
    let (resource_id, meta) = (Uuid::new_v4(), meta_of(file));
    (ResourceMetadata { resource_id }.save_sync(&meta, &FsResourceIo))
        .map_err(|error| anyhow::anyhow!("{}: {error}", meta.display()))?;
    write().inspect_err(|_| _ = files::remove_file(&meta))
}

pub fn store_order(mode: &dyn Mode, levels: &[PathBuf]) -> anyhow::Result<()> {
    let folder = levels_folder(mode);
    Order::write(&folder, levels).with_context(|| folder.join(ORDER_FILE).display().to_string())
}

/// Stores the order as it is and gives it, so that what happens next to a file's name moves no level.
pub fn pin_order(mode: &dyn Mode) -> anyhow::Result<Vec<PathBuf>> {
    let levels = level_files(mode);
    store_order(mode, &levels).map(|()| levels)
}

/// The files beside an asset that belong to it, whether or not they are there.
pub fn companions(file: &Path) -> Vec<PathBuf> {
    let mut all = vec![
        meta_of(file),
        fyrox::core::append_extension(file, "options"),
    ];
    if file.extension() == Some("rgs".as_ref()) {
        all.extend([rules::proof::file_for(file), crate::meant::file_for(file)]);
        all.push(file.with_extension(crate::import::EXTENSION));
    }
    all
}

/// The file for a level with this title. `own` is the file that the level has now, if it has one.
pub fn file_for(mode: &dyn Mode, title: &str, own: Option<&Path>) -> anyhow::Result<PathBuf> {
    let (mut others, folder) = (level_files(mode), levels_folder(mode));
    others.retain(|other| Some(other.as_path()) != own);
    let is_unused = unused_names();
    let is_free = |name: &str| own == Some(&folder.join(name)) || is_unused(&folder.join(name));
    Ok(folder.join(file_name(title, &others, is_free)?))
}

/// Tells whether a new level can have a file. Under a deleted level's name it would be given that
/// one's records, or what that left behind.
pub(crate) fn unused_names() -> impl Fn(&PathBuf) -> bool {
    let past: HashSet<_> = files::known_names(".".as_ref()).into_iter().collect();
    move |file| {
        !past.contains(file) && !(companions(file).iter().chain([file])).any(|it| files::exists(it))
    }
}

pub fn save_new(scene: &mut Scene, file: &Path) -> anyhow::Result<()> {
    let text = crate::stored::new_scene_text(scene).map_err(anyhow::Error::msg)?;
    files::write_new(file, text.as_bytes()).with_context(|| file.display().to_string())
}

/// Such as `the_cellar`. It cannot lead out of a folder.
pub fn stem_for(title: &str) -> anyhow::Result<String> {
    ensure!(
        title.chars().count() <= LONGEST_TITLE,
        "A name can have at most {LONGEST_TITLE} characters."
    );
    // The engine writes a backslash as it is, and then misreads it.
    ensure!(!title.contains('\\'), "A name cannot hold a backslash.");
    stem_of(title).context("Type a name with a letter or a digit.")
}

/// The same for any text.
pub(crate) fn stem_of(title: &str) -> Option<String> {
    let lowered = title.to_lowercase().replace('\'', "");
    let words = lowered.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| words.join("_"))
}

/// Such as `the_cellar.rgs`, or `the_cellar_2.rgs` if that cannot be had.
fn file_name(
    title: &str,
    levels: &[PathBuf],
    is_free: impl Fn(&str) -> bool,
) -> anyhow::Result<String> {
    let wanted = stem_for(title)?;
    for level in levels {
        let stem = level.file_stem().unwrap_or_default();
        let stem = stem.to_string_lossy().to_lowercase();
        let numbered = (stem.split_once('_')).filter(|(number, _)| number.parse::<u32>().is_ok());
        ensure!(
            stem != wanted && numbered.is_none_or(|(_, name)| name != wanted),
            "{} already has that name. Pick another.",
            level.display()
        );
    }
    free_name(&wanted, is_free).context("Pick another name.")
}

pub(crate) fn free_name(stem: &str, is_free: impl Fn(&str) -> bool) -> Option<String> {
    let spares = (2..100_000).map(|number| format!("{stem}_{number}.rgs"));
    let mut names = std::iter::once(format!("{stem}.rgs")).chain(spares);
    names.find(|name| is_portable_name(name) && is_free(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(title: &str) -> Option<String> {
        let levels =
            ["maze/1_first.rgs", "maze/9_The_Mill.rgs", "maze/loose.rgs"].map(PathBuf::from);
        file_name(title, &levels, |name| name != "deleted.rgs").ok()
    }

    #[test]
    fn a_new_level_is_named_after_its_title_and_stays_in_its_folder() {
        assert_eq!(named("Ann's Café").unwrap(), "anns_café.rgs");
        assert_eq!(named("../../ui/title").unwrap(), "ui_title.rgs");
        assert_eq!(named("Room 101").unwrap(), "room_101.rgs");
    }

    #[test]
    fn a_file_name_that_cannot_be_had_gets_a_number() {
        assert_eq!(named("Con").unwrap(), "con_2.rgs");
        assert_eq!(named("Deleted").unwrap(), "deleted_2.rgs");
    }

    #[test]
    fn a_taken_or_unusable_name_is_refused() {
        let long = "x".repeat(25);
        for title in ["the mill", "1 first", "Loose", "", "?!", "a\\", &long] {
            assert_eq!(named(title), None, "{title}");
        }
    }
}
