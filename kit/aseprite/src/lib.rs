//! An Aseprite file's frames, as Aseprite exports them, with their times and tags. Errors are
//! causes, as in "it is over the limit".

mod check;
mod tags;

use image::RgbaImage;
pub use tags::Tag;

pub const EXTENSIONS: [&str; 2] = ["aseprite", "ase"];
pub const MAX_FRAMES: usize = 2_000;

const DAMAGED: &str = "it cannot be read as an Aseprite file";
const FILE_HEADER: usize = 128;
const FRAME_HEADER: usize = 16;

/// It is asked before anything of that width and height is made or drawn, and may refuse.
pub type Allowance<'a> = &'a mut dyn FnMut([u32; 2]) -> Result<(), String>;

pub struct Frame {
    /// All visible layers together.
    pub pixels: RgbaImage,
    pub milliseconds: u32,
}

pub struct Document {
    /// There is at least one.
    pub frames: Vec<Frame>,
    pub tags: Vec<Tag>,
}

/// Whether it begins like one.
pub fn is_aseprite(bytes: &[u8]) -> bool {
    word(bytes, 4) == Some(0xA5E0) && word(bytes, FILE_HEADER + 4) == Some(0xF1FA)
}

/// Whether it has the last bytes of its last frame.
pub fn is_whole(bytes: &[u8]) -> bool {
    let after = |at: usize, _| at.checked_add(long(bytes, at)?.max(FRAME_HEADER));
    let end = word(bytes, 6).and_then(|frames| (0..frames).try_fold(FILE_HEADER, after));
    end.is_some_and(|end| end <= bytes.len())
}

pub fn read(bytes: &[u8], allow: Allowance) -> Result<Document, String> {
    match word(bytes, 6).filter(|_| is_aseprite(bytes)) {
        Some(frames @ ..=MAX_FRAMES) => read_frames(bytes, frames, allow),
        Some(_) => Err(format!("it is over the limit of {MAX_FRAMES} frames")),
        None => Err(DAMAGED.into()),
    }
}

/// It does not look at the others.
pub fn first_frame(bytes: &[u8], allow: Allowance) -> Result<RgbaImage, String> {
    Ok(read_frames(bytes, 1, allow)?.frames.remove(0).pixels)
}

fn read_frames(bytes: &[u8], count: usize, allow: Allowance) -> Result<Document, String> {
    let (copy, tags) = check::safe_copy(bytes, count, allow)?;
    let file = asefile::AsepriteFile::read(&copy[..]);
    let file = file.map_err(|error| format!("{DAMAGED} ({error})"))?;
    let (width, height) = (file.width() as u32, file.height() as u32);
    let frame = |index| {
        let frame = file.frame(index);
        Some(Frame {
            pixels: RgbaImage::from_raw(width, height, frame.image().into_raw())?,
            milliseconds: frame.duration().max(1),
        })
    };
    let frames = (0..file.num_frames()).map(frame).collect::<Option<_>>();
    Ok(Document {
        frames: frames.ok_or(DAMAGED)?,
        tags,
    })
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?).into())
}

fn long(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
