use crate::switchboard::backups::{Keep, back_up, folder_for};
use anyhow::Context;
use fyrox::core::log::Log;
use fyrox::dpi::PhysicalSize;
use fyrox::engine::{ApplicationLoopController, GraphicsContext};
use fyroxed_base::settings::{
    SettingsData, recent::RecentFiles, scene::SceneSettings, windows::WindowsSettings,
};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use rules::files::write_atomically;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

const SHARED_FILE: &str = "settings.ron";
const PERSONAL_FILE: &str = ".editor-state.ron";

/// What the editor remembers about one person's work, and would write into `settings.ron`.
#[derive(Default, Serialize, Deserialize)]
struct Personal {
    scene_settings: HashMap<PathBuf, SceneSettings>,
    recent: RecentFiles,
    windows: WindowsSettings,
}

impl Personal {
    fn swap_with(&mut self, settings: &mut SettingsData) {
        std::mem::swap(&mut self.scene_settings, &mut settings.scene_settings);
        std::mem::swap(&mut self.recent, &mut settings.recent);
        std::mem::swap(&mut self.windows, &mut settings.windows);
    }
}

/// Keeps `settings.ron` unchanged unless a setting really changes. Window positions, cameras and
/// recent files go into a file that git ignores.
pub struct SettingsFile {
    text: String,
    shared: SettingsData,
    written: Option<SystemTime>,
}

impl SettingsFile {
    /// Fails if the file is damaged, because the editor would replace it with its defaults.
    pub fn read() -> anyhow::Result<Self> {
        let text = fs::read_to_string(SHARED_FILE).context(SHARED_FILE)?;
        let mut shared = ron::from_str(&text).context(SHARED_FILE)?;
        Personal::default().swap_with(&mut shared);
        Ok(Self {
            text,
            shared,
            written: modified(),
        })
    }

    /// Takes over what another program has written. A file that cannot be read stays as it is.
    fn follow(&mut self, editor: &mut Editor) {
        self.written = modified();
        let Some(text) = (fs::read_to_string(SHARED_FILE).ok()).filter(|text| *text != self.text)
        else {
            return;
        };
        match ron::from_str::<SettingsData>(&text) {
            Ok(mut settings) => {
                let mut personal = Personal::default();
                Personal::default().swap_with(&mut settings);
                self.shared = settings.clone();
                personal.swap_with(editor.settings.data_mut());
                personal.swap_with(&mut settings);
                Log::set_log_info(settings.log.log_info);
                Log::set_log_warning(settings.log.log_warning);
                Log::set_log_error(settings.log.log_error);
                *editor.settings.data_mut() = settings;
            }
            Err(error) => {
                Log::warn(format!("{SHARED_FILE} cannot be read: {error}"));
                let (file, folder) = (SHARED_FILE.as_ref(), folder_for(SHARED_FILE.as_ref()));
                Log::verify(back_up(file, &folder, Keep::ForGood));
            }
        }
        self.text = text;
    }

    /// Undoes the editor's latest write, and gives what was left out.
    fn tidy(&mut self, editor: &Editor) -> anyhow::Result<Personal> {
        let (mut shared, mut personal) =
            (SettingsData::clone(&editor.settings), Personal::default());
        personal.swap_with(&mut shared);
        if shared != self.shared {
            self.text = ron::ser::to_string_pretty(&shared, Default::default())?;
            self.shared = shared;
        }
        fs::write(SHARED_FILE, &self.text).context(SHARED_FILE)?;
        self.written = modified();
        Ok(personal)
    }
}

fn modified() -> Option<SystemTime> {
    fs::metadata(SHARED_FILE).ok()?.modified().ok()
}

impl EditorPlugin for SettingsFile {
    fn on_start(&mut self, editor: &mut Editor) {
        if let Some(mut personal) = fs::read_to_string(PERSONAL_FILE)
            .ok()
            .and_then(|text| ron::from_str::<Personal>(&text).ok())
        {
            personal.swap_with(editor.settings.data_mut());
            editor.message_sender.send(Message::LoadLayout);
            if let GraphicsContext::Uninitialized(params) = &mut editor.engine.graphics_context {
                let (window, last) = (&mut params.window_attributes, &editor.settings.windows);
                window.maximized = last.window_maximized;
                window.inner_size =
                    Some(PhysicalSize::new(last.window_size.x, last.window_size.y).into());
            }
        }
    }

    /// The editor writes the file only between this and the next hook.
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if modified() != self.written {
            self.follow(editor);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if modified() == self.written {
            return;
        }
        // Another program may write just then too. Only the editor writes what is personal.
        let text = fs::read_to_string(SHARED_FILE).unwrap_or_default();
        match ron::from_str::<SettingsData>(&text) {
            Ok(read) if read == *editor.settings || !read.scene_settings.is_empty() => {
                Log::verify(self.tidy(editor))
            }
            _ => self.follow(editor),
        }
    }

    fn on_exit(&mut self, editor: &mut Editor) {
        Log::verify(self.tidy(editor).and_then(|personal| {
            Ok(write_atomically(
                PERSONAL_FILE.as_ref(),
                ron::to_string(&personal)?.as_bytes(),
            )?)
        }));
    }
}
