//! Merging one node, or a scene's settings, field by field.

use super::three::{Side, Three};
use crate::stored::{Field, Region};
use std::collections::{HashMap, HashSet};

/// The fields that say what the rest of their region means, such as an enum's variant.
const SHAPING: [&str; 4] = ["Id", "IsSome", "TypeUuid", "Uuid"];

/// A value that each side has changed in its own way.
pub struct Clash {
    /// The names of the regions that lead to it. A script is named by its id.
    pub path: Vec<String>,
    /// `None` where it has been taken away.
    pub ours: Option<Region>,
    pub theirs: Option<Region>,
}

pub struct FieldMerge {
    /// Whose value stands in a clash.
    winner: Side,
    path: Vec<String>,
    clashes: Vec<Clash>,
}

type Versions<'a> = Three<Option<&'a Region>>;

/// A script's id, a map item's key, or else a region's name, each with how often it has come before.
fn members(region: Option<&Region>) -> Vec<((String, usize), &Region)> {
    let Some(region) = region else {
        return Vec::new();
    };
    let (is_map, mut counts) = (region.is_map(), HashMap::new());
    let member = |inner| {
        let name = match Region::value(inner, "TypeUuid") {
            _ if is_map => inner.key(),
            Some(id) if is_script_list(region) => id.to_owned(),
            _ => inner.name.clone(),
        };
        let count = counts.entry(name.clone()).or_insert(0);
        *count += 1;
        ((name, *count), inner)
    };
    region.regions.iter().map(member).collect()
}

fn is_script_list(region: &Region) -> bool {
    region.name == "Scripts" && region.is_list()
}

/// Whether its members make sense only together.
fn is_one_value(versions: Versions) -> bool {
    let regions = Vec::from_iter(versions.all().into_iter().flatten());
    let is_whole = |it: &&Region| {
        let is_colour = ["R", "G", "B"].iter().all(|name| it.field(name).is_some());
        is_colour || it.link().is_some() || it.is_list() && !is_script_list(it)
    };
    let is_alike =
        |it: &[&Region]| (SHAPING.iter()).all(|name| it[0].field(name) == it[1].field(name));
    versions.ours.is_none()
        || versions.theirs.is_none()
        || regions.iter().any(is_whole)
        || !regions.windows(2).all(is_alike)
}

/// Such as a door's triggers: each side's additions and removals both count.
fn merge_links(versions: Versions) -> Option<Region> {
    let mut merged = versions.theirs.and(versions.ours)?.clone();
    let lists = versions.try_map(|it| it.map_or(Some(Vec::new()), Region::links).ok_or(()));
    let lists = lists.ok()?;
    let sets = lists.as_ref().map(HashSet::<_>::from_iter);
    let has_repeats = |(list, set): (&Vec<_>, &HashSet<_>)| list.len() != set.len();
    if lists
        .as_ref()
        .zip(sets.as_ref())
        .all()
        .into_iter()
        .any(has_repeats)
    {
        return None;
    }
    merged.set_links(lists.in_order().into_iter().filter(|link| {
        !sets.base.contains(link) || sets.ours.contains(link) && sets.theirs.contains(link)
    }));
    Some(merged)
}

impl FieldMerge {
    pub fn of(versions: Versions, winner: Side) -> (Option<Region>, Vec<Clash>) {
        let mut merge = Self {
            winner,
            path: Vec::new(),
            clashes: Vec::new(),
        };
        (merge.region(versions), merge.clashes)
    }

    fn clash(&mut self, versions: Three<Option<Region>>) {
        self.clashes.push(Clash {
            path: self.path.clone(),
            ours: versions.ours,
            theirs: versions.theirs,
        });
    }

    fn region(&mut self, versions: Versions) -> Option<Region> {
        // An item's name is only its place in its list.
        let contents = versions.map(|it| it.map(|it| (&it.fields, &it.regions)));
        if let Some(side) = contents.plain_winner() {
            return versions[side].cloned();
        }
        if let Some(links) = merge_links(versions) {
            return Some(links);
        }
        if is_one_value(versions) {
            self.clash(versions.map(Option::<&Region>::cloned));
            return versions[self.winner].cloned();
        }
        let ours = versions.ours?;
        let mut merged = Region::new(&ours.name, Vec::new(), self.members(versions));
        match ours.is_map() || is_script_list(ours) {
            true => {
                let items = std::mem::take(&mut merged.regions);
                merged.fields.clone_from(&ours.fields);
                merged.set_items(items);
            }
            false => merged.fields = self.fields(versions),
        }
        Some(merged)
    }

    fn members(&mut self, versions: Versions) -> Vec<Region> {
        let lists = versions.map(members);
        let order = (lists.as_ref()).map(|list| Vec::from_iter(list.iter().map(|it| &it.0)));
        let by_key = (lists.as_ref()).map(|list| HashMap::<_, _>::from_iter(list.iter().cloned()));
        let merge = |key: &(String, usize)| {
            self.path.push(key.0.clone());
            let merged = self.region(by_key.as_ref().map(|it| it.get(key).copied()));
            self.path.pop();
            merged
        };
        order.in_order().into_iter().filter_map(merge).collect()
    }

    fn fields(&mut self, versions: Versions) -> Vec<Field> {
        let lists = versions.map(|it| it.map_or(&[][..], |it| &it.fields));
        let order = lists.map(|list| Vec::from_iter(list.iter().map(|it| &it.name)));
        let by_name =
            lists.map(|list| HashMap::<_, _>::from_iter(list.iter().map(|it| (&it.name, it))));
        let merge = |name: &String| {
            let fields = by_name.as_ref().map(|it| it.get(name).copied());
            let side = fields.plain_winner().unwrap_or_else(|| {
                let alone = |field: &Field| {
                    let value = Field::new("Value", &field.kind, &field.value);
                    Region::new(name, vec![value], Vec::new())
                };
                self.path.push(name.clone());
                self.clash(fields.map(|it| it.map(alone)));
                self.path.pop();
                self.winner
            });
            fields[side].cloned()
        };
        order.in_order().into_iter().filter_map(merge).collect()
    }
}
