//! Showing sprites and tiles in the editor much as the game does.

use fyrox::material::shader::{ShaderResource, ShaderResourceExtension};

/// The editor's picture goes through ACES tone mapping, which turns a dark palette nearly black.
/// This applies the curve's inverse to each pixel's luminance beforehand.
const UNLIT_BEFORE_TONE_MAPPING: &str = "
    out vec4 FragColor;
    in vec2 texCoord;
    in vec4 color;
    void main() {
        vec4 wanted = S_SRGBToLinear(color * texture(diffuseTexture, texCoord));
        float shown = clamp(dot(wanted.rgb, vec3(0.2126, 0.7152, 0.0722)), 0.0001, 0.8);
        float a = 2.51 - 2.43 * shown;
        float b = 0.03 - 0.59 * shown;
        float given = (sqrt(b * b + 0.56 * a * shown) - b) / (2.0 * a);
        FragColor = vec4(wanted.rgb * given / shown, wanted.a);
    }";

pub fn match_the_game() {
    for shader in [
        ShaderResource::standard_2d(),
        ShaderResource::standard_tile(),
    ] {
        for pass in &mut shader.data_ref().definition.passes {
            pass.fragment_shader.0 = UNLIT_BEFORE_TONE_MAPPING.into();
        }
    }
}
