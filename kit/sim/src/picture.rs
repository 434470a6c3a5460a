//! Decoding pictures into the forms that every graphics driver draws alike.

use fyrox::core::color::Color;
use fyrox::resource::texture::{
    CompressionOptions, Texture, TextureImportOptions, TextureKind, TextureMagnificationFilter,
    TextureMinificationFilter, TexturePixelKind,
};
use image::{ImageError, ImageFormat, Rgba, RgbaImage};
use std::io::Cursor;

/// In pixels. Graphics cards hold no wider or taller texture.
pub const MAX_PICTURE_SIDE: u32 = 16_384;

/// The palette's darkest colour, behind everything and around the canvas.
pub const INK: Color = Color::opaque(0x0d, 0x0b, 0x1e);

/// Everything with a Z from minus this to plus this is drawn, higher Z first.
pub const DEPTH: f32 = 50.0;

/// How every picture is loaded.
pub fn pixel_art() -> TextureImportOptions {
    TextureImportOptions::default()
        .with_minification_filter(TextureMinificationFilter::Nearest)
        .with_magnification_filter(TextureMagnificationFilter::Nearest)
        // Any more blurs even with nearest filtering.
        .with_anisotropy(1.0)
        .with_compression(CompressionOptions::NoCompression)
}

/// The error is the cause, as in "it is damaged".
///
/// The engine keeps a grey or 16-bit picture as it is, and then draws the first red on some drivers
/// and shears the second if its width is odd. So those become 8-bit colour.
pub fn decode(bytes: &[u8], options: TextureImportOptions) -> Result<Texture, String> {
    use TexturePixelKind::*;
    let as_image = || image::load_from_memory(bytes).map_err(cause);
    let texture = match Texture::load_from_memory(bytes, options.clone()) {
        Ok(texture) => texture,
        // The engine's own error is that of the last format that it tried.
        Err(_) => return from_pixels(&as_image()?.into_rgba8(), options),
    };
    if let TextureKind::Rectangle { width, height } = texture.kind()
        && width.max(height) > MAX_PICTURE_SIDE
    {
        return Err(format!(
            "it is {width} by {height} pixels, and the limit is {MAX_PICTURE_SIDE} each way"
        ));
    }
    match texture.pixel_kind() {
        Luminance8 | LuminanceAlpha8 | Luminance16 | LuminanceAlpha16 | RGB16 | RGBA16 | R8RGTC
        | RG8RGTC => {
            // A TGA file has no mark to tell it by.
            let as_tga = |_| image::load_from_memory_with_format(bytes, ImageFormat::Tga);
            let image = as_image().or_else(as_tga).map_err(cause)?;
            from_pixels(&image.into_rgba8(), options)
        }
        _ => Ok(texture),
    }
}

/// Pink checks with gaps between them, to be drawn in place of a picture that cannot be used.
pub fn stand_in() -> Result<Texture, String> {
    from_pixels(&pink_checks(), pixel_art())
}

pub(crate) fn pink_checks() -> RgbaImage {
    const PINK: Rgba<u8> = Rgba([0xff, 0x7f, 0x9c, 0xff]);
    let pixel = |x: u32, y: u32| match (x / 2 + y / 2) % 2 {
        0 => PINK,
        _ => Rgba([0; 4]),
    };
    RgbaImage::from_fn(32, 32, pixel)
}

/// The engine applies import options only to a file.
pub(crate) fn from_pixels(
    pixels: &RgbaImage,
    options: TextureImportOptions,
) -> Result<Texture, String> {
    let mut png = Cursor::new(Vec::new());
    (pixels.write_to(&mut png, ImageFormat::Png)).map_err(cause)?;
    Texture::load_from_memory(png.get_ref(), options).map_err(|error| error.to_string())
}

fn cause(error: ImageError) -> String {
    match error {
        ImageError::Unsupported(_) => "it is not a picture in a format that the game reads".into(),
        ImageError::Limits(_) => "it is over the limit of 512 MiB of pixels".into(),
        ImageError::IoError(_) => "it is cut off or damaged".into(),
        error => format!("it is damaged ({error})"),
    }
}
