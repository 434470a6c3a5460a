//! The layout of the current input source. Only the main thread may ask for it.

use super::layout_from;
use fyrox::window::Window;
use rules::options::KeyLayout;
use std::ffi::{c_ulong, c_void};

const FOR_DISPLAY: u16 = 3;
const NO_DEAD_KEYS: u32 = 1;

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: *const c_void;
    fn TISCopyCurrentKeyboardLayoutInputSource() -> *const c_void;
    fn TISGetInputSourceProperty(source: *const c_void, key: *const c_void) -> *const c_void;
    fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const u8,
        key: u16,
        action: u16,
        modifiers: u32,
        keyboard_type: u32,
        options: u32,
        dead_key_state: *mut u32,
        room: c_ulong,
        length: *mut c_ulong,
        text: *mut u16,
    ) -> i32;
}

#[link(name = "CoreFoundation", kind = "framework")]
unsafe extern "C" {
    fn CFDataGetBytePtr(data: *const c_void) -> *const u8;
    fn CFRelease(object: *const c_void);
}

pub fn layouts(_: &Window) -> Option<Vec<KeyLayout>> {
    // SAFETY: both pointers are checked, the source owns the data and is released after its last
    // use, and the text has the room stated.
    unsafe {
        let source = TISCopyCurrentKeyboardLayoutInputSource();
        if source.is_null() {
            return None;
        }
        let data = TISGetInputSourceProperty(source, kTISPropertyUnicodeKeyLayoutData);
        let sign_of = |scancode: u32| {
            let (mut dead_key_state, mut length, mut text) = (0, 0, [0; 4]);
            UCKeyTranslate(
                CFDataGetBytePtr(data),
                scancode as u16,
                FOR_DISPLAY,
                0,
                LMGetKbdType().into(),
                NO_DEAD_KEYS,
                &mut dead_key_state,
                4,
                &mut length,
                text.as_mut_ptr(),
            );
            u32::from(text[0])
        };
        let layouts = (!data.is_null()).then(|| vec![layout_from(sign_of)]);
        CFRelease(source);
        layouts
    }
}
