use std::fmt;
use std::io::{IsTerminal, stderr};

const LABEL: &str = "Building: ";

/// How far a build is, in crates. Those that were up to date do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub done: u32,
    /// 0 until cargo has found out.
    pub total: u32,
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.total {
            0 => f.write_str("starting"),
            1 => write!(f, "{} of 1 crate", self.done),
            total => write!(f, "{} of {total} crates", self.done),
        }
    }
}

impl Progress {
    /// In a line that a tuning program has printed.
    pub fn in_line(line: &str) -> Option<Self> {
        let (done, rest) = line.trim().strip_prefix(LABEL)?.split_once(" of ")?;
        Some(Self {
            done: done.parse().ok()?,
            total: rest.split(' ').next()?.parse().ok()?,
        })
    }

    /// In cargo's own bar, which counts all crates: `Building [==>  ] 12/40: serde`.
    pub fn in_bar(line: &str) -> Option<Self> {
        let (_, numbers) = line.trim().strip_prefix("Building [")?.split_once("] ")?;
        let (done, total) = numbers.split([':', ' ']).next()?.split_once('/')?;
        Some(Self {
            done: done.parse().ok()?,
            total: total.parse().ok()?,
        })
    }

    /// On a terminal, over the last one.
    pub(super) fn print(self) {
        match stderr().is_terminal() {
            true => eprint!("\x1b[K{LABEL}{self}\r"),
            false => eprintln!("{LABEL}{self}"),
        }
    }

    /// Takes it off a terminal, and tells any other reader that the wait is over.
    pub(super) fn print_end(self) {
        let Self { total, .. } = self;
        Self::erase();
        if total > 0 && !stderr().is_terminal() {
            Self { done: total, total }.print();
        }
    }

    pub(super) fn erase() {
        if stderr().is_terminal() {
            eprint!("\x1b[K");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_read_from_cargos_bar_and_from_its_own_line_and_from_nothing_else() {
        let progress = Progress {
            done: 12,
            total: 40,
        };
        let bar = "    Building [==>  ] 12/40: serde, ron";
        assert_eq!(Progress::in_bar(bar), Some(progress));
        assert_eq!(
            Progress::in_line(&format!("{LABEL}{progress}")),
            Some(progress)
        );
        for line in [
            "   Compiling ron v0.11.0",
            "Building: starting",
            "Building [] x/y",
        ] {
            assert_eq!(Progress::in_bar(line).or(Progress::in_line(line)), None);
        }
    }
}
