//! The server of the daily leaderboard. `docs/operators/server.md` is its manual.

mod admission;
mod clock;
mod http;
mod names;
mod options;
mod store;
mod verifier;
mod worker;

use anyhow::{Context, ensure};
use clap::Parser;
use options::{Command, Options, Serve};
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use store::{IfMissing, Removal, Store};
use tokio::net::TcpListener;
use verifier::Releases;
use worker::Workers;

/// A log that cannot be written must not stop the server, as `eprintln!` would.
fn log(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

#[tokio::main]
async fn main() -> ExitCode {
    match run(Options::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            log(format_args!("keepsake-leaderboard: {error:#}"));
            ExitCode::from(2)
        }
    }
}

async fn run(options: Options) -> anyhow::Result<()> {
    let open = |if_missing| Store::open(&options.database, if_missing);
    match options.command {
        None => serve(open(IfMissing::Create).await?, options.serve).await,
        Some(Command::Remove { run, player }) => {
            let removal = (run.map(Removal::Entry).or(player.map(Removal::Player)))
                .context("name a run or a player")?;
            let removed = open(IfMissing::Fail).await?.remove(&removal).await?;
            ensure!(!removed.is_empty(), "{removal} is on no board");
            for (name, board) in removed {
                writeln!(io::stdout(), "Removed {name} from {}", board.route())?;
            }
            Ok(())
        }
        Some(Command::Backup { file }) => (open(IfMissing::Fail).await?.back_up(&file).await)
            .with_context(|| format!("no backup was made in {}", file.display())),
    }
}

async fn serve(store: Store, options: Serve) -> anyhow::Result<()> {
    let listener = (TcpListener::bind(options.listen).await)
        .with_context(|| format!("cannot listen on {}", options.listen))?;
    let workers = Arc::new(Workers::new(store.clone(), options.lease_seconds));
    if options.workers > 0 {
        let releases = Releases::find(&options.verifier)?;
        // This copy may have the release that they wait for.
        store.recall_waiting().await?;
        workers.start(options.workers, &releases);
    }
    let address = listener.local_addr()?;
    writeln!(io::stdout(), "Listening on http://{address}")?;
    let app = http::App::new(store, workers, &options);
    if let Some(folder) = &options.web {
        log(match app.has_game().await {
            true => format!("The game is at http://{address}/play/"),
            false => format!(
                "{} holds no web build yet, so the page has no Play button. './dev web --build' makes one.",
                folder.display()
            ),
        });
    }
    // Every change is committed before it is answered, so stopping needs no tidying up.
    tokio::select! {
        () = http::serve(listener, app) => Ok(()),
        stopped = stop_signal() => Ok(stopped?),
    }
}

#[cfg(unix)]
async fn stop_signal() -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    tokio::select! {
        _ = terminate.recv() => Ok(()),
        interrupted = tokio::signal::ctrl_c() => interrupted,
    }
}

#[cfg(not(unix))]
async fn stop_signal() -> io::Result<()> {
    tokio::signal::ctrl_c().await
}
