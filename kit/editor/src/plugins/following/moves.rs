//! What goes with a file that has been renamed or moved.

use fyrox::core::{append_extension, log::Log};
use fyroxed_base::{Editor, Message};
use rules::perk::{Asset, PERK_EXTENSION, PERKS_FOLDER};
use std::path::{Path, PathBuf};

pub fn beside(file: &Path, extension: &str) -> PathBuf {
    append_extension(file, extension)
}

fn bring_along(old: &Path, new: &Path) {
    if old.exists() && !new.exists() {
        Log::verify(std::fs::rename(old, new));
    }
}

/// A file manager moves a file without its `.meta` file. These are the assets that have just been
/// touched: those that had an id, and those that had none.
pub fn bring_ids_along((mut gone, mut new): (Vec<&PathBuf>, Vec<&PathBuf>)) {
    gone.retain(|file| !file.exists() && beside(file, "meta").exists());
    new.retain(|file| file.exists() && !beside(file, "meta").exists());
    let is_one_pair = gone.len() == 1 && new.len() == 1;
    for old in gone {
        let is_it = |new: &&&PathBuf| match is_one_pair {
            true => new.extension() == old.extension(),
            false => new.file_name() == old.file_name(),
        };
        if let Some(new) = new.iter().find(is_it) {
            bring_along(&beside(old, "meta"), &beside(new, "meta"));
        }
    }
}

/// Takes along its tab, its options, a level's proof and marks, and the perks that have it as their icon.
pub fn follow(editor: &mut Editor, old: &Path, new: &Path) {
    for tab in editor.scenes.iter_mut() {
        if tab.path.as_deref() == Some(old) {
            tab.path = Some(new.into());
            editor.message_sender.send(Message::ForceSync);
        }
    }
    let views = &mut editor.settings.data_mut().scene_settings;
    if let Some(view) = views.remove(old) {
        views.insert(new.into(), view);
    }
    bring_along(&beside(old, "options"), &beside(new, "options"));
    match new.extension().and_then(|kind| kind.to_str()) {
        Some("rgs") => {
            for file_for in [rules::proof::file_for, check::meant::file_for] {
                bring_along(&file_for(old), &file_for(new));
            }
        }
        Some("png") => {
            let files = rules::files::listing(PERKS_FOLDER.as_ref()).into_iter();
            for file in files.filter(|file| file.extension() == Some(PERK_EXTENSION.as_ref())) {
                if let Some(mut perk) = (Asset::read(&file).ok()).filter(|it| *old == *it.icon) {
                    perk.icon = new.to_string_lossy().into();
                    Log::verify(perk.write(&file));
                }
            }
        }
        _ => {}
    }
}
