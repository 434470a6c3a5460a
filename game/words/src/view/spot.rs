//! The things on the round and the perk screen that can be pointed at.

use fyrox::core::math::Rect;
use pixel::ui::Panel;
use serde::{Deserialize, Serialize};
use sim::space::{CANVAS_PIXELS, Vec2};

/// Each is a widget of its name, with its slot counted from 1: `Hand(0)` is `Hand1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spot {
    Hand(u8),
    Word(u8),
    Modifier(u8),
    Upgrade(u8),
    Offer(u8),
    Play,
    Refresh,
    Clear,
    Sell,
    Reroll,
    NextRound,
    Speed,
    Pause,
    Round,
    Target,
    Lives,
    Coins,
    Bag,
}

impl Spot {
    const SINGLE: [Self; 13] = [
        Self::Play,
        Self::Refresh,
        Self::Clear,
        Self::Sell,
        Self::Reroll,
        Self::NextRound,
        Self::Speed,
        Self::Pause,
        Self::Round,
        Self::Target,
        Self::Lives,
        Self::Coins,
        Self::Bag,
    ];
    const ROWS: [fn(u8) -> Self; 5] = [
        Self::Hand,
        Self::Word,
        Self::Modifier,
        Self::Upgrade,
        Self::Offer,
    ];

    pub fn name(self) -> String {
        let (row, slot) = match self {
            Self::Hand(slot) => ("Hand", slot),
            Self::Word(slot) => ("Word", slot),
            Self::Modifier(slot) => ("Modifier", slot),
            Self::Upgrade(slot) => ("Upgrade", slot),
            Self::Offer(slot) => ("Offer", slot),
            single => return format!("{single:?}"),
        };
        format!("{row}{}", usize::from(slot) + 1)
    }

    /// One of the widgets inside it.
    pub fn part(self, part: &str) -> String {
        format!("{}/{part}", self.name())
    }

    pub fn named(name: &str) -> Option<Self> {
        let number = name.trim_start_matches(char::is_alphabetic).parse::<u8>();
        let slot = number.unwrap_or(0).saturating_sub(1);
        let mut all = (Self::ROWS.map(|row| row(slot)).into_iter()).chain(Self::SINGLE);
        all.find(|spot| spot.name() == name)
    }

    pub fn at(panel: &Panel, place: Vec2) -> Option<Self> {
        let (name, _) = panel.buttons().find(|(_, bounds)| bounds.contains(place))?;
        Self::named(name)
    }

    /// Where an arrow leads: along its row and round again, or into the next row. A menu's way,
    /// to whatever is nearest, would jump over a row that has a gap there.
    pub fn beside(self, panel: &Panel, way: Vec2) -> Option<Self> {
        let from = panel.bounds(&self.name())?;
        let offset = |to: &Rect<f32>| to.center() - from.center();
        let is_level = |a: &Rect<f32>, b: &Rect<f32>| {
            (a.center().y - b.center().y).abs() < (a.h() + b.h()) / 2.0
        };
        let least = |rank: &dyn Fn(&Rect<f32>) -> Option<f32>| {
            let ranked = panel.buttons().filter_map(|it| Some((rank(&it.1)?, it)));
            Some(ranked.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
        };
        let ahead = |to: &Rect<f32>| offset(to).dot(&way);
        let (name, _) = if way.y == 0.0 {
            let is_other = |to: &Rect<f32>| is_level(&from, to) && *to != from;
            least(&|to| is_other(to).then(|| ahead(to).rem_euclid(CANVAS_PIXELS.x)))?
        } else {
            let (_, row) =
                least(&|to| (!is_level(&from, to) && ahead(to) > 0.0).then(|| ahead(to)))?;
            least(&|to| is_level(&row, to).then(|| offset(to).x.abs()))?
        };
        Self::named(name)
    }
}
