//! Decoding pictures into the forms that every graphics driver draws alike.

mod pixels;

pub use pixels::pixels_of;

use crate::problem::{FileProblem, guarded};
use fyrox::core::color::Color;
use fyrox::graphics::{BlendFactor, DrawParameters};
use fyrox::material::shader::{ShaderResource, ShaderResourceExtension};
use fyrox::resource::texture::{
    CompressionOptions, Texture, TextureImportOptions, TextureKind, TextureMagnificationFilter,
    TextureMinificationFilter, TexturePixelKind,
};
use image::{ImageError, ImageFormat, Rgba, RgbaImage};
use std::io::Cursor;
use std::path::Path;

/// In pixels. Graphics cards hold no wider or taller texture.
pub const MAX_PICTURE_SIDE: u32 = 16_384;

/// All of an Aseprite file's frames and cels together can have this many.
pub const MAX_ASEPRITE_PIXELS: u64 = 128_000_000;

/// The endings of picture files.
pub const EXTENSIONS: [&str; 11] = [
    "png", "aseprite", "ase", "jpg", "jpeg", "tga", "gif", "bmp", "tiff", "tif", "dds",
];

/// The palette's darkest colour, behind everything and around the canvas.
pub const INK: Color = Color::opaque(0x0d, 0x0b, 0x1e);

/// Everything with a Z from minus this to plus this is drawn, higher Z first.
pub const DEPTH: f32 = 50.0;

const UNLIT: &str = "
    out vec4 FragColor;
    in vec2 texCoord;
    in vec4 color;
    void main() { FragColor = color * texture(diffuseTexture, texCoord); }";

/// Makes the engine draw sprites and tiles in their pictures' own colours.
pub fn draw_unlit(adjust: impl Fn(&mut DrawParameters)) {
    for shader in [
        ShaderResource::standard_2d(),
        ShaderResource::standard_tile(),
    ] {
        for pass in &mut shader.data_ref().definition.passes {
            pass.fragment_shader.0 = UNLIT.into();
            // Otherwise a half-clear pixel would make what is behind it half clear too.
            if let Some(blend) = &mut pass.draw_parameters.blend {
                blend.func.alpha_sfactor = BlendFactor::One;
            }
            adjust(&mut pass.draw_parameters);
        }
    }
}

/// How every picture is loaded.
pub fn pixel_art() -> TextureImportOptions {
    TextureImportOptions::default()
        .with_minification_filter(TextureMinificationFilter::Nearest)
        .with_magnification_filter(TextureMagnificationFilter::Nearest)
        // Any more blurs even with nearest filtering.
        .with_anisotropy(1.0)
        .with_compression(CompressionOptions::NoCompression)
}

pub fn is_picture(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    (EXTENSIONS.iter()).any(|it| extension.eq_ignore_ascii_case(it))
}

/// The pixels of any picture file. Of an Aseprite file, they are those of its first frame, which
/// is also all that its texture holds.
pub fn first_frame(file: &Path) -> Result<RgbaImage, FileProblem> {
    let bytes = crate::assets::read_scene_file(file)?;
    guarded(file, || {
        let texture = decode(&bytes, pixel_art())?;
        pixels_of(&texture).ok_or("its kind of pixels is not one that the game reads".into())
    })
}

pub(crate) fn aseprite_allowance() -> impl FnMut([u32; 2]) -> Result<(), String> {
    let mut left = MAX_ASEPRITE_PIXELS;
    move |[width, height]| {
        let rest = left.checked_sub(u64::from(width) * u64::from(height));
        let refusal = || format!("its frames are over the limit of {MAX_ASEPRITE_PIXELS} pixels");
        left = rest.ok_or_else(refusal)?;
        Ok(())
    }
}

/// The error is the cause, as in "it is damaged". Of an Aseprite file, it is the first frame.
///
/// The engine keeps a grey or 16-bit picture as it is, and then draws the first red on some drivers
/// and shears the second if its width is odd. So those become 8-bit colour.
pub fn decode(bytes: &[u8], options: TextureImportOptions) -> Result<Texture, String> {
    use TexturePixelKind::*;
    if aseprite::is_aseprite(bytes) {
        let pixels = aseprite::first_frame(bytes, &mut aseprite_allowance())?;
        return from_pixels(&pixels, options);
    }
    let as_image = || image::load_from_memory(bytes).map_err(cause);
    let texture = match Texture::load_from_memory(bytes, options.clone()) {
        Ok(texture) => texture,
        // The engine's own error is that of the last format that it tried.
        Err(_) => return from_pixels(&as_image()?.into_rgba8(), options),
    };
    if let TextureKind::Rectangle { width, height } = texture.kind() {
        check_size(width, height)?;
    }
    match texture.pixel_kind() {
        Luminance8 | LuminanceAlpha8 | Luminance16 | LuminanceAlpha16 | RGB16 | RGBA16 | R8RGTC
        | RG8RGTC | RGB32F | RGBA32F => {
            // A TGA file has no mark to tell it by.
            let as_tga = |_| image::load_from_memory_with_format(bytes, ImageFormat::Tga);
            let image = as_image().or_else(as_tga).map_err(cause)?;
            from_pixels(&image.into_rgba8(), options)
        }
        _ => Ok(texture),
    }
}

fn check_size(width: u32, height: u32) -> Result<(), String> {
    match width.max(height) <= MAX_PICTURE_SIDE {
        true => Ok(()),
        false => Err(format!(
            "it is {width} by {height} pixels, and the limit is {MAX_PICTURE_SIDE} each way"
        )),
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
    check_size(pixels.width(), pixels.height())?;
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
