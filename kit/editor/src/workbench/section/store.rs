//! Sections in files: the clipboard, which all of a person's editors share, and the stamps.

use super::clip::{Clip, kind_of};
use super::draft::Scope;
use crate::level::things::Picture;
use anyhow::{Context, ensure};
use check::palette::Palette;
use fyrox::core::log::Log;
use sim::assets::Assets;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

const STAMPS_FOLDER: &str = "data/stamps";

pub fn clipboard() -> PathBuf {
    rules::files::home().join("clipboard.rgs")
}

fn folder_for(palette: &Palette) -> PathBuf {
    Path::new(STAMPS_FOLDER).join(kind_of(palette))
}

impl Clip {
    /// Fails unless it is of this palette's kind.
    pub fn read(assets: &Assets, file: &Path, palette: &Palette) -> anyhow::Result<Self> {
        let clip = Self::from_scene(assets.scene(file)?);
        let clip = clip.with_context(|| file.display().to_string())?;
        ensure!(
            clip.kind() == kind_of(palette),
            "That section is from a level of another mode: \"{}\", where this is \"{}\".",
            clip.kind(),
            kind_of(palette)
        );
        Ok(clip)
    }

    pub fn copy(mut self) -> anyhow::Result<()> {
        let text = check::stored::new_scene_text(&mut self.scene).map_err(anyhow::Error::msg)?;
        let file = clipboard();
        rules::files::write_atomically(&file, text.as_bytes())
            .with_context(|| file.display().to_string())
    }

    /// It never overwrites.
    pub fn save_as_stamp(mut self, name: &str, palette: &Palette) -> anyhow::Result<()> {
        let stem = check::new_level::stem_for(name.trim())?;
        let file = folder_for(palette).join(format!("{stem}.rgs"));
        ensure!(
            !file.exists(),
            "{} already has that name. Pick another.",
            file.display()
        );
        let root = self.scene.graph.get_root();
        self.scene.graph[root].set_name(name.trim());
        check::new_level::save_new(&mut self.scene, &file)
    }
}

/// What the palette shows of one.
#[derive(Clone, PartialEq)]
pub struct Stamp {
    pub file: PathBuf,
    pub name: String,
    pub pictures: Arc<[Picture]>,
    modified: Option<SystemTime>,
}

/// Reads each file once for each change.
#[derive(Default)]
pub struct Stamps(Vec<Stamp>);

impl Stamps {
    /// One that cannot be read has no picture, and says why when it is picked.
    pub fn offered(&mut self, assets: &Assets, scope: Scope) -> Vec<Stamp> {
        let Some(palette) = scope.palette else {
            return Vec::new();
        };
        let known = std::mem::take(&mut self.0);
        for file in sim::scenes_in(folder_for(palette)) {
            let modified = rules::files::modified(&file);
            let is_same = |it: &&Stamp| it.file == file && it.modified == modified;
            let stamp = known.iter().find(is_same).cloned().unwrap_or_else(|| {
                let clip = Clip::read(assets, &file, palette);
                let clip = clip
                    .inspect_err(|error| Log::warn(format!("{error:#}")))
                    .ok();
                let name = |it: &Clip| it.scene.graph[it.scene.graph.get_root()].name_owned();
                let stem = file.file_stem().unwrap_or_default().to_string_lossy();
                Stamp {
                    name: clip.as_ref().map_or(stem.into(), name),
                    pictures: clip.map(|it| it.pictures(scope)).unwrap_or_default().into(),
                    file: file.clone(),
                    modified,
                }
            });
            self.0.push(stamp);
        }
        self.0.clone()
    }
}
