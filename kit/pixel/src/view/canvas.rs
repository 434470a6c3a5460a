//! Drawing the game at 480×270 and scaling it up.
//!
//! The engine's pipeline is built for 3D: it is slow without a graphics card, and its tone mapping
//! shifts every colour. So the engine draws only one tiny empty scene, and a render pass on that
//! scene draws the real scenes and menus, unlit, into a frame buffer of its own.

use super::{Letterbox, picture};
use fyrox::core::{ImmutableString, color::Color, math::Rect};
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{Attachment, GpuFrameBuffer};
use fyrox::graphics::gpu_texture::PixelKind;
use fyrox::material::shader::{ShaderResource, ShaderResourceExtension};
use fyrox::renderer::bundle::{BundleRenderContext, RenderDataBundleStorage};
use fyrox::renderer::{
    QualitySettings, RenderPassStatistics, Renderer, SceneRenderPass, SceneRenderPassContext,
};
use fyrox::renderer::{cache::DynamicSurfaceCache, ui_renderer::UiRenderContext};
use fyrox::resource::texture::{TextureResource, TextureResourceExtension};
use fyrox::scene::{
    EnvironmentLightingSource, Scene, base::BaseBuilder, camera::CameraBuilder, graph::Graph,
};
use fyrox_ui::draw::DrawingContext;
use sim::picture::INK;
use sim::space::{CANVAS_PIXELS, Vec2};
use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;

/// The engine's font atlas is always filtered, which blurs text even at its exact size.
const FILTERED_WIDGET: &str = "texture(fyrox_widgetTexture, texCoord)";
const CRISP_WIDGET: &str = "texelFetch(fyrox_widgetTexture, ivec2(fract(texCoord) * vec2(textureSize(fyrox_widgetTexture, 0))), 0)";

pub struct Canvas {
    pass: Rc<RefCell<Pass>>,
    batches: DynamicSurfaceCache,
}

struct Pass {
    plugin: TypeId,
    target: GpuFrameBuffer,
    window: Vec2,
    picture: Option<RenderDataBundleStorage>,
    panels: Vec<DrawingContext>,
}

impl Canvas {
    /// The engine removes the pass when it unloads the plugin of the type `plugin`.
    pub fn install(renderer: &mut Renderer, plugin: TypeId) -> Result<Self, FrameworkError> {
        sim::picture::draw_unlit(|pass| {
            pass.depth_test = None;
            pass.depth_write = false;
        });
        for pass in &mut ShaderResource::standard_widget()
            .data_ref()
            .definition
            .passes
        {
            pass.fragment_shader.0 = pass
                .fragment_shader
                .0
                .replace(FILTERED_WIDGET, CRISP_WIDGET);
        }
        renderer.set_quality_settings(&QualitySettings::low())?;
        renderer.set_backbuffer_clear_color(INK);

        let server = renderer.graphics_server();
        let texture = |name, kind| {
            server.create_2d_render_target(
                name,
                kind,
                CANVAS_PIXELS.x as usize,
                CANVAS_PIXELS.y as usize,
            )
        };
        let stencil = Attachment::depth_stencil(texture("CanvasStencil", PixelKind::D24S8)?);
        let target = server.create_frame_buffer(
            Some(stencil),
            vec![Attachment::color(texture("Canvas", PixelKind::RGBA8)?)],
        )?;
        let pass = Rc::new(RefCell::new(Pass {
            plugin,
            target,
            window: CANVAS_PIXELS,
            picture: None,
            panels: Vec::new(),
        }));
        renderer.clear_render_passes();
        renderer.add_render_pass(pass.clone());
        Ok(Self {
            pass,
            batches: DynamicSurfaceCache::new(),
        })
    }

    /// Makes `scene` the one that the engine draws, so that the pass runs once in each frame.
    pub fn hang_on(scene: &mut Scene) {
        scene.rendering_options.render_target = Some(TextureResource::new_render_target(1, 1));
        scene.rendering_options.environment_lighting_source =
            EnvironmentLightingSource::AmbientColor;
        CameraBuilder::new(BaseBuilder::new()).build(&mut scene.graph);
    }

    /// Sets the picture behind the menus. It stays until the next call.
    pub fn show_scenes<'a>(
        &mut self,
        graphs: impl Iterator<Item = &'a mut Graph>,
        camera: Vec2,
        blend: f32,
    ) {
        self.pass.borrow_mut().picture =
            Some(picture::collect(graphs, camera, blend, &mut self.batches));
    }

    /// Sets the menus, back to front, and the size of the surface that all is copied to.
    pub fn show_panels(&mut self, panels: Vec<DrawingContext>, window: Vec2) {
        let mut pass = self.pass.borrow_mut();
        (pass.panels, pass.window) = (panels, window);
    }

    /// The engine keeps a batch for every material that it has ever drawn.
    pub fn forget_batches(&mut self) {
        self.batches = DynamicSurfaceCache::new();
    }
}

impl SceneRenderPass for Pass {
    fn on_ldr_render(
        &mut self,
        context: SceneRenderPassContext,
    ) -> Result<RenderPassStatistics, FrameworkError> {
        let viewport = Rect::new(0, 0, CANVAS_PIXELS.x as i32, CANVAS_PIXELS.y as i32);
        let mut statistics = RenderPassStatistics::default();
        self.target.clear(viewport, Some(INK), None, None);
        if let Some(picture) = &self.picture {
            let drawing = BundleRenderContext {
                texture_cache: context.texture_cache,
                render_pass_name: &ImmutableString::new("Forward"),
                frame_buffer: &self.target,
                viewport,
                uniform_memory_allocator: context.uniform_memory_allocator,
                resource_manager: context.resource_manager,
                use_pom: false,
                light_position: &Default::default(),
                ambient_light: Color::WHITE,
                scene_depth: None,
                renderer_resources: context.renderer_resources,
            };
            statistics += picture.render_to_frame_buffer(
                context.server,
                context.geometry_cache,
                context.shader_cache,
                |_| true,
                |_| true,
                drawing,
            )?;
        }
        for panel in &self.panels {
            statistics += context.ui_renderer.render(UiRenderContext {
                server: context.server,
                viewport,
                frame_buffer: &self.target,
                frame_width: CANVAS_PIXELS.x,
                frame_height: CANVAS_PIXELS.y,
                drawing_context: panel,
                renderer_resources: context.renderer_resources,
                texture_cache: context.texture_cache,
                uniform_buffer_cache: context.uniform_buffer_cache,
                render_pass_cache: context.shader_cache,
                uniform_memory_allocator: context.uniform_memory_allocator,
                resource_manager: context.resource_manager,
            })?;
        }
        // The last widget's clipping would cut the copy short, and a clear switches it off.
        self.target.clear(viewport, None, None, None);

        let Letterbox { corner, scale } = Letterbox::in_window(self.window);
        let size = CANVAS_PIXELS * scale;
        let (left, bottom) = (corner.x as i32, (self.window.y - corner.y - size.y) as i32);
        let (right, top) = (left + size.x as i32, bottom + size.y as i32);
        self.target.blit_to(
            &context.server.back_buffer(),
            0,
            0,
            viewport.w(),
            viewport.h(),
            left,
            bottom,
            right,
            top,
            true,
            false,
            false,
        );
        Ok(statistics)
    }

    fn source_type_id(&self) -> TypeId {
        self.plugin
    }
}
