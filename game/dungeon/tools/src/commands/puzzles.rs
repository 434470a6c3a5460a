//! `keepsake puzzles`.

use anyhow::{Context, ensure};
use check::command::{Console, Output, Verdict};
use clap::{Subcommand, value_parser};
use indicatif::ProgressBar;
use rules::files::{read_limited, write_atomically};
use sokoban::report::{self, Attempt, Status};
use sokoban::{Grade, Library, Limits, MAX_FILE_BYTES, library};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Debug, Subcommand)]
pub enum Puzzles {
    /// Find the fewest pushes for each board of a Sokoban file; exits with 1 unless all are solved
    Solve {
        /// In XSB or SOK notation
        file: PathBuf,
        /// The time for each board
        #[arg(long, value_name = "S", default_value = "10", value_parser = duration)]
        seconds: Duration,
        /// The memory for each board, in MiB; running out of it is a timeout too
        #[arg(long, value_name = "MIB", default_value_t = Limits::DEFAULT_MIB, value_parser = value_parser!(u16).range(64..))]
        memory: u16,
    },
    /// Show the library
    List,
    /// Make the library again, the same on every machine
    Build,
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .filter(|duration| !duration.is_zero())
        .ok_or("give a number of seconds above 0, such as 10 or 0.5")
}

pub fn run(console: &Console, command: Puzzles) -> anyhow::Result<Verdict> {
    match command {
        Puzzles::Solve {
            file,
            seconds,
            memory,
        } => {
            let limits = Limits {
                time: Some(seconds),
                bytes: usize::from(memory) << 20,
            };
            return solve(&console.project.locate(&file), limits, console);
        }
        Puzzles::List => {
            let library = Library::parse(&read(library::FILE.as_ref())?).context(library::FILE)?;
            console.output.print(
                &library.listings(),
                library.catalogue() + &library.summary(),
            );
        }
        Puzzles::Build => {
            let bar = ProgressBar::new((library::PER_GRADE * Grade::ALL.len()) as u64);
            let library = library::build(|| bar.inc(1));
            bar.finish_and_clear();
            write_atomically(library::FILE.as_ref(), library.to_string().as_bytes())
                .context(library::FILE)?;
            console.output.print(
                &library.listings(),
                format_args!("Wrote {}. {}", library::FILE, library.summary()),
            );
        }
    }
    Ok(Verdict::Holds)
}

fn read(file: &Path) -> anyhow::Result<Vec<u8>> {
    read_limited(file, MAX_FILE_BYTES).with_context(|| file.display().to_string())
}

fn solve(file: &Path, limits: Limits, console: &Console) -> anyhow::Result<Verdict> {
    let boards = sokoban::read_boards(&read(file)?);
    ensure!(
        boards.len() > 0,
        "{}: it holds no board in XSB or SOK notation",
        file.display()
    );
    let bar = ProgressBar::new(boards.len() as u64);
    let mut attempts = Vec::new();
    for (level, board) in (1..).zip(bar.wrap_iter(boards)) {
        let attempt = Attempt::on(level, board, limits);
        if console.output == Output::Text {
            bar.suspend(|| console.output.print(&attempt, &attempt));
        }
        attempts.push(attempt);
    }
    bar.finish_and_clear();
    console.output.print(&attempts, report::summary(&attempts));
    let is_solved = |attempt: &Attempt| attempt.status == Status::Solved;
    Ok(Verdict::of(attempts.iter().all(is_solved)))
}
