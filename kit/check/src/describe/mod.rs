//! A scene as text that a person can review. A small edit changes few of its lines.

mod things;
mod tiles;

use crate::stored::{Document, Names, StoredTerrain, Tree};
use crate::toolbox::Toolbox;

/// It needs none of the files that the scene refers to, so any version of any scene will do.
pub fn describe(bytes: &[u8], toolbox: Toolbox, names: &Names) -> Result<Vec<String>, String> {
    let mut document = Document::read(bytes)?;
    crate::stored::forget_history(&mut document);
    let tree = Tree::of(document)?;
    let terrain = StoredTerrain::of(&tree, toolbox)?;
    let things = things::Things::of(&tree, &terrain, names);
    let sections = [
        tiles::sketches(&tree, &terrain),
        things.sections(),
        tiles::lists(&tree, &terrain),
    ];
    let sections = Vec::from_iter(sections.into_iter().flatten().filter(|it| it.len() > 1));
    Ok(sections.join(&String::new()))
}
