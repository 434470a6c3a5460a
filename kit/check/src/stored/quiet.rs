//! Writing a file so that it differs from its earlier version only in what the designer has changed.
//!
//! The engine also writes where the editor's camera was listening from, the order that its hash maps
//! happen to have, a running number for each material, rotations that it has rounded once more, and
//! where a menu's widgets lay in the editor's window. None of that means anything, so it is all taken
//! from the earlier version.

use super::document::{Document, NODE, POOL, is_vacant, slot};
use super::nodes::{base_of, base_of_mut};
use super::region::{Field, Region};
use super::sharing::{UNNUMBERED, holder_number};
use fyrox::core::Uuid;
use fyrox::core::visitor::{Visit, Visitor};
use fyrox::scene::Scene;
use fyrox::script::constructor::ScriptConstructorContainer;
use std::collections::HashMap;

const SOUND: [&str; 6] = ["Scene", "Graph", "SoundContext", "Native", "State", "Data"];
const LISTENER: [&str; 2] = ["ArcData", "Listener"];
const SCRIPT_FIELDS: [&str; 2] = ["ScriptData", "Data"];

/// A menu's and its widgets' fields that the engine works out again, each after a field that only
/// their owner has.
const WORKED_OUT: [(&str, &str); 4] = [
    ("VisualDebug", "ScreenSize"),
    ("VisualDebug", "CursorPosition"),
    ("GlobalVisibility", "VisualTransform"),
    ("GlobalVisibility", "IsMouseDirectlyOver"),
];

/// The version of a scene, a menu or a tile set that the next one is to be like.
#[derive(Default)]
pub struct Earlier(Option<Document>);

impl Earlier {
    /// One that cannot be read counts as none.
    pub fn read(bytes: &[u8]) -> Self {
        Self(Document::read(bytes).ok())
    }

    /// A file that means the same as the one that the engine has `written`.
    pub fn quieten(
        &self,
        written: &[u8],
        scripts: &ScriptConstructorContainer,
    ) -> Result<String, String> {
        let mut document = Document::read(written)?;
        forget_history(&mut document);
        if let Some(earlier) = &self.0 {
            drop_new_defaults(&mut document, earlier, scripts);
            follow_file(&mut document, earlier);
        }
        Ok(document.into_text())
    }
}

/// For a scene that has no file yet. The editor saves it again with no change.
pub fn new_scene_text(scene: &mut Scene) -> Result<String, String> {
    let written = sim::assets::scene_text(scene).map_err(|error| error.to_string())?;
    Earlier::default().quieten(written.as_bytes(), &ScriptConstructorContainer::default())
}

/// Makes files that mean the same equal, but for their vacant slots.
pub fn forget_history(document: &mut Document) {
    document.root.each_mut(&mut |region| {
        if region.is_map() {
            let mut items = std::mem::take(&mut region.regions);
            items.sort_by_cached_key(Region::key);
            region.set_items(items);
        } else if region.name == "Embedded" && holder_number(region).is_some() {
            region.set("Id", UNNUMBERED);
        }
    });
    if let Some(sound) = document.root.at_mut(&SOUND) {
        sound.set("Id", UNNUMBERED);
        if let Some(listener) = sound.at_mut(&LISTENER) {
            listener.set("Basis", "1; 0; 0; 0; 1; 0; 0; 0; 1");
            listener.set("Position", "0; 0; 0");
        }
    }
}

/// `document` must have forgotten its own history.
pub fn follow_file(document: &mut Document, earlier: &Document) {
    document.layout = earlier.layout.clone();
    keep_vacant_slots(document, earlier);
    follow(&mut document.root, &earlier.root);
    let path = [&SOUND[..], &LISTENER].concat();
    if let (Some(new), Some(old)) = (document.root.at_mut(&path), earlier.root.at(&path)) {
        new.clone_from(old);
    }
}

/// A slot that keeps its generation is never taken for the node that was deleted from it.
fn keep_vacant_slots(document: &mut Document, earlier: &Document) {
    let (mut slots, before) = (document.take_slots(), earlier.slots());
    slots.resize(slots.len().max(before.len()), slot(1, None));
    for (new, old) in slots.iter_mut().zip(before).filter(|it| is_vacant(it.0)) {
        new.set(
            "Generation",
            old.parsed("Generation").unwrap_or(1u32).max(1),
        );
    }
    let is_alike = slots.iter().map(is_vacant).eq(before.iter().map(is_vacant));
    document.set_slots(slots);

    // The order in which they are free does not matter.
    let path = [&POOL[..], &["FreeStack"]].concat();
    let sorted = |list: &Region| {
        let mut slots = Vec::from_iter(list.fields.iter().map(|it| it.value.clone()));
        slots.sort();
        slots
    };
    if let (Some(new), Some(old)) = (document.root.at_mut(&path), earlier.root.at(&path))
        && is_alike
        && sorted(new) == sorted(old)
    {
        new.clone_from(old);
    }
}

fn is_same_rotation(new: &Field, old: &Field) -> bool {
    let is_near = |(new, old): (Vec<f32>, Vec<f32>)| {
        new.len() == old.len() && new.iter().zip(old).all(|(a, b)| (a - b).abs() < 1e-6)
    };
    matches!(&*new.kind, "quat" | "complex")
        && new.kind == old.kind
        && new.numbers().zip(old.numbers()).is_some_and(is_near)
}

/// Takes from `old` whatever makes no difference to `new`.
pub fn follow(new: &mut Region, old: &Region) {
    for (new, old) in new.fields.iter_mut().zip(&old.fields) {
        if is_same_rotation(new, old) {
            new.value.clone_from(&old.value);
        }
    }
    for (sign, name) in WORKED_OUT {
        if let Some(value) = new.field(sign).and_then(|_| old.value(name)) {
            new.set(name, value);
        }
    }
    if let (Some(UNNUMBERED), Some(number)) = (holder_number(new), holder_number(old)) {
        new.set("Id", number);
    }
    if new.is_map() && old.is_map() {
        keep_places(new, old);
    }
    let is_in_step = (new.regions.iter().zip(&old.regions)).all(|(new, old)| new.name == old.name);
    if is_in_step {
        return (new.regions.iter_mut().zip(&old.regions)).for_each(|(new, old)| follow(new, old));
    }
    let places: HashMap<_, _> = (old.regions.iter().map(|it| &it.name).zip(0..)).collect();
    if new.regions.iter().all(|it| places.contains_key(&it.name)) {
        new.regions.sort_by_key(|it| places[&it.name]);
    }
    for inner in &mut new.regions {
        if let Some(&place) = places.get(&inner.name) {
            follow(inner, &old.regions[place]);
        }
    }
}

/// An item of a map is named after its place, so each that can stays where it was.
fn keep_places(new: &mut Region, old: &Region) {
    let places: HashMap<_, _> = (old.regions.iter().map(Region::key).zip(0..)).collect();
    let (mut placed, mut others) = (vec![None; new.regions.len()], Vec::new());
    for item in new.regions.drain(..) {
        match places
            .get(&item.key())
            .and_then(|&at: &usize| placed.get_mut(at))
        {
            Some(place @ None) => *place = Some(item),
            _ => others.push(item),
        }
    }
    let mut others = others.into_iter();
    new.set_items(
        placed
            .into_iter()
            .filter_map(|it| it.or_else(|| others.next())),
    );
}

/// The fields of a new script of this type.
fn defaults_of(scripts: &ScriptConstructorContainer, id: Uuid) -> Option<Region> {
    let mut visitor = Visitor::new();
    (scripts
        .try_create(&id)?
        .visit(SCRIPT_FIELDS[0], &mut visitor))
    .ok()?;
    let script = Document::read(visitor.save_ascii_to_string().as_bytes()).ok()?;
    script.root.at(&SCRIPT_FIELDS).cloned()
}

/// Leaves out a field that a script has gained since, for as long as it has its default.
fn drop_new_defaults(
    document: &mut Document,
    earlier: &Document,
    scripts: &ScriptConstructorContainer,
) {
    let (mut slots, mut known) = (document.take_slots(), HashMap::new());
    let bases = slots
        .iter_mut()
        .zip(earlier.slots())
        .filter_map(|(new, old)| {
            (new.fields == old.fields).then_some(())?;
            Some((base_of_mut(new.at_mut(&NODE)?)?, base_of(old.at(&NODE)?)?))
        });
    // On an instance, a field that is there overrides the prefab's.
    for (new, old) in bases.filter(|(new, _)| new.at(&["Resource", "Data"]).is_none()) {
        let (Some(new), Some(old)) = (new.at_mut(&["Scripts"]), old.get("Scripts")) else {
            continue;
        };
        for (new, old) in new.regions.iter_mut().zip(&old.regions) {
            if let Some(id) = new.parsed("TypeUuid").filter(|_| new.fields == old.fields)
                && let (Some(new), Some(old)) = (new.at_mut(&SCRIPT_FIELDS), old.at(&SCRIPT_FIELDS))
                && let Some(defaults) = known.entry(id).or_insert_with(|| defaults_of(scripts, id))
            {
                // Only a field with flags is sure to be read when it is missing.
                new.regions.retain(|it| {
                    old.get(&it.name).is_some()
                        || it.field("Flags").is_none()
                        || defaults.get(&it.name) != Some(it)
                });
            }
        }
    }
    document.set_slots(slots);
}
