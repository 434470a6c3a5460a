//! Directions without the platform's trigonometry, which differs between machines.

use sim::space::{Vec2, mirror};
use std::f32::consts::TAU;

/// `direction` turned by a share of a full turn.
pub fn turned(direction: Vec2, turns: f32) -> Vec2 {
    let times = |a: Vec2, b: Vec2| Vec2::new(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
    // The series are close for a small angle, which is then doubled four times.
    let small = (turns - turns.round()) * TAU / 16.0;
    let square = small * small;
    let turn = Vec2::new(
        1.0 - square / 2.0 * (1.0 - square / 12.0),
        small * (1.0 - square / 6.0 * (1.0 - square / 20.0)),
    );
    times(direction, (0..4).fold(turn, |turn, _| times(turn, turn)))
}

/// One tile long. South if the two places are the same.
pub fn direction(from: Vec2, to: Vec2) -> Vec2 {
    (to - from).try_normalize(1e-4).unwrap_or(-Vec2::y())
}

/// What a sheet calls the nearest of the eight directions.
pub fn name_of(direction: Vec2) -> &'static str {
    const NAMES: [&str; 8] = [
        "east",
        "north east",
        "north",
        "north west",
        "west",
        "south west",
        "south",
        "south east",
    ];
    let along = |eighths: &usize| turned(Vec2::x(), *eighths as f32 / 8.0).dot(&mirror(direction));
    let nearest = (0..8).max_by(|a, b| along(a).total_cmp(&along(b)));
    NAMES[nearest.unwrap_or(0)]
}
