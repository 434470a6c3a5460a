//! What goes with a file that has been renamed or moved.

use super::backups;
use crate::tab::front;
use crate::versions::Versions;
use anyhow::Context;
use check::new_level::companions;
use fyrox::core::{append_extension, log::Log};
use fyroxed_base::{Editor, Message};
use rules::level::{AssetId, LevelName};
use rules::perk::{Asset, PERK_EXTENSION, PERKS_FOLDER};
use rules::replay::{Replay, ReplayLevel};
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

/// Moves each of these that is there, over no other file. If one cannot be moved, all go back.
fn move_all(pairs: impl IntoIterator<Item = (PathBuf, PathBuf)>) -> anyhow::Result<()> {
    let mut moved = Vec::new();
    let mut there = (pairs.into_iter()).filter(|(from, _)| from.symlink_metadata().is_ok());
    let outcome = there.try_for_each(|(from, to)| {
        anyhow::ensure!(!to.exists(), "There is a {} already.", to.display());
        (to.parent().map_or(Ok(()), std::fs::create_dir_all))
            .and_then(|()| std::fs::rename(&from, &to))
            .with_context(|| format!("{} cannot be moved to {}", from.display(), to.display()))?;
        moved.push((from, to));
        Ok(())
    });
    for (from, to) in moved.iter().rev().filter(|_| outcome.is_err()) {
        Log::verify(std::fs::rename(to, from));
    }
    outcome
}

/// Moves an asset together with its [`companions`].
pub fn move_asset(old: &Path, new: &Path) -> anyhow::Result<()> {
    // The id goes first, or a running game might give the file another.
    let pairs = companions(old).into_iter().zip(companions(new));
    move_all(pairs.chain([(old.into(), new.into())]))
}

/// Makes the proof that lies beside a level name that level.
pub fn readdress_proof(level: &Path) -> anyhow::Result<()> {
    let file = rules::proof::file_for(level);
    let (Ok(mut proof), Some(name)) = (Replay::read(&file), LevelName::of_path(level)) else {
        return Ok(());
    };
    if matches!(&proof.level, ReplayLevel::Named(old) if *old != name) {
        proof.level = ReplayLevel::Named(name);
        if let Some(record) = &mut proof.record {
            record.level_id = AssetId::of_file(level);
        }
        proof.write(&file)?;
    }
    Ok(())
}

/// Takes along its tab, its backups, its [`companions`], and the perks that have it as their icon.
/// Doing so a second time changes nothing.
pub fn follow(editor: &mut Editor, versions: &Versions, old: &Path, new: &Path) {
    if let Some(version) = versions.held(old) {
        versions.hold(new, Some(version));
        versions.hold(old, None);
    }
    let front = front(editor);
    for tab in editor.scenes.iter_mut() {
        if tab.path.as_deref() == Some(old) {
            tab.path = Some(new.into());
            editor.message_sender.send(Message::ForceSync);
            if tab.id == front {
                let title = format!("Scene Preview - {}", new.display());
                (editor.scene_viewer).set_title(editor.engine.user_interfaces.first(), title);
            }
        }
    }
    let views = &mut editor.settings.data_mut().scene_settings;
    if let Some(view) = views.remove(old) {
        views.insert(new.into(), view);
    }
    for recent in &mut editor.settings.data_mut().recent.scenes {
        if recent == old {
            *recent = new.into();
        }
    }
    for (old, new) in companions(old).iter().zip(companions(new)) {
        bring_along(old, &new);
    }
    let [old_backups, new_backups] = [old, new].map(backups::folder_for);
    if let Some(folder) = new_backups.parent().filter(|_| old_backups.exists()) {
        Log::verify(std::fs::create_dir_all(folder));
        bring_along(&old_backups, &new_backups);
    }
    match new.extension().and_then(|kind| kind.to_str()) {
        Some("rgs") => {
            Log::verify(readdress_proof(new));
        }
        _ if sim::picture::is_picture(new) => {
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
