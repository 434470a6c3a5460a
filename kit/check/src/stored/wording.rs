//! Stored values, as a person would write them.

use super::region::{Field, Region};
use crate::headless::Headless;
use fyrox::asset::manager::ResourceManager;
use fyrox::core::{Uuid, pool::Handle};
use fyrox::engine::SerializationContext;
use fyrox::scene::node::Node;
use rules::run::StateHash;
use std::sync::Arc;

/// Regions and fields that only wrap a value.
const WRAPPING: [&str; 10] = [
    "ArcData",
    "Base",
    "Data",
    "Embedded",
    "NodeData",
    "Scene",
    "ScriptData",
    "Scripts",
    "Transform",
    "Value",
];

/// Fields that only the engine cares about.
const BOOKKEEPING: [&str; 7] = [
    "Count",
    "Flags",
    "Initialized",
    "IsSome",
    "Length",
    "TypeUuid",
    "Uuid",
];

/// What the project calls the files and the scripts that a scene knows by id.
pub struct Names {
    resources: ResourceManager,
    scripts: Arc<SerializationContext>,
}

impl Names {
    pub fn of(headless: &Headless) -> Self {
        let engine = &headless.engine;
        Self::new(&engine.resource_manager, &engine.serialization_context)
    }

    pub fn new(resources: &ResourceManager, scripts: &Arc<SerializationContext>) -> Self {
        Self {
            resources: resources.clone(),
            scripts: scripts.clone(),
        }
    }

    pub(crate) fn file(&self, id: Uuid) -> String {
        match self.resources.uuid_to_resource_path(id) {
            Some(file) => file.to_string_lossy().replace('\\', "/"),
            None => format!("file {id}"),
        }
    }

    pub(crate) fn script(&self, id: Uuid) -> String {
        match self.scripts.script_constructors.map().get(&id) {
            Some(script) => script.name.clone(),
            None => format!("unknown script {id}"),
        }
    }
}

/// With no sign on a zero.
pub fn number_words(number: f32) -> String {
    (number + 0.0).to_string()
}

/// As the Inspector shows a stored name: `HitArea` is "Hit Area".
pub fn spaced(stored: &str) -> String {
    let mut words = String::new();
    for letter in stored.chars() {
        words.extend((letter.is_uppercase() && words.ends_with(char::is_lowercase)).then_some(' '));
        words.push(letter);
    }
    words
}

/// The same, unless it only wraps a value.
pub fn label(stored: &str) -> Option<String> {
    (!WRAPPING.contains(&stored) && !stored.is_empty()).then(|| spaced(stored))
}

pub struct Words<'a> {
    pub names: &'a Names,
    /// What to call the node that a link leads to.
    pub node: &'a dyn Fn(Handle<Node>) -> String,
}

impl Words<'_> {
    pub fn of_field(field: &Field) -> String {
        let numbers = || field.numbers().filter(|it| it.len() > 1);
        match (&*field.kind, numbers()) {
            ("data" | "podarray", _) => format!("data {}", StateHash::of(field.value.as_bytes())),
            ("str", _) | (_, None) => field.value.clone(),
            (_, Some(numbers)) => {
                let numbers = Vec::from_iter(numbers.into_iter().map(number_words));
                format!("({})", numbers.join(", "))
            }
        }
    }

    pub fn of(&self, region: &Region) -> String {
        if let Some(link) = region.link() {
            return match link.is_some() {
                true => (self.node)(link),
                false => "none".into(),
            };
        }
        if let (Some(id), true) = (region.parsed("Uuid"), region.regions.is_empty()) {
            return self.names.file(id);
        }
        if region.value("IsSome") == Some("0") {
            return "none".into();
        }
        if let Some(pages) = region.at(&["ArcData", "Data", "Pages"]) {
            let hash = StateHash::of(self.of(pages).as_bytes());
            return format!("tiles of its own {hash}");
        }
        let members = self.members(region);
        if region.is_list() {
            let items = Vec::from_iter(members.into_iter().map(|(_, value)| value));
            return format!("[{}]", items.join("; "));
        }
        if let [(None, value)] = &members[..] {
            return value.clone();
        }
        let member = |(label, value): (Option<String>, String)| match label {
            Some(label) => format!("{label} {value}"),
            None => value,
        };
        let members = Vec::from_iter(members.into_iter().map(member));
        format!("{{{}}}", members.join(", "))
    }

    /// Each with its label, if it has one.
    pub fn members(&self, region: &Region) -> Vec<(Option<String>, String)> {
        let is_number = |it: &Field| it.name == "Id" && region.get("ArcData").is_some();
        let fields = (region.fields.iter())
            .filter(|it| !BOOKKEEPING.contains(&&*it.name) && !is_number(it))
            .map(|it| (label(&it.name), Self::of_field(it)));
        let is_map = region.is_map();
        let regions =
            (region.regions.iter()).map(|it| (label(&it.name).filter(|_| !is_map), self.of(it)));
        fields.chain(regions).collect()
    }
}
