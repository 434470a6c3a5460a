//! The leaderboard's figures, for `./dev bench`. `docs/operators/server.md` gives the method.

mod crowd;
mod long_run;

use anyhow::{Result, bail};
use std::env;
use std::path::Path;
use trials::{Engine, Game, Site, crash};

const PARTS: [&str; 3] = ["boards", "kill", "verify"];

fn row(what: &str, figure: String, target: &str) {
    println!("{what:<46}{figure:>34}  {target}");
}

fn main() -> Result<()> {
    let asked: Vec<_> = env::args().skip(1).collect();
    if let Some(unknown) = asked.iter().find(|part| !PARTS.contains(&part.as_str())) {
        bail!("{unknown} is none of {}", PARTS.join(", "));
    }
    let wants = |part: &str| asked.is_empty() || asked.iter().any(|it| it == part);
    let name = format!("keepsake-leaderboard{}", env::consts::EXE_SUFFIX);
    let server = env::current_exe()?.with_file_name(name);

    let mut engines = vec![Engine::Sqlite, Engine::from_environment()];
    engines.dedup();
    for engine in engines {
        if wants("boards") {
            crowd::measure(&Site::new(&server, engine.clone())?)?;
        }
        if wants("kill") {
            kill(&server, engine)?;
        }
    }
    if wants("verify") {
        let game = Game::from_environment()?;
        long_run::measure(
            &Site::new(&server, Engine::Sqlite)?.verified_by(game.clone()),
            &game,
        )?;
    }
    Ok(())
}

fn kill(server: &Path, engine: Engine) -> Result<()> {
    let what = format!("{}: 200 runs, killed half-way", engine.name());
    let after = crash::kill_half_way(&Site::new(server, engine)?, 200)?;
    row(
        &what,
        format!("{} of {} acknowledged lost", after.lost, after.acknowledged),
        "none",
    );
    Ok(())
}
