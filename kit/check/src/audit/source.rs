//! Checking a Tiled map or an LDtk project as importing would make it.

use super::{Checker, unreadable};
use crate::import::{Importer, Request};
use maps::Problem;
use rules::proof::Progress;
use sim::problem::FileProblem;
use std::path::{Path, PathBuf};

impl Checker {
    /// The levels that importing a source would give, each with the file to name it by. With no
    /// mode, they are the project's levels from it, or else new ones of the likeliest mode.
    pub fn levels_from(
        &mut self,
        source: &Path,
        mode: Option<&str>,
        remark: &mut dyn FnMut(&str),
    ) -> Result<Vec<(PathBuf, Vec<u8>)>, FileProblem> {
        let (toolbox, folder) = (self.toolbox, source.with_file_name(""));
        let mut requests = Request::remembered(toolbox, source)?;
        requests.retain(|it| mode.is_none_or(|mode| mode == it.palette.mode));
        if requests.is_empty() {
            requests.push(
                match toolbox.drawn_palettes().find(|it| Some(it.mode) == mode) {
                    Some(palette) => Request::new(source, palette, &folder),
                    None => Request::likeliest(toolbox, source, &folder)?,
                },
            );
        }
        let (importer, mut levels) = (Importer::of(toolbox, &self.headless.engine), Vec::new());
        for request in requests {
            let outcome = importer.make(&request)?;
            outcome.remarks.iter().for_each(|it| remark(it));
            for Problem { file, cause } in outcome.unread {
                let message = format!(
                    "It needs {}, which cannot be used: {cause}.",
                    file.display()
                );
                self.report.add(source, None, message);
            }
            let made = outcome.levels;
            let is_alone = made.len() == 1;
            levels.extend(made.into_iter().map(|level| {
                // Each has a proof of its own beside the source.
                let [own, stem] = [source, &level.file]
                    .map(|it| it.file_stem().unwrap_or_default().display().to_string());
                let kind = source.extension().unwrap_or_default().display();
                match (level.is_new, is_alone) {
                    (false, _) => (level.file, level.bytes),
                    (true, true) => (source.into(), level.bytes),
                    (true, false) => (
                        source.with_file_name(format!("{own}#{stem}.{kind}")),
                        level.bytes,
                    ),
                }
            }));
        }
        Ok(levels)
    }

    /// For a level that is in no file as it stands.
    pub fn check_unwritten(
        &mut self,
        file: &Path,
        bytes: Vec<u8>,
        progress: &mut dyn FnMut(Progress),
    ) {
        self.report.files += 1;
        if let Err(problem) = self.check_authored(file, bytes, "rgs", progress) {
            self.report.add(file, None, unreadable(&problem.cause));
        }
    }
}
