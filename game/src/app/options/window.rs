//! Keeping the window as the options have it, and knowing whether it can be seen.

use crate::app::App;
use crate::app::input::ime::InputMethod;
use crate::space::{CANVAS_PIXELS, Vec2};
use fyrox::dpi::{LogicalSize, PhysicalSize};
use fyrox::engine::GraphicsContext;
use fyrox::event::WindowEvent;
use fyrox::window::{Fullscreen, Window};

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
    pub input_method: InputMethod,
    is_covered: bool,
    is_minimised: bool,
}

impl WindowState {
    pub fn is_hidden(&self) -> bool {
        self.is_covered || self.is_minimised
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

impl App<'_, '_, '_> {
    pub fn window(&self) -> Option<&Window> {
        match &*self.context.graphics_context {
            GraphicsContext::Initialized(graphics) => Some(&graphics.window),
            GraphicsContext::Uninitialized(_) => None,
        }
    }

    /// In its own pixels.
    pub fn window_size(&self) -> Option<Vec2> {
        let GraphicsContext::Initialized(graphics) = &*self.context.graphics_context else {
            return None;
        };
        Some(match self.services.window.unannounced_size {
            Some(size) => Vec2::new(size.width as f32, size.height as f32),
            None => graphics.renderer.get_frame_bounds(),
        })
    }

    /// Wayland resizes a window at once and sends no event, which is all that the engine goes by.
    fn take_size(&mut self, size: PhysicalSize<u32>) {
        if let GraphicsContext::Initialized(graphics) = &*self.context.graphics_context {
            (graphics.renderer.graphics_server()).set_frame_size(size.into());
            self.services.window.unannounced_size = Some(size);
            self.stir();
        }
    }

    /// The greatest setting that makes a window which fits on the display.
    pub fn largest_window_scale(&self) -> u8 {
        self.window().map_or(u8::MAX, |window| {
            let room = room(window);
            let fitting = (1..u8::MAX).take_while(|&scale| at_density(scale, window) <= room);
            fitting.last().unwrap_or(1)
        })
    }

    pub fn watch_window(&mut self, event: &WindowEvent) {
        self.watch_layout(event);
        self.watch_input_method(event);
        match *event {
            WindowEvent::Occluded(is_covered) => self.services.window.is_covered = is_covered,
            // The player may be back from editing the file.
            WindowEvent::Focused(true) => self.services.options.read_again(),
            WindowEvent::Resized(_) => self.services.window.unannounced_size = None,
            WindowEvent::KeyboardInput { .. } => {}
            _ => return,
        }
        self.stir();
    }

    /// Once in each frame.
    pub fn tend_window(&mut self) {
        // In the first frame, and in the first after the scripts have been reloaded.
        if self.services.window.shape.is_none()
            && let Some(size) = self.window().map(Window::inner_size)
        {
            self.take_size(size);
            self.read_layout();
        }
        self.tend_input_method();
        let Some(window) = self.window() else {
            return;
        };
        let shape = match self.options().full_screen {
            true => Shape::FullScreen,
            false => Shape::Scaled(at_density(self.options().window_scale, window)),
        };
        // Asking takes a round trip to the display, and a window with the focus is in sight.
        let is_minimised = !self.state.controls.has_focus() && window.is_minimized() == Some(true);
        let is_leaving_full_screen = shape != Shape::FullScreen && window.fullscreen().is_some();
        let is_due = match (self.services.window.shape, shape) {
            (None, Shape::Scaled(scale)) => {
                needs_fitting(window, self.options().window_scale, scale)
            }
            (before, _) => before != Some(shape),
        };
        if is_due {
            match shape {
                Shape::FullScreen => window.set_fullscreen(Some(Fullscreen::Borderless(None))),
                // The size is set in the next frame.
                Shape::Scaled(_) if is_leaving_full_screen => return window.set_fullscreen(None),
                Shape::Scaled(scale) => {
                    if let Some(size) = window.request_inner_size(fitted(scale, window)) {
                        self.take_size(size);
                    }
                }
            }
        }
        (
            self.services.window.shape,
            self.services.window.is_minimised,
        ) = (Some(shape), is_minimised);
    }
}
