//! The one kind of WAV file that the decoder misreads.

use std::ops::Range;

fn chunk(wav: &[u8], name: &[u8; 4]) -> Option<Range<usize>> {
    let mut at = 12;
    loop {
        let (own_name, length) = wav.get(at..at + 8)?.split_first_chunk()?;
        let (start, length) = (at + 8, u32::from_le_bytes(*length.first_chunk()?) as usize);
        if own_name == name {
            return Some(start..wav.len().min(start + length));
        }
        at = start + length.next_multiple_of(2);
    }
}

/// Makes a file with 24-bit samples in four bytes each an ordinary 32-bit one, and leaves any other
/// as it is. The standard puts the spare byte first, but `arecord` and others put it last.
pub fn widen_padded_samples(wav: &mut [u8]) -> Option<()> {
    const PCM: usize = 1;
    const EXTENSIBLE: usize = 0xfffe;
    const BITS: usize = 14;
    wav.starts_with(b"RIFF").then_some(())?;
    let (format, data) = (chunk(wav, b"fmt ")?, chunk(wav, b"data")?);
    let field = |at: usize| {
        let bytes = wav[format.clone()].get(at..)?.first_chunk()?;
        Some(usize::from(u16::from_le_bytes(*bytes)))
    };
    let (channels, frame_bytes) = (field(2)?, field(12)?);
    let used_bits = match field(0)? {
        PCM => field(BITS)?,
        EXTENSIBLE => field(18)?,
        _ => return None,
    };
    if used_bits == 24 && frame_bytes == 4 * channels {
        wav[format.start + BITS] = 32;
        let (samples, _) = wav[data].as_chunks_mut();
        if samples.iter().any(|sample| sample[0] != 0) {
            for sample in samples {
                *sample = (u32::from_le_bytes(*sample) << 8).to_le_bytes();
            }
        }
    }
    Some(())
}
