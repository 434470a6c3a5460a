//! Playing at random, but as hands do: a key stays down for a while.

use rand::Rng;
use rand::seq::IndexedRandom;
use rules::grid::Cell;
use rules::input::{Button, Input};
use rules::seed::Stream;

/// A script that may do anything may listen for one of these.
const SPARE_BUTTONS: [Button; 3] = [Button::Jump, Button::Strike, Button::Shoot];
/// How long a button is held, in ticks.
const HOLDS: [u32; 7] = [3, 7, 12, 24, 24, 24, 45];
/// A hero may still be able to jump for this many ticks after it has left the ground.
const GRACE_TICKS: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stick {
    Sideways,
    AllWays,
}

/// What a mode's player can press.
#[derive(Clone, Copy, Debug)]
pub struct Controls {
    pub stick: Stick,
    pub buttons: &'static [Button],
}

impl Controls {
    pub const USUAL: Self = Self {
        stick: Stick::AllWays,
        buttons: &SPARE_BUTTONS,
    };

    pub(super) fn has(self, button: Button) -> bool {
        self.buttons.contains(&button)
    }

    fn ways(self) -> &'static [Way] {
        match self.stick {
            Stick::Sideways => &[(1, 0), (-1, 0)],
            Stick::AllWays => &Cell::AROUND,
        }
    }
}

/// Rightwards and upwards.
pub type Way = (i32, i32);

/// An input, and for how many ticks it is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub input: Input,
    pub ticks: u32,
}

/// One manner of playing, drawn by chance, and how its keys stand.
#[derive(Clone, Debug)]
pub struct Improviser {
    controls: Controls,
    /// The chance, at each choice, of going on as before.
    resolve: f64,
    /// The chance, at each span on the ground, of a jump.
    bounce: f64,
    /// The chance, at each span, of a key that the mode itself has no use for.
    whimsy: f64,
    /// Whether going on means towards the aim, and not straight ahead.
    is_guided: bool,
    way: Way,
    stick: (Way, u32),
    /// With the ticks for which it stays down.
    button: Option<(Button, u32)>,
    ticks_in_air: u32,
}

impl Improviser {
    pub fn new(controls: Controls, has_unknowns: bool, chance: &mut Stream) -> Self {
        let one_of = |all: &[f64], chance: &mut Stream| all.choose(chance).map_or(0.0, |it| *it);
        Self {
            controls,
            resolve: one_of(&[0.5, 0.75, 0.95], chance),
            bounce: one_of(&[0.02, 0.15, 0.3, 0.6], chance),
            whimsy: match has_unknowns {
                true => one_of(&[0.0, 0.0, 0.1, 0.3], chance),
                false => 0.0,
            },
            is_guided: chance.random_bool(0.4),
            way: any_way(controls, chance),
            stick: ((0, 0), 0),
            button: None,
            ticks_in_air: 0,
        }
    }

    /// Goes on from where other inputs have left off.
    pub fn take_over(&mut self, input: Input) {
        let way = (i32::from(input.x.signum()), i32::from(input.y.signum()));
        if self.controls.ways().contains(&way) {
            self.way = way;
        }
        self.button = input.holds(Button::Jump).then_some((Button::Jump, 12));
    }

    /// `onward` gives the one of some ways that leads to the aim, if any does.
    pub fn next(
        &mut self,
        is_steady: bool,
        onward: impl FnOnce(&[Way]) -> Option<Way>,
        chance: &mut Stream,
    ) -> Span {
        let ticks = chance.random_range(3..=7);
        if self.stick.1 == 0 {
            self.stick = self.steer(onward, chance);
        }
        self.stick.1 = self.stick.1.saturating_sub(ticks);
        self.button = match self.button {
            Some((button, left)) => left.checked_sub(ticks).map(|left| (button, left)),
            None => self.press(is_steady, chance),
        };
        self.ticks_in_air = match is_steady {
            true => 0,
            false => self.ticks_in_air + ticks,
        };
        let (x, y) = self.stick.0;
        let input = Input::toward(x, y);
        Span {
            input: self.button.map_or(input, |(button, _)| input.with(button)),
            ticks,
        }
    }

    fn steer(
        &mut self,
        onward: impl FnOnce(&[Way]) -> Option<Way>,
        chance: &mut Stream,
    ) -> (Way, u32) {
        let ticks = chance.random_range(3..=18);
        if chance.random_bool(self.whimsy) && self.controls.stick == Stick::Sideways {
            return ((self.way.0 * chance.random_range(0..=1), -1), ticks);
        }
        if chance.random_bool(self.resolve) {
            if self.is_guided {
                self.way = onward(self.controls.ways()).unwrap_or(self.way);
            }
            return (self.way, ticks);
        }
        let other = any_way(self.controls, chance);
        match chance.random_range(0..4) {
            0 => self.way = other,
            1 => {}
            _ => return ((0, 0), ticks),
        }
        (other, ticks)
    }

    fn press(&self, is_steady: bool, chance: &mut Stream) -> Option<(Button, u32)> {
        let bounce = match (is_steady, self.ticks_in_air) {
            (true, _) => self.bounce,
            (false, ..GRACE_TICKS) => self.bounce.max(0.4),
            (false, _) => 0.03 + self.whimsy,
        };
        let own = |button: &&Button| self.controls.has(**button);
        let button = if chance.random_bool(self.whimsy) {
            *SPARE_BUTTONS.choose(chance)?
        } else if chance.random_bool(bounce) {
            let nth = chance.random_range(0..SPARE_BUTTONS.len());
            *SPARE_BUTTONS.iter().filter(own).cycle().nth(nth)?
        } else {
            return None;
        };
        Some((button, *HOLDS.choose(chance)?))
    }
}

fn any_way(controls: Controls, chance: &mut Stream) -> Way {
    controls.ways().choose(chance).copied().unwrap_or_default()
}
