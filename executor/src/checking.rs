//! `keepsake check`, and the jobs that the editor starts.

use crate::Verdict;
use crate::cli::{CheckArgs, Job};
use crate::output::Output;
use host::Project;
use indicatif::{ProgressBar, ProgressStyle};
use rules::replay::Replay;
use std::time::Duration;
use tools::check::{self, Checker};
use tools::headless::Headless;
use tools::job::News;

pub fn check(project: &Project, output: Output, args: &CheckArgs) -> anyhow::Result<Verdict> {
    let mut paths: Vec<_> = args.paths.iter().map(|path| project.locate(path)).collect();
    if paths.is_empty() {
        paths.push("data".into());
    }
    let mut checker = Checker::new(Duration::from_secs(args.seconds.into()))?;
    let files = checker.files(&paths)?;
    let bar = ProgressBar::new(files.len() as u64).with_style(ProgressStyle::with_template(
        "{bar:30} {pos}/{len} {wide_msg}",
    )?);
    for file in bar.wrap_iter(files.iter()) {
        bar.set_message(file.display().to_string());
        checker.check(file, &mut |progress| {
            bar.set_message(format!("{} {:.0}%", file.display(), progress.share * 100.0))
        });
    }
    bar.finish_and_clear();

    let mut report = checker.report;
    if args.record {
        report.record_proofs()?;
    }
    report.note_stale_proofs();
    output.print(&report, &report);
    Ok(Verdict::of(report.holds()))
}

pub fn work_for_editor(project: &Project, job: Job) -> anyhow::Result<Verdict> {
    let tell = |news: News| Output::Json.print(&news, "");
    let mut headless = Headless::new()?;
    match job {
        Job::ClearCheck {
            level,
            proof,
            seconds,
        } => {
            let level = project.locate(&level);
            let read = proof.iter().map(|file| Replay::read(&project.locate(file)));
            let (proofs, unreadable): (Vec<_>, Vec<_>) = read.partition(Result::is_ok);
            let proofs: Vec<_> = proofs.into_iter().flatten().collect();
            let limit = Duration::from_secs(seconds.into());
            let mut check = check::prove(&mut headless, &level, &proofs, limit, &mut |progress| {
                tell(News::Progress(progress))
            })?;
            if let Some(Err(error)) = unreadable.first() {
                check.stale_proof =
                    Some(format!("The stored proof cannot be read: {}.", error.cause));
            }
            tell(News::Checked(check));
        }
        Job::JumpArc { level } => {
            let level = headless.load(&project.locate(&level))?;
            tell(News::Measured(tools::jump_arc::measure(
                &mut headless,
                &level,
            )?));
        }
    }
    Ok(Verdict::Holds)
}
