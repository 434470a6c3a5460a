//! `keepsake check`, and the jobs that the editor starts.

use crate::args::{CheckArgs, Job};
use anyhow::Context;
use check::audit::Checker;
use check::command::{Console, Output, Verdict};
use check::job::News;
use check::prove::{Inquiry, Scope};
use check::toolbox::Toolbox;
use indicatif::{ProgressBar, ProgressStyle};
use rules::replay::Replay;
use std::time::Duration;

pub fn check(toolbox: Toolbox, console: Console, args: &CheckArgs) -> anyhow::Result<Verdict> {
    let Console {
        project, output, ..
    } = console;
    let mut paths: Vec<_> = args.paths.iter().map(|path| project.locate(path)).collect();
    if paths.is_empty() {
        paths.push("data".into());
    }
    let mut checker = Checker::new(toolbox, args.inquiry())?;
    let files = checker.files(&paths)?;
    let replays = args.replays.as_ref().map(|folder| project.locate(folder));
    if let Some(folder) = &replays {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("{}: it cannot be made a folder", folder.display()))?;
    }
    let bar = ProgressBar::new(files.len() as u64).with_style(ProgressStyle::with_template(
        "{bar:30} {pos}/{len} {wide_msg}",
    )?);
    for file in bar.wrap_iter(files.iter()) {
        bar.set_message(file.display().to_string());
        let mut has_verdict = false;
        checker.check(file, &mut |progress| {
            has_verdict |= progress.verdict.is_some();
            bar.set_message(match has_verdict {
                true => format!("{}: looking for findings", file.display()),
                false => format!("{} {:.0}%", file.display(), progress.share * 100.0),
            })
        });
    }
    bar.finish_and_clear();

    let mut report = checker.report;
    if args.record {
        report.record_proofs()?;
    }
    if let Some(folder) = &replays {
        report.write_replays(folder)?;
    }
    report.note_stale_proofs();
    output.print(&report, &report);
    Ok(Verdict::of(report.holds()))
}

pub fn work_for_editor(toolbox: Toolbox, console: Console, job: Job) -> anyhow::Result<Verdict> {
    let tell = |news: News| Output::Json.print(&news, "");
    let (mut headless, project) = (console.headless()?, console.project);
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
            let inquiry = Inquiry {
                scope: Scope::Findings,
                ..Duration::from_secs(seconds.into()).into()
            };
            let mut check =
                toolbox.prove(&mut headless, &level, &proofs, inquiry, &mut |progress| {
                    tell(News::Progress(progress))
                })?;
            if let Some(Err(error)) = unreadable.first() {
                check.stale_proof =
                    Some(format!("The stored proof cannot be read: {}.", error.cause));
            }
            tell(News::Checked(Box::new(check)));
        }
        Job::JumpArc { level } => {
            let level = headless.load(&project.locate(&level))?;
            let meter = toolbox
                .named(level.mode.name())
                .and_then(|it| it.jump_arc());
            let arc = meter.map(|measure| measure(&mut headless, &level));
            tell(News::Measured(arc.transpose()?.flatten()));
        }
    }
    Ok(Verdict::Holds)
}
