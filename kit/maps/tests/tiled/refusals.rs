use crate::*;

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let problem = Folder::new().read("cave.tmx", text).unwrap_err();
    assert!(
        problem.file.ends_with("cave.tmx") && problem.cause.contains(cause),
        "{problem}"
    );
}

#[test]
fn other_orientations_are_refused_by_name() {
    for kind in ["isometric", "staggered", "hexagonal", "oblique"] {
        let cause = format!("{kind} map, and only orthogonal maps can be imported");
        assert_refused(&tmx("", "").replace("orthogonal", kind), &cause);
    }
}

#[test]
fn a_file_that_is_no_map_is_refused() {
    assert_refused(r#"{"name": "package"}"#, "it is not a Tiled map");
    assert_refused("[1]", "it is not a Tiled map");
    assert_refused(
        r#"{"type": "tileset", "tilewidth": 2}"#,
        "it is a Tiled tile set, not a map",
    );
    assert_refused("{\"layers\": [", "damaged JSON");
    assert_refused("<map>", "cut short");
    assert_refused("", "neither XML nor JSON");
}

#[test]
fn sizes_and_places_that_cannot_be_are_refused() {
    let map = tmx("", "");
    assert_refused(
        &map.replace("tilewidth=\"2", "tilewidth=\"0"),
        "0 by 2 pixels",
    );
    assert_refused(&map.replace(" width=\"2", " width=\"0"), "no cells");
    assert_refused(
        &map.replace(" width=\"2", " width=\"999999"),
        "limit of 250000 cells",
    );
    assert_refused(
        &tmx("", "<objectgroup><object x=\"NaN\"/></objectgroup>"),
        "the x \"NaN\"",
    );
    let chunks =
        [0, 9_000_000].map(|x| format!(r#"<chunk x="{x}" y="0" width="1" height="1">1</chunk>"#));
    let body = format!("{SET}{}", layer(&chunks.concat()));
    assert_refused(&tmx("infinite=\"1\"", &body), "limit of 250000 cells");
}

#[test]
fn cells_must_fill_their_layer_and_be_in_a_tile_set() {
    assert_refused(
        &tmx("", &layer("0,0,0")),
        "in the layer \"Ground\", there are too few cells",
    );
    assert_refused(&tmx("", &layer("0,0,0,0,0")), "too many cells");
    assert_refused(&tmx("", &layer("0,0,0,x")), "\"x\" is not a tile's number");
    assert_refused(&tmx("", &layer("0,0,0,7")), "the tile 7 is in no tile set");
}

#[test]
fn packed_cells_that_are_damaged_or_too_many_are_refused() {
    let many = vec![0; 1 << 19];
    assert_refused(
        &tmx("", &packed_layer("zlib", &zlib(&many, 1))),
        "too many cells",
    );
    assert_refused(
        &tmx("", &packed_layer("zstd", &zstd(&many))),
        "too many cells",
    );
    let whole = zlib(&[0; 16], 6);
    for length in 1..whole.len() {
        assert_refused(&tmx("", &packed_layer("zlib", &whole[..length])), "damaged");
    }
}

#[test]
fn groups_may_be_deep_but_not_without_end() {
    let nested = |depth: usize| "<group>".repeat(depth) + &"</group>".repeat(depth);
    read("", &nested(39));
    assert_refused(&tmx("", &nested(100_000)), "nested over the limit");
}

#[test]
fn too_many_objects_or_tiles_are_refused() {
    let objects = format!("<objectgroup>{}</objectgroup>", "<object/>".repeat(20_001));
    assert_refused(&tmx("", &objects), "limit of 20000 objects");
    let full = packed_layer("zlib", &zlib(&[1, 0, 0, 0].repeat(250_000), 1));
    let layers = full.replace("\"2\"", "\"500\"").repeat(17);
    assert_refused(
        &tmx("", &format!("{SET}{layers}")),
        "limit of 4000000 tiles",
    );
}

#[test]
fn a_map_cannot_be_its_own_tile_set() {
    assert_refused(
        &tmx("", r#"<tileset firstgid="1" source="cave.tmx"/>"#),
        "itself",
    );
}

#[test]
fn a_template_that_refers_to_itself_is_the_file_at_fault() {
    let object = r#"<object template="loop.tx"/>"#;
    let folder = Folder::new().with("loop.tx", format!("<template>{object}</template>"));
    let map = tmx("", &format!("<objectgroup>{object}</objectgroup>"));
    let problem = folder.read("cave.tmx", map).unwrap_err();
    assert!(problem.file.ends_with("loop.tx"), "{problem}");
}
