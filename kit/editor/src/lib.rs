//! The Fyrox editor, set up for 2D, with tools for the levels of any mode.
//!
//! A reload changes the layout of scripts, so nothing here casts to one. They are asked what they
//! [declare](sim::declared). [`extension`] is where a mode adds tools of its own.

pub mod extension;
pub mod level;
pub mod widgets;

mod child;
mod colours;
mod export;
mod import;
mod inspector;
mod materials;
mod modes;
mod plugins;
mod reloading;
mod switchboard;
mod tab;
mod versions;
mod wake;
mod workbench;

pub use reloading::add_reloadable;

use anyhow::{Context, ensure};
use check::toolbox::Toolbox;
use child::Launcher;
use clap::Parser;
use extension::Extension;
use fyrox::core::log::Log;
use fyrox::event_loop::EventLoop;
use fyroxed_base::{Editor, StartupData};
use host::{Builds, PerkJudge, Project, ReloadableGame, Scripts};
use modes::Modes;
use reloading::Reloader;
use std::path::PathBuf;
use std::process::ExitCode;
use switchboard::{
    Conflicts, Edits, Instances, Opener, OwnMaterial, Recovery, SafeSave, Switchboard,
};
use wake::Waker;
use workbench::{Runs, Workbench};

/// The Fyrox editor with Keepsake's scripts.
#[derive(Parser)]
#[command(name = "editor", version)]
struct Cli {
    /// Scenes or menus in the project to open, or with --resave tile sets and perks too [default: the first level]
    files: Vec<PathBuf>,
    /// With no window, open each file, save it and exit
    #[arg(long, requires = "files")]
    resave: bool,
}

pub fn main(
    toolbox: Toolbox,
    extensions: &'static [&'static dyn Extension],
    scripts: Scripts,
) -> ExitCode {
    match run(
        Cli::parse(),
        Modes {
            toolbox,
            extensions,
        },
        scripts,
    ) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("editor: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(cli: Cli, modes: Modes, scripts: Scripts) -> anyhow::Result<()> {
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
        let (resave, failure) = plugins::Resave::new(files);
        let (mut editor, opener, _) = bare(Vec::new(), modes, scripts)?;
        Switchboard::install(
            &mut editor,
            vec![
                Box::new(SafeSave::default()),
                Box::new(Instances),
                Box::new(opener),
            ],
        );
        editor.add_editor_plugin(resave);
        editor.run_headless();
        return failure
            .take()
            .map_or(Ok(()), |failure| Err(anyhow::Error::msg(failure)));
    }
    if files.is_empty() {
        files.extend(
            modes
                .toolbox
                .lineup
                .roster
                .modes
                .iter()
                .flat_map(|&mode| sim::mode::level_files(mode))
                .take(1),
        );
    }
    let event_loop = EventLoop::new()
        .ok()
        .context("there is no display to open a window on")?;
    let editor = create(files, modes.toolbox, modes.extensions, scripts)?;
    editor
        .plugins
        .get::<Waker>()
        .connect(event_loop.create_proxy());
    editor.run(event_loop);
    Ok(())
}

/// The editor, about to open `scenes`. The working directory must be the project's.
pub fn create(
    scenes: Vec<PathBuf>,
    toolbox: Toolbox,
    extensions: &'static [&'static dyn Extension],
    scripts: Scripts,
) -> anyhow::Result<Editor> {
    let modes = Modes {
        toolbox,
        extensions,
    };
    let (mut editor, opener, builds) = bare(scenes, modes, scripts)?;
    let (waker, safe_save) = (opener.waker.clone(), SafeSave::default());
    let (conflicts, saved_versions) = Conflicts::new(opener.clone());
    let following = plugins::Following::new(&editor, opener.versions.clone(), waker.clone());
    let export = export::Export::new(&mut editor, waker.clone());
    let import = import::Import::new(&mut editor, modes, waker.clone());
    let runs = Runs::new(
        Launcher {
            waker: waker.clone(),
            builds,
        },
        modes,
    )?;
    let workbench = Workbench::new(&mut editor, modes, runs, safe_save.losses.clone());
    let reloader = editor.plugins.get::<Reloader>();
    let (edits, history) = (
        Edits::new(reloader.clipboards.clone()),
        reloader.history.clone(),
    );
    editor.add_editor_plugin(waker.clone());
    editor.plugins.0.insert(0, Some(Box::new(plugins::OnePick)));
    editor.add_editor_plugin(following);
    editor.add_editor_plugin(export);
    editor.add_editor_plugin(import);
    editor.add_editor_plugin(plugins::CarefulBrowser::default());
    editor.add_editor_plugin(plugins::Layout);
    editor.add_editor_plugin(plugins::NoCameraPreview::default());
    editor.add_editor_plugin(plugins::Backslashes);
    editor.add_editor_plugin(plugins::ScriptFields::default());
    editor.add_editor_plugin(plugins::Shortcuts::default());
    Switchboard::install(
        &mut editor,
        vec![
            Box::new(conflicts),
            Box::new(Recovery::new(waker, opener.versions.clone())),
            Box::new(safe_save),
            Box::new(Instances),
            Box::new(workbench),
            Box::new(opener),
            Box::new(OwnMaterial::default()),
            Box::new(edits),
            Box::new(history),
            Box::new(saved_versions),
        ],
    );
    editor.add_editor_plugin(plugins::Zoom);
    editor.add_editor_plugin(plugins::FrontOnly::default());
    Ok(editor)
}

/// The same with only what opening and saving need.
fn bare(
    scenes: Vec<PathBuf>,
    modes: Modes,
    scripts: Scripts,
) -> anyhow::Result<(Editor, Opener, Option<Builds>)> {
    rules::files::sweep_folder(".".as_ref());
    for folder in ["data", tab::OWN_FOLDER] {
        rules::files::sweep_tree(folder.as_ref());
    }
    let settings_file = plugins::SettingsFile::read()?;
    let mut editor = Editor::new(Some(StartupData {
        working_directory: PathBuf::new(),
        scenes,
        named_objects: false,
    }));
    editor.user_project_name = " Keepsake".into();
    host::prepare(&editor.engine);
    let opener = Opener::new(Waker::of(&editor));
    editor
        .plugins
        .0
        .insert(0, Some(Box::new(Reloader::new(opener.clone()))));
    let (judge, builds) = match scripts {
        Scripts::BuiltIn => {
            let lineup = modes.toolbox.lineup;
            editor.add_game_plugin(shell::Game::without_window(lineup));
            host::note_fields(&editor.engine);
            (PerkJudge::of(lineup.roster), None)
        }
        Scripts::Reloading => {
            let game = ReloadableGame::start(&editor.engine, None)?;
            let (judge, builds, waker) = (game.perk_judge(), game.builds(), opener.waker.clone());
            builds.on_change(move || waker.wake());
            add_reloadable(&mut editor, game)?;
            (judge, Some(builds))
        }
    };
    editor.add_editor_plugin(colours::TrueColours::new());
    editor.add_editor_plugin(plugins::Clips::new(&editor.property_editors));
    inspector::ignore_own_refreshes(&editor.property_editors);
    editor.add_editor_plugin(settings_file);
    editor.add_editor_plugin(plugins::FirstView::new(modes));
    editor.add_editor_plugin(plugins::AutoEdges);
    editor.add_editor_plugin(plugins::Saving::new(&editor, opener.versions.clone()));
    editor.add_editor_plugin(plugins::PerkFields::new(judge));
    Ok((editor, opener, builds))
}
