//! Telling a map's tiles and objects apart by kind, and what each kind becomes.

use super::choice::{Choice, Choices};
use super::names::{Vocabulary, is_scenery, is_soil, is_spawn, solidity, words};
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

fn is_all_scenery(layer: &Layer) -> bool {
    is_scenery(&layer.name) || layer.other_names.iter().any(|it| is_scenery(it))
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
        // Such as the layers "Tiles" in the groups "Background" and "Collision".
        let name = match self.mapping.get(name).is_some_and(|it| it.usual != *usual) {
            true => format!("{name} ({usual})"),
            false => name.clone(),
        };
        let row = self.mapping.entry(name).or_insert_with_key(|name| Row {
            count: 0,
            usual: usual.clone(),
            choice: self.choices.get(name).unwrap_or(usual).clone(),
        });
        row.count += 1;
        row.choice.clone()
    }

    /// The first of the names that means something. A bare "Spawn" may be anyone's, so it comes last.
    fn known(&self, names: &[String]) -> Option<Kind> {
        let (vague, plain): (Vec<_>, Vec<_>) = names.iter().partition(|it| is_spawn(it));
        let mut names = plain.into_iter().chain(vague);
        names.find_map(|it| Some(Kind(it.clone(), self.vocabulary.meaning(it)?)))
    }

    /// The prefab that a field such as `oneway = true` names.
    fn flagged(&self, fields: &[Field]) -> Option<Kind> {
        let flags = fields.iter().filter(|it| it.value == Value::Bool(true));
        let mut kinds = flags.filter_map(|it| self.known(std::slice::from_ref(&it.name)));
        kinds.find(|it| matches!(it.1, Choice::Prefab(_)))
    }

    /// For whatever is in a layer and says nothing of itself.
    pub fn of_layer(&self, layer: &Layer) -> Kind {
        let named = || {
            let own = self.vocabulary.meaning(&layer.name);
            let usual = own.or_else(|| self.known(&layer.other_names).map(|it| it.1));
            usual.filter(|_| !is_all_scenery(layer))
        };
        let said =
            (self.flagged(&layer.fields).map(|it| it.1)).or(solidity(&layer.fields).map(solid_if));
        Kind(
            layer.name.clone(),
            said.or_else(named).unwrap_or(Choice::Picture),
        )
    }

    /// Even from above, the dirt in a layer of collisions is no floor.
    fn known_in(&self, layer: &Kind, names: &[String]) -> Option<Kind> {
        let known = self.known(names);
        known.filter(|it| !(is_soil(&it.0) && self.within(layer) == Choice::Wall))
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
        let usual = (self.known_in(layer, &tag.names)).map_or_else(unknown, |it| it.1);
        Kind(format!("{}/{name}", layer.0), usual)
    }

    /// `None` if it goes by its layer.
    pub fn of_tile(&self, layer: &Kind, home: &Layer, tag: &Tag) -> Option<Kind> {
        let is_solid = solidity(&tag.fields).or(tag.has_collision.then_some(true));
        let known = self.flagged(&tag.fields).or_else(|| self.known(&tag.names));
        let Some(Kind(_, Choice::Prefab(_))) = known else {
            // One tile set serves both walls and scenery, so these go layer by layer.
            let name = tag.names.first().map(String::as_str);
            let plain = is_solid.map(|it| if it { "solid tiles" } else { "open tiles" });
            let is_wall = known.is_some_and(|it| it.1 == Choice::Wall);
            let usual = match is_solid.or(is_wall.then_some(true)) {
                Some(is_solid) => solid_if(is_solid && !is_all_scenery(home)),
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
            return self
                .flagged(&object.fields)
                .unwrap_or_else(|| match is_solid {
                    Some(true) => Kind(format!("{}/solid objects", layer.0), Choice::Wall),
                    _ => Kind(layer.0.clone(), layer.1.clone()),
                });
        };
        let known = self.known_in(layer, &object.names);
        let is_thing = matches!(known, Some(Kind(_, Choice::Prefab(_))));
        let flagged = self.flagged(&object.fields).filter(|_| !is_thing);
        let kind = flagged.or(known).unwrap_or_else(|| {
            let usual = match self.within(layer) {
                // A layer of spawns has the enemies' too.
                Choice::Prefab(_) if is_spawn(&layer.0) => None,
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
