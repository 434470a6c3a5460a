//! Word lists as files: the shipped ones, and the player's own.

use super::{Dictionary, Rules};
use rules::files::read_limited;
use std::path::{Path, PathBuf};
use std::{fmt, io};

/// The words that most people know, within the project.
pub const COMMON_WORDS_FILE: &str = "data/words/common.txt";
/// The dictionary that hands are dealt by. Changing it changes how recorded runs play.
pub const CORE_WORD_FILES: [&str; 2] = [COMMON_WORDS_FILE, "data/words/uncommon.txt"];
/// Further words that a player may spell. A replay carries those that it needs, as it does the
/// player's own, so this list can change freely. Its folder keeps it out of the content hash.
pub const ADDED_WORDS_FILE: &str = "data/words/added/words.txt";
pub const WORD_FILES: [&str; 3] = [CORE_WORD_FILES[0], CORE_WORD_FILES[1], ADDED_WORDS_FILE];
/// In the home folder.
pub const OWN_WORDS_FILE: &str = "words.txt";
pub const MAX_LIST_BYTES: u64 = 8 << 20;

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", file.display())]
pub struct ListProblem {
    pub file: PathBuf,
    pub cause: io::Error,
}

/// The lines of a list that no tiles could spell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unusable {
    pub count: usize,
    /// The first few, cut short, with their numbers from 1.
    pub first: Vec<(usize, String)>,
}

impl Unusable {
    const MOST_NAMED: usize = 3;
    const MOST_SHOWN: usize = 20;

    fn note(&mut self, number: usize, line: &str) {
        self.count += 1;
        if self.first.len() < Self::MOST_NAMED {
            let shown = line.chars().take(Self::MOST_SHOWN);
            self.first.push((number, shown.collect()));
        }
    }
}

impl fmt::Display for Unusable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = (self.first.iter()).map(|(number, line)| format!("line {number} {line:?}"));
        write!(f, "left out {}", named.collect::<Vec<_>>().join(", "))?;
        if self.count > self.first.len() {
            write!(f, " and {} more", self.count - self.first.len())?;
        }
        let most = Rules::MOST_TILES;
        write!(f, ". A line holds one word of 2 to {most} of A to Z.")
    }
}

#[derive(Clone, Debug, Default)]
pub struct WordList {
    pub words: Dictionary,
    pub unusable: Unusable,
}

impl WordList {
    /// One word to a line, in any letter case and with any line ends, as UTF-8, or UTF-16 with a
    /// byte order mark. Blank lines, and what follows a `#`, are passed over.
    pub fn parse(bytes: &[u8]) -> Self {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let text = text
            .replace("\r\r\n", "\n")
            .replace("\r\n", "\n")
            .replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
        // Spreadsheets leave quotes and separators, and joined files leave byte order marks.
        let is_padding = |c: char| c.is_whitespace() || "\",;\u{feff}\u{200b}\u{1a}".contains(c);
        let mut unusable = Unusable::default();
        let words = text.lines().zip(1..).filter_map(|(line, number)| {
            let word = line.split('#').next()?.trim_matches(is_padding);
            if !word.is_empty() && !Dictionary::can_hold(word) {
                unusable.note(number, word);
            }
            Some(word)
        });
        Self {
            words: words.collect(),
            unusable,
        }
    }

    pub fn read(file: &Path) -> Result<Self, ListProblem> {
        let bytes = read_limited(file, MAX_LIST_BYTES).map_err(|cause| ListProblem {
            file: file.into(),
            cause,
        })?;
        Ok(Self::parse(&bytes))
    }

    /// The player's own words, if any, and what to tell the player about those that are left out.
    pub fn read_own(home: &Path) -> (Dictionary, Option<String>) {
        let file = home.join(OWN_WORDS_FILE);
        match Self::read(&file) {
            Ok(Self { words, unusable }) => {
                let notice = format!("{}: {unusable}", file.display());
                (words, (unusable.count > 0).then_some(notice))
            }
            Err(problem) if problem.cause.kind() == io::ErrorKind::NotFound => Default::default(),
            Err(problem) => (Dictionary::default(), Some(problem.to_string())),
        }
    }
}

impl Dictionary {
    /// The words of [`CORE_WORD_FILES`].
    pub fn read(project: &Path) -> Result<Self, ListProblem> {
        let lists = CORE_WORD_FILES.map(|file| WordList::read(&project.join(file)));
        let lists: Vec<_> = lists.into_iter().collect::<Result<_, _>>()?;
        Ok(Self::joined(&lists))
    }

    /// The words of [`ADDED_WORDS_FILE`].
    pub fn read_added(project: &Path) -> Result<Self, ListProblem> {
        Ok(WordList::read(&project.join(ADDED_WORDS_FILE))?.words)
    }

    #[must_use]
    pub fn with(&self, more: &Self) -> Self {
        self.words().chain(more.words()).collect()
    }

    fn joined(lists: &[WordList]) -> Self {
        lists.iter().flat_map(|list| list.words.words()).collect()
    }
}
