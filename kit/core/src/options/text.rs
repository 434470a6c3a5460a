//! The file's format: one `name = value` to a line, and comments after `#`.

use super::{Control, Deed, Hand, MOST_CONTROLS, Options, Setting};
use encoding_rs::Encoding;
use std::borrow::Cow;

pub const OPTIONS_VERSION: u32 = 1;

const HEADING: &str =
    "# Keepsake's options. Change them here or in the game; your comments are kept.";
const NO_CONTROL: &str = "none";
/// An error quotes no more characters of the player's text than this.
const QUOTED: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("it is not of the form name = value")]
    NoValue,
    #[error("there is no option called \"{0}\"")]
    Unknown(String),
    #[error("{} must be on or off", .0.name())]
    NotASwitch(Setting),
    #[error("{} must be a whole number from {} to {}", .0.name(), .0.range().start(), .0.range().end())]
    OutOfRange(Setting),
    #[error("\"{0}\" is not a key or button that can be bound there")]
    NoSuchControl(String),
    #[error("it must name a key or button, or say {NO_CONTROL}")]
    NoControls,
    #[error("it lists more than {MOST_CONTROLS} keys or buttons")]
    TooManyControls,
    #[error("this Keepsake knows only version {OPTIONS_VERSION} of the file")]
    OtherVersion,
    #[error("line {0} sets the same option again")]
    Repeated(usize),
}

/// A line that is skipped. It stays in the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {number}: {flaw}")]
pub struct BadLine {
    /// From 1.
    pub number: usize,
    pub flaw: Flaw,
}

/// What one line can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Entry {
    Version,
    Setting(Setting),
    Binding(Hand, Deed),
}

fn quote(text: &str) -> String {
    let signs = text.chars().take(QUOTED);
    signs
        .map(|it| if it.is_control() { '?' } else { it })
        .collect()
}

impl Entry {
    fn all() -> impl Iterator<Item = Self> {
        let of_hand = |hand: Hand| {
            let deeds = Deed::ALL.into_iter().filter(move |&it| hand.can_bind(it));
            deeds.map(move |deed| Self::Binding(hand, deed))
        };
        let settings = Setting::ALL.map(Self::Setting);
        ([Self::Version].into_iter().chain(settings)).chain(Hand::ALL.into_iter().flat_map(of_hand))
    }

    fn name(self) -> String {
        match self {
            Self::Version => "version".into(),
            Self::Setting(setting) => setting.name().into(),
            Self::Binding(hand, deed) => format!("{}.{}", hand.name(), deed.name()),
        }
    }

    fn value(self, options: &Options) -> String {
        match self {
            Self::Version => OPTIONS_VERSION.to_string(),
            Self::Setting(it) if it.is_switch() => {
                ["off", "on"][usize::from(options.get(it))].into()
            }
            Self::Setting(setting) => options.get(setting).to_string(),
            Self::Binding(hand, deed) => match options.bindings.of(hand, deed) {
                [] => NO_CONTROL.into(),
                some => Vec::from_iter(some.iter().map(|it| it.name())).join(", "),
            },
        }
    }

    fn line(self, options: &Options) -> String {
        format!("{} = {}", self.name(), self.value(options))
    }

    fn read(self, value: &str, options: &mut Options) -> Result<(), Flaw> {
        match self {
            Self::Version if value.parse() == Ok(OPTIONS_VERSION) => {}
            Self::Version => return Err(Flaw::OtherVersion),
            Self::Setting(setting) => options.set(setting, number(setting, value)?),
            Self::Binding(hand, deed) => options.bindings.bind(hand, deed, controls(hand, value)?),
        }
        Ok(())
    }
}

fn number(setting: Setting, value: &str) -> Result<u8, Flaw> {
    if setting.is_switch() {
        return match value.to_ascii_lowercase().as_str() {
            "on" | "true" | "yes" | "1" => Ok(1),
            "off" | "false" | "no" | "0" => Ok(0),
            _ => Err(Flaw::NotASwitch(setting)),
        };
    }
    let number = value.strip_suffix('%').unwrap_or(value).trim_end().parse();
    (number.ok().filter(|it| setting.range().contains(it))).ok_or(Flaw::OutOfRange(setting))
}

fn controls(hand: Hand, value: &str) -> Result<Vec<Control>, Flaw> {
    if value.eq_ignore_ascii_case(NO_CONTROL) {
        return Ok(Vec::new());
    }
    let names = value.split(|sign: char| ",\"".contains(sign) || sign.is_whitespace());
    let named = |name| (hand.control_named(name)).ok_or_else(|| Flaw::NoSuchControl(quote(name)));
    let controls: Result<Vec<_>, _> = names.filter(|it| !it.is_empty()).map(named).collect();
    match controls? {
        none if none.is_empty() => Err(Flaw::NoControls),
        many if many.len() > MOST_CONTROLS => Err(Flaw::TooManyControls),
        some => Ok(some),
    }
}

/// Without a byte order mark, and as UTF-8 if the mark says that it is UTF-16.
fn decoded(bytes: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::for_bom(bytes) {
        Some((encoding, mark)) if encoding == encoding_rs::UTF_8 => bytes[mark..].into(),
        Some((encoding, _)) => encoding.decode(bytes).0.into_owned().into_bytes().into(),
        None => bytes.into(),
    }
}

/// Each with its end, which may be LF, CRLF or CR.
fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = match text.iter().position(|byte| b"\r\n".contains(byte)) {
            Some(end) if text[end..].starts_with(b"\r\n") => end + 2,
            Some(end) => end + 1,
            None => text.len(),
        };
        text.split_off(..length).filter(|line| !line.is_empty())
    })
}

/// What a line says, and the spaces, comment and line end that follow.
fn split_comment(line: &[u8]) -> (&[u8], &[u8]) {
    let said = line.split(|&byte| byte == b'#').next().unwrap_or(line);
    line.split_at(said.trim_ascii_end().len())
}

#[derive(Default)]
struct Reading {
    options: Options,
    bad_lines: Vec<BadLine>,
    /// The number of the line that counts, for each entry that has one.
    places: Vec<(Entry, usize)>,
}

impl Reading {
    fn of(text: &[u8]) -> Self {
        let names: Vec<_> = Entry::all().map(|entry| (entry.name(), entry)).collect();
        let mut reading = Self::default();
        for (number, line) in (1..).zip(lines(text)) {
            let said = String::from_utf8_lossy(split_comment(line).0);
            // Files that have been joined have marks in the middle.
            let said = said.trim_matches(|sign: char| sign.is_whitespace() || sign == '\u{feff}');
            if !said.is_empty()
                && let Err(flaw) = reading.take(said, number, &names)
            {
                reading.bad_lines.push(BadLine { number, flaw });
            }
        }
        reading.bad_lines.sort_by_key(|line| line.number);
        reading
    }

    fn take(&mut self, said: &str, number: usize, names: &[(String, Entry)]) -> Result<(), Flaw> {
        let (name, value) = said.split_once('=').ok_or(Flaw::NoValue)?;
        let known = (names.iter()).find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        let &(_, entry) = known.ok_or_else(|| Flaw::Unknown(quote(name.trim())))?;
        entry.read(value.trim(), &mut self.options)?;
        match self.places.iter_mut().find(|(own, _)| *own == entry) {
            Some((_, place)) => self.bad_lines.push(BadLine {
                number: std::mem::replace(place, number),
                flaw: Flaw::Repeated(number),
            }),
            None => self.places.push((entry, number)),
        }
        Ok(())
    }
}

impl Options {
    /// Never fails. Whatever has no good line keeps its default.
    pub fn parse(bytes: &[u8]) -> (Self, Vec<BadLine>) {
        let reading = Reading::of(&decoded(bytes));
        (reading.options, reading.bad_lines)
    }

    /// The file `old`, with only those lines changed or added that it takes to give these options.
    /// An empty one is written in full.
    pub fn rewrite(&self, old: &[u8]) -> Vec<u8> {
        let old = decoded(old);
        if old.is_empty() {
            let lines = Entry::all().map(|entry| entry.line(self) + "\n");
            return format!("{HEADING}\n{}", String::from_iter(lines)).into_bytes();
        }
        let before = Reading::of(&old);
        let mut changed: Vec<_> = Entry::all().collect();
        changed.retain(|entry| entry.value(self) != entry.value(&before.options));
        // With a mark of its own, a first line that starts like one is still read as it was.
        let mut new = Vec::from(Encoding::for_bom(&old).map_or("", |_| "\u{feff}"));
        for (number, line) in (1..).zip(lines(&old)) {
            let is_here = |entry: &mut Entry| before.places.contains(&(*entry, number));
            match changed.extract_if(.., is_here).next() {
                Some(entry) => {
                    new.extend([entry.line(self).as_bytes(), split_comment(line).1].concat())
                }
                None => new.extend(line),
            }
        }
        let has_crlf = lines(&old).any(|line| line.ends_with(b"\r\n"));
        let end = if has_crlf { "\r\n" } else { "\n" };
        for entry in changed {
            if !new.last().is_some_and(|byte| b"\r\n".contains(byte)) {
                new.extend(end.bytes());
            }
            new.extend((entry.line(self) + end).bytes());
        }
        new
    }
}
