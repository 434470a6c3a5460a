//! Opening the game's window.

use crate::crash::{self, LOG_FILE};
use crate::frames::FrameCounter;
use crate::gamepads;
use crate::product::Product;
use crate::sources::Sources;
use crate::vsync::NoVsync;
use anyhow::Context;
use check::import::Importer;
use fyrox::core::log::Log;
use fyrox::dpi::{LogicalSize, PhysicalSize};
use fyrox::engine::{GraphicsContextParams, executor::Executor};
use fyrox::event_loop::EventLoop;
use fyrox::window::{Icon, WindowAttributes};
use host::{LiveFiles, Project, ReloadableGame, Scripts};
use rules::files::{ScratchFolder, sweep_home};
use rules::launch::{Launch, Opening};
use rules::options::{Options, OptionsFile};
use shell::{Game, SharedFileNews, SharedPadEvents};
use sim::space::CANVAS_PIXELS;
use std::path::PathBuf;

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
    /// The editor then follows the levels' sources, since it knows what is unsaved.
    pub is_for_editor: bool,
    product: Product,
    scripts: Scripts,
    home: PathBuf,
}

fn icon(png: &[u8]) -> Option<Icon> {
    let picture = image::load_from_memory(png).ok()?.into_rgba8();
    let (width, height) = picture.dimensions();
    Icon::from_rgba(picture.into_raw(), width, height).ok()
}

/// The game fits the window to the display, or fills it, in its first frame.
fn attributes(options: &Options, png: &[u8]) -> WindowAttributes {
    let canvas = |scale: f32| LogicalSize::new(CANVAS_PIXELS.x * scale, CANVAS_PIXELS.y * scale);
    let attributes = WindowAttributes::default()
        .with_title("Keepsake")
        .with_window_icon(icon(png))
        .with_inner_size(canvas(options.window_scale.into()))
        .with_min_inner_size(PhysicalSize::new(CANVAS_PIXELS.x, CANVAS_PIXELS.y));
    // The desktop entry finds the window by this name, on Wayland too.
    #[cfg(target_os = "linux")]
    let attributes =
        fyrox::platform::x11::WindowAttributesExtX11::with_name(attributes, "keepsake", "keepsake");
    attributes
}

impl Window {
    pub fn new(
        product: Product,
        scripts: Scripts,
        project: &Project,
        frame_limit: Option<u32>,
    ) -> Self {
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
            is_for_editor: false,
            product,
            scripts,
            home: project.root().join(project.locate(&rules::files::home())),
        }
    }

    /// Returns when the window is closed.
    pub fn open(mut self) -> anyhow::Result<()> {
        let lineup = self.product.toolbox.lineup;
        let event_loop = EventLoop::new().ok().with_context(|| {
            let mode = lineup.modes.first().map_or("LEVEL", |it| it.name());
            format!(
                "there is no display to open a window on; `keepsake simulate {mode}` needs none"
            )
        })?;
        host::log_to(Some(&self.home.join(LOG_FILE)));
        sweep_home(&self.home);
        let scratch = (self.save == SaveFolder::Scratch)
            .then(ScratchFolder::new)
            .transpose()
            .context("cannot make a scratch folder")?;
        let options = OptionsFile::open(&self.home).options().clone();
        match &scratch {
            // A designer plays with their own keys, and keeps any that they change.
            Some(_) => self.launch.options_folder = Some(self.home.clone()),
            None => self.launch.notice = crash::take_notice(&self.home),
        }
        self.launch.home = scratch
            .as_ref()
            .map_or(self.home, |scratch| scratch.path().into());

        let mut executor = Executor::from_params(
            Some(event_loop),
            GraphicsContextParams {
                window_attributes: attributes(&options, self.product.icon),
                vsync: options.vsync,
                ..Default::default()
            },
        );
        // Otherwise the engine takes longer steps when it lags, and the run could not be replayed.
        executor.set_throttle_threshold(f32::INFINITY);
        // Its watcher would cover the build folder too, and would load half-written files.
        executor.set_resource_hot_reloading_enabled(false);
        host::prepare(&executor);
        let reloadable = (self.scripts == Scripts::Reloading)
            .then(|| ReloadableGame::start(&executor, Some(&self.launch)))
            .transpose()?;
        let news = reloadable
            .as_ref()
            .map_or_else(SharedFileNews::default, ReloadableGame::news);
        host::use_stand_ins(&executor, {
            let news = news.clone();
            move |problem| news.lock().note_stand_in(problem)
        });
        if !options.vsync {
            executor.add_plugin(NoVsync);
        }
        let pads = reloadable
            .as_ref()
            .map_or_else(SharedPadEvents::default, ReloadableGame::pads);
        gamepads::watch(pads.clone());
        let level = match &self.launch.opening {
            Opening::Level(file) => Some(file.as_path()),
            _ => None,
        };
        if !self.is_for_editor {
            let importer = Importer::of(self.product.toolbox, &executor);
            executor.add_plugin(Sources::new(importer, news.clone()));
        }
        // Before the game, which then shows a saved file in the same frame.
        match LiveFiles::start(&executor, level, news.clone()) {
            Ok(live_files) => executor.add_plugin(live_files),
            Err(error) => Log::warn(format!("Saved files will not be reloaded: {error:#}")),
        }
        match reloadable {
            Some(game) => _ = executor.add_dynamic_plugin_custom(game),
            None => {
                let line = courier::start(self.launch.home.clone(), lineup.roster.for_courier());
                let game = Game::new(lineup, self.launch, Default::default(), news, pads);
                let game = game.with_touches(gamepads::made_up::touches());
                executor.add_plugin(game.with_courier(line));
            }
        }
        if let Some(frame_counter) = self.frame_counter {
            executor.add_plugin(frame_counter);
        }
        executor.run();
        Ok(())
    }
}
