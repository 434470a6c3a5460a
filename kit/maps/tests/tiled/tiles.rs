use crate::*;
use std::sync::Arc;

fn corners(map: &Map) -> Vec<[i32; 2]> {
    (map.layers[0].tiles.iter())
        .map(|it| it.stamp.as_ref().unwrap().corner)
        .collect()
}

#[test]
fn a_tile_is_flipped_in_all_eight_ways() {
    let wanted = [
        [0, 1, 4, 5],
        [0, 4, 1, 5],
        [4, 5, 0, 1],
        [1, 5, 0, 4],
        [1, 0, 5, 4],
        [4, 0, 5, 1],
        [5, 4, 1, 0],
        [5, 1, 4, 0],
    ];
    for (flags, wanted) in (0u32..).zip(wanted) {
        let gid = (flags << 29) + 1;
        let map = read("", &format!("{SET}{}", layer(&format!("{gid},{gid},0,0"))));
        let tiles = &map.layers[0].tiles;
        assert_eq!(pixels(&tiles[0]), wanted);
        let [first, second] = [0, 1].map(|it| &tiles[it].stamp.as_ref().unwrap().picture);
        assert!(Arc::ptr_eq(first, second));
    }
}

#[test]
fn margin_spacing_and_colour_key_shape_the_cut() {
    let set = r#"<tileset firstgid="1" tilewidth="1" tileheight="1" margin="1" spacing="1">
        <image source="sheet.png" trans="070000"/></tileset>"#;
    let map = read("", &format!("{set}{}", layer("1,2,3,4")));
    assert_eq!(first_pixels(&map), [5, 0, 13, 15]);
    assert_eq!(
        map.layers[0].tiles[1].stamp.as_ref().unwrap().picture[(0, 0)][3],
        0
    );
}

#[test]
fn a_large_tile_stands_on_its_cells_bottom_left_corner() {
    let set = r#"<tileset firstgid="1"><tileoffset x="10" y="20"/>
        <tile id="5" x="1" y="0" width="1" height="4"><image source="sheet.png"/></tile></tileset>"#;
    let map = read("", &format!("{set}{}", layer("6,0,536870918,0")));
    assert_eq!(pixels(&map.layers[0].tiles[0]), [1, 5, 9, 13]);
    assert_eq!(corners(&map), [[10, 18], [10, 23]]);
}

#[test]
fn a_tile_that_is_drawn_at_the_grids_size_is_stretched_or_fitted() {
    for (mode, wanted) in [
        ("stretch", vec![4, 4, 12, 12]),
        ("preserve-aspect-fit", vec![4, 12]),
    ] {
        let set = format!(
            r#"<tileset firstgid="1" tilewidth="1" tileheight="4" tilerendersize="grid" fillmode="{mode}"><image source="sheet.png"/></tileset>"#
        );
        let map = read("", &format!("{set}{}", layer("1,0,0,0")));
        assert_eq!(pixels(&map.layers[0].tiles[0]), wanted);
    }
}

#[test]
fn tiles_come_in_the_render_order() {
    let map = read(
        r#"renderorder="left-up""#,
        &format!("{SET}{}", layer("1,2,3,4")),
    );
    assert_eq!(first_pixels(&map), [10, 8, 2, 0]);
}

#[test]
fn an_infinite_map_is_framed_by_the_chunks_that_hold_tiles() {
    let map = read(
        r#"infinite="1""#,
        &format!(
            r#"{SET}<layer><data encoding="csv">
        <chunk x="-2" y="17" width="3" height="1">1,0,2</chunk>
        <chunk x="900" y="900" width="1" height="1">0</chunk></data></layer>
        <objectgroup><object x="0" y="32"/></objectgroup>"#
        ),
    );
    assert_eq!(map.size, [32, 16]);
    assert_eq!(corners(&map), [[28, 2], [32, 2]]);
    assert_eq!(map.layers[1].objects[0].area.corner, [32.0, 0.0]);
}

#[test]
fn groups_count_towards_their_layers() {
    let map = read(
        r##"backgroundcolor="#010203""##,
        &format!(
            r##"{SET}<group name="Far" offsetx="3" opacity="0.5" visible="0" parallaxx="2">
        <group name="Near" offsetx="1" offsety="-1" tintcolor="#ff8000">{0}{0}</group></group>"##,
            layer("1,0,0,0")
        ),
    );
    let layer = &map.layers[0];
    assert_eq!(layer.other_names, ["Near", "Far"]);
    assert_eq!(
        (layer.is_visible, layer.tint),
        (false, Rgba([255, 128, 0, 127]))
    );
    assert_eq!(corners(&map), [[4, -1]]);
    assert_ne!(layer.id, map.layers[1].id);
    assert_eq!(map.background, Some(Rgba([1, 2, 3, 255])));
    assert_remarks(&map, &["\"Far\" scrolls at its own speed"]);
}

#[test]
fn an_animated_tile_shows_its_first_frame_and_keeps_its_own_tag() {
    let set = SET.replace(
        "</tileset>",
        r#"<tile id="0"><objectgroup><object/></objectgroup>
        <animation><frame tileid="3" duration="9"/></animation></tile></tileset>"#,
    );
    let map = read("", &format!("{set}{}", layer("1,1,0,0")));
    assert_eq!(first_pixels(&map), [10, 10]);
    assert!(map.layers[0].tiles[0].tag.as_ref().unwrap().has_collision);
    assert_remarks(&map, &["animated"]);
}

#[test]
fn a_repeating_picture_spans_the_map() {
    let map = read(
        "",
        r#"<imagelayer offsetx="1" offsety="1" repeatx="1"><image source="sheet.png"/></imagelayer>"#,
    );
    let it = map.layers[0].backdrop.as_ref().unwrap();
    assert_eq!(
        [it.corner, it.across, it.down, it.repeats],
        [[-3.0, 1.0], [7.0, 0.0], [0.0, 4.0], [1.75, 1.0]]
    );
}
