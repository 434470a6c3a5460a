//! The options that are a number or a switch: each one's name, range and steps.

use super::Options;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Music,
    Effects,
    FullScreen,
    WindowScale,
    Vsync,
    Flashes,
    Shake,
    Speed,
    DeadZone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Down,
    Up,
    /// Up, and from the top round to the bottom.
    Round,
}

impl Setting {
    pub const ALL: [Self; 9] = [
        Self::Music,
        Self::Effects,
        Self::FullScreen,
        Self::WindowScale,
        Self::Vsync,
        Self::Flashes,
        Self::Shake,
        Self::Speed,
        Self::DeadZone,
    ];

    /// In the file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Music => "music",
            Self::Effects => "effects",
            Self::FullScreen => "full_screen",
            Self::WindowScale => "window_scale",
            Self::Vsync => "vsync",
            Self::Flashes => "flashes",
            Self::Shake => "shake",
            Self::Speed => "speed",
            Self::DeadZone => "dead_zone",
        }
    }

    /// With the size of a step in the menu. A switch is 0 or 1.
    fn scale(self) -> (RangeInclusive<u8>, u8) {
        match self {
            Self::Music | Self::Effects => (0..=100, 10),
            Self::FullScreen | Self::Vsync | Self::Flashes | Self::Shake => (0..=1, 1),
            Self::WindowScale => (1..=8, 1),
            Self::Speed => (50..=100, 10),
            Self::DeadZone => (5..=60, 5),
        }
    }

    pub fn range(self) -> RangeInclusive<u8> {
        self.scale().0
    }

    /// The step of the menu that is nearest to `share` of the way along its range.
    pub fn at(self, share: f32) -> u8 {
        let (range, size) = self.scale();
        let steps = f32::from((range.end() - range.start()) / size);
        range.start() + (share.clamp(0.0, 1.0) * steps).round() as u8 * size
    }

    pub fn is_switch(self) -> bool {
        self.range() == (0..=1)
    }
}

impl Options {
    pub fn get(&self, setting: Setting) -> u8 {
        match setting {
            Setting::Music => self.music.0,
            Setting::Effects => self.effects.0,
            Setting::FullScreen => self.full_screen.into(),
            Setting::WindowScale => self.window_scale,
            Setting::Vsync => self.vsync.into(),
            Setting::Flashes => self.flashes.into(),
            Setting::Shake => self.shake.into(),
            Setting::Speed => self.speed.0,
            Setting::DeadZone => self.dead_zone.0,
        }
    }

    /// To the nearest value in its range.
    pub fn set(&mut self, setting: Setting, value: u8) {
        let value = value.clamp(*setting.range().start(), *setting.range().end());
        match setting {
            Setting::Music => self.music.0 = value,
            Setting::Effects => self.effects.0 = value,
            Setting::FullScreen => self.full_screen = value == 1,
            Setting::WindowScale => self.window_scale = value,
            Setting::Vsync => self.vsync = value == 1,
            Setting::Flashes => self.flashes = value == 1,
            Setting::Shake => self.shake = value == 1,
            Setting::Speed => self.speed.0 = value,
            Setting::DeadZone => self.dead_zone.0 = value,
        }
    }

    pub fn step(&mut self, setting: Setting, step: Step) {
        let ((range, size), now) = (setting.scale(), self.get(setting));
        let next = match step {
            Step::Down => now.saturating_sub(1) / size * size,
            Step::Round if now == *range.end() => *range.start(),
            Step::Up | Step::Round => (now / size + 1).saturating_mul(size),
        };
        self.set(setting, next);
    }
}
