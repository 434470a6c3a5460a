//! Keeping the window as the options have it, and knowing whether it can be seen.

use crate::browser::browser;
use crate::input::layout;
use fyrox::dpi::{LogicalSize, PhysicalSize};
use fyrox::engine::GraphicsContext;
use fyrox::event::WindowEvent;
use fyrox::window::{Fullscreen, Window};
use rules::options::OptionsFile;
use sim::space::{CANVAS_PIXELS, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    FullScreen,
    /// With the window's pixels to one of the canvas's.
    Scaled(u32),
}

#[derive(Debug, Default)]
pub struct WindowState {
    /// The one last asked for. After that, the player may resize the window freely.
    shape: Option<Shape>,
    /// The size, while the engine has not heard of it.
    unannounced_size: Option<PhysicalSize<u32>>,
    is_covered: bool,
    is_minimised: bool,
}

pub fn window_of(graphics: &GraphicsContext) -> Option<&Window> {
    match graphics {
        GraphicsContext::Initialized(graphics) => Some(&graphics.window),
        GraphicsContext::Uninitialized(_) => None,
    }
}

/// The most whole times that the canvas fits on the window's display.
fn room(window: &Window) -> u32 {
    window.current_monitor().map_or(u32::MAX, |display| {
        let size = display.size();
        let fits = (size.width / CANVAS_PIXELS.x as u32).min(size.height / CANVAS_PIXELS.y as u32);
        fits.max(1)
    })
}

/// Whole, so that a density such as 125% leaves no border.
fn at_density(scale: u8, window: &Window) -> u32 {
    ((f64::from(scale) * window.scale_factor()).round() as u32).max(1)
}

fn fitted(scale: u32, window: &Window) -> PhysicalSize<u32> {
    let size = CANVAS_PIXELS * scale.min(room(window)) as f32;
    PhysicalSize::new(size.x as u32, size.y as u32)
}

/// Of a new window. One that the desktop has given another size, as a tiling one does, keeps that.
fn needs_fitting(window: &Window, setting: u8, scale: u32) -> bool {
    let asked = CANVAS_PIXELS * f32::from(setting);
    let asked = LogicalSize::new(asked.x, asked.y).to_physical(window.scale_factor());
    asked != fitted(scale, window) && (window.inner_size() == asked || scale > room(window))
}

/// The greatest setting that makes a window which fits on the display.
pub fn largest_scale(graphics: &GraphicsContext) -> u8 {
    window_of(graphics).map_or(u8::MAX, |window| {
        let room = room(window);
        let fitting = (1..u8::MAX).take_while(|&scale| at_density(scale, window) <= room);
        fitting.last().unwrap_or(1)
    })
}

impl WindowState {
    pub fn is_hidden(&self) -> bool {
        self.is_covered || self.is_minimised
    }

    /// The size of what is drawn on. A page is given the bare canvas, and enlarges that itself.
    pub fn surface(&self, graphics: &GraphicsContext) -> Option<Vec2> {
        (browser().map(|_| CANVAS_PIXELS)).or_else(|| self.size(graphics))
    }

    /// In its own pixels.
    pub fn size(&self, graphics: &GraphicsContext) -> Option<Vec2> {
        if let Some(browser) = browser() {
            return Some(browser.size());
        }
        let GraphicsContext::Initialized(graphics) = graphics else {
            return None;
        };
        Some(match self.unannounced_size {
            Some(size) => Vec2::new(size.width as f32, size.height as f32),
            None => graphics.renderer.get_frame_bounds(),
        })
    }

    /// Wayland resizes a window at once and sends no event, which is all that the engine goes by.
    fn take_size(&mut self, graphics: &GraphicsContext, size: PhysicalSize<u32>) {
        if let GraphicsContext::Initialized(graphics) = graphics {
            (graphics.renderer.graphics_server()).set_frame_size(size.into());
            self.unannounced_size = Some(size);
        }
    }

    /// Gives whether anything may look different now.
    pub fn watch(
        &mut self,
        event: &WindowEvent,
        graphics: &GraphicsContext,
        options: &mut OptionsFile,
    ) -> bool {
        layout::watch(event, window_of(graphics), options);
        match *event {
            WindowEvent::Occluded(is_covered) => self.is_covered = is_covered,
            // The player may be back from editing the file.
            WindowEvent::Focused(true) => options.read_again(),
            WindowEvent::Resized(_) => self.unannounced_size = None,
            WindowEvent::KeyboardInput { .. } => {}
            _ => return false,
        }
        true
    }

    /// Once in each frame. Gives whether its size has changed with no event to say so.
    pub fn tend(
        &mut self,
        graphics: &GraphicsContext,
        file: &mut OptionsFile,
        has_focus: bool,
    ) -> bool {
        let (Some(window), before) = (window_of(graphics), self.unannounced_size) else {
            return false;
        };
        // In the first frame, and in the first after the scripts have been reloaded.
        if self.shape.is_none() {
            self.take_size(graphics, window.inner_size());
            layout::read(Some(window), file);
        }
        // A page takes the size that it is given.
        if browser().is_some() {
            self.shape = Some(Shape::FullScreen);
            return false;
        }
        let options = file.options();
        let shape = match options.full_screen {
            true => Shape::FullScreen,
            false => Shape::Scaled(at_density(options.window_scale, window)),
        };
        let is_due = match (self.shape, shape) {
            (None, Shape::Scaled(scale)) => needs_fitting(window, options.window_scale, scale),
            (before, _) => before != Some(shape),
        };
        match shape {
            _ if !is_due => {}
            Shape::FullScreen => window.set_fullscreen(Some(Fullscreen::Borderless(None))),
            Shape::Scaled(_) if window.fullscreen().is_some() => {
                // The size is set in the next frame.
                window.set_fullscreen(None);
                return self.unannounced_size != before;
            }
            Shape::Scaled(scale) => {
                if let Some(size) = window.request_inner_size(fitted(scale, window)) {
                    self.take_size(graphics, size);
                }
            }
        }
        self.shape = Some(shape);
        // Asking takes a round trip to the display, and a window with the focus is in sight.
        self.is_minimised = !has_focus && window.is_minimized() == Some(true);
        self.unannounced_size != before
    }
}
