use super::prelude::*;
use crate::animation::{Clock, Picture, Pose, Sheets};
use crate::space::place_of;
use fyrox::core::visitor::VisitorFlags;
use fyrox::scene::dim2::rectangle::Rectangle;
use rules::tick::{TICK_SECONDS, TICKS_PER_SECOND};

/// Further than this in one tick, in tiles, is a jump to another place and is not smoothed.
const LONGEST_GLIDE: f32 = 4.0;

/// Animates its rectangle, and smooths its motion between ticks. It plays a clip if the picture has
/// one for it, as an Aseprite file does. Otherwise the rectangle's Uv Rect is the first frame, and
/// the others follow to its right. The animation starts again whenever the rectangle is hidden.
#[derive(Clone, Debug, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c2f293da-c3f4-43a6-ad20-e30555e0a8b6")]
pub struct Sprite {
    /// How many frames the animation has, if it is no clip.
    #[reflect(min_value = 1.0, max_value = 64.0)]
    pub frames: InheritableVariable<u32>,
    /// The animation's speed, in frames per second, if it has none of its own.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 1.0)]
    pub frames_per_second: InheritableVariable<f32>,
    /// Repeat, instead of staying on the last frame.
    pub looping: InheritableVariable<bool>,
    /// The name of the picture's clip or Aseprite tag to play. It can be left empty.
    pub clip: InheritableVariable<String>,
    #[reflect(hidden)]
    state: Kept<State>,
    #[reflect(hidden)]
    sheets: Sheets,
}

/// Every field is optional. An empty Clip is not written, because a replay knows each prefab by
/// its bytes, and saving one again must not change them.
impl Visit for Sprite {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        let is_reading = region.is_reading();
        let has_clip = is_reading
            || region.flags.contains(VisitorFlags::SERIALIZE_EVERYTHING)
            || !self.clip.is_empty();
        let visits = [
            self.frames.visit("Frames", &mut region),
            (self.frames_per_second).visit("FramesPerSecond", &mut region),
            self.looping.visit("Looping", &mut region),
            match has_clip {
                true => self.clip.visit("Clip", &mut region),
                false => Ok(()),
            },
            self.state.visit("State", &mut region),
        ];
        visits.into_iter().filter(|_| !is_reading).collect()
    }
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
    /// How long it has played, at its pace.
    seconds: f64,
    /// The column and the row that its Uv Rect began on.
    home: Option<[u32; 2]>,
    /// What a script has asked it to play, and in which row.
    asked: Pose,
    row: Option<u32>,
    /// A script picks each frame.
    is_held: bool,
}

impl Default for Sprite {
    fn default() -> Self {
        Self {
            frames: 1.into(),
            frames_per_second: 10.0.into(),
            looping: true.into(),
            clip: InheritableVariable::new_non_modified(String::new()),
            state: Kept::default(),
            sheets: Sheets::default(),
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

    /// Shows another row of a picture's sheet, counted from the top. To leave the layout to the
    /// artist, use [`crate::animation::show`].
    pub fn show_row(graph: &mut Graph, picture: Handle<Node>, row: u32) {
        if let Ok(node) = graph.try_get_node_mut(picture) {
            Self::follow(node, Pose::default(), Some(row));
        }
    }

    /// The same for one frame of a picture that does not animate by itself.
    pub fn show_frame(graph: &mut Graph, picture: Handle<Node>, column: u32, row: u32) {
        if let Ok(node) = graph.try_get_node_mut(picture)
            && let Some(picture) = Picture::of(node)
        {
            Self::hold(node);
            picture.put(node, column, row);
        }
    }

    /// Leaves a picture's frames to a script.
    pub(crate) fn hold(node: &mut Node) {
        if let Some(sprite) = node.try_get_script_mut::<Self>()
            && !std::mem::replace(&mut sprite.state.is_held, true)
        {
            sprite.state.frame = 0;
        }
    }

    /// Has a picture play a pose, from this tick on.
    pub(crate) fn follow(node: &mut Node, pose: Pose, row: Option<u32>) {
        let Some(picture) = Picture::of(node) else {
            return;
        };
        let reached = node.try_get_script_mut::<Self>().and_then(|sprite| {
            let state = &mut *sprite.state;
            if state.asked.clip != pose.clip {
                state.seconds = 0.0;
            }
            (state.asked, state.row, state.is_held) = (pose, row, false);
            sprite.reached(&picture)
        });
        match (reached, row) {
            (Some([frame, row]), _) => picture.put(node, frame, row),
            (None, Some(row)) => picture.put_in_row(node, row),
            (None, None) => {}
        }
    }

    /// The frame and the row, if it plays a clip.
    fn reached(&mut self, picture: &Picture) -> Option<[u32; 2]> {
        let [column, row] = picture.cell;
        let first = [column.saturating_sub(self.state.frame), row];
        let home = *self.state.home.get_or_insert(first);
        let clock = Clock {
            seconds: self.state.seconds,
            frames: self.state.played as u32,
            ahead: self.stagger(),
            loops: *self.looping,
        };
        let asked = (&self.state.asked, self.state.row);
        let reached = picture.playing(asked, &self.clip, home, clock)?;
        // Its own frames can then take over, should the clip go.
        self.state.frame = reached[0].saturating_sub(home[0]);
        Some(reached)
    }

    fn play(&mut self, ticks: u32) {
        let seconds = f64::from(ticks) / f64::from(TICKS_PER_SECOND);
        self.state.seconds += seconds * f64::from(self.state.pace.unwrap_or(1.0));
        self.state.played += f64::from(self.step()) * f64::from(ticks);
    }

    /// Neighbours start on different frames, so that a row of coins ripples.
    fn stagger(&self) -> u32 {
        (self.state.first_place.x + self.state.first_place.y).abs() as u32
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
        played.wrapping_add(self.stagger()) % frames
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
        self.play(ticks);
    }
}

impl ScriptTrait for Sprite {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let node = &mut context.scene.graph[context.handle];
        if self.state.previous.replace(place_of(node)).is_none() {
            self.state.first_place = place_of(node);
        }
        match node.visibility() {
            true => self.play(1),
            false => (self.state.played, self.state.seconds) = (0.0, 0.0),
        }
        if let Some(rectangle) = node.cast::<Rectangle>().filter(|_| !self.state.is_held)
            && let Some(sheet) = self.sheets.of(rectangle.material())
        {
            let picture = Picture::with(rectangle, Some(sheet.clone()));
            if let Some([frame, row]) = self.reached(&picture) {
                picture.put(node, frame, row);
                return Ok(());
            }
        }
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
