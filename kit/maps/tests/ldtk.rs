//! LDtk projects, and the Aseprite files that they use.
#![allow(clippy::unwrap_used)]

use image::{Rgba, RgbaImage};
use maps::{Area, Map, Problem, Source, Sprite, Tile, Value};
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde_json::{Value as Json, json};
use std::fs;
use std::sync::Arc;
use tempfile::TempDir;

/// The object with some keys added or replaced.
fn with(mut object: Json, keys: Json) -> Json {
    (object.as_object_mut().unwrap()).extend(keys.as_object().unwrap().clone());
    object
}

fn layer(kind: &str, keys: Json) -> Json {
    let layer = json!({"__identifier": kind, "__type": kind, "layerDefUid": 1, "__gridSize": 4,
        "__cWid": 2, "__cHei": 2, "__tilesetDefUid": 7});
    with(layer, keys)
}

fn grid(values: [i32; 4]) -> Json {
    layer("IntGrid", json!({"intGridCsv": values}))
}

fn one_tile() -> Json {
    layer(
        "Tiles",
        json!({"gridTiles": [{"px": [0, 0], "src": [0, 0], "t": 0}]}),
    )
}

fn entity(keys: Json) -> Json {
    let entity = json!({"__identifier": "Item", "defUid": 3, "px": [8, 8], "width": 8, "height": 2,
        "__pivot": [0.5, 1]});
    with(entity, keys)
}

fn entities(entities: &[Json]) -> Json {
    layer("Entities", json!({"entityInstances": entities}))
}

fn level(uid: u32, layers: &[Json]) -> Json {
    json!({"identifier": "Cave", "uid": uid, "pxWid": 8, "pxHei": 8, "layerInstances": layers})
}

fn project(layers: &[Json]) -> Json {
    json!({"defaultGridSize": 8, "levels": [level(0, layers)], "defs": {
        "layers": [{"uid": 1, "intGridValuesGroups": [{"uid": 1, "identifier": "walls"}],
            "intGridValues": [{"value": 1, "identifier": "stone", "groupUid": 1},
                {"value": 2, "identifier": null}, {"value": 3, "identifier": "forest"}]}],
        "entities": [{"uid": 3, "tags": ["old"]}],
        "tilesets": [
            {"uid": 7, "identifier": "Rock", "relPath": "art\\sheet.png", "tileGridSize": 4,
                "enumTags": [{"enumValueId": "Ice", "tileIds": [1]}]},
            {"uid": 8, "identifier": "Icons", "embedAtlas": "LdtkIcons", "tileGridSize": 16}]}})
}

/// It has a sheet of 8 by 4 pixels, whose red and green are each pixel's place.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("art")).unwrap();
        let sheet = RgbaImage::from_fn(8, 4, |x, y| Rgba([x as u8, y as u8, 0, 255]));
        sheet.save(folder.path().join("art/sheet.png")).unwrap();
        Self(folder)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, text: impl ToString) -> Result<Source, Problem> {
        self.write("game.ldtk", text.to_string());
        maps::read(&self.0.path().join("game.ldtk"))
    }
}

fn map(project: &Json) -> Map {
    Folder::new().read(project).unwrap().maps.remove(0)
}

#[track_caller]
fn assert_refused(project: impl ToString, cause: &str) {
    let problem = Folder::new().read(project).unwrap_err();
    assert!(
        problem.file.ends_with("game.ldtk") && problem.cause.contains(cause),
        "{problem}"
    );
}

#[track_caller]
fn assert_remarks(map: &Map, parts: &[&str]) {
    let is_as_said = (map.remarks.iter().zip(parts)).all(|(remark, part)| remark.contains(part));
    assert!(
        is_as_said && map.remarks.len() == parts.len(),
        "{:?}",
        map.remarks
    );
}

fn area(corner: [f32; 2], size: [f32; 2]) -> Area {
    Area { corner, size }
}

fn first_pixel(tile: &Tile) -> [u8; 4] {
    tile.stamp.as_ref().unwrap().picture.get_pixel(0, 0).0
}

/// The part of the sheet that it shows, and where that goes.
fn laid_out(sprite: &Sprite) -> ([u32; 4], [f32; 4]) {
    let Sprite {
        picture,
        corner,
        across,
        down,
        ..
    } = sprite;
    let [x, y, ..] = picture.get_pixel(0, 0).0.map(u32::from);
    (
        [x, y, picture.width(), picture.height()],
        [corner[0], corner[1], across[0], down[1]],
    )
}

#[test]
fn a_level_keeps_its_id_and_colour_and_is_rounded_up_to_whole_tiles() {
    let keys = json!({"iid": "abc", "pxWid": 17, "__bgColor": "#102030"});
    let map = map(&with(
        project(&[]),
        json!({"levels": [with(level(0, &[]), keys)]}),
    ));
    assert_eq!((&*map.id, &*map.name), ("abc", "Cave"));
    assert_eq!((map.size, map.tile), ([3, 1], [8, 8]));
    assert_eq!(map.background, Some(Rgba([16, 32, 48, 255])));
    assert_remarks(&map, &[]);
}

#[test]
fn a_world_is_named_only_among_several() {
    let world = |name: &str, uid: u32| json!({"identifier": name, "levels": [level(uid, &[])]});
    let names = |worlds: &[Json]| {
        let source = Folder::new().read(json!({"defs": {}, "worlds": worlds}));
        Vec::from_iter(source.unwrap().maps.into_iter().map(|it| it.name))
    };
    assert_eq!(names(&[world("Up", 1)]), ["Cave"]);
    assert_eq!(
        names(&[world("Up", 1), world("Down", 2)]),
        ["Up Cave", "Down Cave"]
    );
}

#[test]
fn a_level_in_its_own_file_is_read_and_is_blamed_for_its_faults() {
    let folder = Folder::new();
    let keys = json!({"layerInstances": null, "externalRelPath": "art\\Cave.ldtkl"});
    let project = with(project(&[]), json!({"levels": [with(level(0, &[]), keys)]}));
    let blamed = || folder.read(&project).unwrap_err().file;
    assert!(blamed().ends_with("art/Cave.ldtkl"));
    folder.write(
        "art/Cave.ldtkl",
        level(0, &[layer("IntGrid", json!({}))]).to_string(),
    );
    assert!(blamed().ends_with("art/Cave.ldtkl"));
    folder.write(
        "art/Cave.ldtkl",
        format!("\u{feff}{}", level(0, &[one_tile()])),
    );
    let source = folder.read(format!("\u{feff}{project:#}\r\n")).unwrap();
    assert_eq!(
        first_pixel(&source.maps[0].layers[0].tiles[0]),
        [0, 0, 0, 255]
    );
    assert_eq!(source.files.len(), 3);
}

#[test]
fn the_grid_is_that_of_the_walls_and_else_that_of_the_tiles() {
    let sized = |layer: Json, size: u32| with(layer, json!({"__gridSize": size}));
    let (regions, tiles) = (sized(grid([3; 4]), 64), sized(one_tile(), 2));
    assert_eq!(
        map(&project(&[regions.clone(), tiles.clone()])).tile,
        [2, 2]
    );
    let map = map(&project(&[regions, grid([0, 1, 0, 0]), tiles]));
    assert_eq!(map.tile, [4, 4]);
    assert_eq!(map.layers[2].tiles[1].area, area([64.0, 0.0], [64.0; 2]));
    assert_eq!(map.layers[0].name, "Tiles");
    assert_ne!(map.layers[0].id, map.layers[1].id);
}

#[test]
fn values_are_named_and_are_given_even_in_a_hidden_layer() {
    let keys = json!({"visible": false, "__opacity": 0.5, "__pxTotalOffsetX": -1});
    let map = map(&project(&[with(grid([1, 0, 2, 1]), keys)]));
    let layer = &map.layers[0];
    assert_eq!((layer.is_visible, layer.tint[3]), (false, 128));
    let tags = Vec::from_iter(layer.tiles.iter().map(|it| it.tag.clone().unwrap()));
    assert_eq!(tags[0].names, ["stone", "walls"]);
    assert_eq!(tags[1].names, ["2"]);
    assert!(Arc::ptr_eq(&tags[0], &tags[2]));
    assert_eq!(layer.tiles[1].area, area([-1.0, 4.0], [4.0; 2]));
}

#[test]
fn tiles_are_flipped_faded_tagged_and_shared() {
    let tiles = json!([
        {"px": [0, 0], "src": [4, 0], "t": 1, "f": 1},
        {"px": [0, 0], "src": [0, 0], "t": 0, "f": 2, "a": 0.5},
        {"px": [3, 1], "src": [4, 0], "t": 1, "f": 1},
        {"px": [0, 0], "src": [6, 0], "f": 1}]);
    let keys = json!({"autoLayerTiles": tiles, "__pxTotalOffsetY": 10});
    let map = map(&project(&[layer("AutoLayer", keys)]));
    let tiles = &map.layers[0].tiles;
    let pixels = Vec::from_iter(tiles.iter().map(first_pixel));
    assert_eq!(
        pixels,
        [[7, 0, 0, 255], [0, 3, 0, 128], [7, 0, 0, 255], [0; 4]]
    );
    assert_eq!(tiles[0].tag.as_ref().unwrap().names, ["Ice"]);
    assert!(tiles[1].tag.is_none());
    let [first, nudged] = [0, 2].map(|it| tiles[it].stamp.as_ref().unwrap());
    assert!(Arc::ptr_eq(&first.picture, &nudged.picture));
    assert_eq!(nudged.corner, [3, 11]);
    assert_eq!(tiles[2].area, area([4.0, 10.0], [4.0; 2]));
}

#[test]
fn a_tile_that_is_larger_than_its_cell_stands_on_the_pivot() {
    let mut project = project(&[with(one_tile(), json!({"__gridSize": 2}))]);
    project["defs"]["layers"][0] = json!({"uid": 1, "tilePivotX": 0.5, "tilePivotY": 1});
    let tile = map(&project).layers[0].tiles[0].clone();
    assert_eq!(tile.stamp.unwrap().corner, [-1, -2]);
}

#[test]
fn a_background_is_cropped_and_scaled_or_repeated_behind_all_layers() {
    let backdrop = |keys: Json| {
        let level = with(
            level(0, &[one_tile()]),
            json!({"bgRelPath": "art/sheet.png"}),
        );
        let mut map = map(&with(project(&[]), json!({"levels": [with(level, keys)]})));
        map.layers.remove(0).backdrop.unwrap()
    };
    let placing = json!({"topLeftPx": [0, 1], "scale": [2, 3], "cropRect": [2, 1, 4, 2]});
    let cropped = backdrop(json!({"__bgPos": placing}));
    assert_eq!(laid_out(&cropped), ([2, 1, 4, 2], [0.0, 1.0, 8.0, 6.0]));
    let repeated = backdrop(json!({"bgPos": "Repeat", "bgPivotY": 0.5}));
    assert_eq!(laid_out(&repeated), ([0, 2, 8, 4], [0.0, 0.0, 8.0, 8.0]));
    assert_eq!(repeated.repeats, [1.0, 2.0]);
}

#[test]
fn an_entity_has_its_area_names_and_fields() {
    let values =
        json!([2.5, true, "Gold", {"cx": 1, "cy": 0}, {"entityIid": "b"}, [1, null], null, []]);
    let field = |value: &Json| json!({"__identifier": "it", "__type": "Any", "__value": value});
    let fields = Vec::from_iter(values.as_array().unwrap().iter().map(field));
    let item = entity(
        json!({"iid": "a", "__tags": ["loot", ""], "fieldInstances": fields,
        "__tile": {"tilesetUid": 8, "x": 0, "y": 0, "w": 16, "h": 16}}),
    );
    let map = map(&project(&[with(
        entities(&[item]),
        json!({"__pxTotalOffsetX": 1}),
    )]));
    let item = &map.layers[0].objects[0];
    assert_eq!((&*item.id, item.area), ("a", area([5.0, 6.0], [8.0, 2.0])));
    assert_eq!(item.names, ["Item", "loot"]);
    let expected = [
        Value::Number(2.5),
        Value::Bool(true),
        Value::Text("Gold".into()),
        Value::Place([7.0, 2.0]),
        Value::Link("b".into()),
        Value::List(vec![Value::Number(1.0)]),
    ];
    assert_eq!(
        Vec::from_iter(item.fields.iter().map(|it| it.value.clone())),
        expected
    );
    assert!(item.sprite.is_none());
    assert_remarks(&map, &[]);
}

#[test]
fn an_entitys_tile_is_laid_out_as_its_mode_says() {
    let item = entity(json!({"__tile": {"tilesetUid": 7, "x": 4, "y": 0, "w": 4, "h": 4}}));
    let mut project = project(&[entities(&[item])]);
    let (whole, filled) = ([4, 0, 4, 4], [4.0, 6.0, 8.0, 2.0]);
    for (mode, part, place) in [
        ("Stretch", whole, filled),
        ("NineSlice", whole, filled),
        ("Repeat", whole, filled),
        ("FitInside", whole, [7.0, 6.0, 2.0, 2.0]),
        ("Cover", [4, 3, 4, 1], filled),
        ("FullSizeCropped", [4, 2, 4, 2], [6.0, 6.0, 4.0, 2.0]),
        ("FullSizeUncropped", whole, [6.0, 4.0, 4.0, 4.0]),
    ] {
        project["defs"]["entities"][0]["tileRenderMode"] = json!(mode);
        let map = map(&project);
        let sprite = map.layers[0].objects[0].sprite.as_ref().unwrap();
        assert_eq!(laid_out(sprite), (part, place), "{mode}");
        assert_eq!(sprite.repeats == [2.0, 0.5], mode == "Repeat");
        assert_eq!(map.remarks.len(), usize::from(mode == "NineSlice"));
    }
}

#[test]
fn entities_of_an_old_project_have_ids_tags_and_tiles() {
    let item = entity(json!({"__tile": {"tilesetUid": 7, "srcRect": [4, 0, 4, 4]}}));
    let map = map(&project(&[entities(&[item.clone(), item])]));
    let items = &map.layers[0].objects;
    assert_eq!(map.id, "0");
    assert_ne!(items[0].id, items[1].id);
    assert_eq!(items[0].names, ["Item", "old"]);
    assert_eq!(laid_out(items[0].sprite.as_ref().unwrap()).0, [4, 0, 4, 4]);
}

#[test]
fn what_is_left_out_is_said_once() {
    let icons = with(one_tile(), json!({"__tilesetDefUid": 8}));
    let mut project = project(&[icons, one_tile(), one_tile()]);
    project["defs"]["layers"][0]["parallaxFactorX"] = json!(0.5);
    project["defs"]["tilesets"][0]["relPath"] = json!("gone.png");
    project["defs"]["tilesets"][0]["customData"] = json!([{"tileId": 0, "data": "hot"}]);
    let field = json!({"__identifier": "icon", "__type": "Tile", "__value": {"tilesetUid": 7}});
    let keys = json!({"bgRelPath": "sky.png", "__neighbours": [{}], "fieldInstances": [field]});
    project["levels"][0] = with(project["levels"][0].take(), keys);
    let map = map(&project);
    let parts = [
        "sky.png",
        "gone.png",
        "custom data",
        "own speed",
        "own icons",
        "\"icon\"",
        "neighbours",
    ];
    assert_remarks(&map, &parts);
    assert!(map.layers[0].tiles[0].stamp.is_none());
}

#[test]
fn only_a_plain_file_is_opened() {
    let mut project = project(&[one_tile()]);
    project["defs"]["tilesets"][0]["relPath"] = json!("art");
    assert_remarks(&map(&project), &["not a plain file"]);
}

#[test]
fn auto_tiles_that_were_not_saved_are_a_remark() {
    let mut project = project(&[grid([1; 4])]);
    project["defs"]["layers"][0]["autoRuleGroups"] = json!([{"active": true, "rules": [{}]}]);
    assert_remarks(&map(&project), &["saved without auto-layer tiles"]);
    project["levels"][0]["layerInstances"][0]["autoLayerTiles"] = one_tile()["gridTiles"].take();
    assert_remarks(&map(&project), &[]);
}

#[test]
fn a_file_that_is_no_project_or_has_no_level_is_refused() {
    for text in [
        "",
        "[]",
        "{}",
        "<map/>",
        "{\"defs\": NaN}",
        &"[".repeat(100_000),
    ] {
        assert_refused(text, "cannot be read as an LDtk project");
    }
    assert_refused(json!({"defs": {}, "levels": []}), "has no level");
}

#[test]
fn impossible_numbers_are_refused() {
    let tile = "/levels/0/layerInstances/1/gridTiles/0";
    for (key, value, cause) in [
        ("/levels/0/pxWid", json!(0), "is 0"),
        ("/levels/0/pxWid", json!(u32::MAX), "limit of 250000"),
        (
            "/levels/0/layerInstances",
            json!(null),
            "layers are missing",
        ),
        (
            "/levels/0/layerInstances/0/__gridSize",
            json!(0),
            "grid size of 0",
        ),
        (
            "/levels/0/layerInstances/0/__cWid",
            json!(0),
            "4 values for 0 cells",
        ),
        (
            "/levels/0/layerInstances/0/intGridCsv",
            json!([1]),
            "1 values for 4 cells",
        ),
        ("/defs/tilesets/0/tileGridSize", json!(0), "grid size of 0"),
        (
            "/defs/tilesets/0/tileGridSize",
            json!(16_000),
            "pixels in all",
        ),
        (&format!("{tile}/src/0"), json!(8), "outside its picture"),
        (
            &format!("{tile}/px/0"),
            json!(1e300),
            "a number is over the limit",
        ),
    ] {
        let mut project = project(&[grid([1; 4]), one_tile()]);
        *project.pointer_mut(key).unwrap() = value;
        assert_refused(project, cause);
    }
    assert_refused(
        with(project(&[]), json!({"defaultGridSize": 0})),
        "grid size of 0",
    );
}

#[test]
fn a_project_over_a_limit_is_refused() {
    let levels = |levels: Vec<Json>| json!({"defs": {}, "levels": levels});
    assert_refused(levels(vec![level(0, &[]); 2]), "same as another level's");
    assert_refused(levels(vec![level(0, &[]); 1_001]), "1000 levels");
    assert_refused(
        project(&[entities(&vec![entity(json!({})); 20_001])]),
        "20000 entities",
    );
    let huge = layer(
        "IntGrid",
        json!({"__cWid": 2_001, "__cHei": 2_000, "intGridCsv": "?"}),
    );
    let values = format!("[{}1]", "1,".repeat(2_001 * 2_000 - 1));
    assert_refused(
        project(&[huge]).to_string().replace("\"?\"", &values),
        "4000000 tiles",
    );
    let mut tagged = project(&[entities(&vec![entity(json!({})); 100])]);
    tagged["defs"]["entities"][0]["tags"] = json!(["a".repeat(1 << 20)]);
    assert_refused(tagged, "bytes of names");
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|it| it.to_le_bytes()).collect()
}

/// A file of 4 by 4 pixels, with a layer of tiles under a layer of pixels.
fn aseprite(pixels: &[u8], tile: u8) -> Vec<u8> {
    let pack = |bytes: &[u8]| compress_to_vec_zlib(bytes, 6);
    let cel = |layer: u8, kind: u8| [vec![layer, 0, 0, 0, 0, 0, 255, kind], vec![0; 8]].concat();
    let chunks: [(u16, Vec<u8>); 5] = [
        (
            0x2023,
            [
                words(&[0, 0, 2, 0, 1, 0, 4, 4]),
                vec![0; 22],
                pack(&[255; 64]),
            ]
            .concat(),
        ),
        (0x2004, words(&[1, 2, 0, 0, 0, 0, 255, 0, 0, 0, 0])),
        (0x2004, words(&[1, 0, 0, 0, 0, 0, 255, 0, 0])),
        (
            0x2005,
            [
                cel(0, 3),
                words(&[1, 1, 32, 255]),
                vec![0; 24],
                pack(&[tile, 0, 0, 0]),
            ]
            .concat(),
        ),
        (0x2005, [cel(1, 2), words(&[1, 1]), pack(pixels)].concat()),
    ];
    let chunks = chunks
        .map(|(kind, data)| [words(&[data.len() as u16 + 6, 0, kind]), data].concat())
        .concat();
    let frame = words(&[chunks.len() as u16 + 16, 0, 0xF1FA, 5, 100, 0, 0, 0]);
    [
        words(&[0, 0, 0xA5E0, 1, 4, 4, 32]),
        vec![0; 114],
        frame,
        chunks,
    ]
    .concat()
}

fn map_with_aseprite(folder: &Folder, bytes: &[u8]) -> Map {
    let mut project = project(&[one_tile()]);
    project["defs"]["tilesets"][0]["relPath"] = json!("sheet.aseprite");
    folder.write("sheet.aseprite", bytes);
    folder.read(project).unwrap().maps.remove(0)
}

#[test]
fn a_tile_set_may_be_an_aseprite_file() {
    let map = map_with_aseprite(&Folder::new(), &aseprite(&[1, 2, 3, 255], 0));
    assert_remarks(&map, &[]);
    let picture = &map.layers[0].tiles[0].stamp.as_ref().unwrap().picture;
    assert_eq!(
        [picture[(0, 0)].0, picture[(1, 0)].0],
        [[1, 2, 3, 255], [255; 4]]
    );
}

#[test]
fn a_damaged_aseprite_file_is_at_worst_a_remark() {
    let (folder, whole) = (Folder::new(), aseprite(&[9; 4], 0));
    for bytes in [
        aseprite(&[], 0),
        aseprite(&[0; 100_000], 0),
        aseprite(&[9; 4], 1),
    ] {
        assert_remarks(
            &map_with_aseprite(&folder, &bytes),
            &["as an Aseprite file"],
        );
    }
    for at in 0..whole.len() {
        assert_remarks(
            &map_with_aseprite(&folder, &whole[..at]),
            &["as an Aseprite file"],
        );
        for byte in [0, 1, 255] {
            let mut bytes = whole.clone();
            bytes[at] = byte;
            map_with_aseprite(&folder, &bytes);
        }
    }
}
