//! The modelled player's limits, and what it gets wrong on one try.

use anyhow::ensure;
use rand::Rng;
use rules::input::Input;
use rules::seed::{Seed, Stream};
use rules::tick::TICKS_PER_SECOND;
use sim::assets::Assets;
use sim::problem::FileProblem;
use sim::scripts::{self, ModelledPlayer};
use sim::space::Vec2;

const LIMITS_FILE: &str = "data/scenes/modelled_player.rgs";

/// Key changes that are about this many ticks apart are one gesture, and are early or late together.
const GESTURE_TICKS: f32 = 12.0;

/// A [`ModelledPlayer`], with its times in ticks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub reaction: usize,
    pub jitter: f32,
    pub timing: f32,
    pub aim_tiles: f32,
    pub practice: u32,
    pub patience: u32,
}

impl Limits {
    pub fn read(assets: &Assets) -> anyhow::Result<Self> {
        let scene = assets.scene(LIMITS_FILE.as_ref())?;
        let (_, player) = (scripts::all::<ModelledPlayer>(&scene.graph).next())
            .ok_or_else(|| FileProblem::new(LIMITS_FILE, "it has no Modelled Player script"))?;
        let errors = [
            *player.reaction_seconds,
            *player.jitter_seconds,
            *player.timing_seconds,
            *player.aim_tiles,
        ];
        ensure!(
            errors.iter().all(|it| (0.0..=1.0).contains(it))
                && *player.practice <= 1000
                && (1..=1000).contains(&*player.patience),
            "{LIMITS_FILE}: seconds and tiles go from 0 to 1, Practice to 1000, and Patience from 1 to 1000"
        );
        let [reaction, jitter, timing, _] = errors.map(|it| it * TICKS_PER_SECOND as f32);
        Ok(Self {
            reaction: reaction.round() as usize,
            jitter,
            timing,
            aim_tiles: *player.aim_tiles,
            practice: *player.practice,
            patience: *player.patience,
        })
    }
}

/// Three even draws add up to a bell with a standard deviation of one.
fn bell(chance: &mut Stream) -> f32 {
    (0..3).map(|_| chance.random_range(-1.0..1.0)).sum()
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Errors {
    /// How late it sets off, in ticks.
    pub delay: i32,
    /// From where it is to where it thinks that it is, in tiles.
    pub misplacement: Vec2,
    jitter: f32,
    seed: Seed,
}

impl Errors {
    pub fn draw(limits: Limits, chance: &mut Stream) -> Self {
        Self {
            delay: (bell(chance) * limits.timing).round() as i32,
            misplacement: Vec2::new(bell(chance), bell(chance)) * limits.aim_tiles,
            jitter: limits.jitter,
            seed: Seed(chance.random()),
        }
    }

    /// The keys as they are really pressed. The stick and the buttons have a hand each.
    pub fn fumble(&self, meant: &[Input]) -> Vec<Input> {
        let sticks: Vec<_> = meant.iter().map(|it| (it.x, it.y)).collect();
        let buttons: Vec<_> = meant.iter().map(|it| it.buttons).collect();
        let hands =
            (self.mistime(&sticks, "stick").into_iter()).zip(self.mistime(&buttons, "buttons"));
        let input = |((x, y), buttons)| Input {
            x,
            y,
            buttons,
            ..Input::default()
        };
        hands.map(input).collect()
    }

    /// Moves each change of a value, and keeps their order. No value is lost, unless at the very end.
    fn mistime<T: Copy + PartialEq>(&self, meant: &[T], hand: &str) -> Vec<T> {
        let mut chance = self.seed.stream(hand);
        let (mut made, mut offset, mut last) = (Vec::with_capacity(meant.len()), 0.0, f32::MIN);
        for tick in (1..meant.len()).filter(|&tick| meant[tick] != meant[tick - 1]) {
            let kept = (-((tick as f32 - last) / GESTURE_TICKS).powi(2)).exp();
            offset = kept * offset + (1.0 - kept * kept).sqrt() * self.jitter * bell(&mut chance);
            last = tick as f32;
            let when = ((last + offset).round() as usize).max(made.len() + 1);
            made.resize(when, meant[tick - 1]);
        }
        if let Some(&end) = meant.last() {
            made.resize(meant.len(), end);
        }
        made
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rules::input::Button;

    #[test]
    fn a_tap_comes_early_or_late_by_the_jitter_and_is_never_lost() {
        let mut meant = vec![Input::default(); 60];
        meant[30] = Input::default().with(Button::Jump);
        assert_eq!(Errors::default().fumble(&meant), meant);

        let limits = Limits {
            jitter: 3.0,
            ..Limits::default()
        };
        let chance = &mut Seed(1).stream("test");
        let squares = (0..400).map(|_| {
            let made = Errors::draw(limits, chance).fumble(&meant);
            let pressed = made.iter().position(|it| it.holds(Button::Jump)).unwrap();
            (pressed as f32 - 30.0).powi(2)
        });
        let deviation = (squares.sum::<f32>() / 400.0).sqrt();
        assert!((2.6..3.4).contains(&deviation), "{deviation}");
    }
}
