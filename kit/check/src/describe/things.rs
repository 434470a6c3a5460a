//! The nodes, with their places, overrides and links. Each section starts with its heading.

use crate::stored::{Names, Region, StoredNode, StoredTerrain, Tree, Words};
use crate::stored::{base_of, label, number_words};
use fyrox::core::Uuid;
use sim::space::{Vec2, mirror};

/// What the rest of a line says, or what only the engine cares about.
const SAID_OTHERWISE: [&str; 11] = [
    "Children",
    "InstanceId",
    "IsResourceInstance",
    "Name",
    "Original",
    "Parent",
    "Resource",
    "Scripts",
    "Tiles",
    "TypeUuid",
    "Version",
];

/// What a new node has. One with no prefab stores all of it.
const USUAL: [&str; 22] = [
    "Cast Shadows = true",
    "Enabled = true",
    "Flip X = false",
    "Flip Y = false",
    "Frustum Culling = true",
    "Lifetime = none",
    "Local Position = (0, 0, 0)",
    "Local Rotation = (0, 0, 0, 1)",
    "Local Scale = (1, 1, 1)",
    "Lod Group = none",
    "Post Rotation = (0, 0, 0, 1)",
    "Pre Rotation = (0, 0, 0, 1)",
    "Properties = []",
    "Render Mask = 4294967295",
    "Rotation Offset = (0, 0, 0)",
    "Rotation Pivot = (0, 0, 0)",
    "Scaling Offset = (0, 0, 0)",
    "Scaling Pivot = (0, 0, 0)",
    "Tag = \"\"",
    "Tile Scale = (1, 1)",
    "Visibility = true",
    "Color = {R 255, G 255, B 255, A 255}",
];

pub struct Things<'a> {
    tree: &'a Tree,
    terrain: &'a StoredTerrain,
    /// For each node, and for a thing those of its parts too.
    settings: Vec<Vec<String>>,
    names: &'a Names,
}

fn own_settings(region: &Region, words: &Words, found: &mut Vec<String>) {
    let shown = |name: &str| label(name).filter(|_| !SAID_OTHERWISE.contains(&name));
    for field in &region.fields {
        found.extend(shown(&field.name).map(|it| format!("{it} = {}", Words::of_field(field))));
    }
    for inner in &region.regions {
        match inner.name == "Transform" || base_of(inner).is_some() {
            true => own_settings(inner, words, found),
            false => {
                found.extend(shown(&inner.name).map(|it| format!("{it} = {}", words.of(inner))))
            }
        }
    }
}

fn settings_of(node: &StoredNode, words: &Words) -> Vec<String> {
    let mut found = Vec::new();
    own_settings(&node.data, words, &mut found);
    let has_place = node.parent.is_some() && !node.is_part();
    found.retain(|it| {
        let is_usual = node.prefab().is_none() && USUAL.contains(&&**it);
        !(is_usual || has_place && it.starts_with("Local Position"))
    });
    for script in node.scripts() {
        let Some(id) = script.parsed("TypeUuid").filter(|it: &Uuid| !it.is_nil()) else {
            continue;
        };
        let (name, fields) = (words.names.script(id), script.at(&["ScriptData", "Data"]));
        let fields = fields.map_or_else(Vec::new, |it| words.members(it));
        found.extend((fields.is_empty() && !node.is_part()).then(|| name.clone()));
        found.extend(fields.into_iter().map(|(label, value)| {
            format!("{name}.{} = {value}", label.as_deref().unwrap_or("Value"))
        }));
    }
    found
}

/// To a ten-thousandth of a tile, since sums of places are not exact.
fn rounded(tiles: f32) -> f32 {
    (tiles * 1e4).round() / 1e4
}

impl<'a> Things<'a> {
    pub fn of(tree: &'a Tree, terrain: &'a StoredTerrain, names: &'a Names) -> Self {
        let node = |link| match tree.places.get(&link) {
            Some(&at) => tree.mention(at),
            None => "a node that is gone".into(),
        };
        let words = Words { names, node: &node };
        let mut settings = vec![Vec::new(); tree.nodes.len()];
        for (at, node) in tree.nodes.iter().enumerate() {
            let (thing, own) = (tree.thing_of(at), settings_of(node, &words));
            settings[thing].extend(own.into_iter().map(|it| match thing == at {
                true => it,
                false => format!("{}/{it}", node.name()),
            }));
        }
        Self {
            tree,
            terrain,
            settings,
            names,
        }
    }

    /// Such as `Coins/Coin 7 (maze/coin)`.
    fn title(&self, at: usize) -> String {
        let lineage = self.tree.lineage(at).filter(|&it| it == at || it != 0);
        let mut path = Vec::from_iter(lineage.map(|it| self.tree.nodes[it].name()));
        path.reverse();
        let prefab = self.tree.nodes[at].prefab().map(|id| {
            let file = self.names.file(id);
            let short = file.strip_prefix("data/prefabs/");
            let short = short.and_then(|it| it.strip_suffix(".rgs"));
            format!(" ({})", short.unwrap_or(&file))
        });
        path.join("/") + &prefab.unwrap_or_default()
    }

    /// What follows its cell.
    fn line(&self, at: usize) -> String {
        let (node, mut said) = (&self.tree.nodes[at], Vec::new());
        let mut centre = Vec2::new(node.cell().x as f32, node.cell().y as f32);
        // A tile map stands on the corner of its first tile.
        if self.terrain.maps.contains_key(&at) {
            centre.add_scalar_mut(-0.5);
        }
        let off = (mirror(node.place()) - centre).map(rounded);
        if off != Vec2::zeros() {
            let [x, y] = [off.x, off.y].map(number_words);
            said.push(format!("off centre by ({x}, {y})"));
        }
        let depth = rounded(node.depth());
        said.extend((depth != 0.0).then(|| format!("depth {depth}")));
        said.extend_from_slice(&self.settings[at]);
        match said.is_empty() {
            true => self.title(at),
            false => format!("{}: {}", self.title(at), said.join("; ")),
        }
    }

    /// The things from left to right, the nodes that hold things or tiles, and the root's settings.
    pub fn sections(&self) -> Vec<Vec<String>> {
        let nodes = &self.tree.nodes;
        let is_holder = |&at: &usize| {
            let is_bare = nodes[at].prefab().is_none() && self.settings[at].is_empty();
            self.terrain.maps.contains_key(&at) || is_bare && nodes[at].place() == Vec2::zeros()
        };
        let (holders, things): (Vec<_>, Vec<_>) =
            ((1..nodes.len()).filter(|&at| !nodes[at].is_part())).partition(is_holder);
        let section = |heading: &str, all: Vec<usize>| {
            let mut all =
                Vec::from_iter(all.into_iter().map(|at| (nodes[at].cell(), self.line(at))));
            all.sort_by(|a, b| (a.0.x, a.0.y, &a.1).cmp(&(b.0.x, b.0.y, &b.1)));
            let lines = (all.iter()).map(|(cell, line)| format!("{cell}  {line}"));
            Vec::from_iter(std::iter::once(format!("[{heading}]")).chain(lines))
        };
        let root = ["[Root]".to_owned(), self.title(0)];
        vec![
            section("Things", things),
            section("Groups and tile maps", holders),
            [&root, &self.settings[0][..]].concat(),
        ]
    }
}
