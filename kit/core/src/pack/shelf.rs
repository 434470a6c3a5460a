//! The packs that a player has.

use super::{Manifest, PACK_EXTENSION, Pack, PackError, PackLink, archive, is_pack};
use crate::files::{exists, is_clutter, listing, write_atomically};
use crate::shared::{Listing, SHARED_FOLDER, SharedKind};
use std::path::{Path, PathBuf};

/// Within the project. The packs that lie directly in it come with the game.
pub const SHIPPED_PACKS: &str = "data/packs";

fn in_shared(home: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let files = Listing::of(&home.join(SHARED_FOLDER)).files.into_iter();
    files.filter_map(|(file, kind)| (kind == SharedKind::Pack).then_some(file))
}

/// Those that come with the game, but for any that the player has another version of.
pub fn shipped(home: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let own = Vec::from_iter(in_shared(home).filter_map(|it| Manifest::of_file(&it).ok()));
    let is_replaced = move |file: &Path| {
        Manifest::of_file(file).is_ok_and(|it| own.iter().any(|own| are_alike(own, &it)))
    };
    (listing(SHIPPED_PACKS.as_ref()).into_iter()).filter(move |it| is_pack(it) && !is_replaced(it))
}

/// The player's own, and then the game's.
pub fn installed(home: &Path) -> Vec<PathBuf> {
    in_shared(home).chain(shipped(home)).collect()
}

/// The levels that a player's packs have for one mode.
pub fn levels_of_mode(home: &Path, mode: &str) -> Vec<PathBuf> {
    let of_pack = |file: PathBuf| {
        let levels = Manifest::of_file(&file).map_or(Vec::new(), |it| it.levels);
        let levels = levels.into_iter().filter(|it| it.mode == mode);
        levels.map(move |it| file.join(it.file))
    };
    installed(home).into_iter().flat_map(of_pack).collect()
}

impl PackLink {
    /// Its level's file: in the very version that was played, if that is among `packs`.
    pub fn find_in(&self, packs: &[PathBuf]) -> Option<PathBuf> {
        let found = packs.iter().filter_map(|file| {
            let manifest = Manifest::of_file(file).ok()?;
            let level = file.join(&manifest.level_of(self)?.file);
            let digest = Pack::open(file).ok().map(|it| it.digest);
            let is_same = digest.is_some() && digest == self.digest;
            Some(((is_same, manifest.signature == self.pack), level))
        });
        let found = found.rev().max_by_key(|(likeness, _)| *likeness);
        found.map(|(_, level)| level)
    }
}

/// Whether two packs are versions of one.
fn are_alike(one: &Manifest, other: &Manifest) -> bool {
    let mut links = one.levels.iter().map(|it| one.link(it));
    one.signature == other.signature && links.any(|it| other.level_of(&it).is_some())
}

/// Copies a pack into the shared folder, and gives where it is now. It takes the place of another
/// version of itself, which is kept as a `.bak` file. No other file is touched.
pub fn install(file: &Path, home: &Path) -> Result<(PathBuf, Manifest), PackError> {
    if !is_pack(file) {
        return Err(PackError::NoPack);
    }
    let bytes = archive::bytes_of(file)?;
    let manifest = Pack::from_bytes(&bytes)?.manifest;
    let is_version = |it: &PathBuf| Manifest::of_file(it).is_ok_and(|it| are_alike(&it, &manifest));
    let is_copy = |it: &PathBuf| is_version(it) && archive::bytes_of(it).as_ref() == Ok(&bytes);
    if let Some(copy) = installed(home).into_iter().find(is_copy) {
        return Ok((copy, manifest));
    }
    let unwritten = |error| PackError::Unreadable(format!("it cannot be copied: {error}"));
    let place = match in_shared(home).find(is_version) {
        Some(earlier) => {
            let kept = free_name(|number| earlier.with_extension(format!("{number}.bak")));
            write_atomically(&kept, &archive::bytes_of(&earlier)?).map_err(unwritten)?;
            earlier
        }
        None => {
            let stem = file.file_stem().filter(|it| !is_clutter(it.as_ref()));
            let stem = stem.unwrap_or("pack".as_ref()).display();
            let folder = home.join(SHARED_FOLDER);
            free_name(|number| match number {
                1 => folder.join(format!("{stem}.{PACK_EXTENSION}")),
                _ => folder.join(format!("{stem} ({number}).{PACK_EXTENSION}")),
            })
        }
    };
    write_atomically(&place, &bytes).map_err(unwritten)?;
    Ok((place, manifest))
}

fn free_name(name: impl Fn(u32) -> PathBuf) -> PathBuf {
    let mut names = (1..u32::MAX).map(name);
    names.find(|it| !exists(it)).unwrap_or_default()
}
