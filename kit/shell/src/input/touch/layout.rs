//! Where the on-screen controls are, and which one a finger means.

use fyrox::core::math::Rect;
use rules::options::Deed;
use sim::space::{CANVAS_PIXELS, Vec2};

pub(super) const STICK: &str = "Stick";

/// A finger that misses a menu's button by this many art pixels or fewer means that button.
const NEAR_MISS_PIXELS: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Stick,
    Deed(Deed),
}

impl Purpose {
    /// By the first word of a button's name, so that `Pause` and `Pause map` both pause.
    pub fn of(name: &str) -> Option<Self> {
        let word = name.split(' ').next()?;
        let deed = Deed::ALL.into_iter().find(|it| format!("{it:?}") == word);
        (deed.map(Self::Deed)).or((name == STICK).then_some(Self::Stick))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Control {
    pub name: String,
    pub purpose: Purpose,
    pub bounds: Rect<f32>,
}

#[derive(Clone, Debug, Default)]
pub struct Layout {
    controls: Vec<Control>,
    /// The buttons of a panel that lies over the controls.
    covers: Vec<Rect<f32>>,
}

/// A place just inside, since neighbours may share an edge.
fn nearest_in(bounds: Rect<f32>, at: Vec2) -> Vec2 {
    let (least, most) = (bounds.position, bounds.position + bounds.size);
    at.inf(&most.add_scalar(-0.5)).sup(&least.add_scalar(0.5))
}

fn distance(bounds: Rect<f32>, at: Vec2) -> f32 {
    match bounds.contains(at) {
        true => 0.0,
        false => (nearest_in(bounds, at) - at).norm(),
    }
}

/// The place on one of `targets` that a finger means, if it is on one or near one.
pub fn aim(at: Vec2, targets: impl IntoIterator<Item = Rect<f32>>) -> Option<Vec2> {
    let targets = targets.into_iter().map(|it| (distance(it, at), it));
    let (miss, target) = targets.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (miss <= NEAR_MISS_PIXELS).then(|| nearest_in(target, at))
}

impl Layout {
    pub fn new<'a>(
        buttons: impl IntoIterator<Item = (&'a str, Rect<f32>)>,
        covers: Vec<Rect<f32>>,
    ) -> Self {
        let controls = buttons.into_iter().filter_map(|(name, bounds)| {
            Some(Control {
                name: name.into(),
                purpose: Purpose::of(name)?,
                bounds,
            })
        });
        Self {
            controls: controls.collect(),
            covers,
        }
    }

    /// The nearest control within reach. A button reaches half its size beyond its edge, and a stick
    /// its whole size. The border around the picture is as near as the picture's edge, and there
    /// every control reaches its whole size.
    pub(super) fn under(&self, finger: Vec2) -> Option<&Control> {
        if self.covers.iter().any(|cover| cover.contains(finger)) {
            return None;
        }
        let at = finger.inf(&CANVAS_PIXELS).sup(&Vec2::zeros());
        let within_reach = self.controls.iter().filter_map(|control| {
            let (size, miss) = (control.bounds.size.min(), distance(control.bounds, at));
            let is_wide = control.purpose == Purpose::Stick || at != finger;
            (miss <= if is_wide { size } else { size / 2.0 }).then_some((miss, control))
        });
        Some(within_reach.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }
}
