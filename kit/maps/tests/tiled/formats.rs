use crate::*;
use serde_json::json;

#[test]
fn every_encoding_gives_the_same_cells() {
    let bytes = [1u32, 0, 4, 2].map(u32::to_le_bytes).concat();
    let gzip: &[u8] = &[
        31, 139, 8, 0, 0, 0, 0, 0, 2, 3, 99, 100, 128, 0, 22, 32, 102, 2, 98, 0, 181, 28, 144, 108,
        16, 0, 0, 0,
    ];
    let elements = "<tile gid=\"1\"/>\n<tile/>\n<tile gid=\"4\"/><tile gid=\"2\"/>\n";
    for layer in [
        layer("\n1,0,\n4,2\n"),
        layer(elements).replace(" encoding=\"csv\"", ""),
        packed_layer("", &bytes),
        packed_layer("zlib", &zlib(&bytes, 0)),
        packed_layer("zlib", &zlib(&bytes, 9)),
        packed_layer("gzip", gzip),
        packed_layer("zstd", &zstd(&bytes)),
    ] {
        assert_eq!(
            first_pixels(&read("", &format!("{SET}{layer}"))),
            [0, 10, 2],
            "{layer}"
        );
    }
}

#[test]
fn a_large_packed_layer_comes_out_whole() {
    let ids = Vec::from_iter((0..10_000u32).map(|it| it * it / 977 % 4));
    let bytes = Vec::from_iter(ids.iter().flat_map(|it| (it + 1).to_le_bytes()));
    let layer = packed_layer("zlib", &zlib(&bytes, 6)).replace("\"2\"", "\"100\"");
    let wanted = Vec::from_iter(ids.iter().map(|it| [0, 2, 8, 10][*it as usize]));
    assert_eq!(first_pixels(&read("", &format!("{SET}{layer}"))), wanted);
}

#[test]
fn a_map_reads_however_its_text_was_saved() {
    let text = format!(
        "\u{feff}{}",
        tmx("", &format!("\r\n{SET}{}", layer("1,2,\r\n3,4")))
    );
    let wide = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [text.into_bytes(), wide] {
        let map = Folder::new().read("cave.tmx", bytes).unwrap();
        assert_eq!(first_pixels(&map), [0, 2, 8, 10]);
        assert_eq!((map.id.as_str(), map.name.as_str()), ("", "cave"));
    }
}

#[test]
fn xml_and_json_files_mix_and_are_all_listed() {
    let set = json!({"type": "tileset", "tilewidth": 2, "tileheight": 2, "image": "sheet.png"});
    let template = json!({"type": "template", "tileset": {"firstgid": 1, "source": "set.tsj"},
        "object": {"gid": 2, "name": "<a & \"b\">", "type": "Old"}});
    let body = r#"<tileset firstgid="1" source="set.tsj"/>
        <objectgroup><object id="1" class="New" template="coin.tj"/></objectgroup>"#;
    let folder = (Folder::new().with("set.tsj", set.to_string()))
        .with("coin.tj", template.to_string())
        .with("cave.tmx", tmx("", body));
    let source = maps::read(&folder.path("cave.tmx")).unwrap();
    let object = &source.maps[0].layers[0].objects[0];
    assert_eq!(object.names, ["New", "<a & \"b\">"]);
    assert_eq!(object.sprite.as_ref().unwrap().picture[(0, 0)][0], 2);
    assert_eq!(
        source.files,
        ["cave.tmx", "coin.tj", "set.tsj", "sheet.png"].map(|it| folder.path(it))
    );
}

#[test]
fn json_of_old_versions_keeps_its_classes_and_properties() {
    let json = json!({"version": 1, "width": 2, "height": 1, "tilewidth": 2.0, "tileheight": 2,
        "properties": {"gravity": "9.8"}, "propertytypes": {"gravity": "float"},
        "tilesets": [{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "sheet.png",
            "tiles": {"1": {"type": "Lava"}}, "tileproperties": {"1": {"hurts": true}}}],
        "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2]}]});
    let map = Folder::new().read("cave.json", json.to_string()).unwrap();
    assert_eq!(map.fields, [field("gravity", Value::Number(9.8))]);
    assert!(map.layers[0].other_names.is_empty() && map.layers[0].tiles[0].tag.is_none());
    let tag = map.layers[0].tiles[1].tag.as_ref().unwrap();
    assert_eq!(tag.names, ["Lava"]);
    assert_eq!(tag.fields, [field("hurts", Value::Bool(true))]);
}

#[test]
fn properties_of_every_type_become_fields() {
    let map = read(
        "",
        r#"<properties>
        <property name="a" type="class"><properties><property name="b" type="int" value="3"/></properties></property>
        <property name="c" type="color" value=""/>
        <property name="d" type="object" value="7"/>
        <property name="e" type="object" value="0"/>
        <property name="f">one&#10;two</property>
        <property name="g" type="list"><item type="float" value="0.1"/></property>
        <property name="h" type="float" value="NaN"/></properties>"#,
    );
    assert_eq!(
        map.fields,
        [
            field("a.b", Value::Number(3.0)),
            field("c", Value::Text("".into())),
            field("d", Value::Link("7".into())),
            field("f", Value::Text("one\ntwo".into())),
            field("g", Value::List(vec![Value::Number(0.1)])),
            field("h", Value::Text("NaN".into())),
        ]
    );
}

#[test]
fn a_missing_picture_or_tile_set_leaves_the_cells_with_a_remark() {
    let sets = [
        (SET.replace("sheet", "gone"), "the picture \"gone.png\""),
        (
            r#"<tileset firstgid="1" source="gone.tsx"/>"#.into(),
            "the tile set \"gone.tsx\"",
        ),
        (
            r#"<tileset firstgid="1" source="sheet.png"/>"#.into(),
            "the tile set \"sheet.png\"",
        ),
        (
            SET.replace(
                "tilewidth=\"2\"",
                "tilewidth=\"9\" tilecount=\"4000000000\"",
            ),
            "lacks some tiles",
        ),
    ];
    for (set, remark) in sets {
        let map = read("", &format!("{set}{}", layer("1,2,0,0")));
        assert_eq!(
            Vec::from_iter(map.layers[0].tiles.iter().map(|it| it.stamp.is_none())),
            [true; 2]
        );
        assert_remarks(&map, &[remark]);
    }
}
