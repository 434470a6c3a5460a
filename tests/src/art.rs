//! Writing Aseprite files.

/// A square one, with one layer.
#[derive(Clone)]
pub struct AsepriteFile {
    side: u16,
    frames: Vec<(u16, Vec<u8>)>,
    tags: Vec<Vec<u8>>,
}

/// A tag's direction, as the file numbers it.
#[derive(Clone, Copy)]
pub enum Direction {
    Forward,
    Reverse,
    PingPong,
    PingPongReverse,
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|it| it.to_le_bytes()).collect()
}

/// With the length of the whole in front.
fn measured(parts: &[Vec<u8>]) -> Vec<u8> {
    let bytes = parts.concat();
    [(bytes.len() as u32 + 4).to_le_bytes().into(), bytes].concat()
}

impl AsepriteFile {
    pub fn new(side: u16) -> Self {
        let (frames, tags) = Default::default();
        Self { side, frames, tags }
    }

    /// Adds one that is all of one colour.
    #[must_use]
    pub fn frame(mut self, colour: [u8; 4], milliseconds: u16) -> Self {
        let pixels = colour.repeat(usize::from(self.side).pow(2));
        let cel = [vec![0; 9], words(&[self.side; 2]), pixels].concat();
        self.frames.push((milliseconds, cel));
        self
    }

    /// Adds one whose cel is linked to that of an earlier frame.
    #[must_use]
    pub fn frame_like(mut self, earlier: u16, milliseconds: u16) -> Self {
        let cel = [words(&[1]), vec![0; 7], words(&[earlier])].concat();
        self.frames.push((milliseconds, cel));
        self
    }

    /// From one frame to another, counted from 0.
    #[must_use]
    pub fn tag(mut self, name: &str, frames: [u16; 2], direction: Direction, repeat: u16) -> Self {
        let head = [words(&frames), vec![direction as u8], words(&[repeat])];
        let name = [words(&[name.len() as u16]), name.into()];
        (self.tags).push([head.concat(), vec![0; 10], name.concat()].concat());
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let layer = measured(&[words(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 0])]);
        let count = self.tags.len() as u16;
        let tags = measured(&[words(&[0x2018, count, 0, 0, 0, 0]), self.tags.concat()]);
        let (mut file, mut chunks) = (Vec::new(), vec![layer, tags]);
        for (milliseconds, cel) in &self.frames {
            chunks.push(measured(&[
                words(&[0x2005, 0, 0, 0]),
                vec![255],
                cel.clone(),
            ]));
            let header = words(&[0xF1FA, chunks.len() as u16, *milliseconds, 0, 0, 0]);
            file.extend(measured(&[header, std::mem::take(&mut chunks).concat()]));
        }
        let header = words(&[0xA5E0, self.frames.len() as u16, self.side, self.side, 32]);
        measured(&[header, vec![0; 114], file])
    }
}
