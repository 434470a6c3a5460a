use super::layout::own_masks;
use super::template::template;
use super::*;
use image::{Rgba, RgbaImage, imageops};
use std::collections::BTreeSet;

/// Without the template's two shades, which follow from where a tile lies in its sheet.
fn plain(mut sheet: RgbaImage) -> RgbaImage {
    let inside = sheet
        .pixels_mut()
        .filter(|it| (0x40..0x50).contains(&it[0]));
    inside.for_each(|it| *it = Rgba([90, 60, 30, 255]));
    sheet
}

fn grainy(mut sheet: RgbaImage) -> RgbaImage {
    for (x, y, pixel) in sheet.enumerate_pixels_mut() {
        let cell = rules::grid::Cell {
            x: x as i32,
            y: y as i32,
        };
        pixel[1] = pixel[1].saturating_add(rules::autotile::scatter(cell, 48) as u8);
    }
    sheet
}

fn told(sheet: RgbaImage) -> &'static str {
    Plan::new(sheet, None).unwrap().layout.id
}

#[test]
fn each_layout_is_told_from_its_sheet_at_any_tile_size() {
    for layout in Layout::ALL {
        for tile in [16, 18, 32] {
            assert_eq!(told(grainy(template(layout, tile))), layout.id, "{tile}");
        }
    }
}

#[test]
fn the_games_own_sheets_are_told_and_one_large_tile_is_not_cut_up() {
    let mut files =
        rules::files::listing(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data/tiles"));
    files.retain(|it| it.to_string_lossy().ends_with("_walls.png"));
    assert!(files.len() > 2);
    for file in &files {
        let name = file.display();
        let sheet = image::open(file).unwrap().into_rgba8();
        assert_eq!(told(sheet.clone()), "keepsake", "{name}");
        let plan = Plan::new(sheet, None).unwrap();
        for layout in Layout::ALL.into_iter().filter(|it| it.walls().len() > 1) {
            assert_eq!(told(plan.arranged(layout).0), layout.id, "{name}");
        }
    }
    for side in [32, 48, 64] {
        assert_eq!(told(grainy(template(Layout::ONE, side))), "one");
    }
}

#[test]
fn every_layout_with_inner_corners_gives_the_same_walls() {
    let wanted = plain(template(Layout::OWN, 16));
    let is_complete = |it: &Layout| {
        ["47", "box-13", "rpg", "16-corners"]
            .iter()
            .any(|id| it.id.starts_with(id))
    };
    for layout in Layout::ALL.into_iter().filter(is_complete) {
        let plan = Plan::new(plain(template(layout, 16)), Some(layout)).unwrap();
        assert!(plan.arranged(Layout::OWN).0 == wanted, "{}", layout.id);
        assert_eq!(plan.joins(), !layout.id.starts_with("47"), "{}", layout.id);
    }
}

#[test]
fn the_47_tile_layouts_have_every_place_and_the_blobs_join_up() {
    for layout in Layout::ALL.into_iter().filter(|it| it.id.starts_with("47")) {
        let masks = BTreeSet::from_iter(layout.walls().into_iter().map(|it| it.1));
        assert_eq!(masks, own_masks().into_iter().collect(), "{}", layout.id);
    }
    let walls = Layout::BLOB.walls();
    for pair in walls.windows(2) {
        assert_eq!(pair[0].1 & 4 != 0, pair[1].1 & 64 != 0, "{pair:?}");
    }
}

#[test]
fn a_box_gives_thin_walls_both_of_their_edges() {
    let plan = Plan::new(plain(template(Layout::BOX, 16)), None).unwrap();
    let sixteen = Layout::ALL
        .into_iter()
        .find(|it| it.id == "16-box")
        .unwrap();
    assert!(plan.arranged(sixteen).0 == plain(template(sixteen, 16)));
    let cells = plan.cells_for(sixteen);
    assert_eq!(cells[1].1, [1], "the top edge is the box's own");
    assert_eq!(cells[15].1, [0, 2, 6, 8], "a lone wall is its four corners");
}

#[test]
fn clear_gaps_are_skipped_and_a_sheet_that_does_not_divide_is_refused() {
    let (tight, mut spaced) = (plain(template(Layout::BOX, 16)), RgbaImage::new(50, 50));
    for (x, y) in (0..9).map(|it| (it % 3, it / 3)) {
        let tile = imageops::crop_imm(&tight, 16 * x, 16 * y, 16, 16).to_image();
        imageops::replace(&mut spaced, &tile, (17 * x).into(), (17 * y).into());
    }
    assert!(
        Plan::new(spaced.clone(), None)
            .unwrap()
            .arranged(Layout::BOX)
            .0
            == tight
    );
    let refusal = Plan::new(spaced, Some(Layout::BLOB)).err().unwrap();
    assert_eq!(refusal, "its 50×50 pixels do not divide into 8×6 tiles");
}
