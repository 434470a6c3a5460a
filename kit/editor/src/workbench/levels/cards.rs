//! What the window shows of each level's file. Only those in sight are read, in the background.

use crate::modes::Modes;
use crate::switchboard::Opener;
use check::content::Content;
use fyrox::core::reflect::Reflect;
use fyrox::resource::texture::TextureResource;
use fyrox::scene::node::Node;
use fyroxed_base::Editor;
use rules::run::StateHash;
use sim::assets::{Assets, read_scene_file};
use sim::declared::{Fact, Field, facts_of};
use sim::problem::{FileProblem, guarded};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::SystemTime;

/// The field of a level's root that holds its title.
pub struct Title {
    pub script: usize,
    pub field: Field,
    pub text: String,
}

impl Title {
    pub fn of(root: &Node) -> Option<Self> {
        let (script, field) = facts_of(root).into_iter().find_map(|it| match it {
            (script, Fact::Titled(field)) => Some((script, field)),
            _ => None,
        })?;
        let mut text = None;
        root.script(script)?.field(field.name(), &mut |value| {
            value.inspect(|it| it.downcast_ref::<String>(&mut |it| text = it.cloned()));
        });
        Some(Self {
            script,
            field,
            text: text?,
        })
    }

    /// As the game shows it.
    pub fn shown(root: &Node, file: &Path) -> String {
        let title = Self::of(root).filter(|it| !it.text.trim().is_empty());
        title.map_or_else(|| Self::from_name(file), |it| it.text)
    }

    pub fn from_name(file: &Path) -> String {
        let stem = file.file_stem().unwrap_or_default();
        stem.to_string_lossy().replace('_', " ")
    }
}

/// The picture in the script that has the title.
fn own_picture(root: &Node) -> Option<TextureResource> {
    let mut picture = None;
    root.script(Title::of(root)?.script)?
        .fields_ref(&mut |fields| {
            for field in fields {
                let value = field.value.field_value_as_reflect();
                value.downcast_ref::<Option<TextureResource>>(&mut |it| {
                    picture = picture.take().or(it.cloned().flatten())
                });
            }
        });
    picture
}

pub struct Card {
    pub title: String,
    pub par: Option<u32>,
    pub picture: Option<TextureResource>,
    pub digest: StateHash,
}

impl Card {
    pub fn read(assets: &Assets, file: &Path) -> Result<Self, FileProblem> {
        let bytes = read_scene_file(file)?;
        let scene = assets.scene_from(&bytes, file)?;
        let level = Content::of(&scene.graph);
        let root = &level.graph[level.root];
        Ok(Self {
            title: Title::shown(root, file),
            par: check::meant::par_of(level),
            picture: own_picture(root).or_else(|| sim::portrait::card(level.graph, level.root)),
            digest: StateHash::of_text(&bytes),
        })
    }
}

type Stamp = Option<(SystemTime, u64)>;
type Reading = Result<Card, FileProblem>;

fn stamp(file: &Path) -> Stamp {
    let facts = file.metadata().ok()?;
    Some((facts.modified().ok()?, facts.len()))
}

#[derive(Default)]
pub struct Cards {
    read: HashMap<PathBuf, (Stamp, Reading)>,
    /// These stay on show until they have been read again.
    in_doubt: HashSet<PathBuf>,
    coming: Option<Receiver<(PathBuf, Stamp, Reading)>>,
}

impl Cards {
    /// `None` until the file has been read as it is now.
    pub fn get(&self, file: &Path) -> Option<&Reading> {
        let (then, card) = self.read.get(file)?;
        (*then == stamp(file)).then_some(card)
    }

    /// Their prefabs may have changed, or been mended.
    pub fn doubt_all(&mut self) {
        self.in_doubt.extend(self.read.keys().cloned());
    }

    /// Gives whether there is any news.
    pub fn take_in(&mut self) -> bool {
        let mut has_news = false;
        while let Some(coming) = &self.coming {
            match coming.try_recv() {
                Ok((file, stamp, card)) => {
                    self.in_doubt.remove(&file);
                    self.read.insert(file, (stamp, card));
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.coming = None,
            }
            has_news = true;
        }
        has_news
    }

    /// Sends for those of these that need reading, unless some are on their way.
    pub fn send_for(&mut self, files: &[PathBuf], editor: &Editor, modes: Modes, opener: &Opener) {
        let is_due = |file: &&PathBuf| self.get(file).is_none() || self.in_doubt.contains(*file);
        let due = Vec::from_iter(files.iter().filter(is_due).cloned());
        if self.coming.is_some() || due.is_empty() {
            return;
        }
        let (assets, waker) = (modes.assets(editor), opener.waker.clone());
        let (sender, coming) = channel();
        opener.in_background(move || {
            for file in due {
                let stamp = stamp(&file);
                let card = guarded(&file, || Card::read(&assets, &file).map_err(|it| it.cause));
                _ = sender.send((file, stamp, card));
                waker.wake();
            }
        });
        self.coming = Some(coming);
    }
}
