//! The findings that a designer has marked as meant. They are in a file beside the level, so that
//! marking one changes neither the level nor anybody's record of it.

use crate::content::Content;
use rules::files;
use rules::finding::{Finding, FindingKind};
use rules::playtest::Place;
use serde::{Deserialize, Serialize};
use sim::declared::{Fact, facts_of};
use sim::problem::FileProblem;
use sim::space::Vec2;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub const EXTENSION: &str = "meant";
const VERSION: u32 = 1;
/// Room for over 10,000 marks.
const MOST_BYTES: u64 = 1 << 20;

pub fn file_for(level: &Path) -> PathBuf {
    level.with_extension(EXTENSION)
}

/// `None` in a mode that has no par.
pub fn par_of(level: Content) -> Option<u32> {
    let mut facts = level.nodes().flat_map(facts_of);
    facts.find_map(|(_, fact)| match fact {
        Fact::Par(_, par) => Some(par),
        _ => None,
    })
}

/// How far a finding may be from its mark, in tiles.
fn tolerance(kind: FindingKind) -> f32 {
    match kind {
        // The search comes upon a pit at another spot each time.
        FindingKind::DeadEnd => 8.0,
        FindingKind::DeathLoop => 1.5,
        // These are at a thing, and the next may be one tile on.
        FindingKind::OutOfReach | FindingKind::Shortcut | FindingKind::Par => 0.75,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Mark {
    kind: FindingKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<Place>,
    /// The level's par, in deaths. A mark of that kind has this and no place.
    #[serde(skip_serializing_if = "Option::is_none")]
    par: Option<u32>,
    /// Why it is meant. Only people read and write it.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

impl Mark {
    fn of(finding: &Finding, par: Option<u32>) -> Self {
        let is_par = finding.kind == FindingKind::Par;
        let tidy = |tiles: f32| (tiles * 10.0).round() / 10.0 + 0.0;
        Self {
            kind: finding.kind,
            place: (!is_par).then(|| finding.place.map(tidy)),
            par: is_par.then(|| par.unwrap_or_default()),
            note: None,
        }
    }

    fn flaw(&self) -> Option<&'static str> {
        match (self.kind, self.place, self.par) {
            (FindingKind::Par, None, Some(_)) => None,
            (FindingKind::Par, ..) => Some("needs the level's \"par\", and no \"place\""),
            (_, Some(place), None) if place.iter().all(|it| it.is_finite()) => None,
            _ => Some("needs a \"place\" such as [-12, 3], and no \"par\""),
        }
    }

    /// In tiles. `None` unless it can stand for that finding.
    fn distance(&self, finding: &Finding, par: Option<u32>) -> Option<f32> {
        let distance = match self.place {
            Some(place) => (Vec2::from(place) - Vec2::from(finding.place)).norm(),
            None => (self.par == Some(par.unwrap_or_default())).then_some(0.0)?,
        };
        (self.kind == finding.kind && distance <= tolerance(self.kind)).then_some(distance)
    }
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    #[serde(rename = "version")]
    _version: u32,
    meant: Vec<Mark>,
}

/// A line for each mark in a file.
pub(crate) fn lines_in(bytes: &[u8]) -> Result<Vec<String>, String> {
    Marks::parse(bytes)?.lines().map_err(|it| it.to_string())
}

/// The file with such lines.
pub(crate) fn text_of(lines: &[String]) -> String {
    let lines = lines.join(",\n    ");
    format!("{{\n  \"version\": {VERSION},\n  \"meant\": [\n    {lines}\n  ]\n}}\n")
}

/// One level's. Each stands for one finding at most, so that it hides no new one beside it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks(Vec<Mark>);

impl Marks {
    /// There are none if the file is not there.
    pub fn read(file: &Path) -> Result<Self, FileProblem> {
        match files::read_limited(file, MOST_BYTES) {
            Ok(bytes) => Self::parse(&bytes),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(error.to_string()),
        }
        .map_err(|cause| FileProblem::new(file, cause))
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let Header { version } = serde_json::from_str(&text).map_err(|it| it.to_string())?;
        if version != VERSION {
            return Err(format!(
                "it is of version {version}, and this program reads version {VERSION}"
            ));
        }
        let Stored { meant, .. } = serde_json::from_str(&text).map_err(|it| it.to_string())?;
        let flawed = (1..).zip(&meant).find_map(|(n, it)| Some((n, it.flaw()?)));
        match flawed {
            Some((number, flaw)) => Err(format!("mark {number} {flaw}")),
            None => Ok(Self(meant)),
        }
    }

    fn lines(&self) -> serde_json::Result<Vec<String>> {
        self.0.iter().map(serde_json::to_string).collect()
    }

    fn text(&self) -> serde_json::Result<String> {
        Ok(text_of(&self.lines()?))
    }

    /// With no marks left, it removes the file.
    pub fn write(&self, file: &Path) -> Result<(), FileProblem> {
        let write = || match self.0.is_empty() {
            true if files::exists(file) => files::remove_file(file),
            true => Ok(()),
            false => files::write_atomically(file, self.text()?.as_bytes()),
        };
        write().map_err(|error| FileProblem::new(file, error.to_string()))
    }

    /// For each finding, the mark that stands for it. The nearest pairs are made first.
    fn pair(&self, findings: &[Finding], par: Option<u32>) -> Vec<Option<usize>> {
        let mut pairs = Vec::new();
        for (found, finding) in findings.iter().enumerate() {
            let marks = self.0.iter().enumerate();
            pairs
                .extend(marks.filter_map(|(at, it)| Some((it.distance(finding, par)?, found, at))));
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut marks, mut is_used) = (vec![None; findings.len()], vec![false; self.0.len()]);
        for (_, found, at) in pairs {
            if marks[found].is_none() && !std::mem::replace(&mut is_used[at], true) {
                marks[found] = Some(at);
            }
        }
        marks
    }

    /// Tells each finding whether it is meant. `par` is that of the level as it was checked.
    pub fn apply(&self, findings: &mut [Finding], par: Option<u32>) {
        let marks = self.pair(findings, par);
        for (finding, mark) in findings.iter_mut().zip(marks) {
            finding.is_meant = mark.is_some();
        }
    }

    pub fn mark(&mut self, findings: &[Finding], which: usize, par: Option<u32>) {
        if self.pair(findings, par)[which].is_some() {
            return;
        }
        let mark = Mark::of(&findings[which], par);
        // A level has one par.
        (self.0).retain(|it| it.par.is_none() || mark.par.is_none() || it.note.is_some());
        // In order, so that two people's new marks seldom land on one line.
        let key = |it: &Mark| (it.kind, it.place);
        let next = self.0.iter().position(|it| key(it) > key(&mark));
        self.0.insert(next.unwrap_or(self.0.len()), mark);
    }

    pub fn unmark(&mut self, findings: &[Finding], which: usize, par: Option<u32>) {
        while let Some(at) = self.pair(findings, par)[which] {
            self.0.remove(at);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use FindingKind::*;
    use rules::finding::Certainty;

    const FIXTURE: &str = include_str!("../../../tests/fixtures/level_v1.meant");

    fn found(all: &[(FindingKind, Place)]) -> Vec<Finding> {
        let one = |&(kind, place)| Finding::new(kind, Certainty::Certain, place, String::new());
        all.iter().map(one).collect()
    }

    fn meant(marks: &Marks, mut findings: Vec<Finding>, par: u32) -> Vec<bool> {
        marks.apply(&mut findings, Some(par));
        findings.iter().map(|it| it.is_meant).collect()
    }

    #[test]
    fn version_1_is_read_in_any_encoding_and_written_as_it_was() {
        let marks = Marks::parse(FIXTURE.as_bytes()).unwrap();
        assert_eq!(marks.text().unwrap(), FIXTURE);
        let windows = format!("\u{feff}{}", FIXTURE.replace('\n', "\r\n"));
        let wide = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
        for bytes in [windows.as_bytes(), &wide] {
            assert_eq!(Marks::parse(bytes).as_ref(), Ok(&marks));
        }
    }

    #[test]
    fn a_mark_stands_for_one_finding_of_its_kind_near_its_place() {
        let marks = Marks::parse(FIXTURE.as_bytes()).unwrap();
        for (findings, expected) in [
            (&[(DeadEnd, [-46.0, 4.0])][..], &[true][..]),
            (&[(DeadEnd, [-50.0, 2.0])], &[false]),
            (&[(DeathLoop, [-40.0, 2.0])], &[false]),
            (&[(OutOfReach, [-13.0, 9.0])], &[false]),
            (&[(OutOfReach, [-12.2, 9.0])], &[true]),
            (
                &[(DeadEnd, [-45.0, 2.0]), (DeadEnd, [-39.0, 2.0])],
                &[false, true],
            ),
        ] {
            assert_eq!(meant(&marks, found(findings), 5), expected, "{findings:?}");
        }
        let par = || found(&[(Par, [7.0, 7.0])]);
        assert_eq!([5, 6].map(|it| meant(&marks, par(), it)), [[true], [false]]);
    }

    #[test]
    fn marking_and_unmarking_leave_the_other_marks_and_their_notes() {
        let mut marks = Marks::parse(FIXTURE.as_bytes()).unwrap();
        let findings = found(&[(DeadEnd, [-40.0, 2.0]), (DeadEnd, [-43.04, 2.0])]);
        for _ in 0..2 {
            marks.mark(&findings, 1, Some(5));
        }
        assert_eq!(meant(&marks, findings.clone(), 5), [true, true]);
        let text = marks.text().unwrap();
        let added = Vec::from_iter(text.lines().filter(|line| !FIXTURE.contains(line)));
        assert_eq!(added, [r#"    {"kind":"dead_end","place":[-43.0,2.0]},"#]);
        marks.unmark(&findings, 1, Some(5));
        assert_eq!(marks.text().unwrap(), FIXTURE);
    }

    #[test]
    fn a_damaged_file_is_refused_with_the_cause() {
        for (from, to, cause) in [
            ("\"version\": 1", "\"version\": 2", "version 2"),
            ("dead_end", "deadend", "`deadend`, expected one of"),
            ("\"note\"", "\"nite\"", "unknown field `nite`"),
            (",\"place\":[-12.0,9.0]", "", "mark 3 needs a \"place\""),
            ("-12.0", "1e39", "mark 3 needs a \"place\""),
            (",\"par\":5", "", "mark 4 needs the level's \"par\""),
            ("  ]", "<<<<<<< HEAD", "line 9"),
        ] {
            let error = Marks::parse(FIXTURE.replace(from, to).as_bytes()).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
