//! One try at a stretch, in the real scene.

use super::errors::{Errors, Limits};
use super::route::{Ending, Route, Stretch};
use super::sense::{Build, Sight};
use crate::explore::{Moment, Sandbox};
use crate::headless::Headless;
use rules::input::Input;
use sim::Level;
use sim::problem::FileProblem;
use sim::space::{Vec2, mirror};

/// It does not steer against being less far off its way than this, in tiles.
const UNNOTICED: f32 = 0.12;
/// A stretch is done this near to its end, in tiles. That also holds for a death that is meant.
const NEAR_ENOUGH: f32 = 0.9;
/// It may fall this many ticks behind in a stretch, and then has as long again to get to the end.
const SLACK: usize = 40;

/// What the player means to do in a stretch.
#[derive(Clone, Debug)]
pub struct Way {
    pub inputs: Vec<Input>,
    /// Where it expects to be after each of them. With none, it does not steer by what it sees.
    pub places: Vec<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Passed,
    /// It lives, but is not where it should be, as after missing a ledge.
    Astray,
    Died,
}

#[derive(Clone, Debug)]
pub struct Try {
    pub fate: Fate,
    /// After each tick.
    pub places: Vec<Vec2>,
    /// Where it lost each heart that the route keeps.
    pub wounds: Vec<Vec2>,
}

pub struct Player<'a> {
    sandbox: Sandbox,
    pub route: &'a Route,
    pub build: Build,
    pub limits: Limits,
}

/// Steering back to the way, by what was seen one reaction ago.
struct Eye {
    /// After each tick, how far off the way the hero was, rightwards and upwards, and how much all
    /// steering until then should have mended.
    seen: Vec<(Vec2, Vec2)>,
    mended: Vec2,
}

impl Eye {
    fn offset(&self, reaction: usize) -> Vec2 {
        let then = self.seen.len().checked_sub(reaction + 1);
        let (offset, mended) = then.map_or_else(Default::default, |tick| self.seen[tick]);
        offset + self.mended - mended
    }

    /// Moves the stick one notch against an offset, on each axis.
    fn steer(&mut self, input: &mut Input, offset: Vec2, stride: f32) {
        for (axis, key) in [&mut input.x, &mut input.y].into_iter().enumerate() {
            if offset[axis].abs() > UNNOTICED.max(stride) {
                let notch = (key.signum() - offset[axis].signum() as i8).clamp(-1, 1);
                self.mended[axis] += f32::from(notch - key.signum()) * stride;
                *key = notch * i8::MAX;
            }
        }
    }
}

impl<'a> Player<'a> {
    pub fn new(
        headless: &mut Headless,
        level: &Level,
        route: &'a Route,
        build: Build,
        limits: Limits,
    ) -> Result<Self, FileProblem> {
        // This waits for the level's files.
        drop(headless.start(level, route.setup.clone())?);
        Ok(Self {
            sandbox: Sandbox::new(level, &route.setup)?,
            route,
            build,
            limits,
        })
    }

    /// Plays the route, and keeps the start of each of these stretches, which must be in order.
    pub fn moments(
        &mut self,
        stretches: impl Iterator<Item = usize>,
    ) -> Result<Vec<Moment>, FileProblem> {
        let (mut moments, mut played) = (Vec::new(), 0);
        for start in stretches.map(|number| self.route.stretches[number].ticks.start) {
            for &input in &self.route.inputs[played..start] {
                self.sandbox.tick(input)?;
            }
            played = start;
            moments.push(self.sandbox.save()?);
        }
        Ok(moments)
    }

    fn tick(&mut self, input: Input) -> Result<Sight, FileProblem> {
        self.sandbox.tick(input)?;
        (self.build.look(self.sandbox.graph(), self.sandbox.mode()))
            .map_err(|error| self.sandbox.blame(error))
    }

    /// `moment` is the stretch's start.
    pub fn play(
        &mut self,
        moment: &Moment,
        stretch: &Stretch,
        way: &Way,
        errors: &Errors,
    ) -> Result<Try, FileProblem> {
        self.sandbox.restore(moment)?;
        let (build, stride) = (self.build, self.route.stride);
        let keys = errors.fumble(&way.inputs);
        let is_idle = |input: &&Input| **input == Input::default();
        // It can only be early by cutting a wait short, and is otherwise as much too late.
        let (mut next, mut waits) = match errors.delay.unsigned_abs() as usize {
            early if errors.delay < 0 && early < keys.iter().take_while(is_idle).count() => {
                (early, 0)
            }
            late => (0, late),
        };
        let mut eye = Eye {
            seen: Vec::new(),
            mended: Vec2::zeros(),
        };
        let (mut behind, mut overtime, mut place) = (0, 0, stretch.start);
        let (mut places, mut wounds) = (Vec::new(), Vec::new());
        let mut hearts = (self.build.hearts)(self.sandbox.graph());
        let fate = loop {
            let mut input = Input::default();
            if waits > 0 {
                waits -= 1;
            } else if let Some(&key) = keys.get(next) {
                input = key;
                next += 1;
                if !way.places.is_empty() {
                    let offset = eye.offset(self.limits.reaction) + errors.misplacement;
                    let offset = build.steered(offset);
                    let heading = build.steered(input.direction().into());
                    if offset.dot(&heading) < -UNNOTICED.max(stride) && behind < SLACK {
                        // It cannot go any faster, so all that follows has to wait.
                        (next, behind) = (next - 1, behind + 1);
                        eye.mended += heading * stride;
                    } else {
                        eye.steer(&mut input, offset, stride);
                    }
                }
            } else {
                overtime += 1;
                let left = build.steered(mirror(stretch.end - place));
                let [x, y] = [left.x, left.y].map(|tiles| (tiles / UNNOTICED) as i32);
                input = Input::toward(x, y);
                // A press that came late is still to be made.
                input.buttons = way.inputs.last().map_or(input.buttons, |it| it.buttons);
            }

            let sight = self.tick(input)?;
            place = sight.place;
            places.push(place);
            let expected = (next.checked_sub(1)).and_then(|done| way.places.get(done));
            let offset = mirror(place - expected.unwrap_or(&stretch.start));
            eye.seen.push((offset, eye.mended));
            let lost = hearts.saturating_sub(sight.hearts);
            wounds.extend(std::iter::repeat_n(place, lost as usize));
            hearts = sight.hearts;

            let is_near = (place - stretch.end).norm() <= NEAR_ENOUGH;
            let is_through = next >= keys.len() && is_near && sight.has_footing;
            match stretch.ending {
                _ if sight.has_cleared => break Fate::Passed,
                Ending::Dies if sight.has_died && is_near => break Fate::Passed,
                _ if sight.has_died => break Fate::Died,
                Ending::GoesOn if is_through => break Fate::Passed,
                _ if overtime >= SLACK => break Fate::Astray,
                _ => {}
            }
        };
        wounds.drain(..wounds.len().min(stretch.wounds as usize));
        Ok(Try {
            fate,
            places,
            wounds,
        })
    }
}
