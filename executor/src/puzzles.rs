//! `keepsake puzzles`.

use crate::Verdict;
use crate::cli::Puzzles;
use crate::output::Output;
use anyhow::{Context, ensure};
use host::Project;
use indicatif::ProgressBar;
use rules::files::{read_limited, write_atomically};
use sokoban::report::{self, Attempt, Status};
use sokoban::{Grade, Library, Limits, MAX_FILE_BYTES, library};
use std::path::Path;

pub fn run(project: &Project, output: Output, command: Puzzles) -> anyhow::Result<Verdict> {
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
            return solve(&project.locate(&file), limits, output);
        }
        Puzzles::List => {
            let library = Library::parse(&read(library::FILE.as_ref())?).context(library::FILE)?;
            output.print(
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
            output.print(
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

fn solve(file: &Path, limits: Limits, output: Output) -> anyhow::Result<Verdict> {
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
        if output == Output::Text {
            bar.suspend(|| output.print(&attempt, &attempt));
        }
        attempts.push(attempt);
    }
    bar.finish_and_clear();
    output.print(&attempts, report::summary(&attempts));
    let is_solved = |attempt: &Attempt| attempt.status == Status::Solved;
    Ok(Verdict::of(attempts.iter().all(is_solved)))
}
