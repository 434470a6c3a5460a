//! One script's fields, and how they have changed.

use super::names::{Name, are_alike, names_in};
use fyrox::core::reflect::{FieldRef, Reflect};
use fyrox::core::visitor::{Visit, Visitor, VisitorFlags};
use fyrox::script::Script;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The type of a field that is stored but that the Inspector does not see, such as a run's state.
const HIDDEN: &str = "hidden";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct FieldRecord {
    name: String,
    of: String,
    /// Its former names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    was: Vec<String>,
    /// If it is a struct of the project's own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fields: Vec<FieldRecord>,
    /// Its name in a file. This and the rest are known only of the scripts at hand.
    #[serde(skip)]
    stored: String,
    /// Whether a file has its value one region further in.
    #[serde(skip)]
    is_inheritable: bool,
    /// Whether its tag denies that it had another name.
    #[serde(skip)]
    is_new: bool,
}

/// What has happened to a field. Each is named as in `Coin.value`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldNews {
    Renamed {
        field: String,
        to: String,
    },
    Gone {
        field: String,
    },
    Retyped {
        field: String,
        to: String,
    },
    /// Its name was once that of `heir`.
    Reused {
        field: String,
        heir: String,
    },
}

impl fmt::Display for FieldNews {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Renamed { field, to } => write!(
                f,
                "{field} is now called {to}, and keeps its values. If {to} is another field \
                 altogether, mark it #[reflect(tag = \"new\")]."
            ),
            Self::Gone { field } => write!(
                f,
                "{field} has gone, and its values with it. If it was renamed, mark its successor \
                 #[reflect(tag = \"was {}\")].",
                field.rsplit('.').next().unwrap_or_default()
            ),
            Self::Retyped { field, to } => write!(
                f,
                "{field} now has the type {to}, and loses the values that do not fit."
            ),
            Self::Reused { field, heir } => write!(
                f,
                "{field} has a former name of {heir}, and takes its values in files that have not \
                 been saved since. Choose another name, unless all of them have been."
            ),
        }
    }
}

/// `Option<Resource<Model>>`, so that moving a type to another module changes nothing.
fn without_modules(type_name: &str) -> String {
    let pieces = type_name.split_inclusive(['<', '>', ',', '(', '[', ' ']);
    pieces.filter_map(|it| it.rsplit("::").next()).collect()
}

impl FieldRecord {
    fn of(field: &FieldRef, stored: &str, names: &[Name], within: &[&str]) -> Self {
        let value = field.value.field_value_as_reflect();
        let (type_name, tag) = (Reflect::type_name(value), field.tag.trim());
        let mut is_inheritable = false;
        value.as_inheritable_variable(&mut |it| is_inheritable = it.is_some());
        let mut within = [within, &[stored]].concat();
        within.extend(is_inheritable.then_some("Value"));
        let is_own = type_name.contains("::")
            && !["core::", "alloc::", "std::", "fyrox", "nalgebra"]
                .iter()
                .any(|other| type_name.starts_with(other));
        let former = tag.strip_prefix("was ").into_iter();
        Self {
            name: field.name.into(),
            of: without_modules(type_name),
            was: former
                .flat_map(str::split_whitespace)
                .map(Into::into)
                .collect(),
            fields: match is_own {
                true => shown_fields(value, names, &within),
                false => Vec::new(),
            },
            stored: stored.into(),
            is_inheritable,
            is_new: tag == "new",
        }
    }

    fn is_called(&self, name: &str) -> bool {
        are_alike(&self.name, name)
    }

    fn was_called(&self, name: &str) -> bool {
        self.was.iter().any(|former| are_alike(former, name))
    }
}

fn stored_in<'a>(names: &[Name<'a>], within: &[&str]) -> Vec<&'a str> {
    let here = names.iter().filter(|name| name.within == within);
    here.map(|name| name.text).collect()
}

fn shown_fields(owner: &dyn Reflect, names: &[Name], within: &[&str]) -> Vec<FieldRecord> {
    let (stored, mut records) = (stored_in(names, within), Vec::new());
    owner.fields_ref(&mut |fields| {
        records.extend(fields.iter().filter_map(|field| {
            let stored = stored.iter().find(|it| are_alike(it, field.name))?;
            Some(FieldRecord::of(field, stored, names, within))
        }));
    });
    records
}

/// Those that a file or a reload stores.
pub fn fields_of(mut script: Script) -> Vec<FieldRecord> {
    const DATA: [&str; 2] = ["ScriptData", "Data"];
    let mut visitor = Visitor::new();
    visitor.flags = VisitorFlags::SERIALIZE_EVERYTHING;
    // What cannot be written is not stored, and so rightly left out.
    _ = script.visit(DATA[0], &mut visitor);
    let text = visitor.save_ascii_to_string();
    let names = text.find('{').and_then(|root| names_in(&text, root));
    let names = names.unwrap_or_default();
    let mut records = shown_fields(&script, &names, &DATA);
    for stored in stored_in(&names, &DATA) {
        if !records.iter().any(|it| it.stored == stored) {
            records.push(FieldRecord {
                name: stored.into(),
                of: HIDDEN.into(),
                stored: stored.into(),
                ..FieldRecord::default()
            });
        }
    }
    records
}

/// For each of `today`, the place in `before` of the field that it is.
fn forebears(before: &[FieldRecord], today: &[FieldRecord]) -> Vec<Option<usize>> {
    let by_name = |field: &FieldRecord| before.iter().position(|it| it.is_called(&field.name));
    let mut found: Vec<_> = today.iter().map(by_name).collect();
    for (at, field) in today.iter().enumerate() {
        let is_said = |old: &usize| {
            let (is_free, old) = (!found.contains(&Some(*old)), &before[*old]);
            is_free && (field.was_called(&old.name) || old.was_called(&field.name))
        };
        if found[at].is_none() && !field.is_new {
            found[at] = (0..before.len()).find(is_said);
        }
    }

    // Two fields are in the same place if the nearest known field on either side is the same.
    let known = found.clone();
    let is_known = |old: &usize| known.contains(&Some(*old));
    let is_in_place_of = |new: usize, old: usize| {
        let above = known[..new].iter().rev().flatten().next().copied();
        let below = known[new..].iter().flatten().next().copied();
        today[new].of == before[old].of
            && (above == (0..old).rev().find(is_known)
                || below == (old..before.len()).find(is_known))
    };
    let is_open = |new: &usize| known[*new].is_none() && !today[*new].is_new;
    let heirs = |old| -> Vec<_> {
        let open = (0..today.len()).filter(is_open);
        open.filter(|&new| is_in_place_of(new, old)).collect()
    };
    for new in (0..today.len()).filter(is_open) {
        let gone = (0..before.len()).filter(|old| !is_known(old));
        let gone: Vec<_> = gone.filter(|&old| is_in_place_of(new, old)).collect();
        // Several in a row pair up in order. Anything else would be a guess.
        if let Some(rivals) = gone.first().map(|&old| heirs(old))
            && rivals.len() == gone.len()
            && gone.iter().all(|&old| heirs(old) == rivals)
        {
            found[new] = rivals.iter().position(|&it| it == new).map(|nth| gone[nth]);
        }
    }
    found
}

/// Gives `today` the former names that follow from `before`.
pub fn follow(
    owner: &str,
    before: &[FieldRecord],
    today: &mut [FieldRecord],
    news: &mut Vec<FieldNews>,
) {
    let forebears = forebears(before, today);
    let full = |record: &FieldRecord| format!("{owner}.{}", record.name);
    for (record, forebear) in today.iter_mut().zip(&forebears) {
        let Some(old) = forebear.map(|at| &before[at]) else {
            continue;
        };
        let field = full(old);
        if !old.is_called(&record.name) {
            let to = record.name.clone();
            news.push(FieldNews::Renamed { field, to });
        } else if old.of != record.of && old.of != HIDDEN && record.of != HIDDEN {
            let to = record.of.clone();
            news.push(FieldNews::Retyped { field, to });
        }
        for name in old.was.iter().chain([&old.name]) {
            if !record.is_new && !record.is_called(name) && !record.was_called(name) {
                record.was.push(name.clone());
            }
        }
        follow(&full(record), &old.fields, &mut record.fields, news);
    }
    for (record, _) in today.iter().zip(&forebears).filter(|it| it.1.is_none()) {
        if let Some(heir) = today.iter().find(|it| it.was_called(&record.name)) {
            let (field, heir) = (full(record), heir.name.clone());
            news.push(FieldNews::Reused { field, heir });
        }
    }
    for (at, old) in before.iter().enumerate() {
        let is_kept = forebears.contains(&Some(at)) || named(today, &old.name).is_some();
        if !is_kept && old.of != HIDDEN {
            news.push(FieldNews::Gone { field: full(old) });
        }
    }
}

pub fn has_renames(fields: &[FieldRecord]) -> bool {
    (fields.iter()).any(|it| !it.was.is_empty() || has_renames(&it.fields))
}

pub fn has_name(fields: &[FieldRecord], name: &str) -> bool {
    named(fields, name).is_some()
}

/// A name that a field has now comes before one that another had.
fn named<'a>(fields: &'a [FieldRecord], name: &str) -> Option<&'a FieldRecord> {
    let now = fields.iter().find(|it| it.is_called(name));
    now.or_else(|| fields.iter().find(|it| it.was_called(name)))
}

/// What a file should call `name` today. `within` is the way to it from the script's own data.
pub fn stored_name<'a>(fields: &'a [FieldRecord], within: &[&str], name: &str) -> Option<&'a str> {
    let Some((outer, within)) = within.split_first() else {
        return Some(&named(fields, name)?.stored);
    };
    let outer = named(fields, outer)?;
    let within = within.get(usize::from(outer.is_inheritable)..)?;
    stored_name(&outer.fields, within, name)
}
