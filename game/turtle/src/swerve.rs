use crate::level::TurtleLevel;
use fyrox::scene::dim2::rectangle::Rectangle;
use sim::scripts::prelude::*;
use sim::space::{mirror, place_of};

/// On an obstacle's picture, makes it come from somewhere else and settle before the turtle gets
/// there. The hit area waits where the obstacle was placed, so a pattern is as passable as it looks
/// in the editor.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b6d21e84-7c09-4f5a-83e1-4a9f0c2d75b8")]
#[visit(optional)]
pub struct Swerve {
    /// Where it comes from, in tiles rightwards (X) and upwards (Y).
    #[reflect(min_value = -30.0, max_value = 30.0, step = 1.0)]
    pub from: InheritableVariable<Vec2>,
    /// How far the sea moves while it swerves, in tiles.
    #[reflect(min_value = 1.0, max_value = 60.0, step = 1.0)]
    pub stretch: InheritableVariable<f32>,
    /// How long before the turtle gets there it has settled, in seconds.
    #[reflect(min_value = 0.3, max_value = 3.0, step = 0.05)]
    pub warning_seconds: InheritableVariable<f32>,
    /// How far it has been moved.
    #[reflect(hidden)]
    offset: Kept<Vec2>,
}

impl Default for Swerve {
    fn default() -> Self {
        Self {
            from: Vec2::new(0.0, 4.0).into(),
            stretch: 8.0.into(),
            warning_seconds: 0.55.into(),
            offset: Kept::default(),
        }
    }
}

impl Behaviour for Swerve {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let (level, picture) = (TurtleLevel::of(tick.graph)?, &tick.graph[tick.node]);
        let stride = level.stride(tick.graph, tick.run)?;
        let is_a_picture = picture.cast::<Rectangle>().is_some() && picture.children().is_empty();
        let Some(stride) = stride.filter(|_| is_a_picture) else {
            return Ok(());
        };
        let [own, turtle] = [picture.parent(), level.turtle()].map(|it| place_of(&tick.graph[it]));
        let settled = stride * *self.warning_seconds / rules::tick::TICK_SECONDS;
        let share = ((mirror(own - turtle).x - settled) / self.stretch.max(1.0)).clamp(0.0, 1.0);
        let offset = mirror(*self.from) * share * share * (3.0 - 2.0 * share);
        let step = offset - std::mem::replace(&mut *self.offset, offset);
        (tick.graph[tick.node].local_transform_mut()).offset(step.push(0.0));
        Ok(())
    }
}

impl Declared for Swerve {}

impl_script!(Swerve);
