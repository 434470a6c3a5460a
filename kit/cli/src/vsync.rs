//! Switching vsync off. The engine only ever switches it on, drivers start with it on, and the
//! engine keeps its surface to itself. So this asks the system's OpenGL library directly.

use anyhow::Context;
use fyrox::core::{log::Log, reflect::prelude::*, visitor::prelude::*};
use fyrox::plugin::{Plugin, PluginContext, error::GameResult};
use libloading::Library;
use std::ffi::{c_char, c_int, c_uint, c_ulong, c_void};

/// Gives the thread's OpenGL context, or the display of that.
type Current = unsafe extern "system" fn() -> *mut c_void;

const NO_CONTROL: &str = "the driver has no control of it";

/// The plugin that does so.
#[derive(Clone, Debug, Default, Reflect, Visit)]
pub struct NoVsync;

impl Plugin for NoVsync {
    fn on_graphics_context_initialized(&mut self, _: PluginContext) -> GameResult {
        // SAFETY: the engine has just made its context current on this thread, and so has loaded
        // the library, which therefore stays loaded.
        let outcome = unsafe {
            match std::env::consts::OS {
                "windows" => by_wgl(),
                "macos" => by_cgl(),
                // The engine uses EGL on Wayland, and GLX on X11 if that is there.
                _ => by_egl().or_else(|_| by_glx()),
            }
        };
        match outcome {
            Ok(()) => Log::info("Vsync is off"),
            Err(error) => Log::warn(format!("Vsync is left to the driver: {error:#}")),
        }
        Ok(())
    }
}

unsafe fn by_egl() -> anyhow::Result<()> {
    type SwapInterval = unsafe extern "system" fn(*mut c_void, i32) -> c_uint;
    // SAFETY: these are the signatures in egl.h, and a null display is only an error.
    unsafe {
        let egl = Library::new("libEGL.so.1")?;
        let display = egl.get::<Current>("eglGetCurrentDisplay")?();
        let has_worked = egl.get::<SwapInterval>("eglSwapInterval")?(display, 0) != 0;
        has_worked.then_some(()).context(NO_CONTROL)
    }
}

unsafe fn by_glx() -> anyhow::Result<()> {
    type CurrentDrawable = unsafe extern "system" fn() -> c_ulong;
    type SwapInterval = unsafe extern "system" fn(*mut c_void, c_ulong, c_int);
    type Lookup = unsafe extern "system" fn(*const c_char) -> Option<SwapInterval>;
    // SAFETY: these are the signatures in glx.h and glxext.h, and the display is checked.
    unsafe {
        let gl = Library::new("libGL.so.1")?;
        let display = gl.get::<Current>("glXGetCurrentDisplay")?();
        anyhow::ensure!(!display.is_null(), NO_CONTROL);
        let drawable = gl.get::<CurrentDrawable>("glXGetCurrentDrawable")?();
        let lookup = gl.get::<Lookup>("glXGetProcAddressARB")?;
        lookup(c"glXSwapIntervalEXT".as_ptr()).context(NO_CONTROL)?(display, drawable, 0);
    }
    Ok(())
}

unsafe fn by_wgl() -> anyhow::Result<()> {
    type SwapInterval = unsafe extern "system" fn(c_int) -> c_int;
    type Lookup = unsafe extern "system" fn(*const c_char) -> Option<SwapInterval>;
    // SAFETY: these are the signatures in wingdi.h and wglext.h.
    unsafe {
        let gl = Library::new("opengl32.dll")?;
        let lookup = gl.get::<Lookup>("wglGetProcAddress")?;
        let has_worked = lookup(c"wglSwapIntervalEXT".as_ptr()).context(NO_CONTROL)?(0) != 0;
        has_worked.then_some(()).context(NO_CONTROL)
    }
}

unsafe fn by_cgl() -> anyhow::Result<()> {
    const SWAP_INTERVAL: c_int = 222;
    type SetParameter = unsafe extern "system" fn(*mut c_void, c_int, *const i32) -> c_int;
    // SAFETY: these are the signatures in OpenGL.h, and a null context is only an error.
    unsafe {
        let gl = Library::new("/System/Library/Frameworks/OpenGL.framework/OpenGL")?;
        let context = gl.get::<Current>("CGLGetCurrentContext")?();
        let error = gl.get::<SetParameter>("CGLSetParameter")?(context, SWAP_INTERVAL, &0);
        (error == 0).then_some(()).context(NO_CONTROL)
    }
}
