//! Hops, shakes, bursts and floating numbers.

use super::{Spot, Tone, say};
use pixel::ui::Panel;
use serde::{Deserialize, Serialize};
use sim::space::{CANVAS_PIXELS, Vec2};
use std::f32::consts::PI;

/// Holds `Float1`, `Float2` and so on.
const FLOATS: &str = "Floats";

/// The designer's numbers, from the level's Words Show script.
#[derive(Clone, Copy)]
pub struct Motion {
    pub hop_seconds: f32,
    pub hop_pixels: f32,
    pub float_seconds: f32,
    pub float_pixels: f32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flourish {
    Hop,
    Shake,
    /// These three are pictures of their names.
    Ping,
    Sparkle,
    Shatter,
    Float(Tone, String),
}

impl Flourish {
    fn seconds(&self, motion: Motion) -> f32 {
        match self {
            Self::Hop | Self::Shake => motion.hop_seconds,
            Self::Ping | Self::Sparkle | Self::Shatter => 2.0 * motion.hop_seconds,
            Self::Float(..) => motion.float_seconds,
        }
    }
}

/// Each with how far through it is, from 0 to 1. The latest is last.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Flourishes(Vec<(Flourish, Spot, f32)>);

impl Flourishes {
    /// It takes the place of any of its kind at that spot.
    pub fn start(&mut self, kind: Flourish, spot: Spot) {
        let same = std::mem::discriminant(&kind);
        (self.0).retain(|(own, at, _)| *at != spot || std::mem::discriminant(own) != same);
        self.0.push((kind, spot, 0.0));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn advance(&mut self, seconds: f32, motion: Motion) {
        self.0.retain_mut(|(kind, _, done)| {
            *done += seconds / kind.seconds(motion).max(f32::EPSILON);
            *done < 1.0
        });
    }

    pub fn is_pinging(&self, spot: Spot) -> bool {
        (self.0.iter()).any(|(kind, at, _)| *kind == Flourish::Ping && *at == spot)
    }

    pub fn draw(&self, panel: &mut Panel, motion: Motion) {
        let spots = panel.buttons().filter_map(|(name, _)| Spot::named(name));
        for spot in spots.collect::<Vec<_>>() {
            let own = self.0.iter().filter(|(_, at, _)| *at == spot);
            let offsets = own.map(|(kind, _, done)| match kind {
                Flourish::Hop => Vec2::new(0.0, -(done * PI).sin()),
                Flourish::Shake => Vec2::new((done * 4.0 * PI).sin() / 2.0, 0.0),
                _ => Vec2::zeros(),
            });
            panel.shift(&spot.name(), offsets.sum::<Vec2>() * motion.hop_pixels);
        }
        let seen = |(kind, spot, done): &(Flourish, Spot, f32)| {
            let name = spot.name();
            let bounds = panel.bounds(&name).filter(|_| panel.is_visible(&name))?;
            Some((kind.clone(), bounds, *done))
        };
        let latest: Vec<_> = self.0.iter().rev().filter_map(seen).collect();
        for burst in [Flourish::Ping, Flourish::Sparkle, Flourish::Shatter] {
            let (name, shown) = (format!("{burst:?}"), latest.iter().find(|it| it.0 == burst));
            panel.set_visible(&name, shown.is_some());
            if let Some((_, bounds, done)) = shown {
                panel.centre(&name, bounds.center());
                panel.show_share_of_frames(&name, *done);
            }
        }
        let floats = latest.iter().filter_map(|(kind, bounds, done)| match kind {
            Flourish::Float(tone, text) => Some((*tone, text, bounds, done)),
            _ => None,
        });
        let floats: Vec<_> = floats.take(panel.child_count(FLOATS)).collect();
        panel.show_children(FLOATS, floats.len());
        for (number, (tone, text, bounds, done)) in (1..).zip(floats.into_iter().rev()) {
            let name = format!("Float{number}");
            // Away from the top of the screen, if it starts near that.
            let way = (CANVAS_PIXELS.y / 3.0 - bounds.center().y).signum();
            let drift = motion.float_pixels * (1.0 - (1.0 - done).powi(3));
            let reach = bounds.h() / 2.0 + panel.size(&name).y / 4.0 + drift;
            panel.centre(&name, bounds.center() + Vec2::y() * way * reach);
            say(panel, &name, tone, text);
        }
    }
}
