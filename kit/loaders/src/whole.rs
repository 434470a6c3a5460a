//! Telling a file that is cut off from a whole one, for the formats whose decoders do not.

use std::path::Path;

/// A file of another format counts as whole here, and is left for its loader to refuse.
pub fn is_whole(file: &Path, bytes: &[u8]) -> bool {
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    let ends_properly = match bytes {
        [] => None,
        [b'R', b'I', b'F', b'F', ..] => wav(bytes),
        [b'O', b'g', b'g', b'S', ..] => ogg(bytes),
        [0x89, b'P', b'N', b'G', ..] => png(bytes),
        _ if aseprite::EXTENSIONS.iter().any(|it| extension == *it) => {
            aseprite::is_whole(bytes).then_some(())
        }
        _ if extension == "ttf" || extension == "otf" => font(bytes),
        _ if extension == "options" => bytes.trim_ascii_end().ends_with(b")").then_some(()),
        _ => Some(()),
    };
    ends_properly.is_some()
}

fn field<const SIZE: usize>(bytes: &[u8], at: usize) -> Option<[u8; SIZE]> {
    bytes.get(at..)?.first_chunk().copied()
}

fn big_endian(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_be_bytes(field(bytes, at)?) as usize)
}

/// Goes by the samples' own length, which some programs fill in only at the end.
fn wav(bytes: &[u8]) -> Option<()> {
    let mut chunk = bytes.get(12..)?;
    loop {
        let length = u32::from_le_bytes(field(chunk, 4)?);
        let content = &chunk[8..];
        if chunk.starts_with(b"data") {
            // A program that wrote to a pipe never fills it in.
            let is_all_there =
                length == u32::MAX || (1..=content.len()).contains(&(length as usize));
            return is_all_there.then_some(());
        }
        chunk = content.get((length as usize).next_multiple_of(2)..)?;
    }
}

fn ogg(mut page: &[u8]) -> Option<()> {
    const LAST_PAGE: u8 = 4;
    loop {
        let header: [u8; 27] = field(page, 0).filter(|header| header.starts_with(b"OggS"))?;
        let (segments, content) = page[27..].split_at_checked(header[26].into())?;
        page = content.get(segments.iter().copied().map(usize::from).sum()..)?;
        if header[5] & LAST_PAGE != 0 {
            return Some(());
        }
    }
}

fn png(bytes: &[u8]) -> Option<()> {
    let mut chunk = bytes.get(8..)?;
    loop {
        let kind = field(chunk, 4)?;
        chunk = chunk.get(big_endian(chunk, 0)?.checked_add(12)?..)?;
        if kind == *b"IEND" {
            return Some(());
        }
    }
}

fn font(bytes: &[u8]) -> Option<()> {
    let tables = u16::from_be_bytes(field(bytes, 4)?);
    (0..usize::from(tables)).try_for_each(|table| {
        let entry = 12 + 16 * table;
        let (start, length) = (
            big_endian(bytes, entry + 8)?,
            big_endian(bytes, entry + 12)?,
        );
        bytes.get(start..)?.get(..length).map(drop)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_whole_only_with_its_last_bytes() {
        for file in [
            "sounds/coin.wav",
            "sounds/music/title.ogg",
            "sounds/music/title.ogg.options",
            "palette.png",
            "fonts/keepsake.ttf",
        ] {
            let file = Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("../../data")
                .join(file);
            let bytes = std::fs::read(&file).unwrap();
            assert!(is_whole(&file, &bytes), "{file:?}");
            // The very end may be padding.
            for length in std::iter::once(0).chain((4..bytes.len() - 3).step_by(7)) {
                assert!(!is_whole(&file, &bytes[..length]), "{length} of {file:?}");
            }
        }
    }
}
