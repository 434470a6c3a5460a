//! The Share window, which has a child process make a pack.

mod window;

use super::runs::Runs;
use crate::child::{Child, Word};
use crate::widgets::{self, Status, colour};
use anyhow::{bail, ensure};
use check::pack::{usual_author, usual_title};
use fyrox::gui::window::WindowMessage;
use fyrox::gui::{message::UiMessage, text::TextMessage};
use fyroxed_base::Editor;
use rules::level::LEVELS_FOLDER;
use rules::pack::{Manifest, PACK_EXTENSION};
use sim::mode::{Mode, level_files};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use window::{Offer, Press, ShareWindow};

/// Git ignores it.
const USUAL_FOLDER: &str = "dist";

pub struct Share {
    window: ShareWindow,
    /// The level that it was last opened for.
    level: Option<PathBuf>,
    /// With the pack that it is making.
    job: Option<(Child, PathBuf)>,
}

impl Share {
    pub fn new(editor: &mut Editor) -> Self {
        Self {
            window: ShareWindow::new(&mut editor.engine.user_interfaces.first_mut().build_ctx()),
            level: None,
            job: None,
        }
    }

    /// For the same level again, all is as it was left. `modes` begins with the level's.
    pub fn open(&mut self, editor: &mut Editor, modes: &[&dyn Mode], level: &Path, title: &str) {
        let (ui, window) = (editor.engine.user_interfaces.first_mut(), &mut self.window);
        widgets::open(ui, window.window.to_base());
        if self.job.is_some() {
            return;
        }
        let mut ticked = window.ticked(ui);
        if self.level.replace(level.into()).as_deref() != Some(level) {
            ticked = vec![level.into()];
            let stem = level.file_stem().unwrap_or_default().display();
            let file = format!("{USUAL_FOLDER}/{stem}.{PACK_EXTENSION}");
            let earlier = Manifest::of_file(file.as_ref()).ok().map(|it| it.signature);
            let typed = Some(ui[window.author].text()).filter(|it| !it.is_empty());
            let (title, author) = match earlier {
                Some(earlier) => (earlier.title, earlier.author),
                None => (usual_title(title), typed.unwrap_or_else(usual_author)),
            };
            for (field, text) in [
                (window.title, title),
                (window.author, author),
                (window.file, file),
            ] {
                ui.send(field, TextMessage::Text(text));
            }
        }
        let offers = modes.iter().flat_map(|&mode| {
            level_files(mode).into_iter().map(|file| Offer {
                is_ticked: ticked.contains(&file),
                mode: mode.title(),
                file,
            })
        });
        window.offer(ui, offers.collect());
        window.say(ui, Status::new("", colour::PLAIN));
    }

    fn start(&mut self, editor: &Editor, runs: &Runs) -> anyhow::Result<()> {
        let (ui, window) = (editor.engine.user_interfaces.first(), &self.window);
        let levels = window.ticked(ui);
        ensure!(!levels.is_empty(), "Tick at least one level.");
        let unsaved = editor.scenes.iter().filter(|tab| tab.has_unsaved_changes);
        let may_matter =
            |file: &&PathBuf| levels.contains(file) || !file.starts_with(LEVELS_FOLDER);
        if let Some(file) = unsaved.filter_map(|tab| tab.path.as_ref()).find(may_matter) {
            bail!("{} has unsaved changes. Save it first.", file.display());
        }
        let [title, author, file] =
            [window.title, window.author, window.file].map(|it| ui[it].text());
        let typed = Path::new(file.trim());
        ensure!(typed.file_name().is_some(), "Give the file a name.");
        let at_home = (typed.strip_prefix("~").ok()).zip(std::env::home_dir());
        let out =
            std::path::absolute(at_home.map_or(typed.into(), |(rest, home)| home.join(rest)))?;
        let mut arguments: Vec<OsString> = vec![
            "pack".into(),
            format!("--title={title}").into(),
            format!("--author={author}").into(),
            "--out".into(),
            out.clone().into(),
        ];
        arguments.extend((window.allows_uncleared(ui)).then(|| "--allow-uncleared".into()));
        arguments.extend(levels.into_iter().map(Into::into));
        let child = (runs.launcher()).start(editor, host::Purpose::Check, arguments)?;
        self.job = Some((child, out));
        Ok(())
    }

    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &Editor, runs: &Runs) {
        let ui = editor.engine.user_interfaces.first();
        match widgets::clicked(message, &self.window.buttons).copied() {
            Some(Press::Pack) => {
                if let Err(error) = self.start(editor, runs) {
                    (self.window).say(ui, Status::new(format!("{error:#}"), colour::BAD));
                }
            }
            Some(Press::Stop) => {
                self.job = None;
                self.window.say(ui, Status::new("Stopped.", colour::PLAIN));
            }
            Some(Press::Close) => ui.send(self.window.window, WindowMessage::Close),
            None => {}
        }
    }

    /// Once a frame.
    pub fn tend(&mut self, editor: &Editor) {
        let (Some((child, out)), ui) = (&mut self.job, editor.engine.user_interfaces.first())
        else {
            return;
        };
        let status = match child.hear() {
            Some(Word::Ended(Ok(()))) => made(out),
            Some(Word::Ended(Err(cause))) => {
                Status::new(format!("Nothing was written: {cause}"), colour::BAD)
            }
            _ => match child.building() {
                Some(progress) => Status::building("the game", progress),
                None => Status {
                    progress: Some(0.0),
                    ..Status::new("Proving and packing the levels…", colour::PLAIN)
                },
            },
        };
        if status.progress.is_none() {
            self.job = None;
            if !ui[self.window.window].visibility() {
                widgets::open(ui, self.window.window.to_base());
            }
        }
        self.window.say(ui, status);
    }
}

fn made(out: &Path) -> Status {
    let manifest = match Manifest::of_file(out) {
        Ok(manifest) => manifest,
        Err(cause) => return Status::new(format!("{}: {cause}.", out.display()), colour::BAD),
    };
    let cleared = manifest.levels.iter().filter(|it| it.is_cleared).count();
    let (levels, files) = (manifest.levels.len(), manifest.files.len());
    let text = format!(
        "The pack is {}.\nLevels cleared: {cleared} of {levels}. Other files in it: {files}.",
        out.display()
    );
    Status::new(
        text,
        if cleared == levels {
            colour::GOOD
        } else {
            colour::CAUTION
        },
    )
}
