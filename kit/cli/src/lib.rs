//! The `keepsake` program: the game's window, and the commands that need none.

mod args;
mod checking;
mod crash;
mod data;
mod describing;
mod frames;
mod gamepads;
mod importing;
mod merging;
mod packing;
mod perks;
mod product;
mod rendering;
mod runs;
mod site;
mod sketching;
mod sources;
mod timed;
mod verifying;
mod vsync;
mod window;

pub use data::{Data, Pack};
pub use host::Scripts;
pub use product::Product;

use anyhow::ensure;
use args::{Cli, Command, DEFAULT_TICKS};
use check::command::{Console, Output, Verdict};
use clap::{ArgMatches, FromArgMatches};
use rules::launch::{Opening, Program, Rendering};
use rules::replay::Replay;
use runs::Ordered;
use std::process::ExitCode;
use window::{SaveFolder, Window};

pub fn main(product: Product, scripts: Scripts, data: Data) -> ExitCode {
    let given = args::describe(product.toolbox, product.about, product.examples).get_matches();
    host::log_to(None);
    match crash::guard(|| run(product, &given, scripts, data)) {
        Ok(Verdict::Holds) => ExitCode::SUCCESS,
        Ok(Verdict::Fails) => ExitCode::from(1),
        Err(error) => {
            eprintln!("keepsake: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(
    product: Product,
    given: &ArgMatches,
    scripts: Scripts,
    data: Data,
) -> anyhow::Result<Verdict> {
    let (cli, toolbox) = (Cli::from_arg_matches(given)?, product.toolbox);
    ensure!(
        cli.override_scene.is_none() || given.subcommand().is_none(),
        "--override-scene cannot go with a command"
    );
    let (seed, loadout) = (
        cli.options.seed.given(),
        cli.options.loadout(toolbox, given),
    );
    let with_options = toolbox.modes.iter().find(|it| it.run_options().is_some());
    ensure!(
        cli.override_scene.is_some() || seed.is_none() && runs::is_base(toolbox, &loadout),
        "a run's options go after its command, as in: keepsake play {} --players 2",
        with_options.map_or("LEVEL", |it| it.mode().name())
    );
    let program = std::env::current_exe().and_then(|file| {
        let started_in = std::env::current_dir()?;
        Ok(Program { file, started_in })
    });
    let (project, _scratch) = data.enter(product.pack)?;
    let output = if cli.json { Output::Json } else { Output::Text };
    let console = Console {
        lineup: toolbox.lineup,
        project: &project,
        output,
    };
    let mut sets = toolbox.modes.iter().filter_map(|it| it.commands());
    if let Some(set) = sets.find(|set| given.subcommand_name().is_some_and(set.has)) {
        return (set.perform)(given, &console);
    }

    let mut window = Window::new(product, scripts, &project, cli.fps);
    let after_command = given.subcommand().map_or(given, |(_, given)| given);
    let ordered = |run| Ordered::load(toolbox, console, &run, after_command);
    match cli.command {
        None => {
            if let Some(level) = cli.override_scene {
                window.launch.opening = Opening::Level(project.locate(&level));
                window.launch.seed = seed.unwrap_or_default();
                window.launch.loadout = loadout;
                window.launch.start_at = cli.start_at;
                window.launch.report = cli.report.map(|file| project.locate(&file));
                window.save = SaveFolder::Scratch;
                window.is_for_editor = true;
            }
        }
        Some(Command::Play {
            run,
            bot: false,
            perks,
        }) => ordered(run)?.open_in(&mut window.launch, perks)?,
        Some(Command::Play { run, bot: true, .. }) => {
            window.launch.opening = Opening::Replay(ordered(run)?.let_bot_play(DEFAULT_TICKS)?.0)
        }
        Some(Command::Replay { file, race }) => {
            let replay = Replay::read(&project.locate(&file))?;
            if let Some(link) = replay.pack() {
                ensure!(
                    (link.find_in(&rules::pack::installed(&console.home()))).is_some(),
                    "{}: it needs the pack {}, which is not in Shared",
                    file.display(),
                    link.pack
                );
            }
            ensure!(
                !race || replay.ghost().is_some(),
                "{}: it has no ghost; only a run of {} from its start has one",
                file.display(),
                product.raced_modes
            );
            window.launch.opening = if race {
                Opening::Race(replay)
            } else {
                Opening::Replay(replay)
            };
        }
        Some(Command::Frames { run, stock }) => {
            window.launch.opening = Opening::Replay(ordered(run)?.let_bot_play(DEFAULT_TICKS)?.0);
            window.launch.rendering = if stock {
                Rendering::Stock
            } else {
                Rendering::Canvas
            };
            window.save = SaveFolder::Scratch;
            window.frame_counter = Some(frames::FrameCounter::new(output));
        }
        Some(Command::Unsaved) => {
            window.launch.opening = Opening::Unsaved(serde_json::from_reader(std::io::stdin())?);
        }
        Some(Command::Simulate { run, ticks, record }) => {
            return ordered(run)?.simulate(ticks, record.as_deref());
        }
        Some(Command::Balance {
            run,
            count,
            perks,
            plot,
        }) => return ordered(run)?.balance(count, &perks, plot.as_deref()),
        Some(Command::Verify { file, level }) => {
            return verifying::verify(console, &file, level.as_deref());
        }
        Some(Command::Sketch { file, mode, out }) => {
            return sketching::sketch(toolbox, console, &file, &mode, &out);
        }
        Some(Command::Import(args)) => return importing::import(toolbox, console, args),
        Some(Command::Check(args)) => return checking::check(toolbox, console, &args),
        Some(Command::Prove(args)) => return args.perform(toolbox, &console),
        Some(Command::Job(job)) => return checking::work_for_editor(toolbox, console, job),
        Some(Command::Describe(args)) => return describing::describe(toolbox, console, &args),
        Some(Command::Merge(args)) => return merging::merge(toolbox, console, &args),
        Some(Command::Render(args)) => return rendering::render(console, &args),
        Some(Command::Pack(args)) => return packing::pack(toolbox, console, args),
        Some(Command::NoteRelease) => return packing::note_release(console),
        Some(Command::Site(args)) => return site::site(toolbox, console, &args),
        Some(Command::Perks) => return perks::list(console),
        Some(Command::Crash) => panic!("it was asked to"),
    }
    window.launch.program = program.ok().filter(|_| window.save == SaveFolder::Players);
    window.open()?;
    Ok(Verdict::Holds)
}
