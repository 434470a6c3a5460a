use super::prelude::*;
use crate::space::place_of;
use fyrox::scene::dim2::rectangle::Rectangle;
use rules::tick::TICK_SECONDS;

/// Further than this in one tick, in tiles, is a jump to another place and is not smoothed.
const LONGEST_GLIDE: f32 = 4.0;

/// Animates its rectangle through a row of a sprite sheet, and smooths its motion between ticks.
/// The rectangle's Uv Rect is the first frame, and the others follow to its right. The animation
/// starts again whenever the rectangle is hidden.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c2f293da-c3f4-43a6-ad20-e30555e0a8b6")]
#[visit(optional)]
pub struct Sprite {
    /// How many frames the animation has.
    #[reflect(min_value = 1.0, max_value = 64.0)]
    pub frames: InheritableVariable<u32>,
    /// The animation's speed, in frames per second.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 1.0)]
    pub frames_per_second: InheritableVariable<f32>,
    /// Repeat, instead of staying on the last frame.
    pub looping: InheritableVariable<bool>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
struct State {
    /// Counted in frames.
    played: f64,
    /// `None` is the usual pace.
    pace: Option<f32>,
    frame: u32,
    previous: Option<Vec2>,
    first_place: Vec2,
}

impl Default for Sprite {
    fn default() -> Self {
        Self {
            frames: 1.into(),
            frames_per_second: 10.0.into(),
            looping: true.into(),
            state: Kept::default(),
        }
    }
}

impl Sprite {
    /// Where a picture that is now at `place` was, `blend` of the way through the latest tick.
    pub fn place_between_ticks(&self, place: Vec2, blend: f32) -> Vec2 {
        match self.state.previous {
            Some(previous) if (place - previous).norm() < LONGEST_GLIDE => {
                previous.lerp(&place, blend)
            }
            _ => place,
        }
    }

    /// Multiplies the animation's speed. Zero freezes it.
    pub fn set_pace(&mut self, pace: f32) {
        self.state.pace = Some(pace);
    }

    /// Shows another row of a picture's sheet, counted from the top.
    pub fn show_row(graph: &mut Graph, picture: Handle<Node>, row: u32) {
        if let Ok(rectangle) = graph.try_get_mut_of_type::<Rectangle>(picture) {
            let mut uv = rectangle.uv_rect();
            uv.position.y = row as f32 * uv.size.y;
            rectangle.set_uv_rect(uv);
        }
    }

    /// Shows one frame of a picture that does not animate by itself, counted from the top left.
    pub fn show_frame(graph: &mut Graph, picture: Handle<Node>, column: u32, row: u32) {
        if let Ok(rectangle) = graph.try_get_mut_of_type::<Rectangle>(picture) {
            let mut uv = rectangle.uv_rect();
            uv.position = Vec2::new(column as f32, row as f32).component_mul(&uv.size);
            rectangle.set_uv_rect(uv);
        }
    }

    /// How many frames a tick plays.
    fn step(&self) -> f32 {
        TICK_SECONDS * *self.frames_per_second * self.state.pace.unwrap_or(1.0)
    }

    fn frame_now(&self) -> u32 {
        let played = self.state.played as u32;
        let frames = (*self.frames).max(1);
        if !*self.looping {
            return played.min(frames - 1);
        }
        // Neighbours start on different frames, so that a row of coins ripples.
        let stagger = (self.state.first_place.x + self.state.first_place.y).abs() as u32;
        played.wrapping_add(stagger) % frames
    }
}

impl Declared for Sprite {
    fn powers(&self) -> Vec<Power> {
        Vec::new()
    }

    fn attention(&self) -> Attention {
        Attention::Idle
    }

    fn catch_up(&mut self, ticks: u32) {
        self.state.played += f64::from(self.step()) * f64::from(ticks);
    }
}

impl ScriptTrait for Sprite {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let node = &mut context.scene.graph[context.handle];
        if self.state.previous.replace(place_of(node)).is_none() {
            self.state.first_place = place_of(node);
        }
        self.state.played = if node.visibility() {
            self.state.played + f64::from(self.step())
        } else {
            0.0
        };
        let frame = self.frame_now();
        if frame != self.state.frame
            && let Some(rectangle) = node.cast_mut::<Rectangle>()
        {
            let mut uv = rectangle.uv_rect();
            let first_column = (uv.position.x / uv.size.x).round() - self.state.frame as f32;
            uv.position.x = (first_column + frame as f32) * uv.size.x;
            rectangle.set_uv_rect(uv);
            self.state.frame = frame;
        }
        Ok(())
    }
}
