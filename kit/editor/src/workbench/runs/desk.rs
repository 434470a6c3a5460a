use super::record::Record;
use crate::child::Launcher;
use crate::modes::Modes;
use crate::tab;
use anyhow::Context;
use fyrox::core::Uuid;
use fyroxed_base::Editor;
use std::collections::HashMap;
use std::path::PathBuf;

/// What each kind of run needs.
pub struct Desk {
    pub launcher: Launcher,
    pub modes: Modes,
    /// For copies of unsaved levels, and for reports.
    pub scratch: rules::files::ScratchFolder,
    /// By tab.
    pub records: HashMap<Uuid, Record>,
    /// How often the scripts, a prefab or a tile set have been read again.
    pub reloads: u64,
}

impl Desk {
    pub fn record(&mut self, tab: Uuid) -> &mut Record {
        self.records.entry(tab).or_default()
    }

    pub fn stored_proof(editor: &Editor, tab: Uuid) -> Option<PathBuf> {
        let level = editor.scenes.entry_by_scene_id(tab)?.path.as_deref()?;
        Some(rules::proof::file_for(level)).filter(|stored| stored.exists())
    }

    /// Writes a tab as it stands under its own file name, which may be the level's title.
    pub fn snapshot(
        &self,
        editor: &mut Editor,
        tab: Uuid,
        purpose: &str,
    ) -> anyhow::Result<PathBuf> {
        let file = editor
            .scenes
            .entry_by_scene_id(tab)
            .context("its tab has been closed")?
            .path
            .as_ref();
        let folder = self.scratch.path().join(purpose);
        std::fs::create_dir_all(&folder)?;
        let copy = folder.join(
            file.and_then(|file| file.file_name())
                .unwrap_or("level.rgs".as_ref()),
        );
        tab::snapshot(editor, tab, &copy)?;
        Ok(copy)
    }
}
