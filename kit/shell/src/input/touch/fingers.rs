//! What each finger on the screen is doing.

use super::layout::{Layout, Purpose, STICK};
use crate::input::controls::SWIPE_PIXELS;
use fyrox::core::log::Log;
use fyrox::event::TouchPhase;
use rules::clock::Instant;
use rules::input::Input;
use rules::options::Deed;
use sim::space::Vec2;
use std::time::Duration;

/// On a panel, a finger that strays this far, in art pixels, is dragging and no longer tapping.
const DRAG_PIXELS: f32 = 8.0;
/// The share of a stick's radius in which it points nowhere.
const DEAD_ZONE: f32 = 0.2;
/// A stick points along both axes once the lesser tilt is this share of the greater.
const DIAGONAL: f32 = 0.5;
/// When results come up, taps that follow each other more closely than this are still the run's.
const QUIET: Duration = Duration::from_millis(500);
/// So that an impatient player is not shut out.
const LONGEST_QUIET: Duration = Duration::from_millis(1500);

/// What is under the fingers.
#[derive(Clone, Copy)]
pub enum Surface<'a> {
    /// A menu or a board.
    Panel,
    /// A run whose controls are not on show yet.
    Loading,
    Run(&'a Layout),
}

/// What a finger has just done, apart from holding a control.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    /// It has gone down on an on-screen button.
    Press(Deed),
    Land(Vec2),
    Drag {
        from: Vec2,
        to: Vec2,
    },
    Tap(Vec2),
    /// It has gone up after a drag.
    Drop(Vec2),
}

#[derive(Clone, Debug, PartialEq)]
enum Role {
    /// It came before the controls did.
    Early,
    Button(String, Deed),
    /// One that `floats` was taken hold of beside its picture, and has its middle where that was.
    Stick {
        middle: Vec2,
        radius: f32,
        floats: bool,
    },
    Pointer {
        from: Vec2,
        has_strayed: bool,
    },
}

#[derive(Clone, Debug)]
struct Finger {
    id: u64,
    at: Vec2,
    role: Role,
    /// What it held at the last tick.
    counted: Vec<Deed>,
}

/// A finger may slide onto and off these. The others would cost too much if it slipped.
fn is_for_sliding(deed: Deed) -> bool {
    deed.direction().is_some() || matches!(deed, Deed::Jump | Deed::Strike | Deed::Shoot)
}

impl Finger {
    fn deeds(&self) -> Vec<Deed> {
        match self.role {
            Role::Button(_, deed) => vec![deed],
            Role::Stick { middle, radius, .. } => {
                let tilt = (self.at - middle) / radius;
                let points =
                    |along: f32| tilt.norm() >= DEAD_ZONE && along >= tilt.amax() * DIAGONAL;
                let ways = Deed::MOVES
                    .into_iter()
                    .zip([-tilt.y, -tilt.x, tilt.y, tilt.x]);
                ways.filter_map(|(deed, along)| points(along).then_some(deed))
                    .collect()
            }
            Role::Early | Role::Pointer { .. } => Vec::new(),
        }
    }

    fn land(&mut self, surface: Surface) -> Option<Act> {
        let control = match surface {
            Surface::Loading => return None,
            Surface::Panel => None,
            Surface::Run(layout) => layout.under(self.at),
        };
        let Some(control) = control else {
            self.role = Role::Pointer {
                from: self.at,
                has_strayed: false,
            };
            return Some(Act::Land(self.at));
        };
        Log::info(format!("Touch: {}", control.name));
        let (bounds, floats) = (control.bounds, !control.bounds.contains(self.at));
        match control.purpose {
            Purpose::Deed(deed) => {
                self.role = Role::Button(control.name.clone(), deed);
                Some(Act::Press(deed))
            }
            Purpose::Stick => {
                self.role = Role::Stick {
                    middle: if floats { self.at } else { bounds.center() },
                    radius: (bounds.size.min() / 2.0).max(1.0),
                    floats,
                };
                None
            }
        }
    }

    /// A thumb that drifts away from every button keeps the one that it had.
    fn slide(&mut self, surface: Surface, gesture: &mut Input) -> Option<Act> {
        let at = self.at;
        match (&mut self.role, surface) {
            (Role::Button(name, held), Surface::Run(layout)) if is_for_sliding(*held) => {
                let control = layout.under(at)?;
                if let Purpose::Deed(deed) = control.purpose
                    && is_for_sliding(deed)
                {
                    (*name, *held) = (control.name.clone(), deed);
                }
                None
            }
            // The middle trails the thumb, so that turning back takes no longer after a long drag.
            (
                Role::Stick {
                    middle,
                    radius,
                    floats: true,
                },
                _,
            ) => {
                *middle = at + (*middle - at).cap_magnitude(*radius / 2.0);
                None
            }
            (Role::Pointer { from, has_strayed }, Surface::Panel) => {
                *has_strayed |= (at - *from).norm() >= DRAG_PIXELS;
                has_strayed.then_some(Act::Drag {
                    from: *from,
                    to: at,
                })
            }
            (Role::Pointer { from, has_strayed }, _) => {
                let rise = from.y - at.y;
                if rise.abs() >= SWIPE_PIXELS && !std::mem::replace(has_strayed, true) {
                    *gesture = Input::toward(0, rise as i32);
                }
                None
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Fingers {
    down: Vec<Finger>,
    /// Pressed and let go since the last tick, which still counts.
    tapped: Vec<Deed>,
    /// A tap or a swipe on the picture since the last tick.
    gesture: Input,
    /// When results came up, and until when they take no fingers.
    quiet: Option<(Instant, Instant)>,
}

impl Fingers {
    pub fn on_touch(
        &mut self,
        (id, phase, at): (u64, TouchPhase, Vec2),
        surface: Surface,
        now: Instant,
    ) -> Option<Act> {
        if phase == TouchPhase::Started {
            return self.land(id, at, surface, now);
        }
        let place = self.down.iter().position(|finger| finger.id == id)?;
        if phase == TouchPhase::Cancelled {
            self.down.remove(place);
            return None;
        }
        self.down[place].at = at;
        let drag = self.down[place].slide(surface, &mut self.gesture);
        if phase == TouchPhase::Moved {
            return drag;
        }
        let finger = self.down.remove(place);
        let deeds = finger.deeds().into_iter();
        (self.tapped).extend(deeds.filter(|deed| !finger.counted.contains(deed)));
        let Role::Pointer { from, has_strayed } = finger.role else {
            return None;
        };
        match (surface, has_strayed) {
            (Surface::Panel, false) => Some(Act::Tap(from)),
            (Surface::Panel, true) => Some(Act::Drop(at)),
            (_, false) => {
                self.gesture.tap_y = Some(from.y as i16);
                Some(Act::Tap(at))
            }
            (_, true) => None,
        }
    }

    fn land(&mut self, id: u64, at: Vec2, surface: Surface, now: Instant) -> Option<Act> {
        // A panel follows only the latest finger.
        let is_panel = matches!(surface, Surface::Panel);
        (self.down)
            .retain(|it| it.id != id && !(is_panel && matches!(it.role, Role::Pointer { .. })));
        if let Some((since, until)) = &mut self.quiet
            && now < *until
        {
            *until = (now + QUIET).min(*since + LONGEST_QUIET);
            return None;
        }
        let mut finger = Finger {
            id,
            at,
            role: Role::Early,
            counted: Vec::new(),
        };
        let act = finger.land(surface);
        self.down.push(finger);
        act
    }

    pub fn are_any_early(&self) -> bool {
        self.down.iter().any(|finger| finger.role == Role::Early)
    }

    /// Gives the fingers that came early their controls, as far as a slip would do no harm.
    pub fn settle(&mut self, layout: &Layout) {
        self.down.retain_mut(|finger| {
            finger.role != Role::Early
                || !matches!(finger.land(Surface::Run(layout)), Some(Act::Press(deed)) if !is_for_sliding(deed))
        });
    }

    /// Only a thumb that steers goes on to the next screen.
    pub fn leave_screen(&mut self) {
        self.down.retain(|finger| match finger.role {
            Role::Button(_, deed) => deed.direction().is_some(),
            Role::Stick { .. } => true,
            Role::Early | Role::Pointer { .. } => false,
        });
        self.end_tick();
        self.quiet = None;
    }

    /// For when a run gives way to its results under thumbs that are still playing.
    pub fn await_quiet(&mut self, now: Instant) {
        self.quiet = Some((now, now + QUIET));
    }

    /// What is held for this tick.
    pub fn deeds(&self) -> Vec<Deed> {
        let held = self.down.iter().flat_map(Finger::deeds);
        held.chain(self.tapped.iter().copied()).collect()
    }

    pub fn gesture(&self) -> Input {
        self.gesture
    }

    pub fn end_tick(&mut self) {
        self.tapped.clear();
        self.gesture = Input::default();
        for finger in &mut self.down {
            finger.counted = finger.deeds();
        }
    }

    pub(super) fn are_on(&self, control: &str) -> bool {
        self.down.iter().any(|finger| match &finger.role {
            Role::Button(name, _) => name == control,
            Role::Stick { .. } => control == STICK,
            Role::Early | Role::Pointer { .. } => false,
        })
    }

    /// On the canvas, where +Y is down. It is never longer than one.
    pub(super) fn stick_way(&self) -> Vec2 {
        let on_it = (self.down.iter()).filter(|it| matches!(it.role, Role::Stick { .. }));
        let [x, y] = Deed::steering(on_it.flat_map(Finger::deeds)).direction();
        Vec2::new(x, -y)
    }
}
