//! Importing a map again when it is saved while the game runs. The game then sees its level change.

use check::import::{Importer, Watch};
use fyrox::core::{log::Log, reflect::prelude::*, visitor::prelude::*};
use fyrox::plugin::{Plugin, PluginContext, error::GameResult};
use shell::SharedFileNews;
use sim::problem::FileProblem;
use std::fmt;

/// The plugin that does so.
#[derive(Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct Sources {
    importer: Importer,
    watch: Watch,
    news: SharedFileNews,
}

impl Sources {
    pub fn new(importer: Importer, news: SharedFileNews) -> Self {
        Self {
            importer,
            watch: Watch::start(|| {}),
            news,
        }
    }
}

impl Plugin for Sources {
    fn before_rendering(&mut self, _: PluginContext) -> GameResult {
        for due in self.watch.due() {
            let source = due.source.clone();
            match self.importer.follow(due) {
                Ok(outcome) => {
                    Log::info(format!("Imported {}", source.display()));
                    outcome.clashes().into_iter().for_each(Log::warn);
                    self.news.lock().note_whole(&source);
                }
                Err(error) => {
                    let own = error
                        .downcast_ref::<FileProblem>()
                        .filter(|it| it.file == source);
                    let cause = own.map_or(format!("{error:#}"), |it| it.cause.clone());
                    (self.news.lock()).note_broken(FileProblem::new(source, cause));
                }
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Sources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Sources")
    }
}

impl Visit for Sources {
    fn visit(&mut self, _name: &str, _visitor: &mut Visitor) -> VisitResult {
        Ok(())
    }
}
