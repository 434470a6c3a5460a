//! A material's picture, read as a graphics card reads it with nearest filtering.

use fyrox::material::MaterialResource;
use fyrox::resource::texture::{Texture, TextureResource, TextureWrapMode};
use image::{Rgba, RgbaImage};

pub struct Sheet {
    pixels: RgbaImage,
    wrapping: [TextureWrapMode; 2],
}

pub fn texture_of(material: &MaterialResource) -> Option<TextureResource> {
    material
        .data_ref()
        .as_loaded_ref()?
        .texture("diffuseTexture")
}

pub fn is_loading(material: &MaterialResource) -> bool {
    material.is_loading() || texture_of(material).is_some_and(|it| it.is_loading())
}

impl Sheet {
    /// With no texture it is white, as in the engine. One that cannot be read is pink checks.
    pub fn of(texture: Option<&TextureResource>) -> Self {
        let plain = |pixels| Self {
            pixels,
            wrapping: Default::default(),
        };
        let Some(texture) = texture else {
            return plain(RgbaImage::from_pixel(1, 1, Rgba([255; 4])));
        };
        let read = texture.data_ref().as_loaded_ref().and_then(Self::read);
        read.unwrap_or_else(|| plain(crate::picture::pink_checks()))
    }

    fn read(texture: &Texture) -> Option<Self> {
        Some(Self {
            pixels: crate::picture::pixels_of(texture)?,
            wrapping: [texture.s_wrap_mode(), texture.t_wrap_mode()],
        })
    }

    pub fn size(&self) -> [f64; 2] {
        [self.pixels.width().into(), self.pixels.height().into()]
    }

    /// At a place in pixels from its top left corner.
    pub fn colour_at(&self, x: f64, y: f64) -> [u8; 4] {
        let x = wrapped(x, self.pixels.width(), self.wrapping[0]);
        let y = wrapped(y, self.pixels.height(), self.wrapping[1]);
        self.pixels[(x, y)].0
    }
}

fn wrapped(place: f64, size: u32, mode: TextureWrapMode) -> u32 {
    let (pixel, size) = (place.floor() as i64, i64::from(size));
    let mirrored = |pixel: i64| pixel.max(!pixel);
    let inside = match mode {
        TextureWrapMode::Repeat => pixel.rem_euclid(size),
        TextureWrapMode::ClampToEdge | TextureWrapMode::ClampToBorder => pixel.clamp(0, size - 1),
        TextureWrapMode::MirroredRepeat => size - 1 - mirrored(pixel.rem_euclid(2 * size) - size),
        TextureWrapMode::MirrorClampToEdge => mirrored(pixel).min(size - 1),
    };
    inside as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_goes_on_beyond_its_edges_as_its_options_say() {
        let row = |mode| [-3.5, -0.5, 0.5, 2.5, 3.5, 6.5].map(|it| wrapped(it, 3, mode));
        assert_eq!(row(TextureWrapMode::Repeat), [2, 2, 0, 2, 0, 0]);
        assert_eq!(row(TextureWrapMode::ClampToEdge), [0, 0, 0, 2, 2, 2]);
        assert_eq!(row(TextureWrapMode::MirroredRepeat), [2, 0, 0, 2, 2, 0]);
        assert_eq!(row(TextureWrapMode::MirrorClampToEdge), [2, 0, 0, 2, 2, 2]);
    }
}
