//! The Fyrox editor with Keepsake's scripts, set up for 2D.
//!
//! A reload changes the layout of the game's types, so nothing here casts to one. Scripts are
//! recognised by their UUID and read by reflection.

mod child;
mod colours;
mod export;
mod inspector;
mod materials;
mod plugins;
mod switchboard;
mod tab;
mod versions;
mod wake;
mod widgets;
mod workbench;

pub use workbench::View;

use anyhow::{Context, ensure};
use clap::Parser;
use fyrox::core::log::Log;
use fyrox::event_loop::EventLoop;
use fyroxed_base::{Editor, StartupData};
use host::{PerkJudge, Project, ReloadableGame, Scripts};
use std::path::PathBuf;
use std::process::ExitCode;
use switchboard::{
    Conflicts, Edits, Instances, Opener, OwnMaterial, Recovery, SafeSave, Switchboard,
};
use wake::Waker;
use workbench::Workbench;

/// The Fyrox editor with Keepsake's scripts.
#[derive(Parser)]
#[command(name = "editor", version)]
struct Cli {
    /// Scenes or menus in the project to open, or with --resave tile sets and perks too [default: the first Gauntlet level]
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
        let (resave, failure) = plugins::Resave::new(files);
        let (mut editor, opener) = bare(Vec::new(), scripts)?;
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
            game::MODES
                .iter()
                .flat_map(|&mode| game::mode::level_files(mode))
                .take(1),
        );
    }
    let event_loop = EventLoop::new()
        .ok()
        .context("there is no display to open a window on")?;
    let editor = create(files, scripts)?;
    editor
        .plugins
        .get::<Waker>()
        .connect(event_loop.create_proxy());
    editor.run(event_loop);
    Ok(())
}

/// The editor, about to open `scenes`. The working directory must be the project's.
pub fn create(scenes: Vec<PathBuf>, scripts: Scripts) -> anyhow::Result<Editor> {
    let (mut editor, opener) = bare(scenes, scripts)?;
    let (waker, safe_save) = (opener.waker.clone(), SafeSave::default());
    let (conflicts, saved_versions) = Conflicts::new(opener.clone());
    let following = plugins::Following::new(&editor, opener.versions.clone(), waker.clone());
    let export = export::Export::new(&mut editor, waker.clone());
    let workbench = Workbench::new(&mut editor, waker.clone(), safe_save.losses.clone())?;
    editor.add_editor_plugin(waker.clone());
    editor.plugins.0.insert(0, Some(Box::new(plugins::OnePick)));
    editor.add_editor_plugin(following);
    editor.add_editor_plugin(export);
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
            Box::new(Edits::default()),
            Box::new(saved_versions),
        ],
    );
    editor.add_editor_plugin(plugins::FrontOnly::default());
    Ok(editor)
}

/// The same with only what opening and saving need.
fn bare(scenes: Vec<PathBuf>, scripts: Scripts) -> anyhow::Result<(Editor, Opener)> {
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
    let mut judge = PerkJudge::default();
    match scripts {
        Scripts::BuiltIn => editor.add_game_plugin(game::Game::default()),
        Scripts::Reloading => {
            let game = ReloadableGame::start(None)?;
            judge = game.perk_judge();
            (editor.add_dynamic_plugin_custom(game)).map_err(anyhow::Error::msg)?;
        }
    }
    colours::match_the_game();
    inspector::ignore_own_refreshes(&editor.property_editors);
    editor.add_editor_plugin(settings_file);
    editor.add_editor_plugin(plugins::FirstView::default());
    editor.add_editor_plugin(plugins::AutoEdges);
    let opener = Opener::new(Waker::of(&editor));
    editor.add_editor_plugin(plugins::Saving::new(&editor, opener.versions.clone()));
    editor.add_editor_plugin(plugins::PerkFields::new(judge));
    Ok((editor, opener))
}
