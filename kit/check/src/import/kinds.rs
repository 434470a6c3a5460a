//! Telling a map's tiles and objects apart by kind, and what each kind becomes.

use super::choice::{Choice, Choices};
use super::names::{Vocabulary, is_scenery, is_soil, solidity, words};
use crate::palette::Palette;
use maps::{Field, Layer, Object, Tag, Value};
use std::collections::BTreeMap;

/// One line of a source's mapping.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// How many of it there are in all of the source's maps.
    pub count: usize,
    /// What it becomes unless the designer says otherwise.
    pub usual: Choice,
    pub choice: Choice,
}

pub type Mapping = BTreeMap<String, Row>;

/// A kind's name, with its usual meaning.
pub struct Kind(pub String, Choice);

pub struct Kinds<'a> {
    vocabulary: Vocabulary,
    choices: &'a Choices,
    pub mapping: Mapping,
}

/// The field that says which of several things an entity is, as an `Item` may be `Gold`.
pub fn variety(fields: &[Field]) -> Option<(&Field, &str)> {
    fields.iter().find_map(|field| match &field.value {
        Value::Text(text) if matches!(&*field.name.to_lowercase(), "type" | "kind") => {
            Some((field, text.as_str())).filter(|it| !it.1.is_empty())
        }
        _ => None,
    })
}

fn solid_if(is_solid: bool) -> Choice {
    if is_solid {
        Choice::Wall
    } else {
        Choice::Picture
    }
}

impl<'a> Kinds<'a> {
    pub fn new(palette: &'static Palette, choices: &'a Choices) -> Self {
        Self {
            vocabulary: Vocabulary::of(palette),
            choices,
            mapping: Mapping::new(),
        }
    }

    /// Counts one more of it.
    pub fn choose(&mut self, Kind(name, usual): &Kind) -> Choice {
        if !self.mapping.contains_key(name) {
            let choice = self.choices.get(name).unwrap_or(usual).clone();
            let usual = usual.clone();
            (self.mapping).insert(
                name.clone(),
                Row {
                    count: 0,
                    usual,
                    choice,
                },
            );
        }
        self.mapping.get_mut(name).map_or(Choice::Nothing, |row| {
            row.count += 1;
            row.choice.clone()
        })
    }

    /// The first of the names that means something.
    fn known(&self, names: &[String]) -> Option<Kind> {
        (names.iter()).find_map(|it| Some(Kind(it.clone(), self.vocabulary.meaning(it)?)))
    }

    /// For whatever is in a layer and says nothing of itself.
    pub fn of_layer(&self, layer: &Layer) -> Kind {
        let named = || {
            let own = self.vocabulary.meaning(&layer.name);
            own.or_else(|| self.known(&layer.other_names).map(|it| it.1))
        };
        let usual = solidity(&layer.fields).map(solid_if).or_else(named);
        Kind(layer.name.clone(), usual.unwrap_or(Choice::Picture))
    }

    /// What the designer has made of the layer counts for what is in it too.
    fn within(&self, layer: &Kind) -> Choice {
        self.choices.get(&layer.0).unwrap_or(&layer.1).clone()
    }

    /// For a value of a grid, which has no picture.
    pub fn of_value(&self, layer: &Kind, tag: &Tag) -> Kind {
        let name = tag.names.first().map_or("", String::as_str);
        // The first value is what a new grid is painted with.
        let unknown = || match self.within(layer) {
            Choice::Picture => solid_if(name == "1"),
            other => other,
        };
        // Even from above, the dirt in a grid of collisions is no floor.
        let is_plain = is_soil(name) && self.within(layer) == Choice::Wall;
        let known = self.known(&tag.names).filter(|_| !is_plain);
        let usual = known.map_or_else(unknown, |it| it.1);
        Kind(format!("{}/{name}", layer.0), usual)
    }

    /// `None` if it goes by its layer.
    pub fn of_tile(&self, layer: &Kind, tag: &Tag) -> Option<Kind> {
        let is_solid = solidity(&tag.fields).or(tag.has_collision.then_some(true));
        let known = self.known(&tag.names);
        let Some(Kind(_, Choice::Prefab(_))) = known else {
            // One tile set serves both walls and scenery, so these go layer by layer.
            let name = tag.names.first().map(String::as_str);
            let plain = is_solid.map(|it| if it { "solid tiles" } else { "open tiles" });
            let is_wall = known.is_some_and(|it| it.1 == Choice::Wall);
            let usual = match is_solid.or(is_wall.then_some(true)) {
                Some(is_solid) => solid_if(is_solid && !is_scenery(&layer.0)),
                None => self.within(layer),
            };
            return Some(Kind(format!("{}/{}", layer.0, name.or(plain)?), usual));
        };
        known
    }

    /// `links` are the objects that it is linked with, either way.
    pub fn of_object(&self, layer: &Kind, object: &Object, links: &[&Object]) -> Kind {
        let is_solid = solidity(&object.fields);
        let Some(first) = object.names.first() else {
            return match is_solid {
                Some(true) => Kind(format!("{}/solid objects", layer.0), Choice::Wall),
                _ => Kind(layer.0.clone(), layer.1.clone()),
            };
        };
        let kind = self.known(&object.names).unwrap_or_else(|| {
            let usual = match self.within(layer) {
                // A layer of spawns has the enemies' too.
                Choice::Prefab(_) if words(&layer.0).iter().any(|it| it.starts_with("spawn")) => {
                    None
                }
                other => Some(other),
            };
            let usual = is_solid.map(solid_if).or(usual);
            Kind(first.clone(), usual.unwrap_or(Choice::Picture))
        });
        if let Some((_, variety)) = variety(&object.fields) {
            let is_known = matches!(kind.1, Choice::Prefab(_));
            let own = self.vocabulary.meaning(variety).filter(|_| !is_known);
            return Kind(format!("{}/{variety}", kind.0), own.unwrap_or(kind.1));
        }
        match door_state(object, links) {
            Some(state) => {
                let usual = self.vocabulary.meaning(&format!("{state} door"));
                Kind(format!("{}/{state}", kind.0), usual.unwrap_or(kind.1))
            }
            None => kind,
        }
    }
}

/// `None` for a door that nothing keeps shut, which is therefore no obstacle, and for all else.
fn door_state(object: &Object, links: &[&Object]) -> Option<&'static str> {
    let is = |object: &Object, wanted: &str| {
        (object.names.iter()).any(|name| words(name).last().is_some_and(|it| it == wanted))
    };
    let says_locked = |field: &Field| {
        words(&field.name).iter().any(|it| it == "locked") && field.value != Value::Bool(false)
    };
    is(object, "door").then_some(())?;
    if links.iter().any(|it| is(it, "key")) {
        return Some("locked");
    }
    match links.iter().any(|it| !is(it, "door")) {
        true => Some("linked"),
        false => object.fields.iter().any(says_locked).then_some("locked"),
    }
}
