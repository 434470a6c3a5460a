//! Merging two versions of a scene by tile, by thing and by field.
//!
//! It works on the files' text, so it needs neither the scripts nor the prefabs of either side.

mod assembly;
mod cast;
mod conflict;
mod deletions;
mod fields;
mod marks;
mod matching;
mod places;
mod three;
mod tiles;
mod version;

pub use conflict::{Conflict, Dispute};
pub use three::{Side, Three};
pub use version::Version;

use crate::stored::{Document, Names, Region, StoredTerrain, Tree, Words};
use crate::stored::{follow_file, forget_history, label, set_tiles, spaced};
use crate::toolbox::Toolbox;
use cast::{Cast, Member};
use fields::{Clash, FieldMerge};
use rules::level::MAX_LEVEL_BYTES;
use sim::problem::FileProblem;

pub struct Merged {
    /// The whole file. In each conflict it has the winner's value, and nothing in dispute is deleted.
    pub bytes: Vec<u8>,
    /// From left to right.
    pub conflicts: Vec<Conflict>,
    /// What has merged, but is worth a look.
    pub remarks: Vec<String>,
}

impl Merged {
    fn whole(bytes: &[u8], conflicts: Vec<Conflict>) -> Self {
        Self {
            bytes: bytes.into(),
            conflicts,
            remarks: Vec::new(),
        }
    }
}

fn read(version: Version, toolbox: Toolbox) -> Result<(Tree, StoredTerrain), FileProblem> {
    let read = || {
        let mut document = Document::read(version.bytes)?;
        forget_history(&mut document);
        let tree = Tree::of(document)?;
        StoredTerrain::of(&tree, toolbox).map(|terrain| (tree, terrain))
    };
    read().map_err(|cause| FileProblem::new(version.file, cause))
}

/// `winner` is the side whose values stand where both have changed one. An empty base is what git
/// gives for a file that both sides have added.
pub fn merge(
    versions: Three<Version>,
    winner: Side,
    toolbox: Toolbox,
    names: &Names,
) -> Result<Merged, FileProblem> {
    if marks::is_such_a_file(versions.ours) {
        return marks::merge(versions).map(|text| Merged::whole(text.as_bytes(), Vec::new()));
    }
    let is_unrelated = versions.base.bytes.is_empty();
    let base = if is_unrelated {
        versions.ours
    } else {
        versions.base
    };
    let read = Three { base, ..versions }.try_map(|it| read(it, toolbox))?;
    if let Some(side) = versions.map(|it| it.bytes).plain_winner() {
        return Ok(Merged::whole(versions[side].bytes, Vec::new()));
    }
    if is_unrelated {
        let conflict = Conflict {
            place: None,
            subject: "the whole scene".into(),
            dispute: Dispute::Unrelated,
        };
        return Ok(Merged::whole(versions[winner].bytes, vec![conflict]));
    }
    let terrains = read.as_ref().map(|it| it.1.clone());
    let mut merger = Merger {
        cast: Cast::of(read.map(|it| it.0), terrains),
        winner,
        names,
        conflicts: Vec::new(),
    };
    let mut document = merger.merge();
    let problem = |cause| FileProblem::new(versions.ours.file, cause);
    follow_file(
        &mut document,
        &Document::read(versions.ours.bytes).map_err(problem)?,
    );
    let (bytes, mut conflicts) = (document.into_text().into_bytes(), merger.conflicts);
    if bytes.len() as u64 > MAX_LEVEL_BYTES {
        let limit = MAX_LEVEL_BYTES >> 20;
        return Err(problem(format!(
            "merged, it would be over the limit of {limit} MiB"
        )));
    }
    conflicts.sort_by_cached_key(|it| (it.place.map(|it| (it.x, it.y)), it.to_string()));
    Ok(Merged {
        bytes,
        conflicts,
        remarks: [
            places::walled_in(&merger.cast),
            places::stacked(&merger.cast),
        ]
        .concat(),
    })
}

struct Merger<'a> {
    cast: Cast,
    winner: Side,
    names: &'a Names,
    conflicts: Vec<Conflict>,
}

impl Merger<'_> {
    fn merge(&mut self) -> Document {
        let terrain = tiles::merge(&self.cast, self.winner, &mut self.conflicts);
        places::left_behind(&self.cast, &mut self.conflicts);
        // With the same tiles in each version, the rest of a tile map merges as any node does.
        for (&member, (_, layer)) in &terrain.maps {
            let Some(ours) = self.cast.versions(member).ours.cloned() else {
                continue;
            };
            for (tree, at) in self
                .cast
                .trees
                .as_mut()
                .zip(self.cast.members[member])
                .all()
            {
                (at.iter()).for_each(|&at| set_tiles(&mut tree.nodes[at], &ours, &layer.tiles));
            }
        }

        let is_kept = deletions::survivors(&self.cast, &mut self.conflicts);
        let mut nodes = assembly::Nodes::new();
        for member in (0..is_kept.len()).filter(|&it| is_kept[it]) {
            let (tree, at) = self.cast.find(member, Side::Ours);
            let (mut node, versions) = (tree.nodes[at].clone(), self.cast.versions(member));
            if versions.ours.and(versions.theirs).is_some() {
                let versions = versions.map(|it| it.map(|it| &it.data));
                let (data, clashes) = FieldMerge::of(versions, self.winner);
                node.data = data.unwrap_or(node.data);
                deletions::relink(&self.cast, &is_kept, member, &mut node.data);
                self.note(Some(member), clashes);
            }
            nodes.insert(member, node);
        }
        let nodes = assembly::assemble(&self.cast, nodes, &mut self.conflicts);

        let mut rest = self.cast.trees.ours.rest.clone();
        let settings = self.cast.trees.as_ref().map(|it| Some(&it.rest.root));
        let (settings, clashes) = FieldMerge::of(settings, self.winner);
        rest.root = settings.unwrap_or(rest.root);
        self.note(None, clashes);
        Tree::assemble(rest, nodes)
    }

    /// `None` stands for the scene's own settings.
    fn note(&mut self, member: Option<Member>, clashes: Vec<Clash>) {
        for clash in clashes {
            let (place, name) =
                member.map_or((None, "the scene".into()), |it| self.cast.subject(it));
            let path = clash.path.iter().enumerate().filter_map(|(nth, name)| {
                // A script may call a field anything.
                let is_field = nth > 1 && clash.path[nth - 2] == "ScriptData";
                match name.parse() {
                    Ok(script) => Some(self.names.script(script)),
                    Err(_) if is_field => Some(spaced(name)),
                    Err(_) => label(name),
                }
            });
            let field = Vec::from_iter(path).join(".");
            let sides = [(Side::Ours, &clash.ours), (Side::Theirs, &clash.theirs)];
            let [mut ours, mut theirs] =
                sides.map(|(side, value)| self.words(side, value.as_ref()));
            if let Some(member) = member.filter(|_| field == "Local Position") {
                let cells = self.cast.versions(member).map(|it| it.map(|it| it.cell()));
                if let Some(cells) = cells.ours.zip(cells.theirs).filter(|it| it.0 != it.1) {
                    [ours, theirs] = [cells.0, cells.1].map(|it| format!("it at {it}"));
                }
            }
            self.conflicts.push(Conflict {
                place,
                subject: if field.is_empty() {
                    name
                } else {
                    format!("{name}, {field}")
                },
                dispute: Dispute::Differs { ours, theirs },
            });
        }
    }

    fn words(&self, side: Side, value: Option<&Region>) -> String {
        let node = |link| match self.cast.member_at(link) {
            Some(member) => {
                let (tree, at) = self.cast.find(member, side);
                tree.mention(at)
            }
            None => "a node that is gone".into(),
        };
        let words = Words {
            names: self.names,
            node: &node,
        };
        value.map_or("none of its own".into(), |it| words.of(it))
    }
}
