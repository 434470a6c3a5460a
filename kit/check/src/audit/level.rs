//! One level's part of a report.

use super::wording::{at, cell_of, finding_in_words, in_words, reached_in_words, remedy_in_words};
use rules::finding::{Finding, FindingKind, LevelEdit, Remedy};
use rules::playtest::Place;
use rules::proof::{Answer, ClearCheck};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

pub fn remedy_of(answer: &Answer) -> Option<&Remedy> {
    match answer {
        Answer::Cleared { .. } => None,
        Answer::Impossible { remedy, .. } | Answer::NotFound { remedy, .. } => remedy.as_ref(),
    }
}

#[derive(Clone, Debug)]
pub struct CheckedLevel {
    pub file: PathBuf,
    /// No proof is stored beside a piece, or beside a pack's level.
    pub is_piece: bool,
    pub check: ClearCheck,
    /// Where findings' replays have been written, by each finding's place in its list.
    pub replays: BTreeMap<usize, PathBuf>,
}

impl CheckedLevel {
    pub fn is_cleared(&self) -> bool {
        matches!(self.check.answer, Answer::Cleared { .. })
    }

    pub fn unmeant(&self) -> impl Iterator<Item = &Finding> {
        self.check.findings.iter().filter(|it| !it.is_meant)
    }

    /// Of all findings, only a death loop counts against it.
    pub fn holds(&self) -> bool {
        self.is_cleared() && self.unmeant().all(|it| it.kind != FindingKind::DeathLoop)
    }

    fn listed(&self, is_meant: bool) -> impl Iterator<Item = (&Finding, Option<String>)> {
        let replay = |at| self.replays.get(&at).map(|it| it.display().to_string());
        let all = self.check.findings.iter().enumerate();
        all.filter(move |(_, it)| it.is_meant == is_meant)
            .map(move |(at, it)| (it, replay(at)))
    }

    fn entries(&self, is_meant: bool) -> Value {
        let entry = |(finding, replay): (&Finding, _)| {
            let mut entry = json!({
                "kind": finding.kind, "place": finding.place, "message": finding.message,
                "certainty": finding.certainty, "replay": replay,
            });
            if finding.kind == FindingKind::Par {
                entry["fewest_deaths"] = json!(finding.fewest_deaths);
            }
            entry
        };
        self.listed(is_meant).map(entry).collect()
    }
}

/// Puts a `cell` beside each `place`.
fn add_cells(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(add_cells),
        Value::Object(fields) => {
            fields.values_mut().for_each(add_cells);
            if let Some(place) = fields.get("place") {
                let cell = Place::deserialize(place).ok().map(cell_of);
                fields.insert("cell".into(), json!(cell));
            }
        }
        _ => {}
    }
}

/// The same shape, with cells for places.
fn in_cells(edit: &LevelEdit) -> Value {
    match edit {
        LevelEdit::Walls { add, remove } => {
            let [add, remove] =
                [add, remove].map(|it| Vec::from_iter(it.iter().copied().map(cell_of)));
            json!({"walls": {"add": add, "remove": remove}})
        }
        LevelEdit::Move { name, from, to } => {
            json!({"move": {"name": name, "from": cell_of(*from), "to": cell_of(*to)}})
        }
    }
}

/// Leaves out the inputs and the trail, which are long.
impl Serialize for CheckedLevel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let file = self.file.display().to_string();
        let remedy = remedy_of(&self.check.answer)
            .map(|it| json!({"message": it.message, "edit": it.edit, "cells": in_cells(&it.edit)}));
        let mut level = match &self.check.answer {
            Answer::Cleared { by, replay } => json!({
                "file": file, "verdict": "cleared", "by": by,
                "ticks": replay.result.ticks, "deaths": replay.result.deaths,
            }),
            Answer::Impossible { reason, place, .. } => json!({
                "file": file, "verdict": "impossible", "reason": reason, "place": place,
                "remedy": remedy,
            }),
            Answer::NotFound {
                stuck_at,
                unsure,
                stopped,
                blocker,
                ..
            } => json!({
                "file": file, "verdict": "not_found", "place": stuck_at, "unsure": unsure,
                "stopped": stopped, "blocker": blocker, "reached": self.check.reached,
                "remedy": remedy,
            }),
        };
        (level["findings"], level["meant"]) = (self.entries(false), self.entries(true));
        add_cells(&mut level);
        level.serialize(serializer)
    }
}

/// The verdict, and an indented line for each thing more that there is to say.
impl fmt::Display for CheckedLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ClearCheck {
            answer, reached, ..
        } = &self.check;
        writeln!(f, "{}: {}", self.file.display(), in_words(answer))?;
        let mut lines = Vec::from_iter(reached_in_words(reached));
        if let Answer::NotFound {
            blocker: Some(it), ..
        } = answer
        {
            lines.push(format!("Blocked{}: {}", at(Some(it.place)), it.message));
        }
        lines.extend(
            remedy_of(answer)
                .map(|it| format!("An edit, proven by a run: {}", remedy_in_words(it))),
        );
        for (finding, replay) in self.listed(false) {
            let replay = replay.map_or_else(String::new, |it| format!(" Its replay is {it}."));
            lines.push(finding_in_words(finding) + &replay);
        }
        let meant = self.listed(true).count();
        lines.extend((meant > 0).then(|| format!("Findings marked as meant: {meant}.")));
        lines.iter().try_for_each(|line| writeln!(f, "  {line}"))
    }
}
