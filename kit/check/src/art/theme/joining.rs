//! The picture that is put together from a sheet which lacks some tiles, and keeping it up to date.

use super::layout::Layout;
use super::plan::Plan;
use crate::art::picture::{PICTURE_EXTENSIONS, Picture, has_extension, png_of};
use anyhow::Context;
use rules::files;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A theme's sheet has its layout in its name.
pub(super) fn sheet_stem(layout: Layout) -> String {
    format!("walls_{}", layout.id)
}

pub(super) fn joined_file(sheet: &Path) -> PathBuf {
    fyrox::core::append_extension(sheet, "joined.png")
}

fn layout_of(sheet: &Path) -> Option<Layout> {
    let id = sheet.file_stem()?.to_str()?.split('_').nth(1)?;
    Layout::ALL.into_iter().find(|it| it.id == id)
}

/// It leaves a file that is up to date alone.
fn join_again(sheet: &Path, layout: Layout) -> anyhow::Result<()> {
    let (picture, file) = (Picture::read(sheet)?, joined_file(sheet));
    let plan = Plan::new(picture.pixels.clone(), Some(layout)).map_err(|it| picture.problem(it))?;
    let (joined, _) = plan.arranged(Layout::OWN);
    match Picture::read(&file).map(|it| it.pixels) {
        Ok(earlier) if earlier == joined => Ok(()),
        Ok(earlier) if earlier.dimensions() != joined.dimensions() => Err(picture
            .problem("its tiles have another size now; make a new theme from it")
            .into()),
        _ => files::write_atomically(&file, &png_of(&joined)?)
            .with_context(|| file.display().to_string()),
    }
}

/// Knows when each theme's sheet was last saved.
#[derive(Default)]
pub struct Joiner(HashMap<PathBuf, Option<SystemTime>>);

impl Joiner {
    /// Joins each sheet that has been saved since, and gives what went wrong.
    pub fn follow(&mut self) -> Vec<anyhow::Error> {
        let files = super::folders()
            .into_iter()
            .flat_map(|it| files::listing(&it));
        let sheets = files
            .filter(|it| has_extension(it, PICTURE_EXTENSIONS) && files::is_file(&joined_file(it)));
        let problem = |sheet: PathBuf| {
            let saved = files::modified(&sheet);
            let is_new = self.0.insert(sheet.clone(), saved) != Some(saved);
            join_again(&sheet, layout_of(&sheet).filter(|_| is_new)?).err()
        };
        sheets.filter_map(problem).collect()
    }
}
