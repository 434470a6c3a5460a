//! `asefile` refuses a whole file for one tag that is set to Ping-pong Reverse, so tags are read here.

use crate::word;

/// A named run of frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    pub name: String,
    /// Counted from 0.
    pub first_frame: u32,
    pub frames: u32,
    pub backwards: bool,
    pub ping_pong: bool,
    /// How many passes it makes. 0 is for ever.
    pub repeat: u32,
}

/// Each is cut to the file's `frames`. `None` if the chunk is damaged.
pub(crate) fn read(chunk: &[u8], frames: usize) -> Option<Vec<Tag>> {
    let (mut tags, mut rest) = (Vec::new(), chunk.get(10..)?);
    for _ in 0..word(chunk, 0)? {
        let tag: &[u8];
        (tag, rest) = rest.split_at_checked(19 + word(rest, 17)?)?;
        let (first, last) = (word(tag, 0)?, word(tag, 2)?.min(frames - 1));
        if first <= last {
            tags.push(Tag {
                name: String::from_utf8_lossy(&tag[19..]).into(),
                first_frame: first as u32,
                frames: (last - first + 1) as u32,
                backwards: matches!(tag[4], 1 | 3),
                ping_pong: matches!(tag[4], 2 | 3),
                repeat: word(tag, 5)? as u32,
            });
        }
    }
    Some(tags)
}
