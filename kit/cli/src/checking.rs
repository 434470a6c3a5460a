//! `keepsake check`, and the jobs that the editor starts.

use crate::args::{CheckArgs, Job};
use anyhow::Context;
use check::audit::Checker;
use check::command::{Console, Output, Verdict};
use check::difficulty::Crowd;
use check::import::is_source;
use check::job::News;
use check::prove::{Inquiry, Scope};
use check::toolbox::Toolbox;
use indicatif::{ProgressBar, ProgressStyle};
use rules::proof::{ClearCheck, Progress};
use rules::replay::Replay;
use sim::problem::FileProblem;
use std::path::PathBuf;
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
    let is_source = |path: &PathBuf| is_source(path) && !path.is_dir() && !checker.owns(path);
    let (sources, paths): (Vec<_>, Vec<_>) = paths.into_iter().partition(is_source);
    let mut files = Vec::from_iter(checker.files(&paths)?.into_iter().map(|it| (it, None)));
    for source in sources {
        let remark = &mut |it: &str| eprintln!("keepsake: {}: {it}", source.display());
        let levels = checker.levels_from(&source, args.mode.as_deref(), remark)?;
        files.extend(levels.into_iter().map(|(file, bytes)| (file, Some(bytes))));
    }
    let replays = args.replays.as_ref().map(|folder| project.locate(folder));
    if let Some(folder) = &replays {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("{}: it cannot be made a folder", folder.display()))?;
    }
    let bar = ProgressBar::new(files.len() as u64).with_style(ProgressStyle::with_template(
        "{bar:30} {pos}/{len} {wide_msg}",
    )?);
    for (file, unwritten) in bar.wrap_iter(files.into_iter()) {
        bar.set_message(file.display().to_string());
        let mut has_verdict = false;
        let tell = &mut |progress: Progress| {
            has_verdict |= progress.verdict.is_some();
            bar.set_message(match has_verdict {
                true => format!("{}: looking for findings", file.display()),
                false => format!("{} {:.0}%", file.display(), progress.share * 100.0),
            })
        };
        match unwritten {
            Some(bytes) => checker.check_unwritten(&file, bytes, tell),
            None => checker.check(&file, tell),
        }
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
            let note_unreadable = |check: &mut ClearCheck| {
                if let Some(Err(error)) = unreadable.first() {
                    check.stale_proof =
                        Some(format!("The stored proof cannot be read: {}.", error.cause));
                }
            };
            let pass_on = &mut |mut progress: Progress| {
                progress
                    .verdict
                    .iter_mut()
                    .for_each(|it| note_unreadable(it));
                tell(News::Progress(progress))
            };
            let mut check = toolbox.prove(&mut headless, &level, &proofs, inquiry, pass_on)?;
            note_unreadable(&mut check);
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
        Job::Reach { level } => {
            let level = headless.load(&project.locate(&level)).map_err(of_a_copy)?;
            let pass_on = &mut |reach| tell(News::Reached(reach));
            (toolbox.reach(&mut headless, &level, pass_on)).map_err(of_a_copy)?;
        }
        Job::Difficulty { level, proof } => {
            let level = headless.load(&project.locate(&level)).map_err(of_a_copy)?;
            let read = proof.iter().map(|file| Replay::read(&project.locate(file)));
            let proofs = Vec::from_iter(read.flatten());
            let pass_on = &mut |progress| tell(News::Progress(progress));
            let found = toolbox.difficulty(&mut headless, &level, &proofs, Crowd::QUICK, pass_on);
            tell(News::Modelled(found.map_err(
                |error| match error.downcast() {
                    Ok(problem) => of_a_copy(problem),
                    Err(error) => error,
                },
            )?));
        }
    }
    Ok(Verdict::Holds)
}

/// The editor hands over a copy of its tab, whose path would mean nothing to the designer.
fn of_a_copy(problem: FileProblem) -> anyhow::Error {
    anyhow::anyhow!("{}.", problem.cause)
}
