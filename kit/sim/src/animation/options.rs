//! The file `NAME.png.options`, which the Inspector edits.

use super::Clip;
use crate::picture::pixel_art;
use fyrox::asset::options::BaseImportOptions;
use fyrox::core::{log::Log, reflect::prelude::*};
use fyrox::resource::texture::TextureImportOptions;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::OnceLock;

const VERSION: u32 = 1;

/// How a picture is cut into frames, and how those are played.
#[derive(Clone, Debug, Reflect, Serialize, Deserialize)]
#[serde(default)]
pub struct PictureOptions {
    #[reflect(hidden)]
    #[serde(default)]
    version: u32,
    /// In pixels. With 0, each picture's Uv Rect says.
    pub frame_width: u32,
    /// In pixels. With 0, each picture's Uv Rect says.
    pub frame_height: u32,
    /// The animations. An Aseprite file also has one for each of its tags.
    pub clips: Vec<Clip>,
    /// Which way each row faces, from the top, such as east. A name that comes again is for the
    /// next player or phase.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<String>,
    /// For each frame of a row, how many pixels higher it has what the figure wears.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rises: Vec<i32>,
    /// Filtering, wrapping and compression.
    #[serde(skip_serializing_if = "is_pixel_art")]
    pub texture: TextureImportOptions,
}

fn is_pixel_art(options: &TextureImportOptions) -> bool {
    ron::to_string(options) == ron::to_string(&pixel_art())
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self {
            version: VERSION,
            frame_width: 0,
            frame_height: 0,
            clips: Vec::new(),
            rows: Vec::new(),
            rises: Vec::new(),
            texture: pixel_art(),
        }
    }
}

impl PictureOptions {
    /// A file with no version is one of the engine's own. The error is a cause.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |error| format!("its .options file is damaged ({error})");
        let bytes = rules::files::without_bom(bytes);
        let own: Self = ron::de::from_bytes(bytes).map_err(damaged)?;
        match own.version {
            0 if own.says_nothing() => Ok(Self {
                texture: ron::de::from_bytes(bytes).map_err(damaged)?,
                ..Self::default()
            }),
            0 | VERSION => Ok(Self {
                version: VERSION,
                ..own
            }),
            _ => Err("its .options file is from a newer Keepsake".into()),
        }
    }

    /// Of frames, that is.
    pub(super) fn says_nothing(&self) -> bool {
        (self.frame_width, self.frame_height) == (0, 0)
            && self.clips.is_empty()
            && self.rows.is_empty()
            && self.rises.is_empty()
    }

    /// It has a line for each clip.
    pub fn to_text(&self) -> String {
        let style = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
        ron::ser::to_string_pretty(self, style).unwrap_or_default() + "\n"
    }
}

impl BaseImportOptions for PictureOptions {
    fn save(&self, file: &Path) -> bool {
        let saved = rules::files::write_atomically(file, self.to_text().as_bytes());
        (saved.map_err(|error| Log::err(format!("{}: {error}", file.display())))).is_ok()
    }
}

/// Where a script looks for its clips in a sheet that does not name them. The text is that of an
/// `.options` file, and the program keeps it so that such a sheet always plays alike.
pub struct Layout {
    text: &'static str,
    read: OnceLock<PictureOptions>,
}

impl Layout {
    pub const fn new(text: &'static str) -> Self {
        let read = OnceLock::new();
        Self { text, read }
    }

    /// For a script whose pictures' Sprites say all that is needed.
    pub const fn none() -> Self {
        Self::new("(version: 1)")
    }

    pub(super) fn options(&self) -> &PictureOptions {
        self.read.get_or_init(|| {
            PictureOptions::read(self.text.as_bytes()).unwrap_or_else(|cause| {
                Log::err(format!("A script's layout cannot be used: {cause}"));
                PictureOptions::default()
            })
        })
    }

    /// The first row that faces that way, or else 0.
    pub fn row(&self, facing: &str) -> u32 {
        let rows = &self.options().rows;
        rows.iter().position(|it| it == facing).unwrap_or(0) as u32
    }

    /// How many frames and rows it takes.
    pub fn grid(&self) -> [u32; 2] {
        let PictureOptions { clips, rows, .. } = self.options();
        let columns = clips.iter().map(Clip::end).max().unwrap_or(0);
        [columns, rows.len() as u32].map(|it| it.max(1))
    }
}
