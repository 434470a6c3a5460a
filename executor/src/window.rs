//! Opening the game's window.

use crate::frames::FrameCounter;
use anyhow::Context;
use fyrox::dpi::LogicalSize;
use fyrox::engine::{GraphicsContextParams, executor::Executor};
use fyrox::event_loop::EventLoop;
use fyrox::window::WindowAttributes;
use game::Game;
use game::space::CANVAS_PIXELS;
use host::{Project, ReloadableGame, Scripts};
use rules::launch::Launch;
use std::path::PathBuf;

const LOG_FILE: &str = "keepsake.log";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveFolder {
    Players,
    /// A new one, deleted at the end.
    Scratch,
}

pub struct Window {
    pub launch: Launch,
    pub save: SaveFolder,
    pub frame_counter: Option<FrameCounter>,
    scripts: Scripts,
    home: PathBuf,
}

impl Window {
    pub fn new(scripts: Scripts, project: &Project, frame_limit: Option<u32>) -> Self {
        Self {
            launch: Launch {
                frame_limit,
                ..Launch::default()
            },
            save: if scripts == Scripts::Reloading {
                SaveFolder::Scratch
            } else {
                SaveFolder::Players
            },
            frame_counter: None,
            scripts,
            home: project.root().join(project.locate(&rules::files::home())),
        }
    }

    /// Returns when the window is closed.
    pub fn open(mut self) -> anyhow::Result<()> {
        let event_loop = EventLoop::new().ok().context(
            "there is no display to open a window on; `keepsake simulate gauntlet` needs none",
        )?;
        host::log_to(Some(&self.home.join(LOG_FILE)));
        let scratch = (self.save == SaveFolder::Scratch)
            .then(tempfile::tempdir)
            .transpose()
            .context("cannot make a scratch folder")?;
        self.launch.home = scratch
            .as_ref()
            .map_or(self.home, |scratch| scratch.path().into());

        let canvas =
            |scale: f32| LogicalSize::new(CANVAS_PIXELS.x * scale, CANVAS_PIXELS.y * scale);
        let window_attributes = WindowAttributes::default()
            .with_title("Keepsake")
            .with_inner_size(canvas(2.0))
            .with_min_inner_size(canvas(1.0));
        let mut executor = Executor::from_params(
            Some(event_loop),
            GraphicsContextParams {
                window_attributes,
                ..Default::default()
            },
        );
        // Otherwise the engine takes longer steps when it lags, and the run could not be replayed.
        executor.set_throttle_threshold(f32::INFINITY);
        // Its watcher would cover the whole project, the build folder included.
        executor.set_resource_hot_reloading_enabled(false);
        host::prepare(&executor);
        match self.scripts {
            Scripts::BuiltIn => executor.add_plugin(Game::new(self.launch, Default::default())),
            Scripts::Reloading => {
                _ = executor.add_dynamic_plugin_custom(ReloadableGame::start(Some(&self.launch))?)
            }
        }
        if let Some(frame_counter) = self.frame_counter {
            executor.add_plugin(frame_counter);
        }
        executor.run();
        Ok(())
    }
}
