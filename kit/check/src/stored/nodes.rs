//! The nodes of a stored scene.

use super::document::{Document, NODE, slot};
use super::region::{MAX_DEPTH, Region};
use fyrox::core::algebra::{Matrix4, Quaternion, UnitQuaternion, Vector3};
use fyrox::core::{Uuid, pool::Handle};
use fyrox::scene::node::Node;
use rules::grid::Cell;
use sim::space::{Vec2, tile_at};
use std::collections::HashMap;

const ROOT: [&str; 3] = ["Scene", "Graph", "Root"];

/// The region with a node's name, family and scripts. How deep it lies depends on the node's type.
pub fn base_of(node: &Region) -> Option<&Region> {
    match node.field("InstanceId") {
        Some(_) => Some(node),
        None => node.regions.iter().find_map(base_of),
    }
}

pub fn base_of_mut(node: &mut Region) -> Option<&mut Region> {
    match node.field("InstanceId").is_some() {
        true => Some(node),
        false => node.regions.iter_mut().find_map(base_of_mut),
    }
}

#[derive(Clone, Debug)]
pub struct StoredNode {
    pub handle: Handle<Node>,
    pub data: Region,
    /// Its place in [`Tree::nodes`].
    pub parent: Option<usize>,
    /// Whatever an instance leaves to its prefab counts as no turn and no move.
    transform: Matrix4<f32>,
}

impl StoredNode {
    pub fn base(&self) -> &Region {
        base_of(&self.data).unwrap_or(&self.data)
    }

    /// Does nothing if it has no such field.
    pub fn set_in_base(&mut self, field: &str, value: &str) {
        (base_of_mut(&mut self.data).into_iter()).for_each(|base| base.set(field, value));
    }

    pub fn set_children(&mut self, children: impl IntoIterator<Item = Handle<Node>>) {
        if let Some(list) = base_of_mut(&mut self.data).and_then(|it| it.at_mut(&["Children"])) {
            list.set_links(children);
        }
    }

    pub fn set_parent(&mut self, parent: Handle<Node>) {
        if let Some(link) = base_of_mut(&mut self.data).and_then(|it| it.at_mut(&["Parent"])) {
            *link = Region::of_link("Parent", parent);
        }
    }

    /// As it is written, so a quote has a backslash before it.
    pub fn name(&self) -> &str {
        let name = self
            .base()
            .value("Name")
            .and_then(|it| it.strip_prefix('"'));
        name.and_then(|it| it.strip_suffix('"')).unwrap_or_default()
    }

    pub fn set_name(&mut self, name: &str) {
        self.set_in_base("Name", &format!("\"{name}\""));
    }

    /// In older files, all instances of a prefab have the same.
    pub fn id(&self) -> &str {
        self.base().value("InstanceId").unwrap_or_default()
    }

    pub fn prefab(&self) -> Option<Uuid> {
        self.base().at(&["Resource", "Data"])?.parsed("Uuid")
    }

    /// Whether it comes with an instance, as a coin's picture does.
    pub fn is_part(&self) -> bool {
        self.prefab().is_some() && self.base().value("IsResourceInstance") != Some("true")
    }

    pub fn scripts(&self) -> &[Region] {
        self.base().get("Scripts").map_or(&[], |it| &it.regions)
    }

    pub fn script(&self, id: Uuid) -> Option<&Region> {
        (self.scripts().iter()).find(|it| it.parsed("TypeUuid") == Some(id))
    }

    pub fn cell(&self) -> Cell {
        tile_at(self.place())
    }

    pub fn depth(&self) -> f32 {
        self.transform[(2, 3)]
    }

    pub fn place(&self) -> Vec2 {
        self.transform.column(3).xy()
    }

    /// Visits its handles of other nodes in the same scene.
    pub fn each_link(&self, visit: &mut impl FnMut(Handle<Node>)) {
        self.data.each(&mut |region| {
            (region.link().into_iter())
                .filter(|_| region.name != "Original")
                .for_each(&mut *visit)
        });
    }

    pub fn relink(&mut self, mut change: impl FnMut(Handle<Node>) -> Handle<Node>) {
        self.data.each_mut(&mut |region| {
            if let Some(link) = region.link().filter(|_| region.name != "Original") {
                *region = Region::of_link(&region.name, change(link));
            }
        });
    }
}

fn local_transform(base: &Region) -> Matrix4<f32> {
    let numbers = |name| base.at(&["Transform", name])?.field("Value")?.numbers();
    let vector = |name| Some(Vector3::from(<[f32; 3]>::try_from(numbers(name)?).ok()?));
    let turn = numbers("LocalRotation").and_then(|it| <[f32; 4]>::try_from(it).ok());
    let turn = turn.map(|it| UnitQuaternion::new_normalize(Quaternion::from(it)));
    Matrix4::new_translation(&vector("LocalPosition").unwrap_or_default())
        * turn.unwrap_or_default().to_homogeneous()
        * Matrix4::new_nonuniform_scaling(&vector("LocalScale").unwrap_or(Vector3::repeat(1.0)))
}

/// A scene, taken apart.
#[derive(Clone)]
pub struct Tree {
    /// In the order of the node tree, so the root is first.
    pub nodes: Vec<StoredNode>,
    /// The file without its nodes.
    pub rest: Document,
    /// Each node's place in [`Self::nodes`].
    pub places: HashMap<Handle<Node>, usize>,
}

impl Tree {
    pub fn of(mut document: Document) -> Result<Self, String> {
        const NO_TREE: &str = "it is damaged (its nodes do not form a tree)";
        let root = document.root.at_mut(&ROOT).ok_or("it is not a scene")?;
        let root = std::mem::replace(root, Region::of_link("Root", Handle::NONE)).link();
        let stored = |(index, mut slot): (u32, Region)| {
            let handle = Handle::<Node>::new(index, slot.parsed("Generation")?);
            Some((handle, std::mem::take(slot.at_mut(&NODE)?)))
        };
        let mut left: HashMap<_, _> =
            ((0..).zip(document.take_slots()).filter_map(stored)).collect();
        let (mut nodes, mut open) = (
            Vec::<StoredNode>::new(),
            vec![(root.ok_or(NO_TREE)?, None, 0)],
        );
        while let Some((handle, parent, depth)) = open.pop() {
            let data = left.remove(&handle).ok_or(NO_TREE)?;
            let base = base_of(&data).ok_or("it is damaged (a node has no id)")?;
            let above = parent.map(|at: usize| &nodes[at]);
            let said = base.get("Parent").and_then(Region::link);
            if depth > MAX_DEPTH || said != Some(above.map_or(Handle::NONE, |it| it.handle)) {
                return Err(NO_TREE.into());
            }
            let children = base.get("Children").and_then(Region::links);
            let children = children.ok_or(NO_TREE)?.into_iter().rev();
            open.extend(children.map(|child| (child, Some(nodes.len()), depth + 1)));
            let transform = above.map_or(Matrix4::identity(), |it| it.transform);
            nodes.push(StoredNode {
                transform: transform * local_transform(base),
                handle,
                data,
                parent,
            });
        }
        left.is_empty().then_some(()).ok_or(NO_TREE)?;
        Ok(Self {
            places: nodes.iter().map(|it| it.handle).zip(0..).collect(),
            nodes,
            rest: document,
        })
    }

    /// Puts nodes into a file that has none. The first is the root.
    pub fn assemble(mut rest: Document, nodes: Vec<StoredNode>) -> Document {
        if let (Some(link), Some(root)) = (rest.root.at_mut(&ROOT), nodes.first()) {
            *link = Region::of_link("Root", root.handle);
        }
        let count = nodes.iter().map(|it| it.handle.index() as usize + 1).max();
        let mut slots = vec![slot(1, None); count.unwrap_or(0)];
        for StoredNode { handle, data, .. } in nodes {
            slots[handle.index() as usize] = slot(handle.generation(), Some(data));
        }
        rest.set_slots(slots);
        rest
    }

    /// Such as `Plate 2 at 12, 5`, or for a part `Shape of Gate at 14, 5`.
    pub fn mention(&self, at: usize) -> String {
        let thing = &self.nodes[self.thing_of(at)];
        let part = match self.nodes[at].handle == thing.handle {
            true => String::new(),
            false => format!("{} of ", self.nodes[at].name()),
        };
        format!("{part}{} at {}", thing.name(), thing.cell())
    }

    /// A node and those above it.
    pub fn lineage(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |&at| self.nodes[at].parent)
    }

    /// The instance that a part comes with, and otherwise the node itself.
    pub fn thing_of(&self, at: usize) -> usize {
        (self.lineage(at).find(|&at| !self.nodes[at].is_part())).unwrap_or(0)
    }
}
