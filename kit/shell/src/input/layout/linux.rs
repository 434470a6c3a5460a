//! The XKB keymap of X11 or Wayland, over a connection of its own.

use super::layout_from;
use fyrox::platform::wayland::WindowExtWayland;
use fyrox::window::Window;
use rules::options::KeyLayout;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::ptr::{null, null_mut};
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_keyboard::{self, WlKeyboard};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::{self, Capability, WlSeat};
use wayland_client::{Connection, Dispatch, QueueHandle, WEnum};
use x11rb::xcb_ffi::XCBConnection;
use xkbcommon_dl::x11::{xkb_x11_setup_xkb_extension_flags, xkbcommon_x11_option};
use xkbcommon_dl::{
    XkbCommon, xkb_context, xkb_context_flags, xkb_keymap, xkb_keymap_compile_flags,
    xkb_keymap_format, xkb_state_component, xkbcommon_option,
};

/// XKB numbers its keys from this.
const FIRST_KEYCODE: u32 = 8;
const NO_FLAGS: xkb_keymap_compile_flags = xkb_keymap_compile_flags::XKB_KEYMAP_COMPILE_NO_FLAGS;

pub fn layouts(window: &Window) -> Option<Vec<KeyLayout>> {
    let xkb = xkbcommon_option()?;
    // SAFETY: the context is checked, and is freed only after its last use.
    unsafe {
        let context = (xkb.xkb_context_new)(xkb_context_flags::XKB_CONTEXT_NO_DEFAULT_INCLUDES);
        let context = context.as_mut()?;
        let layouts = match window.xdg_toplevel() {
            Some(_) => of_wayland(xkb, context),
            None => of_x11(xkb, context).map(|layout| vec![layout]),
        };
        (xkb.xkb_context_unref)(context);
        layouts
    }
}

/// A keymap holds each of the layouts that the player switches between.
fn layout(xkb: &XkbCommon, keymap: &mut xkb_keymap, index: u32) -> KeyLayout {
    let keymap = std::ptr::from_mut(keymap);
    // SAFETY: the keymap is alive, and the list has as many symbols as the call says.
    layout_from(|scancode| unsafe {
        let (key, mut symbols) = (scancode + FIRST_KEYCODE, null());
        match (xkb.xkb_keymap_key_get_syms_by_level)(keymap, key, index, 0, &mut symbols) {
            1 => (xkb.xkb_keysym_to_utf32)(*symbols),
            _ => 0,
        }
    })
}

fn of_x11(xkb: &XkbCommon, context: &mut xkb_context) -> Option<KeyLayout> {
    let (x11, (connection, _)) = (xkbcommon_x11_option()?, XCBConnection::connect(None).ok()?);
    let raw = connection.get_raw_xcb_connection();
    let flags = xkb_x11_setup_xkb_extension_flags::XKB_X11_SETUP_XKB_EXTENSION_NO_FLAGS;
    // SAFETY: the connection outlives the calls, the null pointers are optional results, and the
    // keymap and the state are checked before use and freed after it.
    unsafe {
        let (major, minor, event, error) = (null_mut(), null_mut(), null_mut(), null_mut());
        (x11.xkb_x11_setup_xkb_extension)(raw, 1, 0, flags, major, minor, event, error);
        let device = (x11.xkb_x11_get_core_keyboard_device_id)(raw);
        let keymap = (x11.xkb_x11_keymap_new_from_device)(context, raw, device, NO_FLAGS);
        let keymap = keymap.as_mut()?;
        let state = (x11.xkb_x11_state_new_from_device)(keymap, raw, device);
        let in_use = state.as_mut().map(|state| {
            let part = xkb_state_component::XKB_STATE_LAYOUT_EFFECTIVE;
            layout(xkb, keymap, (xkb.xkb_state_serialize_layout)(state, part))
        });
        (xkb.xkb_state_unref)(state);
        (xkb.xkb_keymap_unref)(keymap);
        in_use
    }
}

/// Only the connection with the focus is told which layout is in use, so this gives them all.
fn of_wayland(xkb: &XkbCommon, context: &mut xkb_context) -> Option<Vec<KeyLayout>> {
    let connection = Connection::connect_to_env().ok()?;
    let (globals, mut queue) = registry_queue_init::<Keymap>(&connection).ok()?;
    let _seat: WlSeat = globals.bind(&queue.handle(), 1..=1, ()).ok()?;
    let mut received = Keymap(None);
    // The first answer says whether there is a keyboard, and the second has its keymap.
    queue.roundtrip(&mut received).ok()?;
    queue.roundtrip(&mut received).ok()?;
    let text = received.0?;
    let text = text.split(|&byte| byte == 0).next()?;
    let format = xkb_keymap_format::XKB_KEYMAP_FORMAT_TEXT_V1;
    // SAFETY: the text has that length, and the keymap is checked before use and freed after it.
    unsafe {
        let (start, length) = (text.as_ptr().cast(), text.len());
        let keymap = (xkb.xkb_keymap_new_from_buffer)(context, start, length, format, NO_FLAGS);
        let keymap = keymap.as_mut()?;
        let indices = 0..(xkb.xkb_keymap_num_layouts)(keymap);
        let all = indices.map(|index| layout(xkb, keymap, index)).collect();
        (xkb.xkb_keymap_unref)(keymap);
        Some(all)
    }
}

/// Its text, once the compositor has sent it.
struct Keymap(Option<Vec<u8>>);

impl Dispatch<WlRegistry, GlobalListContents> for Keymap {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

impl Dispatch<WlSeat, ()> for Keymap {
    fn event(
        _: &mut Self,
        seat: &WlSeat,
        event: wl_seat::Event,
        _: &(),
        _: &Connection,
        queue: &QueueHandle<Self>,
    ) {
        if let wl_seat::Event::Capabilities {
            capabilities: WEnum::Value(has),
        } = event
            && has.contains(Capability::Keyboard)
        {
            seat.get_keyboard(queue, ());
        }
    }
}

impl Dispatch<WlKeyboard, ()> for Keymap {
    fn event(
        received: &mut Self,
        _: &WlKeyboard,
        event: wl_keyboard::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let wl_keyboard::Event::Keymap { fd, size, .. } = event {
            let mut text = vec![0; size as usize];
            // The file is shared with other programs, so its position must not move.
            let read = File::from(fd).read_exact_at(&mut text, 0);
            received.0 = read.is_ok().then_some(text);
        }
    }
}
