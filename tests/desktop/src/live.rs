//! Saving files under the running game, and timing how soon they show.

use crate::{Desktop, Program, Sandbox, Window, built, wait_until};
use anyhow::{Context, ensure};
use image::{ImageFormat, RgbImage};
use std::fs;
use std::io::Cursor;
use std::path::Path;
use std::time::{Duration, Instant};

const BUSIEST_LEVEL: &str = "data/levels/gauntlet/3_forge.rgs";

const WHITE: &str = "R<u8:255>G<u8:255>B<u8:255>";
const SUBTITLE: &str = "R<u8:173>G<u8:196>B<u8:223>";
const MAGENTA: &str = "R<u8:255>G<u8:0>B<u8:255>";

/// A file with what it draws turned magenta.
pub fn stained(file: &Path) -> anyhow::Result<Vec<u8>> {
    let extension = file.extension().unwrap_or_default();
    if extension == "png" {
        let mut picture = image::open(file)?.to_rgba8();
        for pixel in picture.pixels_mut() {
            pixel.0[..3].copy_from_slice(&[255, 0, 255]);
        }
        let mut bytes = Cursor::new(Vec::new());
        picture.write_to(&mut bytes, ImageFormat::Png)?;
        return Ok(bytes.into_inner());
    }
    let text = fs::read_to_string(file)?;
    let (picture, tint) = ("Base[Name<str:\"Picture\"", "Color[Flags<u8:1>]");
    let changed = if extension == "rgs" && !text.contains(tint) {
        // A level's pictures have their prefabs' colour, until one is given here.
        let tinted = format!("{tint}{{Value[{MAGENTA}A<u8:255>]{{}}}}{picture}");
        text.replace(picture, &tinted)
    } else if text.contains(WHITE) {
        text.replace(WHITE, MAGENTA)
    } else {
        text.replace(SUBTITLE, MAGENTA)
    };
    ensure!(changed != text, "{} has nothing to stain", file.display());
    Ok(changed.into())
}

/// Every colour of the palette has some green.
pub fn is_stained(picture: &RgbImage) -> bool {
    picture.pixels().any(|pixel| pixel[1] == 0 && pixel[0] > 40)
}

/// The game in a window, on files that may be changed.
pub struct Live<'a> {
    pub game: Program,
    pub window: Window<'a>,
    pub sandbox: Sandbox,
}

impl<'a> Live<'a> {
    /// Returns once it has drawn a frame.
    pub fn start(
        desktop: &'a Desktop,
        sandbox: Sandbox,
        arguments: &[&str],
    ) -> anyhow::Result<Self> {
        let mut command = desktop.command(built("executor", "keepsake")?, &sandbox);
        let game = Program::start(command.args(arguments))?;
        let window = desktop.window("^Keepsake$")?;
        window.wait_to_see("a frame", |picture| {
            picture.pixels().any(|pixel| pixel[0] > 200)
        })?;
        Ok(Self {
            game,
            window,
            sandbox,
        })
    }

    /// Waits for the next line of the log that contains `text`.
    pub fn expect(&mut self, text: &str) -> anyhow::Result<String> {
        self.sandbox.wait_for_log(&mut self.game, text)
    }

    /// Overwrites a file of the project in place.
    pub fn save(&self, file: &str, bytes: &[u8]) -> anyhow::Result<()> {
        fs::write(self.sandbox.project().join(file), bytes).context(file.to_owned())
    }

    pub fn read(&self, file: &str) -> anyhow::Result<Vec<u8>> {
        fs::read(self.sandbox.project().join(file)).context(file.to_owned())
    }

    /// Waits until the window shows a stain, or until it shows none.
    pub fn wait_for_stain(&mut self, is_wanted: bool) -> anyhow::Result<()> {
        wait_until("the stain to come or go", || {
            self.game.ensure_running()?;
            Ok((is_stained(&self.window.screenshot()?) == is_wanted).then_some(()))
        })
    }
}

/// For each kind of file, the times from a save to a screenshot that shows it, in the busiest
/// level. For a sound they end when the game logs that it has the new one.
pub fn reload_latencies(
    desktop: &Desktop,
    repeats: usize,
) -> anyhow::Result<Vec<(&'static str, Vec<Duration>)>> {
    let mut live = Live::start(
        desktop,
        Sandbox::new()?,
        &["play", BUSIEST_LEVEL, "--fps", "60"],
    )?;
    let mut latencies = Vec::new();
    for (kind, file, other_sound) in [
        ("level", BUSIEST_LEVEL, None),
        ("prefab", "data/prefabs/gauntlet/hero.rgs", None),
        ("texture", "data/sprites/gauntlet/hero.png", None),
        ("tile set", "data/themes/forge/walls.tileset", None),
        ("UI", "data/ui/gauntlet/hud.ui", None),
        (
            "sound",
            "data/sounds/coin.wav",
            Some("data/sounds/goal.wav"),
        ),
        (
            "music",
            "data/sounds/music/gauntlet.ogg",
            Some("data/sounds/music/turtle.ogg"),
        ),
    ] {
        let changed = match other_sound {
            Some(other) => live.read(other)?,
            None => stained(&live.sandbox.project().join(file))?,
        };
        let (original, mut times) = (live.read(file)?, Vec::new());
        for _ in 0..repeats {
            for (bytes, is_changed) in [(&changed, true), (&original, false)] {
                let saved = Instant::now();
                live.save(file, bytes)?;
                live.expect(&format!("Reloaded: {file}"))?;
                if other_sound.is_none() {
                    live.wait_for_stain(is_changed)?;
                }
                times.push(saved.elapsed());
            }
        }
        latencies.push((kind, times));
    }
    Ok(latencies)
}
