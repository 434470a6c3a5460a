//! Following the hero, for a path that the editor draws.

use super::{Leap, Run};
use rules::playtest::Trail;
use rules::run::Outcome;

/// Adds the tick that has just ended to `trail`, which may hold earlier runs. Gives whether the
/// hero died on it.
pub fn trace(trail: &mut Trail, run: &Run) -> bool {
    let result = run.state.result;
    if result.is_some_and(|result| result.ticks < run.tick()) {
        return false;
    }
    if run.tick() == 1 {
        trail.lift();
    }
    if result.is_some_and(|result| result.outcome == Outcome::Died) {
        trail.die(run.focus().into());
        return true;
    }
    match run.leap {
        Some(Leap::Death(place)) => trail.die(place.into()),
        Some(Leap::Restart) => trail.lift(),
        None if run.bodies.hero_is_teleported => trail.lift(),
        None => {}
    }
    trail.pass(run.focus().into());
    matches!(run.leap, Some(Leap::Death(_)))
}
