//! Showing sprites and tiles in the editor as the game does.

use fyrox::core::{ImmutableString, log::Log};
use fyrox::engine::{ApplicationLoopController, GraphicsContext};
use fyrox::graphics::error::FrameworkError;
use fyrox::renderer::Renderer;
use fyroxed_base::{Editor, plugin::EditorPlugin};

const WHOLE_FRAME: &str = "
    layout (location = 0) in vec3 vertexPosition;
    layout (location = 1) in vec2 vertexTexCoord;
    out vec2 texCoord;
    void main() {
        texCoord = vertexTexCoord;
        gl_Position = properties.worldViewProjection * vec4(vertexPosition, 1.0);
    }";

const UNCHANGED: &str = "
    in vec2 texCoord;
    out vec4 outLdrColor;
    void main() { outLdrColor = texture(hdrSampler, texCoord); }";

/// The engine's tone mapping shifts every colour and has no switch, so this replaces its shader.
#[derive(Default)]
pub struct TrueColours {
    is_set: bool,
}

impl TrueColours {
    pub fn new() -> Self {
        sim::picture::draw_unlit(|_| {});
        Self::default()
    }
}

fn skip_tone_mapping(renderer: &mut Renderer) -> Result<(), FrameworkError> {
    let mapping = &mut renderer.renderer_resources.shaders.hdr_map;
    let (vertex, fragment) = (WHOLE_FRAME.into(), UNCHANGED.into());
    let server = &renderer.server;
    let program = server.create_program("Untoned", vertex, 0, fragment, 0, &mapping.resources)?;
    if let Some(pass) = (mapping.render_passes).get_mut(&ImmutableString::new("Primary")) {
        pass.program = program;
    }
    Ok(())
}

impl EditorPlugin for TrueColours {
    /// The next renderer is a new one.
    fn on_suspended(&mut self, _: &mut Editor) {
        self.is_set = false;
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let GraphicsContext::Initialized(graphics) = &mut editor.engine.graphics_context
            && !std::mem::replace(&mut self.is_set, true)
        {
            Log::verify(skip_tone_mapping(&mut graphics.renderer));
        }
    }
}
