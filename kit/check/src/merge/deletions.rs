//! What one side has deleted goes, unless the other has changed it or has come to need it.

use super::cast::{Cast, Member};
use super::conflict::{Conflict, Dispute};
use super::three::Side;
use crate::stored::{Region, StoredNode};
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use std::collections::{BTreeMap, HashSet};

fn links_of(cast: &Cast, node: Option<&StoredNode>) -> HashSet<Member> {
    let mut links = HashSet::new();
    (node.iter()).for_each(|it| it.each_link(&mut |link| links.extend(cast.member_at(link))));
    links
}

/// The members that `side` has a claim on although the other has deleted them, each with why.
fn claims(cast: &Cast, side: Side) -> BTreeMap<Member, String> {
    let is_deleted = |member: Member| {
        let places = cast.members[member];
        places.base.is_some() && places[side].is_some() && places[side.other()].is_none()
    };
    let (tree, roles, mut claims) = (&cast.trees[side], &cast.roles[side], BTreeMap::new());
    let thing_of = |member: Member| roles[tree.thing_of(cast.members[member][side].unwrap_or(0))];
    let mut claim = |member: Member, why: &dyn Fn() -> String| {
        let whole = Some(thing_of(member)).filter(|&it| is_deleted(it));
        claims.entry(whole.unwrap_or(member)).or_insert_with(why);
    };
    for (at, (node, &member)) in tree.nodes.iter().zip(roles).enumerate() {
        let before = cast.versions(member).base;
        if before.is_some_and(|it| it.data == node.data) {
            continue;
        }
        if is_deleted(member) {
            claim(member, &|| "changed it".into());
        }
        // A part that its prefab has gained since is nobody's edit.
        if before.is_none() && node.is_part() {
            continue;
        }
        let (known, parent) = (links_of(cast, before), node.parent.map(|it| roles[it]));
        for target in links_of(cast, Some(node)) {
            if is_deleted(target) && !known.contains(&target) {
                claim(target, &|| match Some(target) == parent {
                    true => format!("put {} under it", tree.mention(at)),
                    false => format!("linked it with {}", tree.mention(at)),
                });
            }
        }
    }
    claims
}

/// Whether each member is in the merged scene.
pub fn survivors(cast: &Cast, conflicts: &mut Vec<Conflict>) -> Vec<bool> {
    let is_undisputed = |member: Member| {
        let places = cast.members[member].map(|it| it.is_some());
        !places.base || places.ours && places.theirs
    };
    let mut is_kept = Vec::from_iter((0..cast.members.len()).map(is_undisputed));
    for side in Side::BOTH {
        let (tree, roles) = (&cast.trees[side], &cast.roles[side]);
        // What comes back brings the nodes above it, and an instance all that is in it.
        let mut is_back = vec![false; tree.nodes.len()];
        for (member, why) in claims(cast, side) {
            let (place, subject) = cast.subject(member);
            let dispute = Dispute::Deleted {
                by: side.other(),
                other: why,
            };
            conflicts.push(Conflict {
                place,
                subject,
                dispute,
            });
            let lineage = cast.members[member][side]
                .into_iter()
                .flat_map(|at| tree.lineage(at));
            lineage.for_each(|at| is_back[at] |= !is_kept[roles[at]]);
        }
        for (at, node) in tree.nodes.iter().enumerate() {
            let Some(parent) = node.parent else { continue };
            is_back[at] |= is_back[parent] && tree.nodes[parent].prefab().is_some();
            let is_new_part = node.is_part() && cast.members[roles[at]].base.is_none();
            is_kept[roles[at]] = match is_new_part {
                true => is_kept[roles[parent]],
                false => is_kept[roles[at]] || is_back[at],
            };
        }
    }
    is_kept
}

/// Deleting a thing takes the links to it away. This gives a merged node those that lead to what
/// is kept after all.
pub fn relink(cast: &Cast, is_kept: &[bool], member: Member, merged: &mut Region) {
    for side in Side::BOTH {
        let is_back = |link| {
            cast.member_at(link).is_some_and(|it| {
                let places = cast.members[it];
                is_kept[it] && places.base.is_some() && places[side.other()].is_none()
            })
        };
        if let Some(keeper) = cast.versions(member)[side] {
            let mut has_any = false;
            keeper.each_link(&mut |link| has_any |= is_back(link));
            if has_any {
                restore(merged, &keeper.data, &is_back);
            }
        }
    }
}

fn restore(own: &mut Region, kept: &Region, is_back: &dyn Fn(Handle<Node>) -> bool) {
    if let Some((now, was)) = own.link().zip(kept.link()) {
        if now.is_none() && is_back(was) {
            own.clone_from(kept);
        }
    } else if let Some((now, mut was)) = own.links().zip(kept.links()) {
        was.retain(|it| is_back(*it) && !now.contains(it));
        own.set_links([now, was].concat());
    } else {
        for inner in &mut own.regions {
            if let Some(old) = kept.get(&inner.name) {
                restore(inner, old, is_back);
            }
        }
    }
}
