//! The clear check on the levels of the Video Game Level Corpus: `./dev bench corpus FOLDER`.

mod drawing;
mod games;
mod legend;

use anyhow::{Context, ensure};
use check::headless::Headless;
use check::sketch::Draft;
use clap::Parser;
use games::Game;
use host::Project;
use re::SquareHero;
use rules::finding::Stopped;
use rules::proof::{Answer, DEFAULT_SECONDS};
use rules::sketch::Sketch;
use sim::{Level, scripts};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Turns each level into a /re/ level with its game's jump, and checks it
#[derive(Parser)]
#[command(bin_name = "./dev bench corpus")]
pub struct Order {
    /// The corpus, or one game's folder in it
    folder: PathBuf,
    /// How long the check may take for each level
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SECONDS)]
    seconds: u32,
    /// Only the levels with this in their path
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// The hero's Jump Height in tiles, in place of the game's
    #[arg(long, value_name = "TILES")]
    jump: Option<f32>,
    /// The hero's Speed in tiles per second, in place of the game's
    #[arg(long, value_name = "TILES")]
    speed: Option<f32>,
    /// Keep the levels and their drawings in this folder
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
}

/// A level that was cleared.
struct Clear {
    seconds: f64,
    deaths: u32,
}

pub fn report(project: &Project, order: &Order) -> anyhow::Result<()> {
    let (folder, scratch) = (project.locate(&order.folder), tempfile::tempdir()?);
    let mut games = games::find(&folder)?;
    for game in &mut games {
        (game.levels).retain(|file| file.to_string_lossy().contains(&order.only));
        game.habits.jump_height = order.jump.unwrap_or(game.habits.jump_height);
        game.habits.speed = order.speed.unwrap_or(game.habits.speed);
    }
    games.retain(|game| !game.levels.is_empty());
    ensure!(
        !games.is_empty(),
        "{}: no levels were found; they are .txt files, with a .json legend in or above their folder",
        folder.display()
    );
    let out = (order.keep.as_ref()).map_or(scratch.path().into(), |it| project.locate(it));
    let mut headless = Headless::read_only(game::TOOLBOX)?;
    for game in &games {
        let (jump, speed) = (game.habits.jump_height, game.habits.speed);
        println!("{}, with Jump Height {jump} and Speed {speed}:", game.name);
        let mut clears = Vec::new();
        for file in &game.levels {
            let checked = build(&headless, game, file, &out.join(&game.name))
                .and_then(|level| check(&mut headless, &level, order.seconds));
            let (words, clear) = checked.unwrap_or_else(|it| (format!("not played: {it:#}"), None));
            let name = file.file_stem().unwrap_or_default();
            println!("  {:<24}{words}", name.to_string_lossy());
            clears.extend(clear);
        }
        println!("{}\n", summary(game, &clears));
    }
    Ok(())
}

fn build(headless: &Headless, game: &Game, file: &Path, out: &Path) -> anyhow::Result<Level> {
    let drawing = drawing::draw(&fs::read_to_string(file)?, &game.legend, game.habits)?;
    let sketch = Sketch::parse(drawing.as_bytes())?;
    let mut draft = Draft::from_sketch(&headless.assets(), &re_tools::PALETTE, &sketch)?;
    let graph = &mut draft.scene.graph;
    let (hero, _) = scripts::all::<SquareHero>(graph)
        .next()
        .context("no hero")?;
    let hero = scripts::of_mut::<SquareHero>(graph, hero)
        .ok()
        .context("no hero")?;
    (hero.jump_height).set_value_and_mark_modified(game.habits.jump_height);
    hero.speed.set_value_and_mark_modified(game.habits.speed);

    let level = out
        .join(file.file_name().unwrap_or_default())
        .with_extension("rgs");
    fs::create_dir_all(out)?;
    draft.save_as(&level)?;
    rules::files::write_new(&level.with_extension("sketch"), drawing.as_bytes())?;
    Ok(headless.load(&level)?)
}

fn check(
    headless: &mut Headless,
    level: &Level,
    seconds: u32,
) -> anyhow::Result<(String, Option<Clear>)> {
    let (started, limit) = (Instant::now(), Duration::from_secs(seconds.into()));
    let check = game::TOOLBOX.clear_check(headless, level, None, limit, &mut |_| {})?;
    let seconds = started.elapsed().as_secs_f64();
    let (words, clear) = match check.answer {
        Answer::Cleared { replay, .. } => {
            let deaths = replay.result.deaths;
            (
                format!("cleared, deaths {deaths}"),
                Some(Clear { seconds, deaths }),
            )
        }
        Answer::Impossible { reason, .. } => (format!("impossible: {reason}"), None),
        Answer::NotFound {
            stuck_at: [x, y],
            stopped,
            ..
        } => {
            let why = match stopped {
                Stopped::Time => "out of time",
                Stopped::Stuck => "stuck",
            };
            (format!("{why} in column {:.0}, {y:.0} rows up", -x), None)
        }
    };
    Ok((format!("{seconds:>6.1} s  {words}"), clear))
}

fn summary(game: &Game, clears: &[Clear]) -> String {
    let counts = format!(
        "{}: {} of {} cleared",
        game.name,
        clears.len(),
        game.levels.len()
    );
    let seconds: Vec<_> = clears.iter().map(|it| it.seconds).collect();
    let Some(slowest) = seconds.iter().copied().reduce(f64::max) else {
        return counts;
    };
    format!(
        "{counts}, {} with no death; median {:.1} s, slowest {slowest:.1} s",
        clears.iter().filter(|it| it.deaths == 0).count(),
        crate::figures::median(seconds)
    )
}
