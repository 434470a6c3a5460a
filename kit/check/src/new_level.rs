//! Starting a level from its mode's starter.

use crate::content::set_declared;
use crate::palette::Palette;
use anyhow::{Context, ensure};
use fyrox::core::visitor::Visitor;
use fyrox::scene::Scene;
use rules::level::LEVELS_FOLDER;
use sim::assets::Assets;
use sim::declared::{Fact, facts_of};
use sim::mode::Mode;
use std::path::{Path, PathBuf};

/// What fits on a card of the level list.
pub const LONGEST_TITLE: usize = 24;

/// Saves a copy of the starter as the mode's last level, and gives its file. It never overwrites.
pub fn create(
    assets: &Assets,
    mode: &dyn Mode,
    palette: &Palette,
    title: &str,
) -> anyhow::Result<PathBuf> {
    let title = title.trim();
    let name = file_name(title, &sim::mode::level_files(mode))?;
    let file = Path::new(LEVELS_FOLDER).join(mode.name()).join(name);

    let mut scene = assets.scene(&palette.starter())?;
    let root = scene.graph.get_root();
    for (script, fact) in facts_of(&scene.graph[root]) {
        if let Fact::Titled(field) = fact {
            set_declared(&mut scene.graph[root], script, field, title.to_owned())
                .map_err(anyhow::Error::msg)?;
        }
    }
    save_new(&mut scene, &file)?;
    Ok(file)
}

pub fn save_new(scene: &mut Scene, file: &Path) -> anyhow::Result<()> {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor)?;
    rules::files::write_new(file, visitor.save_ascii_to_string().as_bytes())
        .with_context(|| file.display().to_string())
}

/// Such as `the_cellar`. It cannot lead out of a folder.
pub fn stem_for(title: &str) -> anyhow::Result<String> {
    ensure!(
        title.chars().count() <= LONGEST_TITLE,
        "A name can have at most {LONGEST_TITLE} characters."
    );
    // The engine writes a backslash as it is, and then misreads it.
    ensure!(!title.contains('\\'), "A name cannot hold a backslash.");
    let lowered = title.to_lowercase().replace('\'', "");
    let words = lowered.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    ensure!(!words.is_empty(), "Type a name with a letter or a digit.");
    Ok(words.join("_"))
}

/// Such as `4_the_cellar.rgs`. The number is the level's place in the menu.
fn file_name(title: &str, levels: &[PathBuf]) -> anyhow::Result<String> {
    let (wanted, mut last) = (stem_for(title)?, 0u32);
    for level in levels {
        let stem = level.file_stem().unwrap_or_default().to_string_lossy();
        let (number, name) = (stem.split_once('_'))
            .and_then(|(number, name)| Some((number.parse().ok()?, name)))
            .unwrap_or((0, &stem));
        ensure!(
            name.to_lowercase() != wanted,
            "{} already has that name. Pick another.",
            level.display()
        );
        last = last.max(number);
    }
    Ok(format!("{}_{wanted}.rgs", last.saturating_add(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(title: &str) -> Option<String> {
        let levels =
            ["maze/1_first.rgs", "maze/9_The_Mill.rgs", "maze/loose.rgs"].map(PathBuf::from);
        file_name(title, &levels).ok()
    }

    #[test]
    fn a_new_level_comes_last_and_stays_in_its_folder() {
        assert_eq!(named("Ann's Café").unwrap(), "10_anns_café.rgs");
        assert_eq!(named("../../ui/title").unwrap(), "10_ui_title.rgs");
    }

    #[test]
    fn a_taken_or_unusable_name_is_refused() {
        for title in ["the mill", "Loose", "", "?!", "a\\", &"x".repeat(25)] {
            assert_eq!(named(title), None, "{title}");
        }
    }
}
