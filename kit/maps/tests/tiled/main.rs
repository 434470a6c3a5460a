//! Reading Tiled maps, on small ones that are made here.
#![allow(clippy::unwrap_used)]

mod formats;
mod objects;
mod refusals;
mod tiles;

use base64::Engine;
use image::{Rgba, RgbaImage};
use maps::{Field, Map, Problem, Tile, Value};
use std::path::PathBuf;

/// Cuts `sheet.png` into four tiles of 2 by 2 pixels.
const SET: &str = r#"<tileset firstgid="1" name="Set" tilewidth="2" tileheight="2"><image source="sheet.png"/></tileset>"#;

struct Folder(tempfile::TempDir);

impl Folder {
    /// It holds `sheet.png`, whose 4 by 4 pixels have their number as their red.
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        let sheet = RgbaImage::from_fn(4, 4, |x, y| Rgba([(y * 4 + x) as u8, 0, 0, 255]));
        sheet.save(folder.path("sheet.png")).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    fn read(self, name: &str, bytes: impl AsRef<[u8]>) -> Result<Map, Problem> {
        let folder = self.with(name, bytes);
        maps::read(&folder.path(name)).map(|mut it| it.maps.remove(0))
    }
}

/// A map of 2 by 2 tiles, each of 2 by 2 pixels.
fn tmx(attributes: &str, body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="2" height="2" tilewidth="2" tileheight="2" {attributes}>{body}</map>"#
    )
}

fn read(attributes: &str, body: &str) -> Map {
    Folder::new()
        .read("cave.tmx", tmx(attributes, body))
        .unwrap()
}

fn layer(csv: &str) -> String {
    format!(
        r#"<layer name="Ground" width="2" height="2"><data encoding="csv">{csv}</data></layer>"#
    )
}

fn packed_layer(compression: &str, bytes: &[u8]) -> String {
    let text = base64::engine::general_purpose::STANDARD.encode(bytes);
    layer(&text).replace(
        "\"csv\"",
        &format!(r#""base64" compression="{compression}""#),
    )
}

fn zlib(bytes: &[u8], level: u8) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, level)
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
}

/// Which of the sheet's pixels a tile shows.
fn pixels(tile: &Tile) -> Vec<u8> {
    (tile.stamp.as_ref().unwrap().picture.pixels())
        .map(|it| it[0])
        .collect()
}

fn first_pixels(map: &Map) -> Vec<u8> {
    map.layers[0].tiles.iter().map(|it| pixels(it)[0]).collect()
}

fn field(name: &str, value: Value) -> Field {
    Field {
        name: name.into(),
        value,
    }
}

#[track_caller]
fn assert_remarks(map: &Map, parts: &[&str]) {
    assert_eq!(map.remarks.len(), parts.len(), "{:?}", map.remarks);
    for (remark, part) in map.remarks.iter().zip(parts) {
        assert!(remark.contains(part), "{remark}");
    }
}
