//! The fields of every script, with their former names.

use super::names::names_in;
use super::record::{self, FieldNews, FieldRecord};
use crate::problem::FileProblem;
use fyrox::core::{Uuid, log::Log, parking_lot::RwLock};
use fyrox::script::constructor::ScriptConstructorContainer;
use rules::files::{exists, read_limited, without_bom, write_atomically};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

pub const LEDGER_FILE: &str = "data/script_fields.ron";

const HEADING: &str = "\
// The fields of each script, and the names that they had before. The editor and `./dev tune` keep this
// up to date. Commit it: it is how levels keep the values of a renamed field.
";

const MAX_BYTES: u64 = 1 << 24;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct ScriptRecord {
    name: String,
    fields: Vec<FieldRecord>,
}

/// By each script's UUID, as text.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Ledger(BTreeMap<String, ScriptRecord>);

/// The scripts in use that have a renamed field.
static RENAMED: RwLock<Ledger> = RwLock::new(Ledger(BTreeMap::new()));

/// Makes files read with the names that these scripts have now, whether or not the ledger is up to date.
pub fn learn(scripts: &ScriptConstructorContainer) {
    let before = Ledger::read(LEDGER_FILE.as_ref()).unwrap_or_else(|problem| {
        Log::err(problem.to_string());
        Ledger::default()
    });
    let mut today = Ledger::of(scripts);
    today.follow(&before);
    today.adopt();
}

/// A scene's text, with the former names of fields changed to those of today.
pub fn with_current_names(text: &str) -> Cow<'_, str> {
    RENAMED.read().translate(text)
}

impl Ledger {
    /// It knows no former names but those in tags.
    pub fn of(scripts: &ScriptConstructorContainer) -> Self {
        let mut scripts = scripts.map();
        let records = scripts.iter_mut().map(|(id, script)| {
            let name = script.name.clone();
            let fields = record::fields_of((script.constructor)());
            (id.to_string(), ScriptRecord { name, fields })
        });
        Self(records.collect())
    }

    /// It is empty if there is no such file.
    pub fn read(file: &Path) -> Result<Self, FileProblem> {
        if !exists(file) {
            return Ok(Self::default());
        }
        let bytes = read_limited(file, MAX_BYTES).map_err(|error| FileProblem::new(file, error))?;
        ron::de::from_bytes(without_bom(&bytes)).map_err(|error| FileProblem::new(file, error))
    }

    /// Takes over the former names from an earlier ledger, and adds those that have changed since.
    pub fn follow(&mut self, before: &Self) -> Vec<FieldNews> {
        let mut news = Vec::new();
        for (id, script) in &mut self.0 {
            if let Some(old) = before.0.get(id) {
                record::follow(&script.name, &old.fields, &mut script.fields, &mut news);
            }
        }
        news
    }

    /// Writes it unless the file says the same. A script that only the file has stays, since it may
    /// come back.
    pub fn write(&self, file: &Path) -> Result<(), FileProblem> {
        let text = |ledger: &Self| {
            let one_field_to_a_line = ron::ser::PrettyConfig::new().depth_limit(3).new_line("\n");
            let text = ron::ser::to_string_pretty(ledger, one_field_to_a_line);
            text.map_err(|error| FileProblem::new(file, error))
        };
        let mut whole = Self::read(file)?;
        let before = text(&whole)?;
        whole.0.extend(self.0.clone());
        match text(&whole)? {
            text if text == before => Ok(()),
            text => write_atomically(file, format!("{HEADING}{text}\n").as_bytes())
                .map_err(|error| FileProblem::new(file, error)),
        }
    }

    /// Makes [`with_current_names`] go by it. It must have come from [`Self::of`].
    pub fn adopt(&self) {
        let mut renamed = RENAMED.write();
        for (id, script) in &self.0 {
            match record::has_renames(&script.fields) {
                true => renamed.0.insert(id.clone(), script.clone()),
                false => renamed.0.remove(id),
            };
        }
    }

    /// Whether this script has a field that has, or once had, this name.
    pub fn knows(&self, script: Uuid, field: &str) -> bool {
        let script = self.0.get(&script.to_string());
        script.is_some_and(|script| record::has_name(&script.fields, field))
    }

    pub fn has_renames(&self, script: Uuid) -> bool {
        let script = self.0.get(&script.to_string());
        script.is_some_and(|script| record::has_renames(&script.fields))
    }

    /// What [`with_current_names`] would do once this has been adopted.
    pub fn translate<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut changes = BTreeMap::new();
        for (id, script) in &self.0 {
            let heading = format!("TypeUuid<uuid:{id}>]");
            let ends = text
                .match_indices(&heading)
                .map(|(at, _)| at + heading.len());
            for name in ends.filter_map(|end| names_in(text, end)).flatten() {
                if let ["ScriptData", "Data", within @ ..] = &name.within[..]
                    && let Some(today) = record::stored_name(&script.fields, within, name.text)
                    && today != name.text
                {
                    changes.insert(name.start, (name.text.len(), today));
                }
            }
        }
        if changes.is_empty() {
            return text.into();
        }
        let (mut changed, mut done) = (String::with_capacity(text.len()), 0);
        for (start, (length, today)) in changes {
            changed.extend([text.get(done..start).unwrap_or_default(), today]);
            done = start + length;
        }
        (changed + &text[done..]).into()
    }
}
