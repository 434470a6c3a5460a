//! Getting the stage and the panels to the screen.

use crate::platform;
use crate::run::stage::Stage;
use fyrox::engine::GraphicsContext;
use fyrox::plugin::{PluginContext, error::GameResult};
use fyrox_ui::draw::DrawingContext;
use pixel::view::Canvas;
use sim::scripts::FollowCamera;
use sim::space::Vec2;
use std::any::TypeId;

/// A prefab holds other prefabs, which hold materials and then pictures.
const LONGEST_CHAIN: usize = 6;

/// How to draw one frame.
pub struct Shot {
    /// Back to front.
    pub panels: Vec<DrawingContext>,
    /// Whether those are the screen's own, and not the last one's while it loads.
    pub has_its_panels: bool,
    /// Of what is drawn on, in its own pixels.
    pub size: Vec2,
    /// How far through a tick the stage is. `None` while it is paused.
    pub blend: Option<f32>,
    pub shake: Vec2,
    /// Whether to draw a stage that has not had its first tick.
    pub shows_fresh: bool,
}

pub struct Picture {
    /// The type of the plugin that the engine draws it for.
    plugin: TypeId,
    canvas: Option<Canvas>,
}

impl Picture {
    pub fn new(plugin: TypeId) -> Self {
        Self {
            plugin,
            canvas: None,
        }
    }

    /// For when another scene has come on stage.
    pub fn forget_batches(&mut self) {
        self.canvas.iter_mut().for_each(Canvas::forget_batches);
    }

    pub fn draw(
        &mut self,
        context: &mut PluginContext,
        stage: &mut Stage,
        shot: Shot,
    ) -> GameResult {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else {
            return Ok(());
        };
        let is_new = self.canvas.is_none();
        let canvas = match &mut self.canvas {
            Some(canvas) => canvas,
            none => none.insert(Canvas::install(&mut graphics.renderer, self.plugin)?),
        };
        canvas.show_panels(shot.panels, shot.size);

        let is_outdated = std::mem::take(&mut stage.is_outdated);
        let blend = shot.blend.filter(|_| !stage.is_fresh());
        if is_new || is_outdated || shot.shows_fresh || blend.is_some() {
            let blend = blend.unwrap_or(1.0);
            let graph = stage.graph(context.scenes);
            let camera = graph.map_or(Vec2::zeros(), |it| {
                FollowCamera::place_between_ticks(it, blend)
            });
            let on_stage =
                (context.scenes.pair_iter_mut()).filter(|(it, _)| stage.scenes().contains(it));
            canvas.show_scenes(
                on_stage.map(|(_, scene)| &mut scene.graph),
                camera + shot.shake,
                blend,
            );
            if !stage.is_fresh() && shot.has_its_panels {
                stage.note_drawn();
            }
        }
        Ok(())
    }
}

/// Lets go of what an earlier scene needed, which the engine would keep for another minute.
/// Between runs, that includes all that the graphics card holds.
pub fn free_memory(context: &mut PluginContext, stage: &mut Stage, is_between_runs: bool) {
    for _ in 0..LONGEST_CHAIN {
        context.resource_manager.state().destroy_unused_resources();
    }
    if is_between_runs && let GraphicsContext::Initialized(graphics) = context.graphics_context {
        graphics.renderer.flush();
        stage.is_outdated = true;
    }
    platform::return_free_memory();
}
