//! The pictures on the cards of levels. One that has none of its own is drawn in the background.

use fyrox::resource::texture::TextureResource;
use rules::worker::Worker;
use sim::Level;
use sim::portrait::Portrait;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

type Drawn = Vec<(PathBuf, TextureResource)>;

#[derive(Default)]
pub struct Pictures {
    ready: HashMap<PathBuf, TextureResource>,
    /// Their sheets are still loading.
    waiting: Vec<(PathBuf, Portrait)>,
    /// Started for the first that needs it.
    painter: Option<Worker<(PathBuf, Portrait), Drawn>>,
}

fn draw(jobs: Vec<(PathBuf, Portrait)>) -> Option<Drawn> {
    let cards = jobs.into_iter();
    let cards = cards.filter_map(|(file, portrait)| Some((file, portrait.card()?)));
    Some(cards.collect())
}

impl Pictures {
    pub fn order(&mut self, level: &Level) {
        let file = level.file.clone();
        match &level.card.picture {
            Some(own) => _ = self.ready.insert(file, own.clone()),
            None => (self.waiting).extend(Portrait::of_level(level).ok().map(|it| (file, it))),
        }
    }

    /// `None` until it is drawn. It never waits.
    pub fn of(&mut self, file: &Path) -> Option<TextureResource> {
        for job in self.waiting.extract_if(.., |(_, it)| !it.is_loading()) {
            (self.painter.get_or_insert_with(|| Worker::start(draw))).give(job);
        }
        let drawn = self.painter.as_ref().and_then(Worker::take_answer);
        self.ready.extend(drawn.into_iter().flatten());
        self.ready.get(file).cloned()
    }
}
