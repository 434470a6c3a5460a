use crate::picture::{decode, pixel_art};
use crate::problem::{FileProblem, guarded};
use fyrox::asset::untyped::ResourceKind;
use fyrox::core::Uuid;
use fyrox::resource::texture::TextureResource;
use rules::files::read_limited;
use std::path::{Component, Path};

pub const MAX_ICON_BYTES: u64 = 1 << 20;

/// Reads it at once. A request to the engine would hold up the run's ticks until it was served.
pub fn read_icon(file: &str) -> Result<TextureResource, FileProblem> {
    let file = Path::new(file);
    if !file.starts_with("data") || file.components().any(|part| part == Component::ParentDir) {
        return Err(FileProblem::new(file, "it is not in data/"));
    }
    read_picture(file)
}

/// A shared perk's icon is one of the game's own, or else a file of the same name beside it.
pub fn read_shared_icon(icon: &str, perk: &Path) -> Result<TextureResource, FileProblem> {
    let name = Path::new(icon).file_name().unwrap_or_default();
    read_icon(icon).or_else(|_| read_picture(&perk.with_file_name(name)))
}

fn read_picture(file: &Path) -> Result<TextureResource, FileProblem> {
    guarded(file, || {
        let bytes = read_limited(file, MAX_ICON_BYTES).map_err(|error| error.to_string())?;
        let kind = ResourceKind::Embedded;
        Ok(TextureResource::new_ok(
            Uuid::new_v4(),
            kind,
            decode(&bytes, pixel_art())?,
        ))
    })
}
