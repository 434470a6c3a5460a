//! All that a picture's files say of its frames.
//!
//! An Aseprite file's texture is its first frame, so that adding one disturbs no tile set or menu.
//! Each further frame is a page of its own, which a Uv Rect names by lying that many whole
//! pictures further down.

use super::choice::are_alike;
use super::clips::{Clock, Reel};
use super::{Clip, Moment, PictureOptions, Shelf};
use crate::picture::{aseprite_allowance, decode, from_pixels};
use crate::space::{TILE_PIXELS, Vec2};
use fyrox::core::math::Rect;
use fyrox::material::{Material, MaterialResource};
use fyrox::resource::texture::{Texture, TextureResource};
use fyrox::scene::dim2::rectangle::Rectangle;

/// In pixels. Less than this is rounding.
const HAIR: f32 = 0.05;

/// Reads a picture, and keeps its sheet for as long as the texture lasts. The error is a cause.
pub fn load(bytes: &[u8], mut options: PictureOptions) -> Result<Texture, String> {
    let (mut pages, mut times) = (Vec::new(), Vec::new());
    let texture = if aseprite::is_aseprite(bytes) {
        let document = aseprite::read(bytes, &mut aseprite_allowance())?;
        if document.frames.len() > 1 || !document.tags.is_empty() {
            let frames = document.frames.iter();
            times.extend(frames.map(|it| f64::from(it.milliseconds) / 1e3));
        }
        (options.clips).extend(document.tags.into_iter().map(Clip::from));
        let frames = document.frames.into_iter();
        let mut textures = frames.map(|it| from_pixels(&it.pixels, options.texture.clone()));
        let first = textures.next().ok_or("it has no frames")??;
        for texture in textures {
            let texture = TextureResource::new_embedded(texture?);
            let mut material = Material::standard_2d();
            material.bind("diffuseTexture", texture.clone());
            pages.push((texture, MaterialResource::new_embedded(material)));
        }
        first
    } else {
        decode(bytes, options.texture.clone())?
    };
    let size = texture.kind().rectangle_size();
    let size = size.filter(|_| !(options.says_nothing() && times.is_empty()));
    let sheet = size.map(|size| Sheet {
        size: size.cast(),
        everything: Clip {
            frames_per_second: 0.0,
            ..Clip::default()
        },
        options,
        times,
        pages,
    });
    Shelf::note(&texture, sheet);
    Ok(texture)
}

#[derive(Debug)]
pub struct Sheet {
    /// Of the texture, in pixels.
    size: Vec2,
    /// With an Aseprite file's tags among its clips.
    pub(super) options: PictureOptions,
    /// In seconds, for each page. There are none if its frames lie side by side.
    pub(super) times: Vec<f64>,
    /// All but the first.
    pages: Vec<(TextureResource, MaterialResource)>,
    everything: Clip,
}

/// What to draw a rectangle with.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub uv: Rect<f32>,
    pub material: MaterialResource,
}

impl Sheet {
    pub(super) fn has_pages(&self) -> bool {
        !self.times.is_empty()
    }

    /// How many frames an Aseprite file has. `None` if they lie side by side.
    pub fn page_count(&self) -> Option<usize> {
        self.has_pages().then_some(self.times.len())
    }

    /// `None` for the first, which is the texture itself.
    pub fn page(&self, number: u32) -> Option<&TextureResource> {
        Some(&self.later_page(number)?.0)
    }

    fn later_page(&self, number: u32) -> Option<&(TextureResource, MaterialResource)> {
        let number = number as usize % (self.pages.len() + 1);
        self.pages.get(number.checked_sub(1)?)
    }

    /// What an Aseprite file plays unless it is asked for something else.
    pub(super) fn resting_clip(&self) -> Option<&Clip> {
        let clips = &self.options.clips;
        let idle = clips.iter().find(|it| are_alike(&it.name, "idle"));
        let resting = idle.or(clips.first()).unwrap_or(&self.everything);
        self.has_pages().then_some(resting)
    }

    /// The page that it then shows after so many seconds.
    pub fn resting_page(&self, seconds: f64) -> u32 {
        let clock = Clock {
            seconds,
            loops: true,
            ..Clock::default()
        };
        self.resting_clip().map_or(0, |clip| {
            Reel::new(clip, self.times.len() as u32, &self.times).frame_at(Moment::Playing, clock)
        })
    }

    /// A frame's share of the texture each way. A Uv Rect is out of date once the sheet has grown,
    /// so the sheet's own frame size comes first, unless the rectangle cuts out just as many pixels
    /// as it draws, or the whole sheet has been painted at another scale.
    pub(super) fn frame_share(&self, rectangle: &Rectangle) -> Vec2 {
        let stated = [self.options.frame_width, self.options.frame_height];
        let (own, scale) = (
            rectangle.uv_rect().size,
            rectangle.local_transform().scale(),
        );
        let [across, down] = [0, 1].map(|axis| own[axis] * self.size[axis] / stated[axis] as f32);
        if (across - down).abs() < 1e-3 && own != Vec2::repeat(1.0) {
            return own;
        }
        Vec2::from_fn(|axis, _| {
            let (whole, drawn) = (self.size[axis], scale[axis].abs() * TILE_PIXELS);
            let frame = match stated[axis] {
                0 if self.has_pages() && (whole - drawn).abs() < HAIR => whole,
                0 => return own[axis],
                pixels => whole.min(pixels as f32),
            };
            let cuts = |pixels: f32| (own[axis] * whole - pixels).abs() < HAIR;
            match cuts(frame) || cuts(drawn) || own[axis] <= 0.0 || own[axis] > 1.0 {
                true => own[axis],
                false => frame / whole,
            }
        })
    }

    /// `None` if the rectangle is right as it is.
    pub fn look(&self, rectangle: &Rectangle) -> Option<Look> {
        let (own, share) = (rectangle.uv_rect(), self.frame_share(rectangle));
        let (mut uv, mut material) = (own, &**rectangle.material());
        let cell = cell_of(own);
        for axis in [0, 1].into_iter().filter(|&it| share[it] != own.size[it]) {
            uv.position[axis] = cell[axis] as f32 * share[axis];
            uv.size[axis] = share[axis];
        }
        let [_, rows] = grid_of(share);
        if self.has_pages() && cell[1] >= rows {
            uv.position.y = (cell[1] % rows) as f32 * share.y;
            material = (self.later_page(cell[1] / rows)).map_or(material, |it| &it.1);
        }
        let material = material.clone();
        (uv != own).then_some(Look { uv, material })
    }
}

/// The column and the row that a Uv Rect is on.
pub(super) fn cell_of(uv: Rect<f32>) -> [u32; 2] {
    [0, 1].map(|axis| (uv.position[axis] / uv.size[axis]).round() as u32)
}

/// How many whole frames of that share there are each way.
pub(super) fn grid_of(share: Vec2) -> [u32; 2] {
    [share.x, share.y].map(|it| ((1.0 / it + 0.05) as u32).clamp(1, 1 << 14))
}
