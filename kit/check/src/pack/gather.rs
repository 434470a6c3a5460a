//! Finding the files that must travel with some levels.

use super::released::{Released, options_of};
use fyrox::asset::manager::ResourceManager;
use fyrox::core::Uuid;
use fyrox::engine::{Engine, SerializationContext};
use rules::pack::{Manifest, Mentions, can_hold, is_authored};
use sim::assets::{as_text, missing_file, read_scene_file};
use sim::problem::FileProblem;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

struct Asset {
    file: PathBuf,
    bytes: Vec<u8>,
    mentions: Mentions,
}

/// All that the levels lead to, whoever made it.
pub(super) struct Gathering {
    resources: ResourceManager,
    context: Arc<SerializationContext>,
    levels: Vec<Mentions>,
    /// By id.
    assets: BTreeMap<String, Asset>,
}

/// A path as a pack may have it.
pub(super) fn portable(path: &Path) -> String {
    let parts = Vec::from_iter(path.iter().map(|it| it.to_string_lossy()));
    (parts.join("/")).replace(|sign: char| sign.is_control() || "\\:".contains(sign), "_")
}

impl Gathering {
    pub fn new(engine: &Engine) -> Self {
        Self {
            resources: engine.resource_manager.clone(),
            context: engine.serialization_context.clone(),
            levels: Vec::new(),
            assets: BTreeMap::new(),
        }
    }

    fn script_name(&self, id: &str) -> Option<String> {
        let scripts = self.context.script_constructors.map();
        Some(scripts.get(&id.parse().ok()?)?.name.clone())
    }

    /// One that the engine wrote in binary becomes text.
    fn read_authored(&self, file: &Path) -> Result<Asset, FileProblem> {
        let mut bytes = read_scene_file(file)?;
        if Mentions::in_file(&bytes).is_none() {
            bytes = (as_text(&bytes).map_err(|cause| FileProblem::new(file, cause))?).into();
        }
        let mentions = Mentions::in_file(&bytes).unwrap_or_default();
        if let Some(id) = (mentions.scripts.iter()).find(|id| self.script_name(id).is_none()) {
            let cause = format!("it needs a script that this game lacks: {id}");
            return Err(FileProblem::new(file, cause));
        }
        Ok(Asset {
            file: file.into(),
            bytes,
            mentions,
        })
    }

    fn read_asset(&self, file: &Path) -> Result<Asset, FileProblem> {
        if is_authored(file) {
            return self.read_authored(file);
        }
        Ok(Asset {
            file: file.into(),
            bytes: read_scene_file(file)?,
            mentions: Mentions::default(),
        })
    }

    /// Gives the level's text.
    pub fn add_level(&mut self, level: &Path) -> Result<Vec<u8>, FileProblem> {
        let uses = |asset: &Asset| {
            let ids = asset.mentions.files.iter();
            Vec::from_iter(ids.map(|id| (id.clone(), asset.file.clone())))
        };
        let level = self.read_authored(level)?;
        let mut open = uses(&level);
        while let Some((id, user)) = open.pop() {
            let Some(uuid) = (id.parse::<Uuid>().ok()).filter(|_| !self.assets.contains_key(&id))
            else {
                continue;
            };
            let missing = || FileProblem::new(user, format!("it needs {}", missing_file(uuid)));
            let file = (self.resources.uuid_to_resource_path(uuid)).ok_or_else(missing)?;
            if !self.resources.is_built_in_resource_path(&file) {
                let asset = self.read_asset(&file)?;
                open.extend(uses(&asset));
                self.assets.insert(id, asset);
            }
        }
        self.levels.push(level.mentions);
        Ok(level.bytes)
    }

    /// Those that players lack, and those that lead to one: the game's own hero would not show a
    /// picture that has been drawn over.
    fn travellers(&self) -> BTreeSet<&String> {
        let (released, mut found) = (Released::read(), BTreeSet::new());
        let is_new = |(id, asset): &(&String, &Asset)| !released.has(id, &asset.file);
        let mut open = Vec::from_iter(self.assets.iter().filter(is_new).map(|(id, _)| id));
        while let Some(id) = open.pop() {
            if found.insert(id) {
                let users = (self.assets.iter()).filter(|(_, it)| it.mentions.files.contains(id));
                open.extend(users.map(|(id, _)| id));
            }
        }
        found
    }

    /// Gives the files that travel, and lists them with what they need.
    pub fn finish(
        &self,
        manifest: &mut Manifest,
    ) -> Result<BTreeMap<String, Vec<u8>>, FileProblem> {
        let (travellers, mut files) = (self.travellers(), BTreeMap::new());
        for &id in &travellers {
            let Asset { file, bytes, .. } = &self.assets[id];
            let flaw = match can_hold(file) {
                true if !host::is_whole(file, bytes) => Some("it is cut off".into()),
                true => host::media_flaw(file, bytes),
                false => Some("a pack may hold only scenes, tiles, pictures and sounds".into()),
            };
            if let Some(flaw) = flaw {
                return Err(FileProblem::new(file, flaw));
            }
            if let Ok(options) = read_scene_file(&options_of(file)) {
                files.insert(portable(&options_of(file)), options);
            }
            manifest.files.insert(portable(file), id.clone());
            if files.insert(portable(file), bytes.clone()).is_some() {
                return Err(FileProblem::new(file, "another file has nearly its name"));
            }
        }
        let carried = travellers.iter().map(|&id| &self.assets[id].mentions);
        for mentions in carried.chain(&self.levels) {
            let ours = mentions.files.iter().filter(|id| !travellers.contains(id));
            let ours =
                ours.filter_map(|id| Some((id.clone(), portable(&self.assets.get(id)?.file))));
            manifest.needs.extend(ours);
            let scripts = mentions.scripts.iter();
            let scripts = scripts.filter_map(|id| Some((id.clone(), self.script_name(id)?)));
            manifest.scripts.extend(scripts);
        }
        Ok(files)
    }
}
