//! Tiled's JSON, old and new, as the elements that its XML would have.

use super::element::{Element, MAX_ELEMENTS};
use serde_json::Value as Json;
use std::collections::BTreeMap;

/// Each takes many times more memory than it does of the file.
const MAX_VALUES: usize = 10_000_000;

/// The members that are attributes in XML.
const ATTRIBUTES: &str = "backgroundcolor class columns draworder duration fillmode firstgid gid \
    height id infinite margin mode name objectalignment offsetx offsety opacity orientation \
    parallaxx parallaxy renderorder repeatx repeaty rotation source spacing template tileheight \
    tileid tilerendersize tilewidth tintcolor type visible width x y";

/// The root is named `map`, `tileset` or `template`, or nothing if it is none of them.
pub fn parse(text: &str) -> Result<Element, String> {
    let count = |wanted: u8| text.bytes().filter(|it| *it == wanted).count();
    if count(b',') + count(b'[') > MAX_VALUES || count(b'{') > MAX_ELEMENTS {
        return Err("it holds too many values to be imported".into());
    }
    let json: Json =
        serde_json::from_str(text).map_err(|error| format!("it is damaged JSON ({error})"))?;
    let has = |key: &str| !json[key].is_null();
    Ok(match json["type"].as_str() {
        Some("map") | None if json["layers"].is_array() && has("tilewidth") => map(&json),
        Some("tileset") | None if has("tilewidth") => tile_set(&json),
        Some("template") | None if has("object") => template(&json),
        _ => Element::default(),
    })
}

fn items(json: &Json) -> impl Iterator<Item = &Json> {
    json.as_array().into_iter().flatten()
}

fn members(json: &Json) -> impl Iterator<Item = (&String, &Json)> {
    json.as_object().into_iter().flatten()
}

fn text(json: &Json) -> String {
    match json {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        // Some tools write 16 as 16.0.
        Json::Number(number) if number.is_f64() => number.as_f64().unwrap_or(0.0).to_string(),
        other => other.to_string(),
    }
}

/// With its attributes, properties and picture.
fn element(name: &str, json: &Json) -> Element {
    let mut element = Element::new(name);
    for (key, value) in members(json) {
        match value {
            _ if !ATTRIBUTES.split(' ').any(|it| it == key) => {}
            Json::Null => {}
            Json::Bool(is_on) => element.set(key, if *is_on { "1" } else { "0" }),
            _ => element.set(key, text(value)),
        }
    }
    if !json["properties"].is_null() {
        (element.children).push(properties(&json["properties"], &json["propertytypes"]));
    }
    if let Some(source) = json["image"].as_str().filter(|it| !it.is_empty()) {
        let mut image = Element::new("image");
        image.set("source", source);
        image.set("trans", text(&json["transparentcolor"]));
        element.children.push(image);
    }
    element
}

/// Here `type` tells what it is, where in XML that would be its class.
fn unclassed(name: &str, json: &Json) -> Element {
    let mut element = element(name, json);
    element.take("type");
    element
}

fn map(json: &Json) -> Element {
    let mut map = unclassed("map", json);
    map.children.extend(items(&json["tilesets"]).map(tile_set));
    map.children.extend(items(&json["layers"]).map(layer));
    map
}

fn template(json: &Json) -> Element {
    let mut template = Element::new("template");
    if json["tileset"].is_object() {
        template.children.push(tile_set(&json["tileset"]));
    }
    template.children.push(object(&json["object"]));
    template
}

fn tile_set(json: &Json) -> Element {
    let mut set = unclassed("tileset", json);
    if json["tileoffset"].is_object() {
        (set.children).push(element("tileoffset", &json["tileoffset"]));
    }
    set.children.extend(items(&json["tiles"]).map(tile));
    // Before Tiled 1.2, tiles and their properties were kept apart, each by id.
    let mut old: BTreeMap<&String, Element> = (members(&json["tiles"]))
        .map(|(id, it)| (id, tile(it)))
        .collect();
    for (id, values) in members(&json["tileproperties"]) {
        let tile = old.entry(id).or_insert_with(|| Element::new("tile"));
        (tile.children).push(properties(values, &json["tilepropertytypes"][id]));
    }
    for (id, mut tile) in old {
        tile.set("id", id);
        set.children.push(tile);
    }
    set
}

fn tile(json: &Json) -> Element {
    let mut tile = element("tile", json);
    let mut shapes = Element::new("objectgroup");
    (shapes.children).extend(items(&json["objectgroup"]["objects"]).map(object));
    let mut animation = Element::new("animation");
    (animation.children).extend(items(&json["animation"]).map(|it| element("frame", it)));
    (tile.children).extend(
        [shapes, animation]
            .into_iter()
            .filter(|it| !it.children.is_empty()),
    );
    tile
}

fn layer(json: &Json) -> Element {
    let name = (["objectgroup", "imagelayer", "group"].into_iter())
        .find(|it| json["type"] == *it)
        .unwrap_or("layer");
    let mut layer = unclassed(name, json);
    layer
        .children
        .extend(items(&json["layers"]).map(self::layer));
    layer.children.extend(items(&json["objects"]).map(object));
    if name == "layer" {
        let mut data = with_cells(Element::new("data"), json);
        data.set("encoding", text(&json["encoding"]));
        data.set("compression", text(&json["compression"]));
        let chunks = items(&json["chunks"]).map(|it| with_cells(element("chunk", it), it));
        data.children.extend(chunks);
        layer.children.push(data);
    }
    layer
}

fn with_cells(mut element: Element, json: &Json) -> Element {
    element.text = json["data"].as_str().unwrap_or_default().into();
    for gid in items(&json["data"]) {
        element.text.extend([text(gid).as_str(), ","]);
    }
    element
}

fn object(json: &Json) -> Element {
    let mut object = element("object", json);
    for shape in ["ellipse", "capsule", "point", "text"] {
        if json[shape] == true || json[shape].is_object() {
            object.children.push(Element::new(shape));
        }
    }
    for shape in ["polygon", "polyline"]
        .into_iter()
        .filter(|it| json[it].is_array())
    {
        let points = items(&json[shape]).map(|it| format!("{},{}", it["x"], it["y"]));
        let mut shape = Element::new(shape);
        shape.set("points", Vec::from_iter(points).join(" "));
        object.children.push(shape);
    }
    object
}

/// A list of them, or an object, which is how old versions and classes hold them.
fn properties(json: &Json, types: &Json) -> Element {
    let listed = items(json).map(|it| (text(&it["name"]), &it["type"], &it["value"]));
    let keyed = members(json).map(|(name, value)| (name.clone(), &types[name], value));
    let mut all = Element::new("properties");
    for (name, kind, value) in listed.chain(keyed) {
        let mut property = property("property", kind, value);
        property.set("name", name);
        all.children.push(property);
    }
    all
}

fn property(name: &str, kind: &Json, value: &Json) -> Element {
    let mut element = Element::new(name);
    let kind = match value {
        Json::Object(_) => {
            element.children.push(properties(value, &Json::Null));
            "class"
        }
        Json::Array(list) => {
            (element.children).extend(list.iter().map(|it| match it.get("value") {
                Some(value) => property("item", &it["type"], value),
                None => property("item", &Json::Null, it),
            }));
            "list"
        }
        _ => {
            element.set("value", text(value));
            kind.as_str().unwrap_or(match value {
                Json::Bool(_) => "bool",
                Json::Number(_) => "float",
                _ => "string",
            })
        }
    };
    element.set("type", kind);
    element
}
