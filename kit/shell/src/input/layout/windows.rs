//! The layout of the window's thread.

use super::layout_from;
use fyrox::window::Window;
use rules::options::KeyLayout;

const SCANCODE_TO_VIRTUAL_KEY: u32 = 1;
const HOLDING_NOTHING: [u8; 256] = [0; 256];
/// Keeps a dead key that is asked about from combining with the next one that is pressed.
const CHANGE_NO_STATE: u32 = 1 << 2;

#[link(name = "user32")]
unsafe extern "system" {
    safe fn MapVirtualKeyW(code: u32, direction: u32) -> u32;
    fn ToUnicode(
        virtual_key: u32,
        scancode: u32,
        held: *const u8,
        text: *mut u16,
        room: i32,
        flags: u32,
    ) -> i32;
}

pub fn layouts(_: &Window) -> Option<Vec<KeyLayout>> {
    Some(vec![layout_from(|scancode| {
        let key = MapVirtualKeyW(scancode, SCANCODE_TO_VIRTUAL_KEY);
        let (held, mut text) = (&HOLDING_NOTHING, [0; 4]);
        // SAFETY: there is a state for each of the 256 keys, and the text has the room stated.
        let written = unsafe {
            ToUnicode(
                key,
                scancode,
                held.as_ptr(),
                text.as_mut_ptr(),
                4,
                CHANGE_NO_STATE,
            )
        };
        // A dead key gives a negative count, and its accent.
        if written == 0 { 0 } else { text[0].into() }
    })])
}
