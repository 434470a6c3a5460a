//! Making a pack.

mod gather;
mod released;
mod signing;

pub use released::{RELEASED_FILES, note_release};
pub use signing::{usual_author, usual_title};

use crate::audit::in_words;
use crate::headless::Headless;
use crate::prove::{self, Inquiry};
use crate::toolbox::Toolbox;
use anyhow::{Context, ensure};
use fyrox::asset::{io::FsResourceIo, metadata::ResourceMetadata};
use fyrox::core::Uuid;
use gather::Gathering;
use rules::files::{exists, is_clutter, meta_of, write_atomically};
use rules::level::AssetId;
use rules::pack::{Inside, Listed, Manifest, PACK_VERSION, Pack, Signature, is_pack};
use rules::proof::{self, Answer};
use rules::replay::{Replay, ReplayLevel};
use sim::problem::FileProblem;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// What becomes of a level for which there is no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uncleared {
    Refused,
    Marked,
}

pub struct Order {
    /// In the menu's order.
    pub levels: Vec<PathBuf>,
    pub out: PathBuf,
    /// Without these, those of the pack that it replaces stay, or else the usual ones are taken.
    pub title: Option<String>,
    pub author: Option<String>,
    pub uncleared: Uncleared,
    /// For each level whose stored proof does not clear it.
    pub inquiry: Inquiry,
}

pub enum Outcome {
    Written {
        manifest: Manifest,
        bytes: usize,
    },
    /// Nothing has been written, because these levels are not cleared.
    Refused(Vec<FileProblem>),
}

/// A level that is known to start.
struct Entry {
    listed: Listed,
    text: Vec<u8>,
    /// Or else why there is none.
    proof: Result<Box<Replay>, FileProblem>,
}

/// A level outside `data/` has none until it is first packed. Players' records follow it, so it is
/// kept beside the level, where that can be done.
fn lasting_id(level: &Path) -> Option<AssetId> {
    if !exists(&meta_of(level)) {
        let resource_id = Uuid::new_v4();
        _ = ResourceMetadata { resource_id }.save_sync(&meta_of(level), &FsResourceIo);
    }
    AssetId::of_file(level)
}

impl Order {
    /// Before any time goes into proofs.
    fn check(&self) -> anyhow::Result<()> {
        let out = self.out.display();
        ensure!(
            !is_clutter(&self.out),
            "{out}: the game takes such a name for a hidden or temporary file, so give it another"
        );
        let is_empty = self.out.metadata().is_ok_and(|it| it.len() == 0);
        ensure!(
            !exists(&self.out) || is_empty || Manifest::of_file(&self.out).is_ok(),
            "{out}: it is there already and is no pack, so it is left alone"
        );
        for (what, text) in [("title", &self.title), ("author", &self.author)] {
            ensure!(
                text.as_deref().is_none_or(|it| Signature::fits(it.trim())),
                "the {what} must be one line of 1 to {} characters",
                Signature::MAX_LENGTH
            );
        }
        for level in &self.levels {
            ensure!(
                !is_pack(level) && Inside::of(level).is_none(),
                "{}: it is packed already; give the level that it was made from",
                level.display()
            );
        }
        Ok(())
    }

    fn signature(&self, levels: &[Listed]) -> Signature {
        let earlier = Manifest::of_file(&self.out).ok().map(|it| it.signature);
        let (title, author) = earlier.map(|it| (it.title, it.author)).unzip();
        let given = |text: &Option<String>| text.as_deref().map(|it| it.trim().to_owned());
        let usual = || match levels {
            [only] => usual_title(&only.title),
            _ => signing::title_of_file(&self.out),
        };
        Signature {
            title: given(&self.title).or(title).unwrap_or_else(usual),
            author: given(&self.author).or(author).unwrap_or_else(usual_author),
        }
    }

    fn enter(
        &self,
        (toolbox, headless): (Toolbox, &mut Headless),
        file: &Path,
        gathering: &mut Gathering,
        earlier: &[Entry],
    ) -> anyhow::Result<Entry> {
        let text = gathering.add_level(file)?;
        let scene = headless.assets().scene(file)?;
        ensure!(
            toolbox.lineup.roster.declared_in(&scene.graph).is_some(),
            "{}: it is not a level, and a pack holds only levels",
            file.display()
        );
        let level = prove::started(headless, file)
            .map_err(|check| FileProblem::new(file, in_words(&check.answer)))?;
        let stored = Replay::read(&proof::file_for(file)).ok();
        let check =
            toolbox.clear_check(headless, &level, stored.as_ref(), self.inquiry, &mut |_| {})?;
        let proof = match check.answer {
            Answer::Cleared { replay, .. } => Ok(replay),
            answer => Err(FileProblem::new(file, in_words(&answer))),
        };
        let stem = gather::portable(file.file_stem().unwrap_or_default().as_ref());
        let mut names = (1..u32::MAX).map(|number| match number {
            1 => format!("levels/{stem}.rgs"),
            _ => format!("levels/{stem} ({number}).rgs"),
        });
        let name = names.find(|name| earlier.iter().all(|it| it.listed.file != *name));
        let name = name.context("there are too many levels")?;
        // A copy may have its original's.
        let id = lasting_id(file).filter(|id| earlier.iter().all(|it| it.listed.id != *id));
        let listed = Listed {
            id: id.unwrap_or_else(|| AssetId(name.clone())),
            file: name,
            title: level.card.title,
            mode: level.mode.name().into(),
            is_cleared: proof.is_ok(),
        };
        Ok(Entry {
            listed,
            text,
            proof,
        })
    }

    /// `begin` hears of each level before it is proven.
    pub fn carry_out(
        &self,
        toolbox: Toolbox,
        headless: &mut Headless,
        mut begin: impl FnMut(&Path),
    ) -> anyhow::Result<Outcome> {
        self.check()?;
        let (mut gathering, mut entries) = (Gathering::new(&headless.engine), Vec::new());
        for (place, file) in self.levels.iter().enumerate() {
            if !self.levels[..place].contains(file) {
                begin(file);
                entries.push(self.enter((toolbox, headless), file, &mut gathering, &entries)?);
            }
        }
        let unproven = Vec::from_iter(entries.iter().filter_map(|it| it.proof.clone().err()));
        if self.uncleared == Uncleared::Refused && !unproven.is_empty() {
            return Ok(Outcome::Refused(unproven));
        }
        let levels = Vec::from_iter(entries.iter().map(|it| it.listed.clone()));
        let mut manifest = Manifest {
            version: PACK_VERSION,
            signature: self.signature(&levels),
            levels,
            files: BTreeMap::new(),
            needs: BTreeMap::new(),
            scripts: BTreeMap::new(),
        };
        let mut files = gathering.finish(&mut manifest)?;
        for entry in entries {
            if let Ok(mut proof) = entry.proof {
                proof.level = ReplayLevel::InPack(manifest.link(&entry.listed));
                files.insert(entry.listed.proof(), proof.to_bytes()?);
            }
            files.insert(entry.listed.file, entry.text);
        }
        let out = || self.out.display().to_string();
        let bytes = Pack::write(&manifest, &files).with_context(out)?;
        write_atomically(&self.out, &bytes).with_context(out)?;
        let bytes = bytes.len();
        Ok(Outcome::Written { manifest, bytes })
    }
}
