//! What is the player's own: the save, the options and the home folder.

use crate::browser::browser;
use crate::platform;
use crate::request::{ForProfile, Request};
use fyrox::core::log::Log;
use pixel::view::MenuSound;
use rules::clock::Instant;
use rules::files::{remove_file, walk, write_atomically};
use rules::launch::{Launch, Program};
use rules::options::{Bindings, Options, OptionsFile, Setting, Step};
use rules::save::{Change, Notice, SAVE_FILE, Save, SaveFormat, SaveStore};
use rules::shared::SHARED_FOLDER;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

const SAVE_RETRY_INTERVAL: Duration = Duration::from_secs(3);

pub struct Profile {
    pub store: SaveStore,
    pub options_file: OptionsFile,
    pub home: PathBuf,
    formats: Vec<SaveFormat>,
    next_retry: Instant,
}

fn in_words(notice: Notice) -> String {
    match notice {
        Notice::CannotSave { reason, .. } if browser().is_some() => {
            let is_full = reason == io::ErrorKind::StorageFull.to_string();
            let state = if is_full { "full" } else { "blocked" };
            format!(
                "Cannot save in this browser: its storage is {state}. Download your save in Options before you close the tab."
            )
        }
        notice => notice.to_string(),
    }
}

impl Profile {
    pub fn open(launch: &Launch, formats: &[SaveFormat]) -> Self {
        Self {
            store: SaveStore::open(&launch.home, formats),
            options_file: OptionsFile::open(launch.options_folder.as_ref().unwrap_or(&launch.home)),
            home: launch.home.clone(),
            formats: formats.into(),
            next_retry: Instant::now(),
        }
    }

    pub fn save(&self) -> &Save {
        self.store.save()
    }

    pub fn options(&self) -> &Options {
        self.options_file.options()
    }

    /// Once, as the window opens.
    pub fn settle_in(&mut self) {
        self.options_file.write_if_missing();
        for level in self.save().levels.unseen() {
            self.store.enter(level);
        }
    }

    /// `largest_scale` gives the greatest window scale that fits on the display.
    pub fn perform(
        &mut self,
        request: &ForProfile,
        largest_scale: impl FnOnce() -> u8,
    ) -> Option<Request> {
        let file = &mut self.options_file;
        match *request {
            ForProfile::ToggleFullScreen | ForProfile::Step(Setting::FullScreen, _)
                if browser().is_some() =>
            {
                browser()?.toggle_full_screen();
            }
            ForProfile::LoadSave(ref other) => return Some(self.load_save(other)),
            ForProfile::OfferSave => browser()?.offer_file(SAVE_FILE, &self.save().to_json().ok()?),
            ForProfile::RemovePacks => {
                let mut all = walk(&self.home.join(SHARED_FOLDER), 1);
                let error = all.try_for_each(|it| remove_file(&it)).err()?;
                return Some(Request::Warn(format!("A pack was not removed: {error}.")));
            }
            ForProfile::Save(ref change) => self.store.change(change.clone()),
            ForProfile::ResetProgress => return Some(self.reset_progress()),
            ForProfile::Step(setting, step) => self.step(setting, step, largest_scale()),
            ForProfile::Slide(setting, value) => {
                file.change(|it| it.set(setting, value));
                Log::info(format!("Option: {} is {value}", setting.name()));
            }
            ForProfile::ToggleFullScreen => file.change(|it| it.full_screen ^= true),
            ForProfile::DefaultBindings => file.change(|it| it.bindings = Bindings::default()),
            ForProfile::Bind(hand, deed, control) => {
                let (hand_name, deed_name) = (hand.name(), deed.name());
                Log::info(format!(
                    "Bound: {hand_name}.{deed_name} to {}",
                    control.name()
                ));
                file.change(|it| it.bindings.bind(hand, deed, [control]));
                let conflict = file.options().bindings.conflict(hand, deed);
                return Some(Request::Sound(
                    conflict.map_or(MenuSound::Press, |_| MenuSound::Denied),
                ));
            }
            ForProfile::Write(name, ref line) => {
                let file = self.home.join(name);
                let error = write_atomically(&file, format!("{line}\n").as_bytes()).err()?;
                let text = format!("Cannot write {}: {}.", file.display(), error.kind());
                return Some(Request::Warn(text));
            }
        }
        None
    }

    fn step(&mut self, setting: Setting, step: Step, largest: u8) {
        self.options_file.change(|options| {
            if setting == Setting::WindowScale {
                options.window_scale = options.window_scale.min(largest);
            }
            options.step(setting, step);
            if setting == Setting::WindowScale && options.window_scale > largest {
                options.window_scale = if step == Step::Round { 1 } else { largest };
            }
        });
        let value = self.options().get(setting);
        Log::info(format!("Option: {} is {value}", setting.name()));
    }

    fn reset_progress(&mut self) -> Request {
        match self.store.reset() {
            Ok(copy) => {
                Log::info(format!(
                    "Progress reset; the old save is {}",
                    copy.display()
                ));
                Request::Aside("Progress has been reset.".into())
            }
            Err(error) => Request::Warn(format!(
                "Nothing was reset, because no copy of the save could be kept in {}: {}.",
                self.home.display(),
                error.kind()
            )),
        }
    }

    fn go_on_from(&mut self, other: &Save) -> io::Result<()> {
        match self.store.load(other) {
            // Where no copy can be kept, a downloaded save is the only way to keep any progress.
            Err(_) if browser().is_some() => self.store.change(Change::load(other)?),
            copy => Log::info(format!("The old save is {}", copy?.display())),
        }
        Ok(())
    }

    fn load_save(&mut self, file: &Path) -> Request {
        let loaded = match Save::read(file, &self.formats) {
            Ok(Ok(other)) => self.go_on_from(&other),
            Ok(Err(_)) => Err(io::ErrorKind::InvalidData.into()),
            Err(error) => Err(error),
        };
        match loaded {
            Ok(()) => {
                self.settle_in();
                Log::info("Save loaded");
                Request::Aside("The save has been loaded.".into())
            }
            Err(error) => Request::Warn(format!("The save was not loaded: {}.", error.kind())),
        }
    }

    /// Retries a failed save now and then. Gives what the save and the options have to warn of.
    pub fn tend(&mut self) -> Vec<String> {
        if Instant::now() >= self.next_retry {
            self.store.retry();
            self.next_retry = Instant::now() + SAVE_RETRY_INTERVAL;
        }
        let of_save = self.store.take_notices().into_iter();
        (of_save
            .map(in_words)
            .chain(self.options_file.take_notices()))
        .collect()
    }

    /// Tries once more, and gives whether any progress is still only in memory.
    pub fn has_unsaved(&mut self) -> bool {
        self.store.retry();
        self.store.unsaved().is_some()
    }

    /// Has another copy of the program ask what is to become of it.
    pub fn hand_over_unsaved(&mut self, program: &Program) {
        match (self.store.unsaved()).map(|unsaved| platform::ask_in_new_window(program, unsaved)) {
            Some(Ok(())) => self.store.forget_unsaved(),
            Some(Err(error)) => {
                Log::err(format!("The unsaved progress cannot be handed on: {error}"));
            }
            None => {}
        }
    }
}
