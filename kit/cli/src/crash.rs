//! Leaving a report when the program crashes, and telling the player where it is.

use fyrox::core::{log::Log, parking_lot::Mutex};
use rules::files::write_atomically;
use std::backtrace::Backtrace;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

/// Within the home folder, as the next two are.
pub const LOG_FILE: &str = "keepsake.log";
const REPORT_FILE: &str = "crash.log";
/// There from a crash until the next window has told of it: a player may have no terminal.
const UNTOLD_FILE: &str = "crash.untold";
const LOG_LINES_KEPT: usize = 100;

/// Turns a panic into an error that says where its report is.
pub fn guard<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    // Before the working directory changes.
    let home = std::path::absolute(rules::files::home()).unwrap_or_default();
    let latest = Arc::new(Mutex::new(None));
    // The engine panics on some damaged files. Those are caught and reported as errors, so a panic
    // is no crash until it gets here.
    std::panic::set_hook(Box::new({
        let latest = latest.clone();
        move |panic| {
            Log::err(panic.to_string());
            *latest.lock() = Some((panic.to_string(), Backtrace::force_capture()));
        }
    }));
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        let (panic, backtrace) =
            (latest.lock().take()).unwrap_or(("no reason was given".into(), Backtrace::disabled()));
        let report = report(&panic, &backtrace, &home);
        let reason = panic.replace('\n', " ");
        Err(match keep(&report, &home) {
            Some(file) => anyhow::anyhow!(
                "stopped unexpectedly: {reason}\nThe report is in {}",
                file.display()
            ),
            None => {
                anyhow::anyhow!("stopped unexpectedly, and no report could be written:\n{report}")
            }
        })
    })
}

fn report(panic: &str, backtrace: &Backtrace, home: &Path) -> String {
    let log = fs::read_to_string(home.join(LOG_FILE)).unwrap_or_default();
    let lines: Vec<_> = log.lines().collect();
    format!(
        "Keepsake {} on {} {}\nStarted as {:?}\n\n{panic}\n\n{backtrace}\nThe end of the latest window's log:\n{}\n",
        env!("CARGO_PKG_VERSION"),
        env::consts::OS,
        env::consts::ARCH,
        Vec::from_iter(env::args_os()),
        lines[lines.len().saturating_sub(LOG_LINES_KEPT)..].join("\n"),
    )
}

fn keep(report: &str, home: &Path) -> Option<PathBuf> {
    let file = home.join(REPORT_FILE);
    write_atomically(&file, report.as_bytes()).ok()?;
    _ = fs::write(home.join(UNTOLD_FILE), "");
    Some(file)
}

/// Gives it only once for each crash.
pub fn take_notice(home: &Path) -> Option<String> {
    fs::remove_file(home.join(UNTOLD_FILE)).ok()?;
    Some(format!(
        "Keepsake stopped unexpectedly last time. The report is in {}",
        home.join(REPORT_FILE).display()
    ))
}
