use crate::*;
use maps::{Object, Shape};

fn objects(set: &str, objects: &str) -> Vec<Object> {
    let map = read(
        "",
        &format!(r#"{set}<objectgroup draworder="index">{objects}</objectgroup>"#),
    );
    map.layers.into_iter().flat_map(|it| it.objects).collect()
}

#[test]
fn shapes_are_turned_about_their_place() {
    let all = objects(
        "",
        r#"<object x="1" y="2" width="4" height="2" rotation="90"/>
        <object x="1" y="2"><point/></object>
        <object x="1" y="2" rotation="180"><polyline points="0,0  3,1"/></object>
        <object x="1" y="2" width="4" height="2"><ellipse/></object>
        <object width="4" height="2" rotation="30"/>"#,
    );
    let areas = Vec::from_iter(
        all[..4]
            .iter()
            .map(|it| [it.area.corner, it.area.size].concat()),
    );
    assert_eq!(
        areas,
        [
            [-1.0, 2.0, 2.0, 4.0],
            [1.0, 2.0, 0.0, 0.0],
            [-2.0, 1.0, 3.0, 1.0],
            [1.0, 2.0, 4.0, 2.0]
        ]
    );
    assert_eq!([&all[0].shape, &all[1].shape], [&Shape::Box; 2]);
    assert_eq!(all[2].shape, Shape::Line(vec![[1.0, 2.0], [-2.0, 1.0]]));
    assert!(matches!(&all[3].shape, Shape::Outline(it) if it.len() == 32));
    assert!(matches!(&all[4].shape, Shape::Outline(it) if it.len() == 4));
}

#[test]
fn a_tile_object_is_aligned_stretched_flipped_and_turned() {
    let object = r#"<object gid="2147483649" x="10" y="10" width="4" height="6" rotation="90"/>"#;
    let centred = SET.replace("name=", "objectalignment=\"center\" name=");
    for (set, corner) in [(SET, [16.0, 14.0]), (&centred, [13.0, 12.0])] {
        let sprite = objects(set, object).remove(0).sprite.unwrap();
        assert_eq!(
            [sprite.corner, sprite.across, sprite.down],
            [corner, [0.0, -4.0], [-6.0, 0.0]]
        );
    }
}

#[test]
fn a_tile_object_has_its_tiles_class_and_properties_and_no_sprite_if_hidden() {
    let set = SET.replace("</tileset>", r#"<tile id="0" class="Coin"><properties>
        <property name="a" value="tile"/><property name="b" value="tile"/></properties></tile></tileset>"#);
    let all = objects(
        &set,
        r#"<object id="4" gid="1" name="Last" type="Prize" visible="0">
        <properties><property name="b" value="own"/></properties></object>"#,
    );
    assert_eq!(all[0].names, ["Prize", "Coin", "Last"]);
    assert_eq!(
        all[0].fields,
        [("a", "tile"), ("b", "own")].map(|(name, it)| field(name, Value::Text(it.into())))
    );
    assert_eq!((all[0].id.as_str(), all[0].area.size), ("4", [2.0, 2.0]));
    assert!(all[0].sprite.is_none());
}

#[test]
fn objects_are_drawn_from_the_top_down_and_what_they_lose_is_said_once() {
    let map = read(
        "",
        r#"<objectgroup mode="add"><object id="1" y="9"><text>a</text></object>
        <object id="2" y="5"><text>b</text></object><object id="3" template="gone.tx"/></objectgroup>"#,
    );
    assert_eq!(
        Vec::from_iter(map.layers[0].objects.iter().map(|it| &it.id)),
        ["3", "2", "1"]
    );
    assert_remarks(&map, &["\"gone.tx\"", "blend mode", "text objects"]);
}
