use crate::program::{Program, wait_until};
use crate::sandbox::Sandbox;
use anyhow::{Context, ensure};
use image::{Rgb, RgbImage};
use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

/// A display of its own, 1600 by 900, with a window manager.
pub struct Desktop {
    display: String,
    _window_manager: Program,
    _server: Program,
}

impl Desktop {
    pub fn start() -> anyhow::Result<Self> {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-noreset",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            "1600x900x24",
        ]);
        let mut server = Program::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()))?;
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().context("Xvfb has no output")?)
            .read_line(&mut number)?;
        let display = format!(":{}", number.trim());
        let window_manager = Program::start(
            Command::new("openbox")
                .env("DISPLAY", &display)
                .stdout(Stdio::null())
                .stderr(Stdio::null()),
        )?;
        let desktop = Self {
            display,
            _window_manager: window_manager,
            _server: server,
        };
        wait_until("the window manager", || {
            Ok(desktop.xdotool("get_num_desktops").ok())
        })?;
        Ok(desktop)
    }

    fn on_display(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    /// A command that runs on this display under software OpenGL, in the sandbox, with no sound device.
    pub fn command(&self, program: impl AsRef<OsStr>, sandbox: &Sandbox) -> Command {
        let mut command = self.on_display(program);
        command
            .current_dir(sandbox.project())
            .env("KEEPSAKE_HOME", sandbox.home())
            .env("LIBGL_ALWAYS_SOFTWARE", "1")
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env("ALSA_CONFIG_PATH", "/dev/null")
            // Nor does it reach the real desktop's screen saver.
            .env(
                "DBUS_SESSION_BUS_ADDRESS",
                format!("unix:path={}/bus", sandbox.project().display()),
            )
            .stdout(Stdio::null());
        command
    }

    /// Runs xdotool with words split at spaces.
    pub fn xdotool(&self, words: &str) -> anyhow::Result<String> {
        let output = self
            .on_display("xdotool")
            .args(words.split(' '))
            .output()
            .context("cannot start xdotool; run ./dev setup")?;
        ensure!(output.status.success(), "xdotool {words} failed");
        Ok(String::from_utf8_lossy(&output.stdout).trim().into())
    }

    /// Waits for a window whose title matches the pattern, and gives it the focus.
    pub fn window(&self, title: &str) -> anyhow::Result<Window<'_>> {
        let id = wait_until(title, || {
            Ok(self
                .xdotool(&format!("search --onlyvisible --limit 1 --name {title}"))
                .ok())
        })?;
        self.xdotool(&format!("windowactivate --sync {id}"))?;
        Ok(Window {
            desktop: self,
            id,
            waits_for: None,
        })
    }

    /// Switches the keyboard to another layout, such as `fr`.
    pub fn set_layout(&self, layout: &str) -> anyhow::Result<()> {
        ensure!(
            self.on_display("setxkbmap").arg(layout).status()?.success(),
            "setxkbmap failed"
        );
        Ok(())
    }
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    id: String,
    /// The process's entry in `/proc`.
    waits_for: Option<String>,
}

impl Window<'_> {
    /// Makes each click and drag wait until the program is idle. The editor drops a click if the
    /// mouse has moved on by the time that it gets to it, as happens on a busy machine.
    pub fn patient(mut self) -> anyhow::Result<Self> {
        let process = self.desktop.xdotool(&format!("getwindowpid {}", self.id))?;
        self.waits_for = Some(format!("/proc/{process}/stat"));
        Ok(self)
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn size(&self) -> anyhow::Result<(u32, u32)> {
        let geometry = self
            .desktop
            .xdotool(&format!("getwindowgeometry {}", self.id))?;
        let size = geometry
            .rsplit(' ')
            .next()
            .and_then(|it| it.split_once('x'));
        let (width, height) = size.context("xdotool gave no size")?;
        Ok((width.parse()?, height.parse()?))
    }

    fn let_go(&self) -> anyhow::Result<()> {
        self.mouse("mouseup 1")?;
        let Some(stat) = &self.waits_for else {
            return Ok(());
        };
        let time_used = || -> anyhow::Result<String> {
            let stat = std::fs::read_to_string(stat)?;
            Ok(stat.split(' ').skip(13).take(2).collect())
        };
        // A program that never rests, such as one with a blinking caret, gets this many looks.
        for _ in 0..20 {
            let before = time_used()?;
            sleep(Duration::from_millis(250));
            if time_used()? == before {
                break;
            }
        }
        Ok(())
    }

    /// Runs an xdotool command that takes this window, such as `windowminimize`.
    pub fn tell(&self, command: &str, arguments: &str) -> anyhow::Result<()> {
        self.desktop
            .xdotool(format!("{command} --sync {} {arguments}", self.id).trim_end())
            .map(drop)
    }

    fn mouse(&self, words: &str) -> anyhow::Result<()> {
        self.desktop.xdotool(words)?;
        // The editor under software OpenGL takes this long to notice.
        sleep(Duration::from_millis(450));
        Ok(())
    }

    pub fn point_at(&self, (x, y): (i32, i32)) -> anyhow::Result<()> {
        self.mouse(&format!("mousemove --window {} {x} {y}", self.id))
    }

    pub fn click(&self, at: (i32, i32)) -> anyhow::Result<()> {
        self.point_at(at)?;
        self.mouse("mousedown 1")?;
        self.let_go()
    }

    pub fn drag(&self, from: (i32, i32), to: (i32, i32)) -> anyhow::Result<()> {
        const STEPS: i32 = 8;
        self.point_at(from)?;
        self.mouse("mousedown 1")?;
        for step in 1..=STEPS {
            self.point_at((
                from.0 + (to.0 - from.0) * step / STEPS,
                from.1 + (to.1 - from.1) * step / STEPS,
            ))?;
        }
        self.point_at((to.0 + 1, to.1))?;
        self.let_go()
    }

    /// xwd fails if any window goes away meanwhile, and each menu that is read has a hidden one for
    /// its clipboard.
    pub fn screenshot(&self) -> anyhow::Result<RgbImage> {
        (0..20).fold(self.dump(), |picture, _| picture.or_else(|_| self.dump()))
    }

    fn dump(&self) -> anyhow::Result<RgbImage> {
        let dump = self
            .desktop
            .on_display("xwd")
            .args(["-silent", "-nobdrs", "-id", &self.id])
            .output()?
            .stdout;
        let field = |index: usize| {
            Some(u32::from_be_bytes(
                dump.get(index * 4..index * 4 + 4)?.try_into().ok()?,
            ))
        };
        let header = || {
            Some((
                field(0)? + field(19)? * 12,
                field(4)?,
                field(5)?,
                field(11)? / 8,
                field(12)?,
            ))
        };
        let (start, width, height, pixel_bytes, row_bytes) =
            header().context("xwd gave no picture")?;
        Ok(RgbImage::from_fn(width, height, |x, y| {
            let at = (start + y * row_bytes + x * pixel_bytes) as usize;
            Rgb([dump[at + 2], dump[at + 1], dump[at]])
        }))
    }

    /// Waits until a screenshot passes `check`.
    pub fn wait_to_see(
        &self,
        what: &str,
        check: impl Fn(&RgbImage) -> bool,
    ) -> anyhow::Result<RgbImage> {
        wait_until(what, || {
            sleep(Duration::from_millis(200));
            Ok(Some(self.screenshot()?).filter(&check))
        })
    }
}
