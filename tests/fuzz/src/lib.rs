//! What the fuzz targets share. `docs/programmers/testing.md` is the guide.

pub mod mutate;
pub mod play;
pub mod replay;

/// The same text as Windows programs save it.
pub fn as_saved_on_windows(bytes: &[u8]) -> Vec<Vec<u8>> {
    let text = str::from_utf8(bytes).ok();
    let Some(text) = text.filter(|text| !text.contains(['\r', '\u{feff}'])) else {
        return Vec::new();
    };
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    vec![text.into_bytes(), utf16]
}
