//! Turning a link of the chart into a move that works in the twin, by trying variations of it.

use super::chart::{Chart, Touch};
use super::links::{Deed, Link};
use super::moves::{Move, Sense};
use super::twin::{Ending, Twin};
use check::bot::Patience;
use fyrox::scene::graph::Graph;
use rand::Rng;
use rules::seed::Stream;

const TRIES: u32 = 48;
/// Where things move to and fro it also tries each wait, in steps of `WAIT_STEP` ticks.
const LONGEST_WAIT: u32 = 360;
const WAIT_STEP: u32 = 8;
/// A move that misses by less than this is taken at once, in tiles.
const CLEAN: f32 = 0.2;
/// A corpse that is shoved a little on each visit ends up off its pile.
const UPSET_WEIGHT: f32 = 3.0;
/// With a poorer one in hand, it makes only this many more tries.
const TRIES_FOR_BETTER: usize = 12;
/// The twin takes in this much to each side of a move, in tiles.
const ELBOW_ROOM: f32 = 4.0;

pub fn practise(
    graph: &Graph,
    chart: &Chart,
    hero: &Sense,
    link: &Link,
    chance: &mut Stream,
    patience: &mut Patience,
) -> Option<Move> {
    let [here, there] = [hero.x, link.action.aim].map(|x| chart.terrain.to_world([x, 0.0]).x);
    let span = here.min(there) - ELBOW_ROOM..=here.max(there) + ELBOW_ROOM;
    let mut twin = Twin::of(graph, chart, span)?;
    let longest_wait = if twin.has_a_beat() { LONGEST_WAIT } else { 0 };
    let waits = (0..=longest_wait)
        .step_by(WAIT_STEP as usize)
        .map(|wait| Move {
            wait,
            ..link.action
        });
    let varied = (0..TRIES).map(|nth| Move {
        wait: chance.random_range(0..=longest_wait / 2),
        ..vary(link.action, hero, 0.3 + nth as f32 / TRIES as f32, chance)
    });
    let (mut best, mut last_try) = (None::<(f32, Move)>, usize::MAX);
    for (nth, action) in waits.chain(varied).enumerate() {
        if nth > last_try || !patience.lasts() {
            break;
        }
        let Some(miss) = twin.rehearse(action).and_then(|ending| miss(link, &ending)) else {
            continue;
        };
        if miss < CLEAN {
            return Some(action);
        }
        last_try = last_try.min(nth + TRIES_FOR_BETTER);
        if best.is_none_or(|(least, _)| miss < least) {
            best = Some((miss, action));
        }
    }
    best.map(|(_, action)| action)
}

/// How far an ending is from what the link promised, or `None` if it is no use.
fn miss(link: &Link, Ending { touch, hero, upset }: &Ending) -> Option<f32> {
    let across = (hero.x - link.end.x).abs();
    match (link.deed, touch) {
        (_, Some(Touch::Goal)) => Some(0.0),
        (Deed::Bridge, Some(Touch::Zap)) if across < 0.7 && hero.y < link.end.y => {
            Some(across * 0.5 + hero.speed_x.abs() * 0.1 + upset)
        }
        (Deed::Walk | Deed::Leap, None) if link.end.is_near(hero.x, hero.y) => {
            Some(across + (hero.y - link.end.y).abs() + upset * UPSET_WEIGHT)
        }
        _ => None,
    }
}

fn vary(action: Move, hero: &Sense, boldness: f32, chance: &mut Stream) -> Move {
    let mut shake = |most: f32| chance.random_range(-most..=most) * boldness;
    let way = (action.launch.unwrap_or(action.aim) - hero.x).signum();
    let mut varied = Move {
        aim: action.aim + shake(0.3),
        launch: action.launch.map(|launch| launch + shake(0.45)),
        ..action
    };
    let (hold, nudge, back) = (shake(8.0), shake(0.6), shake(1.6));
    if action.hold > 0 && chance.random_ratio(1, 3) {
        varied.hold = action.hold.saturating_add_signed(hold as i32).max(1);
    }
    match chance.random_range(0..5u32) {
        // A run-up from elsewhere puts the tumble into another phase.
        0 | 1 => {
            varied.mark = Some(hero.x - way * back.abs());
            if action.hold > 0 && chance.random_ratio(2, 3) {
                varied.launch = varied.launch.or(Some(hero.x + nudge));
            }
        }
        2 if action.launch.is_none() && action.hold > 0 => {
            varied.drift = chance.random_range(1..16)
        }
        3 if action.launch.is_none() => {
            varied.launch = Some(hero.x + way * nudge.abs());
            // A hop gets over what a walk is caught on.
            varied.hold = varied.hold.max(chance.random_range(0..8));
        }
        _ => {}
    }
    varied
}
