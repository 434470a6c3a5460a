use super::prelude::*;
use crate::space::TILE_PIXELS;
use fyrox::scene::dim2::rectangle::Rectangle;

/// A backdrop layer. Its rectangle keeps its place on the screen, and its picture, which must
/// repeat sideways, scrolls. In a level whose camera moves, make it a child of the camera.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "d1a95959-78ed-466c-95ac-073bc514cfe2")]
#[visit(optional)]
pub struct Parallax {
    /// How much of the world's motion it shares: 0 stands still, and 1 keeps up with the level.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub share: InheritableVariable<f32>,
    /// Its own speed to the left, in tiles per second.
    #[reflect(min_value = -50.0, max_value = 50.0, step = 0.05)]
    pub drift: InheritableVariable<f32>,
    #[reflect(hidden)]
    drifted: Kept<f64>,
}

impl Parallax {
    /// Scrolls a layer's picture, by whole pixels, for a view that has gone `travelled` tiles right.
    pub fn scroll(layer: &mut Node, travelled: f64) {
        let Some(script) = layer.try_get_script::<Self>() else {
            return;
        };
        let tiles = travelled * f64::from(*script.share) + *script.drifted;
        let Some(rectangle) = layer.cast_mut::<Rectangle>() else {
            return;
        };
        let mut uv = rectangle.uv_rect();
        let repeat = rectangle.local_transform().scale().x / uv.size.x;
        uv.position.x =
            (tiles.rem_euclid(repeat.into()) as f32 * TILE_PIXELS).floor() / TILE_PIXELS / repeat;
        rectangle.set_uv_rect(uv);
    }
}

impl Declared for Parallax {
    fn powers(&self) -> Vec<Power> {
        Vec::new()
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }
}

impl ScriptTrait for Parallax {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        *self.drifted += f64::from(*self.drift * context.dt);
        Ok(())
    }
}
