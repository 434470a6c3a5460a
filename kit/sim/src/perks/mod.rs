//! The perks in `data/perks`, as a mode's code gets them.

mod icon;

pub use icon::{MAX_ICON_BYTES, read_icon, read_shared_icon};

use crate::problem::FileProblem;
use fyrox::core::parking_lot::Mutex;
use fyrox::resource::texture::TextureResource;
use rules::perk::{Asset, Catalogue, Entry, PERKS_FOLDER, PerkId, PerkProblem, PerkScript};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

/// Nothing is read until it is asked for. Clones share what has been read.
#[derive(Clone, Debug, Default)]
pub struct Perks(Arc<Mutex<Shelf>>);

#[derive(Debug, Default)]
struct Shelf {
    scripts: Vec<PerkScript>,
    catalogue: Option<Arc<Catalogue>>,
    /// The last good version of every asset that has been seen. It holds no code, so a script
    /// reload keeps it.
    known: Option<BTreeMap<PerkId, Asset>>,
    problems: Vec<FileProblem>,
    /// The shared perk that was last tried.
    lent: Option<(PerkId, Entry)>,
    /// By path.
    icons: HashMap<String, Option<TextureResource>>,
}

/// What reading the assets again has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PerkNews {
    /// Whether a run could go differently now.
    pub affect_play: bool,
    pub added: Vec<PerkId>,
}

impl Perks {
    pub fn new(scripts: Vec<PerkScript>) -> Self {
        let perks = Self::default();
        perks.use_scripts(scripts);
        perks
    }

    /// For those that a reload has kept, since it keeps no code.
    pub fn use_scripts(&self, scripts: Vec<PerkScript>) {
        let mut shelf = self.0.lock();
        (shelf.scripts, shelf.catalogue) = (scripts, None);
    }

    /// One from any folder.
    pub fn read(&self, file: &Path) -> Result<Entry, PerkProblem> {
        Entry::read(file, &self.0.lock().scripts)
    }

    /// Ask each time: a reload replaces it.
    pub fn catalogue(&self) -> Arc<Catalogue> {
        let mut shelf = self.0.lock();
        shelf.catalogue.clone().unwrap_or_else(|| shelf.read())
    }

    /// `None` if there is no such perk, or its picture cannot be read.
    pub fn icon(&self, id: &PerkId) -> Option<TextureResource> {
        let file = self.catalogue().get(id)?.asset.icon.clone();
        let mut shelf = self.0.lock();
        let icon = shelf.icons.entry(file);
        icon.or_insert_with_key(|file| read_icon(file).ok()).clone()
    }

    /// Lets a run be granted a perk from outside `data/`. No shop offers it.
    pub fn lend(&self, file: &Path, mut entry: Entry, icon: TextureResource) -> PerkId {
        // No file in `data/` can have either name.
        let id = PerkId(format!("shared/{}", PerkId::of_file(file)));
        entry.asset.icon = id.to_string();
        let mut shelf = self.0.lock();
        shelf.icons.insert(id.to_string(), Some(icon));
        (shelf.lent, shelf.catalogue) = (Some((id.clone(), entry)), None);
        id
    }

    /// The assets that were broken when they were last read.
    pub fn problems(&self) -> Vec<FileProblem> {
        self.0.lock().problems.clone()
    }

    /// Whether a file is a broken asset with no good version to fall back on.
    pub fn leaves_out(&self, file: &Path) -> bool {
        let is_broken = self.problems().iter().any(|problem| problem.file == file);
        is_broken && self.catalogue().get(&PerkId::of_file(file)).is_none()
    }

    /// A broken asset keeps its last good version. Perks that nothing has asked for stay unread.
    pub fn read_again(&self) -> PerkNews {
        let mut shelf = self.0.lock();
        let Some(known) = shelf.known.clone() else {
            return PerkNews::default();
        };
        let (old, new) = (shelf.catalogue.clone(), shelf.read());
        let ids = new.iter().map(|(id, _)| id);
        PerkNews {
            affect_play: old.is_none_or(|old| !old.plays_like(&new)),
            added: ids.filter(|&id| !known.contains_key(id)).cloned().collect(),
        }
    }

    /// A picture that cannot be read keeps its last good version.
    pub fn read_icons_again(&self) {
        for (file, icon) in &mut self.0.lock().icons {
            *icon = read_icon(file).ok().or(icon.take());
        }
    }
}

/// Why these scripts refuse the asset with these contents, if they do.
pub fn flaw_in(bytes: &[u8], scripts: &[PerkScript]) -> Option<String> {
    let entry = Asset::parse(bytes).and_then(|asset| Entry::of(asset, scripts));
    entry.err().map(|flaw| flaw.to_string())
}

impl Shelf {
    fn read(&mut self) -> Arc<Catalogue> {
        let (mut catalogue, problems) = Catalogue::read(PERKS_FOLDER.as_ref(), &self.scripts);
        let known = self.known.get_or_insert_default();
        known.extend((catalogue.iter()).map(|(id, entry)| (id.clone(), entry.asset.clone())));
        self.problems.clear();
        for problem in problems {
            let id = PerkId::of_file(&problem.file);
            if let Some(Ok(last_good)) = known
                .get(&id)
                .cloned()
                .map(|asset| Entry::of(asset, &self.scripts))
            {
                catalogue.insert(id, last_good);
            }
            (self.problems).push(FileProblem::new(problem.file, problem.cause));
        }
        if let Some((id, entry)) = self.lent.clone() {
            catalogue.lend(id, entry);
        }
        self.catalogue.insert(Arc::new(catalogue)).clone()
    }
}

impl Serialize for Perks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.lock().known.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Perks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Arc::new(Mutex::new(Shelf {
            known: Deserialize::deserialize(deserializer)?,
            ..Shelf::default()
        }))))
    }
}
