//! Jump courses: islands in a pit, joined by stretches that each ask for one kind of move.
//!
//! A course grows from its entrance one stretch at a time, and backs up when it has boxed itself
//! in. `docs/designers/dungeon.md` has the rules that it keeps.

mod draft;
mod ground;
mod reach;
mod rect;
mod shape;
mod stretch;

pub use shape::{Course, Gait, NoCourse, Pace, Piece, Point, Step, Tuning};

use crate::Order;
use draft::Draft;
use reach::Reach;

/// Far more than any course has been seen to need.
const MOST_DRAFTS: u32 = 1_000;
/// With unusual legs, some orders of stretches never fit.
const DRAFTS_PER_WISH: u32 = 40;

impl Course {
    /// The party changes only how long sprung levers hold.
    pub fn lay_out(order: &Order, tuning: &Tuning) -> Result<Self, NoCourse> {
        let exit = match order.exits[..] {
            [exit] if exit != order.entrance => exit,
            _ => return Err(NoCourse::Exits),
        };
        let reach = Reach::of(tuning)?;
        let mut chance = order.seed.stream("course");
        let mut wanted = draft::Wanted::draw(order, tuning, &mut chance);
        (0..MOST_DRAFTS)
            .find_map(|tried| {
                if tried % DRAFTS_PER_WISH == DRAFTS_PER_WISH - 1 {
                    wanted = draft::Wanted::draw(order, tuning, &mut chance);
                }
                Draft::new(order, tuning, reach, tried).grow(&wanted, exit, &mut chance)
            })
            .ok_or(NoCourse::NothingFits)
    }
}
