//! A texture's pixels, as a graphics card reads them.

use fyrox::resource::texture::{Texture, TextureKind, TexturePixelKind};
use image::{Rgba, RgbaImage};

/// `None` for a kind that no picture file loads as.
pub fn pixels_of(texture: &Texture) -> Option<RgbaImage> {
    use TexturePixelKind::*;
    let TextureKind::Rectangle { width, height } = texture.kind() else {
        return None;
    };
    // Its smaller versions follow.
    let count = Some(width as usize * height as usize).filter(|&it| it > 0)?;
    let (bytes, [red, blue]) = match texture.pixel_kind() {
        RGBA8 | SRGBA8 => (4, [0, 2]),
        RGB8 | SRGB8 => (3, [0, 2]),
        BGRA8 => (4, [2, 0]),
        BGR8 => (3, [2, 0]),
        kind @ (DXT1RGB | DXT1RGBA | DXT3RGBA | DXT5RGBA) => {
            return decompress(texture.data(), kind, [width, height]);
        }
        _ => return None,
    };
    let colour = |it: &[u8]| [it[red], it[1], it[blue], *it.get(3).unwrap_or(&255)];
    let pixels = texture.data().chunks_exact(bytes).take(count);
    RgbaImage::from_raw(width, height, pixels.flat_map(colour).collect())
}

/// S3TC keeps blocks of 4 by 4 pixels. The `image` crate's decoder drops DXT1's transparency, and
/// refuses a size that is no multiple of 4.
fn decompress(data: &[u8], kind: TexturePixelKind, [width, height]: [u32; 2]) -> Option<RgbaImage> {
    use TexturePixelKind::*;
    let is_dxt1 = matches!(kind, DXT1RGB | DXT1RGBA);
    let (words, across) = (if is_dxt1 { 1 } else { 2 }, width.div_ceil(4) as usize);
    let data = data.as_chunks::<8>().0;
    let data = data.get(..words * across * height.div_ceil(4) as usize)?;
    Some(RgbaImage::from_fn(width, height, |x, y| {
        let block = words * (y as usize / 4 * across + x as usize / 4);
        let [alphas, colours] = [block, block + words - 1].map(|it| u64::from_le_bytes(data[it]));
        let at = y % 4 * 4 + x % 4;
        let colour = colour_in(colours, at, is_dxt1);
        let alpha = match kind {
            DXT1RGBA if colour.is_none() => 0,
            DXT3RGBA => (alphas >> (4 * at) & 15) * 17,
            DXT5RGBA => alpha_in(alphas, at),
            _ => 255,
        };
        let [red, green, blue] = colour.unwrap_or_default();
        Rgba([red, green, blue, alpha].map(|it| it as u8))
    }))
}

fn between(from: u64, to: u64, step: u64, steps: u64) -> u64 {
    (from * (steps - step) + to * step) / steps
}

/// `None` where it is clear.
fn colour_in(block: u64, at: u32, is_dxt1: bool) -> Option<[u64; 3]> {
    let (first, second) = (block & 0xFFFF, block >> 16 & 0xFFFF);
    let (step, steps) = match (block >> (32 + 2 * at) & 3, is_dxt1 && first <= second) {
        (end @ (0 | 1), _) => (end, 1),
        (step, false) => (step - 1, 3),
        (2, true) => (1, 2),
        _ => return None,
    };
    Some([(11, 5), (5, 6), (0, 5)].map(|(shift, bits)| {
        let most = (1 << bits) - 1;
        let channel = |colour: u64| ((colour >> shift & most) * 255 + most / 2) / most;
        between(channel(first), channel(second), step, steps)
    }))
}

fn alpha_in(block: u64, at: u32) -> u64 {
    let (first, second) = (block & 255, block >> 8 & 255);
    match (block >> (16 + 3 * at) & 7, first > second) {
        (0, _) => first,
        (1, _) => second,
        (step, true) => between(first, second, step - 1, 7),
        (6, false) => 0,
        (7, false) => 255,
        (step, false) => between(first, second, step - 1, 5),
    }
}
