//! Writing a theme's tile sets and brushes.

use super::Layer;
use super::layout::Grid;
use crate::art::{Picture, Studio, batch::Batch, picture::is_blank};
use crate::stored::Earlier;
use fyrox::core::{algebra::Vector2, color::Color, visitor::prelude::*};
use fyrox::material::Material;
use fyrox::scene::tilemap::TileGridMap;
use fyrox::scene::tilemap::brush::{TileMapBrush, TileMapBrushPage};
use fyrox::scene::tilemap::tileset::{
    TileBounds, TileData, TileDefinition, TileMaterialBounds, TileSet, TileSetPage,
    TileSetPageSource,
};
use rules::autotile::{SHEET_COLUMNS, floor_picture};
use rules::grid::Cell;
use sim::problem::FileProblem;
use sim::space::tile_of;
use std::path::Path;

/// As many as a page has numbers for.
const MOST_TILES: usize = u8::MAX as usize + 1;
/// A smaller floor or decoration repeats up to this, so that what another theme has painted keeps
/// its numbers.
const FEWEST_NUMBERS: usize = 64;
const SHADOW: Color = Color::opaque(160, 160, 184);

/// The cells of a sheet that become a tile set, in the order of their numbers there.
pub struct Tiles {
    pub grid: Grid,
    pub cells: Vec<u32>,
}

impl Tiles {
    /// All that are not blank. The tiles are as large as the walls', if they can be.
    pub fn loose(picture: &Picture, tile: [u32; 2]) -> Result<Self, FileProblem> {
        let sheet = &picture.pixels;
        let (width, height) = sheet.dimensions();
        let divides = |it: &[u32; 2]| width.is_multiple_of(it[0]) && height.is_multiple_of(it[1]);
        let tile = [tile, [width.min(height); 2]]
            .into_iter()
            .find(divides)
            .ok_or_else(|| {
                picture.problem(format!(
                    "its {width}×{height} pixels do not divide into tiles of {}×{}",
                    tile[0], tile[1]
                ))
            })?;
        let grid = Grid {
            tile,
            gap: 0,
            columns: width / tile[0],
        };
        let cells =
            (0..grid.columns * (height / tile[1])).filter(|&it| !is_blank(&grid.cut(sheet, it)));
        let cells = Vec::from_iter(cells.take(MOST_TILES + 1));
        match cells.len() {
            1..=MOST_TILES => Ok(Self { grid, cells }),
            _ => Err(picture.problem(format!("it must have from 1 to {MOST_TILES} tiles"))),
        }
    }

    fn bounds(&self, cell: u32) -> TileBounds {
        let (corner, [width, height]) = (Vector2::from(self.grid.corner(cell)), self.grid.tile);
        TileBounds {
            left_top_corner: corner,
            right_top_corner: corner + Vector2::new(width, 0),
            left_bottom_corner: corner + Vector2::new(0, height),
            right_bottom_corner: corner + Vector2::new(width, height),
        }
    }
}

fn text_of(name: &str, data: &mut impl Visit) -> anyhow::Result<String> {
    let mut visitor = Visitor::new();
    data.visit(name, &mut visitor)
        .map_err(|error| anyhow::anyhow!("{error}"))?;
    let written = visitor.save_ascii_to_string();
    (Earlier::default().quieten(written.as_bytes(), &Default::default()))
        .map_err(anyhow::Error::msg)
}

impl Studio {
    /// They show `sheet` itself, so that painting on it shows in the game.
    pub(super) fn write_tiles(
        &self,
        batch: &mut Batch,
        layer: Layer,
        sheet: &Path,
        tiles: &Tiles,
    ) -> anyhow::Result<()> {
        let (folder, icon) = (sheet.parent().unwrap_or(sheet), tile_of(0));
        let material = self.material(Material::standard_tile(), sheet)?;
        let count = match layer {
            Layer::Walls => tiles.cells.len(),
            _ => tiles.cells.len().max(FEWEST_NUMBERS),
        };
        let shaded = Vec::from_iter((0..64).map(|x| floor_picture(Cell { x, y: 0 }, true)));
        let mut page = TileGridMap::default();
        for (number, &cell) in (0..=u8::MAX).zip(tiles.cells.iter().cycle()).take(count) {
            let is_shaded = layer == Layer::Floor && shaded.contains(&(number % SHEET_COLUMNS));
            let color = if is_shaded { SHADOW } else { Color::WHITE };
            let (material, bounds) = (material.clone(), tiles.bounds(cell));
            let tile = TileDefinition {
                material_bounds: TileMaterialBounds { material, bounds },
                data: TileData {
                    color,
                    ..TileData::default()
                },
            };
            page.insert(tile_of(number).tile(), tile);
        }
        let (mut set, source) = (TileSet::default(), TileSetPageSource::Freeform(page));
        set.insert_page(icon.page(), TileSetPage { icon, source });
        batch.add(
            &layer.tile_set(folder),
            text_of("TileSet", &mut set)?.as_bytes(),
        )?;

        let mut page = TileMapBrushPage {
            icon,
            ..Default::default()
        };
        for tile in (0..=u8::MAX).take(tiles.cells.len()).map(tile_of) {
            page.tiles.insert(tile.tile(), tile);
        }
        let tile_set = Some(self.load(&layer.tile_set(folder))?);
        let mut brush = TileMapBrush {
            tile_set,
            ..Default::default()
        };
        brush.pages.insert(icon.page(), page);
        batch.add(
            &layer.brush(folder),
            text_of("TileMapBrush", &mut brush)?.as_bytes(),
        )
    }
}
