//! The `keepsake` program: the game's window, and the commands that need none.

mod balancing;
mod checking;
mod cli;
mod commands;
mod crash;
mod data;
mod frames;
mod gamepads;
mod output;
mod perks;
mod planning;
mod proving;
mod puzzles;
mod scheduling;
mod verifying;
mod vsync;
mod window;

pub use data::Data;

use clap::Parser;
use cli::{Cli, Command};
use commands::Commands;
use host::Scripts;
use output::Output;
use rules::launch::{Opening, Program, Rendering};
use rules::replay::Replay;
use std::process::ExitCode;
use window::{SaveFolder, Window};

/// Whether what a command checks holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Holds,
    Fails,
}

pub fn main(scripts: Scripts) -> ExitCode {
    main_with(scripts, Data::Nearest)
}

pub fn main_with(scripts: Scripts, data: Data) -> ExitCode {
    let cli = Cli::parse();
    host::log_to(None);
    match crash::guard(|| run(cli, scripts, data)) {
        Ok(Verdict::Holds) => ExitCode::SUCCESS,
        Ok(Verdict::Fails) => ExitCode::from(1),
        Err(error) => {
            eprintln!("keepsake: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(cli: Cli, scripts: Scripts, data: Data) -> anyhow::Result<Verdict> {
    anyhow::ensure!(
        cli.override_scene.is_none() || cli.command.is_none(),
        "--override-scene cannot go with a command"
    );
    anyhow::ensure!(
        cli.override_scene.is_some() || !cli.options.are_given(),
        "a run's options go after its command, as in: keepsake play dungeon --players 2"
    );
    let program = std::env::current_exe().and_then(|file| {
        let started_in = std::env::current_dir()?;
        Ok(Program { file, started_in })
    });
    let (project, _scratch) = data.enter()?;
    let output = if cli.json { Output::Json } else { Output::Text };
    let mut window = Window::new(scripts, &project, cli.fps);
    let commands = || Commands::new(&project, output);
    match cli.command {
        None => {
            if let Some(level) = cli.override_scene {
                window.launch.opening = Opening::Level(project.locate(&level));
                window.launch.seed = cli.options.seed.given().unwrap_or_default();
                window.launch.dungeon = cli.options.dungeon();
                window.launch.start_at = cli.start_at;
                window.launch.report = cli.report.map(|file| project.locate(&file));
                window.save = SaveFolder::Scratch;
            }
        }
        Some(Command::Play {
            run,
            bot: false,
            perks,
        }) => {
            let (level, seed) = commands()?.playable(&run, &perks)?;
            window.launch.perks = perks;
            (window.launch.opening, window.launch.seed) = (Opening::Level(level), seed);
            window.launch.dungeon = run.options.dungeon();
        }
        Some(Command::Play { run, bot: true, .. }) => {
            window.launch.opening = Opening::Replay(commands()?.bot_replay(&run)?)
        }
        Some(Command::Replay { file, race }) => {
            let replay = Replay::read(&project.locate(&file))?;
            anyhow::ensure!(
                !race || replay.ghost().is_some(),
                "{}: it has no ghost; only a run of Gauntlet, /re/ or the dungeon from its start has one",
                file.display()
            );
            window.launch.opening = if race {
                Opening::Race(replay)
            } else {
                Opening::Replay(replay)
            };
        }
        Some(Command::Frames { run, stock }) => {
            window.launch.opening = Opening::Replay(commands()?.bot_replay(&run)?);
            window.launch.rendering = if stock {
                Rendering::Stock
            } else {
                Rendering::Canvas
            };
            window.save = SaveFolder::Scratch;
            window.frame_counter = Some(frames::FrameCounter::new(output));
        }
        Some(Command::Simulate { run, ticks, record }) => {
            return commands()?.simulate(&run, ticks, record.as_deref());
        }
        Some(Command::Verify { file, level }) => {
            let replay = Replay::read(&project.locate(&file))?;
            return Commands::read_only(&project, output)?.verify(&file, &replay, level.as_deref());
        }
        Some(Command::Sketch { file, mode, out }) => return commands()?.sketch(&file, mode, &out),
        Some(Command::Check(args)) => return checking::check(&project, output, &args),
        Some(Command::Dungeon { seed, map }) => {
            let seed = seed.given().unwrap_or_else(rules::day::todays_seed);
            return planning::dungeon(&project, output, seed, map.as_deref());
        }
        Some(Command::Schedule { from }) => return scheduling::schedule(output, from),
        Some(Command::Unsaved) => {
            window.launch.opening = Opening::Unsaved(serde_json::from_reader(std::io::stdin())?);
        }
        Some(Command::Prove(args)) => return proving::prove(&project, output, &args),
        Some(Command::Puzzles(command)) => return puzzles::run(&project, output, command),
        Some(Command::Crash) => panic!("it was asked to"),
        Some(Command::Perks) => return perks::list(output),
        Some(Command::Word { word, perks }) => return perks::word(&project, output, &word, &perks),
        Some(Command::Job(job)) => return checking::work_for_editor(&project, job),
        Some(Command::Balance {
            run,
            count,
            perks,
            plot,
        }) => {
            return commands()?.balance(&run, count, &perks, plot.as_deref());
        }
    }
    window.launch.program = program.ok().filter(|_| window.save == SaveFolder::Players);
    window.open()?;
    Ok(Verdict::Holds)
}
