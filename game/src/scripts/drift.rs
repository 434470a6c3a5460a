use super::prelude::*;
use crate::space::TILE_PIXELS;
use fyrox::scene::dim2::rectangle::Rectangle;

/// Scrolls its rectangle's picture sideways, for clouds and the like. The picture must repeat.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "d1a95959-78ed-466c-95ac-073bc514cfe2")]
#[visit(optional)]
pub struct Drift {
    /// Its speed to the left, in tiles per second.
    #[reflect(min_value = -50.0, max_value = 50.0, step = 0.05)]
    pub speed: InheritableVariable<f32>,
    #[reflect(hidden)]
    scrolled: Kept<f32>,
}

impl ScriptTrait for Drift {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let rectangle = context
            .scene
            .graph
            .try_get_mut_of_type::<Rectangle>(context.handle)?;
        let mut uv = rectangle.uv_rect();
        let repeat = rectangle.local_transform().scale().x / uv.size.x;
        *self.scrolled = (*self.scrolled + *self.speed * context.dt).rem_euclid(repeat);
        uv.position.x = (*self.scrolled * TILE_PIXELS).floor() / TILE_PIXELS / repeat;
        rectangle.set_uv_rect(uv);
        Ok(())
    }
}
