//! A run's inputs.

use crate::input::{Button, Buttons, Input, Seat};
use crate::party::PartySize;
use serde::{Deserialize, Serialize};
use std::fmt;
use xxhash_rust::xxh3::Xxh3;

/// Pairs of a number of ticks and the input held for them.
type Spans = Vec<(u32, Input)>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Spans", into = "Spans")]
pub struct Tape {
    /// Each input with the tick before which it is held.
    held_until: Vec<(u64, Input)>,
}

impl Tape {
    pub fn push(&mut self, input: Input) {
        self.hold(input, 1);
    }

    fn hold(&mut self, input: Input, ticks: u32) {
        let end = self.ticks() + u64::from(ticks);
        match self.held_until.last_mut() {
            _ if ticks == 0 => {}
            Some((until, last)) if *last == input => *until = end,
            _ => self.held_until.push((end, input)),
        }
    }

    pub fn ticks(&self) -> u64 {
        self.held_until.last().map_or(0, |&(until, _)| until)
    }

    /// The input of a tick, counted from 0.
    pub fn at(&self, tick: u32) -> Option<Input> {
        let index = (self.held_until).partition_point(|&(until, _)| until <= tick.into());
        self.held_until.get(index).map(|&(_, input)| input)
    }

    fn spans(&self) -> impl Iterator<Item = (u32, Input)> + '_ {
        self.held_until.iter().scan(0, |from, &(until, input)| {
            let ticks = until - std::mem::replace(from, until);
            Some((u32::try_from(ticks).unwrap_or(u32::MAX), input))
        })
    }

    /// One input for each tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + '_ {
        (self.spans()).flat_map(|(ticks, input)| std::iter::repeat_n(input, ticks as usize))
    }

    /// Equal for tapes in which a party does the same, whatever else they hold: an empty
    /// seat's stick, or a button that no ranked mode reads.
    pub fn fingerprint(&self, party: PartySize) -> Fingerprint {
        let read = [
            Button::Jump,
            Button::Restart,
            Button::Strike,
            Button::Shoot,
            Button::Leave,
        ];
        let mut hasher = Xxh3::new();
        for input in self.inputs() {
            for pad in party.seats().map(|seat| input.of(seat)) {
                hasher.update(&[pad.x as u8, pad.y as u8]);
                hasher.update(&read.map(|button| u8::from(pad.holds(button))));
            }
        }
        Fingerprint(hasher.digest128())
    }
}

impl From<Spans> for Tape {
    fn from(spans: Spans) -> Self {
        let mut tape = Self::default();
        for (ticks, input) in spans {
            tape.hold(input, ticks);
        }
        tape
    }
}

impl From<Tape> for Spans {
    fn from(tape: Tape) -> Self {
        tape.spans().collect()
    }
}

/// It is written as 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(u128);

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

/// One part of the input over a whole run: each value, and for how many ticks it is held.
#[derive(Serialize, Deserialize)]
struct Column<T> {
    ticks: Vec<u32>,
    values: Vec<T>,
}

impl<T: Copy + PartialEq> Column<T> {
    fn of(tape: &Tape, part: impl Fn(Input) -> T) -> Self {
        let (mut ticks, mut values) = (Vec::<u32>::new(), Vec::new());
        for (held, input) in tape.spans() {
            let value = part(input);
            match ticks.last_mut() {
                Some(last) if values.last() == Some(&value) => *last = last.saturating_add(held),
                _ => {
                    ticks.push(held);
                    values.push(value);
                }
            }
        }
        Self { ticks, values }
    }

    /// One value for each tick. `None` unless there are just `length`.
    fn spread(&self, length: u64) -> Option<impl Iterator<Item = T>> {
        let ticks: u64 = self.ticks.iter().copied().map(u64::from).sum();
        let spans = self.values.iter().zip(&self.ticks);
        (ticks == length && self.ticks.len() == self.values.len())
            .then(|| spans.flat_map(|(&value, &ticks)| std::iter::repeat_n(value, ticks as usize)))
    }
}

/// A tape as its file has it. One player's change then does not repeat what the others hold.
#[derive(Serialize, Deserialize)]
pub(super) struct Columns {
    sticks: [Column<(i8, i8)>; Seat::ALL.len()],
    buttons: [Column<Buttons>; Seat::ALL.len()],
    /// Whatever belongs to no seat.
    rest: Column<Input>,
}

impl Columns {
    pub fn of(tape: &Tape) -> Self {
        let rest = |input| {
            let vacate = |input: Input, seat| input.with_seat(seat, Input::default());
            Seat::ALL.into_iter().fold(input, vacate)
        };
        Self {
            sticks: Seat::ALL.map(|seat| Column::of(tape, |it| (it.of(seat).x, it.of(seat).y))),
            buttons: Seat::ALL.map(|seat| Column::of(tape, |it| it.of(seat).buttons)),
            rest: Column::of(tape, rest),
        }
    }

    pub fn ticks(&self) -> u64 {
        self.rest.ticks.iter().copied().map(u64::from).sum()
    }

    /// `None` if the columns are not all equally long.
    pub fn tape(&self) -> Option<Tape> {
        let (ticks, mut tape, mut pads) = (self.ticks(), Tape::default(), Vec::new());
        for (stick, buttons) in self.sticks.iter().zip(&self.buttons) {
            pads.push(stick.spread(ticks)?.zip(buttons.spread(ticks)?));
        }
        for mut input in self.rest.spread(ticks)? {
            for (seat, pad) in Seat::ALL.into_iter().zip(&mut pads) {
                let ((x, y), buttons) = pad.next()?;
                let pad = Input {
                    x,
                    y,
                    buttons,
                    ..Input::default()
                };
                input = input.with_seat(seat, pad);
            }
            tape.push(input);
        }
        Some(tape)
    }
}
