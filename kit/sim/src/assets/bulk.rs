//! Reading and writing a scene of thousands of nodes in a time that grows only with their number.
//!
//! The engine finds each node of a file by looking at all before it, and builds an error for every
//! field that an instance leaves to its prefab. So here the nodes go into small groups, and an
//! instance that is like an earlier one is copied from that. The files are the engine's own, and one
//! that is not laid out as the engine writes it is left to the engine.

use crate::pool;
use fyrox::core::pool::{Handle, PayloadContainer};
use fyrox::core::reflect::GetField;
use fyrox::core::{Uuid, visitor::prelude::*};
use fyrox::fxhash::FxHashMap;
use fyrox::scene::base::{Base, SceneNodeId};
use fyrox::scene::graph::{Graph, NodePool};
use fyrox::scene::node::{Node, container::NodeContainer};
use fyrox::scene::{Scene, pivot::Pivot};

/// A scene with fewer nodes is left to the engine.
const FEWEST_NODES: usize = 200;
const GROUP: usize = 64;

const ROOT: &str = "__ROOT__[]\n{\n";
const RECORDS: &str = "\n\t\t\t\tRecords[Length<u32:";
const RECORDS_OPEN: &str = ">]\n\t\t\t\t{\n";
const RECORDS_CLOSE: &str = "\n\t\t\t\t}\n";
const ITEM: &str = "\t\t\t\t\tItem";
const NO_RECORDS: &str = "\n\t\t\t\tRecords[Length<u32:0>]{}\n";
const NO_FREE_SLOTS: &str = "\t\t\t\tFreeStack[Length<u32:0>]{}\n";
/// How deep a node's `Base` lies in a file.
const BASE_DEPTH: usize = 9;

struct Record {
    generation: u32,
    /// The earlier record that it is a copy of, and its own id.
    copy: Option<(usize, Uuid)>,
}

/// A file with its nodes moved into groups of their own.
pub(super) struct Regrouped {
    pub text: String,
    records: Vec<Record>,
}

/// What sets an instance apart from others of its kind, as a `Base` that ends early.
struct Own {
    text: String,
    id: Uuid,
}

/// Gives the rest of a record's text too, which is equal for instances of one kind.
fn split_instance(record: &str) -> Option<(Own, String)> {
    let (mut own, mut rest, mut id, mut region) = (String::new(), String::new(), None, "");
    let mut is_in_base = false;
    for line in record.split_inclusive('\n') {
        let text = line.trim_start_matches('\t');
        let (depth, name) = (line.len() - text.len(), text.split_once('[').map(|it| it.0));
        match (depth, name) {
            (BASE_DEPTH, Some("Base")) if id.is_none() => {
                let (before, after) = text.rsplit_once("InstanceId<uuid:")?;
                id = Some(after.strip_suffix(">]\n")?.parse().ok()?);
                let (name, flag) = before
                    .strip_prefix("Base")?
                    .rsplit_once("IsResourceInstance")?;
                own.extend([name, "]{"]);
                rest.push_str(flag);
                is_in_base = true;
                continue;
            }
            (..=BASE_DEPTH, Some(_)) => is_in_base = false,
            (..=BASE_DEPTH, None) => region = "",
            (_, Some(name)) if depth == BASE_DEPTH + 1 => region = name,
            _ => {}
        }
        let [is_own, is_shared] = match region {
            _ if !is_in_base || depth <= BASE_DEPTH => [false, true],
            "Parent" | "Children" => [true, false],
            "Transform" if name == Some("LocalPosition") => {
                rest.push_str("LocalPosition");
                [true, false]
            }
            "Transform" | "Visibility" => [true, true],
            _ => [false, true],
        };
        own.push_str(if is_own { text } else { "" });
        rest.push_str(if is_shared { text } else { "" });
    }
    own.push('}');
    Some((Own { text: own, id: id? }, rest))
}

impl Regrouped {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let text = str::from_utf8(bytes).ok()?;
        let unix = text.contains('\r').then(|| text.replace("\r\n", "\n"));
        let (head, rest) = unix.as_deref().unwrap_or(text).split_once(RECORDS)?;
        let (count, rest) = rest.split_once(RECORDS_OPEN)?;
        let count = count
            .parse()
            .ok()
            .filter(|&it: &usize| it >= FEWEST_NODES)?;
        let (items, tail) = rest.split_once(RECORDS_CLOSE)?;
        let (magic, head) = head.split_once(ROOT)?;

        let (mut text, mut records) = ([magic, ROOT].concat(), Vec::new());
        let (mut kinds, between) = (FxHashMap::default(), format!("\n{ITEM}"));
        for (index, item) in items.strip_prefix(ITEM)?.split(&between).enumerate() {
            let (header, body) = item.split_once('\n')?;
            let generation = header.strip_prefix(&format!("{index}[Generation<u32:"))?;
            let generation = generation.strip_suffix(">]")?.parse().ok()?;
            if index % GROUP == 0 {
                text += if index == 0 { "" } else { "}" };
                text += &format!("{}[]{{", index / GROUP);
            }
            let copy = split_instance(body).and_then(|(own, kind)| {
                Some((*kinds.entry(kind).or_insert(index), own)).filter(|it| it.0 != index)
            });
            text += &(index % GROUP).to_string();
            text.extend(copy.as_ref().map_or(["[]", body], |it| [&it.1.text, ""]));
            let copy = copy.map(|(original, own)| (original, own.id));
            records.push(Record { generation, copy });
        }
        text.extend(["}", head, NO_RECORDS, tail]);
        (records.len() == count).then_some(Self { text, records })
    }

    /// `visitor` holds [`Self::text`]. `None` if anything is amiss.
    pub fn read(&self, visitor: &mut Visitor) -> Option<Graph> {
        let mut nodes: Vec<Option<Node>> = Vec::new();
        for (group, records) in self.records.chunks(GROUP).enumerate() {
            let mut group = visitor.enter_region(&group.to_string()).ok()?;
            for (nth, record) in records.iter().enumerate() {
                nodes.push(record.read(&nth.to_string(), &mut group, &nodes)?);
            }
        }
        let (mut graph, mut free_slots) = (Graph::default(), Vec::<u32>::new());
        let mut scene = visitor.enter_region("Scene").ok()?;
        graph.visit("Graph", &mut scene).ok()?;
        let mut region = scene.enter_region("Graph").ok()?;
        (free_slots.visit("FreeStack", &mut *region.enter_region("Pool").ok()?)).ok()?;

        let vacant = Vec::from_iter((0..).zip(&nodes).filter(|it| it.1.is_none()).map(|it| it.0));
        let mut listed = free_slots.clone();
        listed.sort_unstable();
        if listed != vacant || self.records.iter().any(|it| it.generation == 0) {
            return None;
        }
        let mut pool = NodePool::new();
        for (slot, (node, record)) in (0..).zip(nodes.into_iter().zip(&self.records)) {
            let node = node.unwrap_or_else(|| Node::new(Pivot::default()));
            (pool.spawn_at_handle(Handle::new(slot, record.generation), node)).ok()?;
        }
        for slot in free_slots {
            pool.free(pool.handle_from_index(slot));
        }
        pool::swap(&mut graph, &mut pool);
        Some(graph)
    }
}

impl Record {
    /// The inner `None` is a vacant slot.
    fn read(
        &self,
        name: &str,
        group: &mut Visitor,
        earlier: &[Option<Node>],
    ) -> Option<Option<Node>> {
        let Some((original, id)) = self.copy else {
            let mut container = NodeContainer::default();
            (container.visit("Payload", &mut *group.enter_region(name).ok()?)).ok()?;
            return Some(container.take());
        };
        let mut node = earlier[original].clone()?;
        let base: &mut Base = &mut node;
        // It reads the name, the transform and the family, and then misses the prefab.
        let Err(VisitError::RegionDoesNotExist(missing)) = base.visit(name, group) else {
            return None;
        };
        let mut has_id = false;
        base.get_field_mut::<SceneNodeId>("instance_id", &mut |own| {
            has_id = own.map(|own| own.0 = id).is_some();
        });
        (has_id && missing.ends_with("Resource")).then_some(Some(node))
    }
}

/// The text that the engine would write for a scene.
pub fn scene_text(scene: &mut Scene) -> Result<String, VisitError> {
    let mut visitor = Visitor::new();
    if (scene.graph.capacity() as usize) < FEWEST_NODES {
        scene.save("Scene", &mut visitor)?;
        return Ok(visitor.save_ascii_to_string());
    }
    let mut pool = NodePool::new();
    pool::swap(&mut scene.graph, &mut pool);
    let written =
        write_groups(&mut pool, &mut visitor).and_then(|()| scene.save("Scene", &mut visitor));
    pool::swap(&mut scene.graph, &mut pool);
    written?;
    ungroup(&visitor.save_ascii_to_string(), scene.graph.capacity())
        .ok_or_else(|| VisitError::User("its nodes were not written as expected".into()))
}

/// As deep as the engine would write them, and before all else that a scene holds.
fn write_groups(pool: &mut NodePool, visitor: &mut Visitor) -> VisitResult {
    let mut outer = visitor.enter_region("Bulk")?;
    let mut middle = outer.enter_region("Graph")?;
    let mut inner = middle.enter_region("Pool")?;
    for slots in Vec::from_iter(0..pool.get_capacity()).chunks(GROUP) {
        let mut group = inner.enter_region(&format!("Group{}", slots[0]))?;
        for &slot in slots {
            let (mut item, handle) = (
                group.enter_region(&format!("Item{slot}"))?,
                pool.handle_from_index(slot),
            );
            handle.generation().visit("Generation", &mut item)?;
            let (ticket, node) = pool.try_take_reserve(handle).ok().unzip();
            let mut container = node.map_or_else(NodeContainer::new_empty, NodeContainer::new);
            let written = container.visit("Payload", &mut item);
            if let Some((ticket, node)) = ticket.zip(container.take()) {
                pool.put_back(ticket, node);
            }
            written?;
        }
    }
    let free = pool.generate_free_handles((pool.get_capacity() - pool.total_count()) as usize);
    Vec::from_iter(free.iter().rev().map(|it| it.index())).visit("FreeStack", &mut inner)
}

fn ungroup(text: &str, count: u32) -> Option<String> {
    let (magic, rest) = text.split_once(ROOT)?;
    let (bulk, scene) = rest.split_once("\t\t\t}\n\t\t}\n\t}\n\tScene[")?;
    let (groups, free_slots) = bulk.split_at(bulk.rfind("\n\t\t\t\tFreeStack[")? + 1);
    let (head, tail) = scene.split_once(NO_RECORDS)?;
    let mut whole = format!("{magic}{ROOT}\tScene[{head}{RECORDS}{count}{RECORDS_OPEN}");
    whole.extend(
        groups
            .split_inclusive('\n')
            .filter(|it| it.starts_with("\t\t\t\t\t")),
    );
    whole.extend([
        &RECORDS_CLOSE[1..],
        free_slots,
        tail.strip_prefix(NO_FREE_SLOTS)?,
    ]);
    Some(whole)
}
