//! What a file from the editor holds, read without the engine's help. The engine drops a script
//! or a field that it does not know, and says nothing. Its `Visitor` cannot list the regions of a file.

use fyrox::core::visitor::{Visit, Visitor, VisitorFlags};
use fyrox::core::{Uuid, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};
use fyrox::script::constructor::ScriptConstructorContainer;
use std::collections::HashMap;

#[derive(Clone, Debug, Default)]
struct StoredScript {
    id: Uuid,
    fields: Vec<String>,
}

/// A node or a widget. The first entry of an outline stands for the rest of the file.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub name: Option<String>,
    /// The other files that it refers to.
    pub references: Vec<Uuid>,
    handle: Handle<Node>,
    scripts: Vec<StoredScript>,
}

/// Something in a file that saving it again would drop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loss {
    pub node: Handle<Node>,
    pub name: String,
    pub message: String,
}

#[derive(Clone, Debug)]
pub struct Outline(pub Vec<Entry>);

/// The text between `before` and the next `>`.
fn value<'a>(line: &'a str, before: &str) -> Option<&'a str> {
    line.split_once(before)?.1.split('>').next()
}

impl Outline {
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        // The engine writes one region to a line, with a tab for each level.
        let text = sim::assets::as_text(bytes)?;
        let text = sim::fields::with_current_names(&text);
        let (mut entries, mut path) = (vec![Entry::default()], Vec::new());
        let mut record_depth = None;
        for line in text.lines() {
            let region = line.trim_start_matches('\t');
            let depth = line.len() - region.len();
            let Some((name, fields)) = region.split_once('[') else {
                continue;
            };
            path.truncate(depth);
            record_depth = record_depth.filter(|&record| depth > record);
            if let (None, [.., "Graph", "Pool", "Records"] | [.., "Ui", "Nodes", "Records"]) =
                (record_depth, &path[..])
            {
                let index = name.trim_start_matches("Item").parse().unwrap_or(0);
                let generation =
                    value(fields, "Generation<u32:").and_then(|text| text.parse().ok());
                entries.push(Entry {
                    handle: Handle::new(index, generation.unwrap_or(0)),
                    ..Entry::default()
                });
                record_depth = Some(depth);
            }
            let current = if record_depth.is_some() {
                entries.len() - 1
            } else {
                0
            };
            entries[current].take_in(&path, name, fields);
            path.push(name);
        }
        Ok(Self(entries))
    }

    /// With the graph that the engine made of the file, this also finds known scripts that it
    /// could not read.
    pub fn losses(&self, scripts: &ScriptConstructorContainer, graph: Option<&Graph>) -> Vec<Loss> {
        let (mut losses, mut known) = (Vec::new(), HashMap::new());
        for entry in &self.0 {
            let node = graph.and_then(|graph| graph.try_get_node(entry.handle).ok());
            let mut lose = |message| {
                losses.push(Loss {
                    node: entry.handle,
                    name: entry.name.clone().unwrap_or_default(),
                    message,
                })
            };
            for (index, stored) in entry
                .scripts
                .iter()
                .enumerate()
                .filter(|(_, script)| !script.id.is_nil())
            {
                let id = stored.id;
                let too = if index + 1 < entry.scripts.len() {
                    ", along with the scripts after it"
                } else {
                    ""
                };
                let Some((name, fields)) = known.entry(id).or_insert_with(|| describe(scripts, id))
                else {
                    lose(format!(
                        "It has an unknown script ({id}), which saving would drop{too}. Put that script back into the game first."
                    ));
                    break;
                };
                if node.is_some_and(|node| node.scripts().all(|script| script.id() != id)) {
                    lose(format!(
                        "Its {name} script cannot be read, and saving would drop it{too}. Give the script #[visit(optional)]."
                    ));
                    break;
                }
                for field in stored
                    .fields
                    .iter()
                    .filter(|field| !fields.contains(&format!("\t{field}[")))
                {
                    lose(format!(
                        "Its {name} script no longer has a field {field}, so saving would drop that value. Put the field back, or save to let it go."
                    ));
                }
            }
        }
        losses
    }
}

impl Entry {
    fn take_in(&mut self, path: &[&str], name: &str, fields: &str) {
        let id = |before| fields.strip_prefix(before)?.get(..36)?.parse::<Uuid>().ok();
        if self.name.is_none() && self.handle.is_some() {
            let name = fields
                .strip_prefix("Name<str:\"")
                .and_then(|rest| rest.split_once("\">"));
            self.name = name.map(|(name, _)| name.replace("\\\"", "\""));
        }
        // An embedded resource has more than its id.
        if fields.len() == "Uuid<uuid:>]{}".len() + 36 {
            self.references.extend(id("Uuid<uuid:"));
        }
        match (path, self.scripts.last_mut()) {
            ([.., "Scripts"], _) => self.scripts.push(StoredScript {
                id: id("TypeUuid<uuid:").unwrap_or_default(),
                fields: Vec::new(),
            }),
            ([.., "Scripts", _, "ScriptData", "Data"], Some(script)) => {
                script.fields.push(name.into())
            }
            _ => {}
        }
    }
}

/// A script's name, and how a new one of it is written.
fn describe(scripts: &ScriptConstructorContainer, id: Uuid) -> Option<(String, String)> {
    let mut visitor = Visitor::new();
    visitor.flags = VisitorFlags::SERIALIZE_EVERYTHING;
    scripts
        .try_create(&id)?
        .visit("Script", &mut visitor)
        .ok()?;
    Some((
        scripts.map().get(&id)?.name.clone(),
        visitor.save_ascii_to_string(),
    ))
}
