//! Leaves the engine's sky out of the download. Its six pictures are a tenth of the compressed
//! code, no feature switches them off, and the game never draws them.

use fyrox::scene::skybox::SkyBoxKind;
use image::{ImageFormat, ImageResult, RgbImage};
use memchr::memmem;
use std::io::Cursor;

/// The files that the engine builds into every program.
fn faces() -> impl Iterator<Item = &'static [u8]> {
    let faces = SkyBoxKind::built_in_skybox_textures().into_iter();
    faces.filter_map(|face| Some(&face.data_source.as_ref()?.bytes[..]))
}

/// Writes a tiny black picture over each face, and then zeros, so that nothing else moves.
pub(super) fn blank(module: &mut [u8]) -> ImageResult<()> {
    let mut black = Cursor::new(Vec::new());
    RgbImage::new(4, 4).write_to(&mut black, ImageFormat::Png)?;
    let black = black.into_inner();
    for face in faces() {
        if let Some(start) = memmem::find(module, face) {
            let place = &mut module[start..][..face.len()];
            place.fill(0);
            place[..black.len()].copy_from_slice(&black);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_face_becomes_a_tiny_picture_and_all_else_stays_in_its_place() {
        let mut module = Vec::from_iter(faces().flat_map(|face| [face, b"code"].concat()));
        blank(&mut module).unwrap();
        assert_eq!(faces().count(), 6);
        let mut rest = &module[..];
        for face in faces() {
            let (picture, after) = rest.split_at(face.len());
            assert_eq!(image::load_from_memory(picture).unwrap().width(), 4);
            assert!(picture[200..].iter().all(|&byte| byte == 0));
            rest = after.strip_prefix(b"code").unwrap();
        }
    }
}
