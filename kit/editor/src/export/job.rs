//! One export, from saving the open tabs to the finished files.

use super::delivery::{Destination, Leave};
use crate::child::{Chapter, Child, Word};
use crate::wake::Waker;
use crate::widgets::{Status, colour, short};
use check::site::Folder;
use fyroxed_base::{Editor, Message};
use host::{Build, Readiness};
use std::ops::ControlFlow::{self, Break, Continue};

/// What `./dev web` runs.
const WEB_SCRIPT: &str = "packaging/web";

pub enum Order {
    Program(Destination, Leave),
    Site(Folder),
}

enum Stage {
    New,
    /// A save may have a question to ask first.
    Saving,
    Program(Box<Build>),
    Site(Box<Child>),
}

/// It is stopped when this is dropped.
pub struct Job {
    order: Order,
    stage: Stage,
    waker: Waker,
}

/// How it has ended, or else what it is doing.
type Standing = ControlFlow<Status, String>;

fn failed(text: String) -> Standing {
    Break(Status::new(text, colour::BAD))
}

impl Job {
    pub fn new(order: Order, waker: Waker) -> Self {
        let stage = Stage::New;
        Self {
            order,
            stage,
            waker,
        }
    }

    /// Once a frame.
    pub fn tend(&mut self, editor: &Editor) -> Standing {
        match (&mut self.stage, &self.order) {
            (Stage::Program(build), Order::Program(to, leave)) => {
                self.waker.poll();
                tend_program(build, to, *leave)
            }
            (Stage::Site(child), _) => tend_site(child),
            _ => self.save_and_start(editor),
        }
    }

    fn save_and_start(&mut self, editor: &Editor) -> Standing {
        let unsaved = editor.scenes.iter().filter(|tab| tab.has_unsaved_changes);
        let unsaved = Vec::from_iter(unsaved.filter_map(|tab| Some((tab.id, tab.path.clone()?))));
        if let Stage::New = std::mem::replace(&mut self.stage, Stage::Saving) {
            for (id, path) in unsaved.iter().cloned() {
                editor.message_sender.send(Message::SaveScene { id, path });
            }
        }
        self.waker.poll();
        if let Some((_, file)) = unsaved.first() {
            return Continue(format!("Waiting for {} to be saved…", short(file)));
        }
        self.stage = match &self.order {
            Order::Program(..) => match Build::of_export() {
                Ok(build) => Stage::Program(Box::new(build)),
                Err(error) => return failed(format!("{error:#}")),
            },
            Order::Site(folder) => {
                let arguments = ["--build".as_ref(), "--out".as_ref(), folder.path().as_ref()];
                let child = Child::of_shell_script(WEB_SCRIPT, &arguments, self.waker.clone());
                Stage::Site(Box::new(child))
            }
        };
        Continue("Starting…".into())
    }
}

fn tend_program(build: &mut Build, destination: &Destination, leave: Leave) -> Standing {
    let program = short(&destination.program);
    match build.poll() {
        Readiness::Building(progress) => Continue(Status::building("the game", progress).text),
        Readiness::Failed(cause) => failed(format!("The game did not build: {cause}")),
        Readiness::Ready(built) => match destination.receive(&built, leave) {
            Ok(()) => Break(Status::new(
                format!("The game is in {program}."),
                colour::GOOD,
            )),
            Err(error) => failed(format!("{program} cannot be written: {error:#}.")),
        },
    }
}

fn tend_site(child: &mut Child) -> Standing {
    let (word, progress) = (child.hear(), child.building().filter(|it| it.total > 0));
    match (word, child.chapter()) {
        (Some(Word::Ended(Err(cause))), _) => {
            let cause = cause.strip_prefix("error: ").unwrap_or(&cause);
            failed(format!("The web build failed: {cause}"))
        }
        // Its last step says where the build is and how large, and adds any warnings.
        (Some(Word::Ended(Ok(()))), chapter) => {
            let lines = chapter.map_or(&[][..], |it| &it.lines);
            let (warnings, rest): (Vec<_>, Vec<_>) =
                (lines.iter().map(String::as_str)).partition(|it| it.starts_with("warning: "));
            let colour = match warnings.is_empty() {
                true => colour::GOOD,
                false => colour::CAUTION,
            };
            Break(Status::new([rest, warnings].concat().join("\n"), colour))
        }
        (_, Some(Chapter { heading, .. })) => Continue(match progress {
            Some(progress) => format!("{heading}: {progress}…"),
            None => format!("{heading}…"),
        }),
        (_, None) => Continue("Starting…".into()),
    }
}
