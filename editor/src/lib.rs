//! The Fyrox editor with Keepsake's scripts, set up for 2D.
//!
//! A reload changes the layout of the game's types, so nothing here casts to one. Scripts are
//! recognised by their UUID and read by reflection.

mod colours;
mod inspector;
mod plugins;

use anyhow::{Context, ensure};
use clap::Parser;
use fyrox::core::log::Log;
use fyrox::event_loop::EventLoop;
use fyroxed_base::{Editor, StartupData};
use host::{Project, ReloadableGame, Scripts};
use std::path::PathBuf;
use std::process::ExitCode;

/// The Fyrox editor with Keepsake's scripts.
#[derive(Parser)]
#[command(name = "editor", version)]
struct Cli {
    /// Scenes or menus in the project to open [default: the first Gauntlet level]
    files: Vec<PathBuf>,
    /// With no window, open each file, save it and exit
    #[arg(long, requires = "files")]
    resave: bool,
}

pub fn main(scripts: Scripts) -> ExitCode {
    match run(Cli::parse(), scripts) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("editor: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(cli: Cli, scripts: Scripts) -> anyhow::Result<()> {
    let project = Project::enter()?;
    let mut files: Vec<_> = cli.files.iter().map(|file| project.locate(file)).collect();
    for file in &files {
        ensure!(file.is_file(), "{}: there is no such file", file.display());
        ensure!(
            file.is_relative(),
            "{}: the editor opens only files inside the project",
            file.display()
        );
    }
    if cli.resave {
        Log::set_log_info(false);
        let (resave, unsaved) = plugins::Resave::new(files);
        let mut editor = create(Vec::new(), scripts)?;
        editor.add_editor_plugin(resave);
        editor.run_headless();
        return unsaved.take().map_or(Ok(()), |file| {
            anyhow::bail!("{}: it cannot be opened", file.display())
        });
    }
    if files.is_empty() {
        files.extend(
            game::MODES
                .iter()
                .flat_map(|&mode| game::mode::level_files(mode))
                .take(1),
        );
    }
    let event_loop = EventLoop::new()
        .ok()
        .context("there is no display to open a window on")?;
    create(files, scripts)?.run(event_loop);
    Ok(())
}

/// The editor, about to open `scenes`. The working directory must be the project's.
pub fn create(scenes: Vec<PathBuf>, scripts: Scripts) -> anyhow::Result<Editor> {
    let settings_file = plugins::SettingsFile::read()?;
    let mut editor = Editor::new(Some(StartupData {
        working_directory: PathBuf::new(),
        scenes,
        named_objects: false,
    }));
    editor.user_project_name = " Keepsake".into();
    host::prepare(&editor.engine);
    match scripts {
        Scripts::BuiltIn => editor.add_game_plugin(game::Game::default()),
        Scripts::Reloading => editor
            .add_dynamic_plugin_custom(ReloadableGame::start(None)?)
            .map_err(anyhow::Error::msg)?,
    }
    colours::match_the_game();
    inspector::ignore_own_refreshes(&editor.property_editors);
    editor.add_editor_plugin(settings_file);
    editor.add_editor_plugin(plugins::FirstView::default());
    editor.add_editor_plugin(plugins::OwnTiles::default());
    editor.add_editor_plugin(plugins::AutoEdges);
    editor.add_editor_plugin(plugins::Saving::default());
    Ok(editor)
}
