//! Keeping the options on disk, where the player may be editing them too.

use super::{KeyLayout, Options};
use crate::files::{read_limited, write_atomically};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Within the home folder.
pub const OPTIONS_FILE: &str = "options.txt";
pub const MAX_OPTIONS_BYTES: u64 = 1 << 20;
/// Any more bad lines are only counted.
const LINES_NAMED: usize = 3;

#[derive(Debug)]
pub struct OptionsFile {
    path: PathBuf,
    options: Options,
    /// The file as it was last read or written.
    seen: Option<Vec<u8>>,
    /// Why it last could not be, so that each trouble is told once.
    trouble: Option<ErrorKind>,
    notices: Vec<String>,
}

impl OptionsFile {
    /// Never fails: whatever goes wrong becomes a notice, and the game can be played.
    pub fn open(home: &Path) -> Self {
        let mut file = Self {
            path: home.join(OPTIONS_FILE),
            options: Options::default(),
            seen: None,
            trouble: None,
            notices: Vec::new(),
        };
        file.read_again();
        file
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn set_layout(&mut self, layout: KeyLayout) {
        self.options.bindings.layout = layout;
    }

    /// The keyboard stays the same whatever happens to the options.
    fn keeping_layout(&mut self, change: impl FnOnce(&mut Options)) {
        let layout = self.options.bindings.layout.clone();
        change(&mut self.options);
        self.set_layout(layout);
    }

    /// Takes up any edit that has been made to the file.
    pub fn read_again(&mut self) {
        if let Err(error) = self.read() {
            self.fail(&error);
        }
    }

    /// Makes a file that lists every option, if there is none. One that cannot be made is no loss.
    pub fn write_if_missing(&mut self) {
        if self.seen.as_ref().is_some_and(Vec::is_empty) {
            _ = self.write(&[]);
        }
    }

    /// Takes effect at once, and is on the disk when this returns unless a notice says otherwise.
    pub fn change(&mut self, change: impl FnOnce(&mut Options)) {
        let old = self.read();
        self.keeping_layout(change);
        match old.and_then(|old| self.write(&old)) {
            Ok(()) => self.trouble = None,
            Err(error) => self.fail(&error),
        }
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    fn read(&mut self) -> io::Result<Vec<u8>> {
        let bytes = match read_limited(&self.path, MAX_OPTIONS_BYTES) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            bytes => bytes?,
        };
        if self.seen.replace(bytes.clone()).as_ref() != Some(&bytes) {
            let (options, bad_lines) = Options::parse(&bytes);
            let path = self.path.display();
            let named = bad_lines.iter().take(LINES_NAMED);
            (self.notices)
                .extend(named.map(|line| format!("{path}, {line}. That line is skipped.")));
            if let more @ 1.. = bad_lines.len().saturating_sub(LINES_NAMED) {
                (self.notices).push(format!("{path}: {more} more of its lines cannot be used."));
            }
            self.keeping_layout(|own| *own = options);
        }
        Ok(bytes)
    }

    fn write(&mut self, old: &[u8]) -> io::Result<()> {
        let new = self.options.rewrite(old);
        write_atomically(&self.path, &new)?;
        self.seen = Some(new);
        Ok(())
    }

    fn fail(&mut self, error: &io::Error) {
        if self.trouble.replace(error.kind()) != Some(error.kind()) {
            self.notices.push(format!(
                "{} cannot be used ({}), so changes to the options last only until you quit.",
                self.path.display(),
                error.kind()
            ));
        }
    }
}
