//! Finding a safer way through a stretch. A bot's route shaves every hazard, and a person's does not.

use super::errors::Errors;
use super::route::Stretch;
use super::trial::{Fate, Player, Try, Way};
use crate::explore::{Moment, Stick};
use rand::Rng;
use rules::input::Input;
use rules::seed::Stream;
use sim::problem::FileProblem;

/// Every way is tried with the same errors, this many times.
const REHEARSALS: usize = 16;
/// A change is made at most this many ticks before the moment that went wrong.
const FORESIGHT: usize = 50;

/// How bad a try is. Going astray only costs time.
fn harm(attempt: &Try) -> u32 {
    match attempt.fate {
        Fate::Died => 2,
        _ if !attempt.wounds.is_empty() => 2,
        Fate::Astray => 1,
        Fate::Passed => 0,
    }
}

/// Errors, with the harm that they do to the best way so far, and the tick that ends that try.
struct Rehearsal {
    errors: Errors,
    harm: u32,
    ticks: usize,
}

/// The way that goes wrong least often, of the route's own and some that differ a little from it.
pub fn learn(
    player: &mut Player,
    moment: &Moment,
    stretch: &Stretch,
    chance: &mut Stream,
) -> Result<Way, FileProblem> {
    let mut best = Way {
        inputs: player.route.inputs[stretch.ticks.clone()].into(),
        places: player.route.places[stretch.ticks.clone()].into(),
    };
    let mut rehearsals = Vec::new();
    for _ in 0..REHEARSALS {
        let errors = Errors::draw(player.limits, chance);
        let attempt = player.play(moment, stretch, &best, &errors)?;
        rehearsals.push(Rehearsal {
            errors,
            harm: harm(&attempt),
            ticks: attempt.places.len(),
        });
    }
    for _ in 0..player.limits.practice {
        // The worst come first, so that a way that is no better is soon dropped.
        rehearsals.sort_by_key(|it| std::cmp::Reverse(it.harm));
        let failed = rehearsals.iter().take_while(|it| it.harm > 0).count();
        if failed == 0 {
            break;
        }
        let trouble = rehearsals[chance.random_range(0..failed)].ticks;
        let mut way = Way {
            inputs: varied(&best.inputs, trouble, player.build.stick, chance),
            places: Vec::new(),
        };
        let flawless = player.play(moment, stretch, &way, &Errors::default())?;
        if harm(&flawless) > 0 {
            continue;
        }
        // It may end early, or need its last steps towards the end.
        way.inputs.truncate(flawless.places.len());
        way.places = flawless.places;

        let (mut left, mut gain) = (rehearsals.iter().map(|it| it.harm).sum::<u32>(), 0);
        let mut again = Vec::new();
        for old in &rehearsals {
            let attempt = player.play(moment, stretch, &way, &old.errors)?;
            left -= old.harm;
            gain += i64::from(old.harm) - i64::from(harm(&attempt));
            let has_mended_nothing = gain <= 0 && again.len() >= 2;
            if gain + i64::from(left) <= 0 || has_mended_nothing {
                break;
            }
            again.push(Rehearsal {
                errors: old.errors,
                harm: harm(&attempt),
                ticks: attempt.places.len(),
            });
        }
        if again.len() == REHEARSALS {
            (best, rehearsals) = (way, again);
        }
    }
    Ok(best)
}

/// The inputs with one small change before the tick at which there is trouble.
fn varied(inputs: &[Input], trouble: usize, stick: Stick, chance: &mut Stream) -> Vec<Input> {
    let mut inputs = inputs.to_vec();
    let trouble = trouble.clamp(1, inputs.len());
    let at = chance.random_range(trouble.saturating_sub(FORESIGHT)..trouble);
    let ticks = chance.random_range(2..=8);
    let span = at..(at + ticks).min(inputs.len());
    let (x, y) = match stick {
        Stick::Sideways => ([-1, 1][chance.random_range(0..2)], 0),
        Stick::AllWays => rules::grid::Cell::AROUND[chance.random_range(0..8)],
    };
    let pushed = |input: Input, way: i32| Input {
        buttons: input.buttons,
        ..Input::toward(x * way, y * way)
    };
    let has_buttons = inputs.iter().any(|it| it.buttons != inputs[0].buttons);
    match chance.random_range(0..if has_buttons { 8 } else { 6 }) {
        // Wait for a better moment.
        0 => _ = inputs.splice(0..0, vec![Input::default(); chance.random_range(3..=60)]),
        // Give the trouble a wider berth, and come back after it.
        1 | 2 => {
            let back = (trouble + chance.random_range(5..30)).min(inputs.len());
            inputs.splice(back..back, vec![pushed(inputs[back - 1], -1); ticks]);
            inputs.splice(at..at, vec![pushed(inputs[at], 1); ticks]);
        }
        // Steer otherwise for a moment.
        3 => (inputs[span].iter_mut()).for_each(|input| *input = pushed(*input, 1)),
        // Keep the keys as they are for less long, or for longer.
        4 if span.len() < inputs.len() => _ = inputs.drain(span),
        4 | 5 => _ = inputs.splice(at..at, vec![inputs[at]; ticks]),
        // Use the buttons earlier or later from here on.
        kind => {
            let buttons: Vec<_> = inputs.iter().map(|it| it.buttons).collect();
            for (tick, input) in inputs.iter_mut().enumerate().skip(at) {
                input.buttons = buttons[match kind {
                    6 => (tick + ticks / 2).min(buttons.len() - 1),
                    _ => tick.saturating_sub(ticks / 2).max(at),
                }];
            }
        }
    }
    inputs
}
