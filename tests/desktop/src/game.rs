use crate::desktop::{Desktop, Window};
use crate::program::{Program, built, wait_until};
use crate::sandbox::Sandbox;
use anyhow::{Context, Result};
use image::RgbImage;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::time::Duration;

/// The `keepsake` program in a window, with made-up gamepads and touches.
pub struct Game<'a> {
    pub program: Program,
    pub window: Window<'a>,
    pub desktop: &'a Desktop,
    pub sandbox: &'a mut Sandbox,
    pads: File,
    touches: File,
}

impl<'a> Game<'a> {
    pub fn start(
        desktop: &'a Desktop,
        sandbox: &'a mut Sandbox,
        arguments: &[&str],
    ) -> Result<Self> {
        Self::start_at_density(desktop, sandbox, arguments, 1.0)
    }

    pub fn start_at_density(
        desktop: &'a Desktop,
        sandbox: &'a mut Sandbox,
        arguments: &[&str],
        density: f32,
    ) -> Result<Self> {
        sandbox.forget_log();
        let events = sandbox.project().join("pad-events");
        let pads = File::create(&events)?;
        let touch_events = sandbox.project().join("touch-events");
        let touches = File::create(&touch_events)?;
        let mut command = desktop.command(built("executor", "keepsake")?, sandbox);
        command
            .env("KEEPSAKE_PAD_EVENTS", events)
            .env("KEEPSAKE_TOUCH_EVENTS", touch_events)
            .env("WINIT_X11_SCALE_FACTOR", density.to_string());
        Ok(Self {
            program: Program::start(command.args(arguments))?,
            window: desktop.window("^Keepsake$")?,
            desktop,
            sandbox,
            pads,
            touches,
        })
    }

    /// Drawing few frames, to leave the processor to other tests.
    pub fn at_the_title(desktop: &'a Desktop, sandbox: &'a mut Sandbox) -> Result<Self> {
        let mut game = Self::start(desktop, sandbox, &["--fps", "10"])?;
        game.expect("Screen: Title")?;
        Ok(game)
    }

    /// Waits for the next line of the log that has `text`.
    pub fn expect(&mut self, text: &str) -> Result<String> {
        self.sandbox.wait_for_log(&mut self.program, text)
    }

    pub fn log(&self) -> Result<String> {
        Ok(fs::read_to_string(
            self.sandbox.home().join("keepsake.log"),
        )?)
    }

    pub fn keys(&mut self, keys: &str, then: &str) -> Result<String> {
        self.desktop.xdotool(&format!("key --delay 150 {keys}"))?;
        self.expect(then)
    }

    /// `event` is JSON, such as `{"StickX": 1}`.
    pub fn pad_event(&mut self, pad: u8, event: &str) -> Result<()> {
        Ok(self
            .pads
            .write_all(format!("[{pad}, {event}]\n").as_bytes())?)
    }

    pub fn tap(&mut self, pad: u8, button: &str) -> Result<()> {
        self.pad_event(pad, &format!(r#"{{"Pressed": "{button}"}}"#))?;
        self.pad_event(pad, &format!(r#"{{"Released": "{button}"}}"#))
    }

    pub fn buttons(&mut self, pad: u8, buttons: &str, then: &str) -> Result<String> {
        for button in buttons.split(' ') {
            self.tap(pad, button)?;
        }
        self.expect(then)
    }

    /// `phase` is such as `Started`, and the place is on the canvas of a window of the usual size.
    pub fn finger(&mut self, finger: u8, phase: &str, (x, y): (i32, i32)) -> Result<()> {
        let line = format!("[{finger}, \"{phase}\", {}, {}]\n", x * 2, y * 2);
        Ok(self.touches.write_all(line.as_bytes())?)
    }

    pub fn touch(&mut self, at: (i32, i32), then: &str) -> Result<String> {
        self.finger(0, "Started", at)?;
        self.finger(0, "Ended", at)?;
        self.expect(then)
    }

    /// A level's first tick waits for its files, and nothing in the log says when that is.
    pub fn play_a_while(&self) {
        std::thread::sleep(Duration::from_secs(3));
    }

    pub fn expect_size(&self, width: u32, height: u32) -> Result<()> {
        let has_size = |picture: RgbImage| picture.dimensions() == (width, height);
        // A window that is being resized may give no picture.
        wait_until(&format!("a window of {width} by {height}"), || {
            Ok(self.window.screenshot().is_ok_and(has_size).then_some(()))
        })
    }

    /// Waits until every pixel of the canvas is a square of `scale` in one of the palette's colours.
    pub fn expect_crisp_picture(&self, scale: u32) -> Result<()> {
        let colours = |picture: &RgbImage| picture.pixels().copied().collect::<HashSet<_>>();
        let palette =
            colours(&image::open(self.sandbox.project().join("data/palette.png"))?.to_rgb8());
        let is_crisp = |picture: &RgbImage| {
            let left = picture.width().checked_sub(480 * scale)? / 2;
            let top = picture.height().checked_sub(270 * scale)? / 2;
            let mut places = (0..480 * scale).flat_map(|x| (0..270 * scale).map(move |y| (x, y)));
            let is_blocky = places.all(|(x, y)| {
                picture[(left + x, top + y)] == picture[(left + x - x % scale, top + y - y % scale)]
            });
            let seen = colours(picture);
            Some(is_blocky && seen.len() >= 12 && seen.is_subset(&palette))
        };
        (self
            .window
            .wait_to_see("a crisp picture", |picture| is_crisp(picture) == Some(true)))
        .map(drop)
    }

    /// The seconds of processor time that it has used, and its megabytes of memory.
    pub fn usage(&self) -> Result<(f64, f64)> {
        const CLOCK_TICKS_PER_SECOND: f64 = 100.0;
        const PAGES_PER_MEGABYTE: f64 = 256.0;
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.program.0.id()))?;
        let field = |number: usize| -> Result<f64> {
            Ok(stat
                .split(' ')
                .nth(number - 1)
                .context("a field is missing")?
                .parse()?)
        };
        Ok((
            (field(14)? + field(15)?) / CLOCK_TICKS_PER_SECOND,
            field(24)? / PAGES_PER_MEGABYTE,
        ))
    }
}
