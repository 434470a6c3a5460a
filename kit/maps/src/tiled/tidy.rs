//! Makes a document fit for the `tiled` crate, which refuses much that Tiled opens and trusts
//! whatever numbers it is given.

use super::element::Element;

/// In pixels. Beyond it, an `f32` soon cannot tell one pixel from the next.
const MAX_DISTANCE: f32 = 1e7;
const MAX_TILE_SIDE: u32 = 16_384;
const MEASURES: [&str; 14] = [
    "x",
    "y",
    "width",
    "height",
    "offsetx",
    "offsety",
    "rotation",
    "opacity",
    "parallaxx",
    "parallaxy",
    "margin",
    "spacing",
    "tilewidth",
    "tileheight",
];

pub fn tidy(element: &mut Element, depth: usize) -> Result<(), String> {
    Element::check_depth(depth)?;
    (element.attributes).retain(|(key, it)| !it.is_empty() || key == "name" || key == "value");
    for key in MEASURES {
        if let Some(value) = element.get(key).filter(|it| !is_measure(it)) {
            let name = &element.name;
            return Err(format!("a <{name}> cannot have the {key} \"{value:.40}\""));
        }
    }
    // Tiled 1.9 alone calls it so everywhere, and the crate lets a template's `type` hide it.
    if let Some(class) = element.take("class") {
        element.set("type", class);
    }
    match element.name.as_str() {
        "map" => map(element)?,
        "tileset" => tile_set(element, depth),
        // Only whether a tile has shapes matters, and they must not lead to further files.
        "tile" => (element.children.iter_mut())
            .filter(|it| it.name == "objectgroup")
            .flat_map(|it| &mut it.children)
            .filter(|it| it.name == "object")
            .for_each(|it| *it = Element::new("object")),
        "image" => {
            // Sizes are taken from the picture itself, as Tiled does.
            element.set("width", "0");
            element.set("height", "0");
            element.set_if_missing("source", "");
            element.children.clear();
        }
        "tileoffset" => {
            element.set_if_missing("x", "0");
            element.set_if_missing("y", "0");
        }
        "imagelayer" => old_offset(element),
        "polygon" | "polyline" => points(element)?,
        "text" => element.attributes.clear(),
        "property" | "item" => property(element),
        _ => {}
    }
    (element.children.iter_mut()).try_for_each(|it| tidy(it, depth + 1))
}

fn is_measure(text: &str) -> bool {
    text.parse().is_ok_and(|it: f32| it.abs() <= MAX_DISTANCE)
}

fn map(map: &mut Element) -> Result<(), String> {
    map.set("version", "1.0");
    map.set_if_missing("orientation", "orthogonal");
    let kind = match map.get("orientation").unwrap_or_default() {
        "orthogonal" => None,
        "isometric" => Some("an isometric map"),
        "staggered" => Some("a staggered map"),
        "hexagonal" => Some("a hexagonal map"),
        "oblique" => Some("an oblique map"),
        _ => Some("a map of an unknown orientation"),
    };
    if let Some(kind) = kind {
        return Err(format!(
            "it is {kind}, and only orthogonal maps can be imported"
        ));
    }
    let [width, height]: [u32; 2] = [map.number("tilewidth")?, map.number("tileheight")?];
    match width.min(height) > 0 && width.max(height) <= MAX_TILE_SIDE {
        true => Ok(()),
        false => Err(format!(
            "its tiles are {width} by {height} pixels, and each side must be 1 to {MAX_TILE_SIDE}"
        )),
    }
}

fn tile_set(set: &mut Element, depth: usize) {
    set.children.retain(|it| it.name != "wangsets");
    if depth > 1 && set.get("source").is_some() {
        set.attributes
            .retain(|(key, _)| key == "source" || key == "firstgid");
        set.children.clear();
        set.text.clear();
        return;
    }
    set.take("source");
    // The crate would make room for that many tiles, and the picture tells how many there are.
    set.set("tilecount", "0");
    set.set("columns", "0");
    set.set_if_missing("tilewidth", "0");
    set.set_if_missing("tileheight", "0");
}

/// Before Tiled 0.15, an image layer had a place and no offset.
fn old_offset(layer: &mut Element) {
    for (old, new) in [("x", "offsetx"), ("y", "offsety")] {
        if let Some(value) = layer.take(old) {
            layer.set_if_missing(new, &value);
        }
    }
}

fn points(shape: &mut Element) -> Result<(), String> {
    let points = Vec::from_iter(shape.get("points").unwrap_or("0,0").split_whitespace());
    let is_point =
        |it: &str| (it.split_once(',')).is_some_and(|(x, y)| is_measure(x) && is_measure(y));
    if let Some(point) = points.iter().find(|it| !is_point(it)) {
        return Err(format!(
            "a <{}> cannot have the point \"{point:.40}\"",
            shape.name
        ));
    }
    let points = points.join(" ");
    shape.set("points", points);
    Ok(())
}

/// Whatever is not what its type says is kept as text, such as a colour that is not set.
fn property(property: &mut Element) {
    property.set_if_missing("name", "");
    let value = property.get("value").unwrap_or(&property.text);
    let kind = match property.get("type").unwrap_or_default() {
        "class" | "list" => return,
        "bool" if value.parse::<bool>().is_ok() => "bool",
        "object" if value.parse::<u32>().is_ok() => "object",
        "int" | "float" if value.parse::<i32>().is_ok() => "int",
        "int" | "float" if value.parse().is_ok_and(f32::is_finite) => "float",
        _ => "string",
    };
    property.set("type", kind);
}
