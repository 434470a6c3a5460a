//! Changing the values in a `.perk` file, and nothing else: its comments and its layout stay.

use super::Asset;
use ron::value::RawValue;
use serde::{Deserialize, Deserializer, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;

/// Each value as it is written, with the spaces and comments around it.
#[derive(Deserialize)]
#[serde(rename = "Asset")]
struct Written<'a> {
    #[serde(borrow)]
    version: &'a RawValue,
    script: &'a RawValue,
    name: &'a RawValue,
    icon: &'a RawValue,
    rarity: &'a RawValue,
    description: &'a RawValue,
    #[serde(default, deserialize_with = "present")]
    numbers: Option<&'a RawValue>,
    #[serde(default, deserialize_with = "present")]
    letters: Option<&'a RawValue>,
}

fn present<'a, D: Deserializer<'a>>(field: D) -> Result<Option<&'a RawValue>, D::Error> {
    Deserialize::deserialize(field).map(Some)
}

struct Text(String);

impl Text {
    fn fields(&self) -> Option<Written<'_>> {
        ron::from_str(&self.0).ok()
    }

    /// The keys and values of `numbers`.
    fn numbers(&self) -> Option<BTreeMap<&RawValue, &RawValue>> {
        self.fields()?.numbers?.into_rust().ok()
    }

    /// `part` must be a piece of this text.
    fn span(&self, part: &RawValue) -> Range<usize> {
        let start = part.get_ron().as_ptr().addr() - self.0.as_ptr().addr();
        start..start + part.get_ron().len()
    }

    fn set(&mut self, field: Field, value: &impl Serialize) -> Option<()> {
        let span = self.span(field(&self.fields()?)?.trim());
        self.0.replace_range(span, &ron::to_string(value).ok()?);
        Some(())
    }

    /// Puts an entry before the bracket at `end`. `last` is the value before that, if there is one.
    fn append(&mut self, last: Option<Last>, end: usize, entry: &str) {
        let line = self.0[..end].rfind('\n').map_or(0, |at| at + 1);
        match &self.0[line..end] {
            indent if indent.trim().is_empty() => {
                let line_end = if self.0.contains("\r\n") {
                    "\r\n"
                } else {
                    "\n"
                };
                let entry = format!("{indent}    {entry},{line_end}");
                self.0.insert_str(line, &entry);
            }
            _ if last.is_some() => self.0.insert_str(end, &format!(" {entry}")),
            _ => self.0.insert_str(end, entry),
        }
        if let Some(last) = last.filter(|last| !last.has_comma) {
            self.0.insert(last.end, ',');
        }
    }

    fn last<'a>(&self, values: impl IntoIterator<Item = &'a RawValue>) -> Option<Last> {
        let last = (values.into_iter()).max_by_key(|value| self.span(value).start)?;
        Some(Last {
            end: self.span(last.trim()).end,
            has_comma: self.0[self.span(last).end..].starts_with(','),
        })
    }

    fn add_field(&mut self, entry: &str) -> Option<()> {
        let all = self.fields()?;
        let fields = [all.version, all.script, all.name, all.icon, all.rarity];
        let fields = fields.into_iter().chain([all.description]);
        let last = self.last(fields.chain(all.numbers).chain(all.letters));
        let whole: &RawValue = ron::from_str(&self.0).ok()?;
        self.append(last, self.span(whole.trim()).end - 1, entry);
        Some(())
    }

    /// `None` removes it.
    fn set_number(&mut self, name: &str, value: Option<f64>) -> Option<()> {
        if self.fields()?.numbers.is_none() {
            self.add_field("numbers: {}")?;
        }
        let numbers = self.numbers()?;
        let is_it = |key: &RawValue| key.into_rust::<String>().is_ok_and(|key| key == name);
        match (numbers.iter().find(|(key, _)| is_it(key)), value) {
            (Some((_, old)), Some(value)) => {
                let span = self.span(old.trim());
                self.0.replace_range(span, &value.to_string());
            }
            (None, Some(value)) => {
                let end = self.span(self.fields()?.numbers?.trim()).end - 1;
                let entry = format!("{}: {value}", ron::to_string(name).ok()?);
                self.append(self.last(numbers.into_values()), end, &entry);
            }
            (Some((key, old)), None) => {
                let sign = |at: usize, sign| at..at + usize::from(self.0[at..].starts_with(sign));
                let parts = [
                    self.span(key.trim()),
                    sign(self.span(key).end, ':'),
                    self.span(old.trim()),
                    sign(self.span(old).end, ','),
                ];
                let start = parts[0].start;
                (parts.into_iter().rev()).for_each(|part| self.0.replace_range(part, ""));
                self.close_gap(start);
            }
            (None, None) => {}
        }
        Some(())
    }

    /// Takes away the spaces at `at`, and their line if that holds nothing else.
    fn close_gap(&mut self, at: usize) {
        let start = self.0[..at].rfind('\n').map_or(0, |end| end + 1);
        let end = (self.0[at..].find('\n')).map_or(self.0.len(), |end| at + end + 1);
        let gap = match self.0[start..end].trim() {
            "" => start..end,
            _ => at..self.0.len() - self.0[at..].trim_start_matches(' ').len(),
        };
        self.0.replace_range(gap, "");
    }
}

type Field = for<'a> fn(&Written<'a>) -> Option<&'a RawValue>;

/// The last value of a list.
struct Last {
    end: usize,
    has_comma: bool,
}

/// `text`, which says `old`, changed to say `new`.
pub(super) fn reworded(text: &str, old: &Asset, new: &Asset) -> Option<String> {
    // A raw value may not end in the middle of a comment.
    let mut text = Text(format!("{text}\n"));
    if old.letters != new.letters && text.fields()?.letters.is_none() {
        text.add_field("letters: \"\"")?;
    }
    let texts: [(Field, _, _); 5] = [
        (|all| Some(all.script), &old.script, &new.script),
        (|all| Some(all.name), &old.name, &new.name),
        (|all| Some(all.icon), &old.icon, &new.icon),
        (
            |all| Some(all.description),
            &old.description,
            &new.description,
        ),
        (|all| all.letters, &old.letters, &new.letters),
    ];
    for (field, _, new) in texts.into_iter().filter(|(_, old, new)| old != new) {
        text.set(field, new)?;
    }
    if old.rarity != new.rarity {
        text.set(|all| Some(all.rarity), &new.rarity)?;
    }
    for name in old.numbers.keys().chain(new.numbers.keys()) {
        let value = new.numbers.get(name);
        if old.numbers.get(name) != value {
            text.set_number(name, value.copied())?;
        }
    }
    text.0.pop();
    Some(text.0)
}

#[cfg(test)]
mod tests {
    use crate::perk::{Asset, Rarity};
    use std::fs;

    const COMMENTED: &str = r#"// Tuned on Friday.
(
    version: 1,
    script: "vowel_first", // name: "not this"
    name: /* short */ "Open Mouth",
    icon: "data//a.png",
    rarity: common,
    description: r"×{factor}",
    numbers: {
        // Two was too strong, see /* here */.
        "factor": 1.5, // not 2
        "spare": 3 // last
    }
)
// The end.
"#;

    fn edited(text: &str, edit: impl FnOnce(&mut Asset)) -> String {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, text).unwrap();
        let mut asset = Asset::read(file.path()).unwrap();
        edit(&mut asset);
        asset.write(file.path()).unwrap();
        assert_eq!(Asset::read(file.path()).unwrap(), asset);
        fs::read_to_string(&file).unwrap()
    }

    #[test]
    fn a_change_touches_only_its_value() {
        let text = edited(COMMENTED, |asset| {
            (asset.name, asset.rarity) = ("A \"B\"".into(), Rarity::Rare);
            asset.numbers.insert("factor".into(), 4.0);
        });
        let expected = COMMENTED
            .replace("Open Mouth", r#"A \"B\""#)
            .replace("common", "rare")
            .replace("1.5", "4");
        assert_eq!(text, expected);
    }

    #[test]
    fn numbers_and_letters_come_and_go_around_the_comments() {
        let text = edited(COMMENTED, |asset| {
            asset.letters = "xz".into();
            asset.numbers.insert("extra".into(), 0.25);
            asset.numbers.remove("factor");
        });
        let expected = COMMENTED
            .replace("\"factor\": 1.5, ", "")
            .replace("3 // last\n", "3, // last\n        \"extra\": 0.25,\n")
            .replace("    }\n", "    },\n    letters: \"xz\",\n");
        assert_eq!(text, expected);
        let text = edited(&text, |asset| _ = asset.numbers.remove("extra"));
        assert_eq!(text, expected.replace("        \"extra\": 0.25,\n", ""));
    }

    #[test]
    fn a_file_from_windows_or_on_one_line_keeps_its_form() {
        let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let add = |asset: &mut Asset| _ = asset.numbers.insert("n".into(), 1.0);
        assert_eq!(
            edited(&windows(COMMENTED), add),
            windows(&edited(COMMENTED, add))
        );
        let line =
            r#"(version: 1, script: "", name: "", icon: "", rarity: rare, description: "") // )"#;
        assert_eq!(
            edited(line, add),
            line.replace("\"\")", "\"\", numbers: {\"n\": 1})")
        );
    }
}
