//! Which style and which rooms a seed gets.
//!
//! Each file draws a number from the seed and its own name, and the highest wins. So a new room or
//! style changes only the days on which it wins, and the order of the files changes none.

use super::drawn::{Layout, Purpose};
use crate::plan::Plan;
use crate::{Depth, Order, Side};
use rand::RngCore;
use rules::party::PartySize;
use rules::seed::Seed;
use serde::{Deserialize, Serialize};
use std::fmt;

/// What the generator needs to know of a room. Files are named as in `data/rooms/cave/lake.rgs`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    pub file: String,
    /// Its style's file.
    pub style: String,
    pub purposes: Vec<Purpose>,
    pub depths: Vec<Depth>,
    pub sides: Vec<Side>,
}

impl Entry {
    pub fn of(file: &str, style: &str, layout: &Layout) -> Self {
        // The same name must draw the same number on every system.
        let [file, style] = [file, style].map(|path| path.replace('\\', "/"));
        Self {
            file,
            style,
            purposes: layout.purposes.clone(),
            depths: layout.depths.clone(),
            sides: layout.sides(),
        }
    }

    fn fits(&self, style: &str, purpose: Purpose, depth: Depth, sides: &[Side]) -> bool {
        self.style == style
            && self.purposes.contains(&purpose)
            && self.depths.contains(&depth)
            && sides.iter().all(|side| self.sides.contains(side))
    }
}

fn lot(seed: Seed, file: &str) -> u64 {
    seed.stream(file).next_u64()
}

/// The styles that have a room, each once.
fn styles(entries: &[Entry]) -> Vec<&str> {
    let in_use = entries.iter().filter(|entry| !entry.purposes.is_empty());
    let mut styles: Vec<_> = in_use.map(|entry| entry.style.as_str()).collect();
    styles.sort_unstable();
    styles.dedup();
    styles
}

/// `None` if there are no rooms. A style with [`gaps`] is passed over for any that has none, so
/// that a designer can build one room by room.
pub fn style_of(seed: Seed, entries: &[Entry]) -> Option<&str> {
    let gaps = gaps(entries);
    let is_ready = |style: &str| gaps.iter().all(|gap| gap.style != style);
    (styles(entries).into_iter()).max_by_key(|style| (is_ready(style), lot(seed, style)))
}

/// The place in `entries` of the room for an order: one that is not `used` yet, if any such fits.
pub fn pick(
    entries: &[Entry],
    style: &str,
    purpose: Purpose,
    order: &Order,
    used: &[Option<usize>],
) -> Option<usize> {
    let sides: Vec<_> = order.sides().collect();
    (0..entries.len())
        .filter(|&index| entries[index].fits(style, purpose, order.depth, &sides))
        .max_by_key(|&index| {
            let is_fresh = !used.contains(&Some(index));
            (is_fresh, lot(order.seed, &entries[index].file))
        })
}

/// The same for any party and any difficulty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Picks {
    /// The style's file.
    pub style: String,
    /// For each room of the plan, a place in the entries. `None` for a course, or if none fits.
    pub rooms: Vec<Option<usize>>,
}

impl Picks {
    pub fn of(plan: &Plan, entries: &[Entry]) -> Self {
        let style = style_of(plan.seed, entries).unwrap_or_default();
        let mut rooms = Vec::new();
        for room in &plan.rooms {
            let wanted = Purpose::of(room).zip(plan.order(room.id, PartySize::ALONE));
            rooms.push(
                wanted.and_then(|(purpose, order)| pick(entries, style, purpose, &order, &rooms)),
            );
        }
        Self {
            style: style.into(),
            rooms,
        }
    }
}

/// A room that a plan may ask for and a style does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap {
    /// The style's file.
    pub style: String,
    pub purpose: Purpose,
    pub depth: Depth,
    pub sides: Vec<Side>,
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let needs = format!("{:?} ticked, with sockets", self.depth);
        let sides: Vec<_> = self.sides.iter().map(|side| format!("{side:?}")).collect();
        write!(
            f,
            "The style has no {} room that has {needs} {}. Add such a room, or more sockets to one.",
            self.purpose.name(),
            sides.join(", ").to_lowercase()
        )
    }
}

/// At most one for each style and kind of room.
pub fn gaps(entries: &[Entry]) -> Vec<Gap> {
    let gap = |style: &str, purpose: Purpose| {
        let depths: &[Depth] = match purpose {
            Purpose::Start => &[Depth::Early],
            Purpose::Boss => &[Depth::Late],
            _ => &Depth::ALL,
        };
        let sets = (0..16u8).filter(|set| set.count_ones() as usize == purpose.doors().1);
        let mut wanted = sets.flat_map(|set| depths.iter().map(move |&depth| (set, depth)));
        wanted.find_map(|(set, depth)| {
            let is_in_set = |side: &Side| set >> *side as u8 & 1 == 1;
            let sides: Vec<_> = Side::ALL.into_iter().filter(is_in_set).collect();
            let is_met = (entries.iter()).any(|entry| entry.fits(style, purpose, depth, &sides));
            (!is_met).then(|| Gap {
                style: style.into(),
                purpose,
                depth,
                sides,
            })
        })
    };
    let all = styles(entries).into_iter();
    all.flat_map(|style| Purpose::ALL.map(|(purpose, _)| gap(style, purpose)))
        .flatten()
        .collect()
}
