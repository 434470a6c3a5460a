//! What a command prints, and the verdict that it ends with.

use indicatif::ProgressBar;
use serde::Serialize;
use std::fmt::Display;
use std::io::Write;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Output {
    #[default]
    Text,
    Json,
}

impl Output {
    /// A closed pipe, as with `| head`, is no error.
    pub fn print(self, value: &impl Serialize, text: impl Display) {
        let mut stdout = std::io::stdout().lock();
        _ = match self {
            Self::Text => writeln!(stdout, "{text}"),
            Self::Json => serde_json::to_writer(&mut stdout, value)
                .map_err(Into::into)
                .and_then(|()| writeln!(stdout)),
        };
    }
}

/// Whether what a command checks holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Holds,
    Fails,
}

impl Verdict {
    pub fn of(holds: bool) -> Self {
        if holds { Self::Holds } else { Self::Fails }
    }
}

/// The bar shows only on a terminal.
pub fn with_progress<T>(length: u64, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let bar = ProgressBar::new(length);
    let done = work(&bar);
    bar.finish_and_clear();
    done
}
