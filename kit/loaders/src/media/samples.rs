//! A sound file's samples, one after another.

use std::f32::consts::FRAC_1_SQRT_2;
use std::io::Cursor;
use std::sync::Arc;
use symphonia::core::audio::{Channels, SampleBuffer};
use symphonia::core::codecs::{CODEC_TYPE_OPUS, Decoder};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatOptions, FormatReader};
use symphonia::core::io::MediaSourceStream;

/// In frames per second.
const RATES: std::ops::RangeInclusive<u32> = 1_000..=768_000;

/// Mono, or left and right by turns. More channels are mixed down to two.
pub struct Samples {
    pub rate: usize,
    pub channels: usize,
    /// As the file states it.
    pub frames: Option<u64>,
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn Decoder>,
    track: u32,
    packet: std::vec::IntoIter<f32>,
}

impl Samples {
    pub fn open(file: Arc<[u8]>) -> Result<Self, String> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(file)), Default::default());
        let options = FormatOptions {
            // Otherwise an encoder's padding is heard each time that music loops.
            enable_gapless: true,
            ..Default::default()
        };
        let probe = symphonia::default::get_probe();
        let found = probe.format(&Default::default(), source, &options, &Default::default());
        let reader = found.map_err(cause)?.format;
        let track = reader.default_track().ok_or("it holds no sound")?;
        let format = &track.codec_params;
        if format.codec == CODEC_TYPE_OPUS {
            return Err("it is Ogg Opus, and the game plays only Ogg Vorbis and WAV".into());
        }
        let decoder = symphonia::default::get_codecs().make(format, &Default::default());
        let decoder = decoder.map_err(cause)?;
        let rate = format.sample_rate.unwrap_or_default();
        if !RATES.contains(&rate) {
            let (lowest, highest) = RATES.into_inner();
            return Err(format!(
                "its sample rate is {rate} Hz, and must be from {lowest} to {highest}"
            ));
        }
        Ok(Self {
            rate: rate as usize,
            channels: format.channels.unwrap_or_default().count().clamp(1, 2),
            frames: format.n_frames,
            track: track.id,
            decoder,
            reader,
            packet: Default::default(),
        })
    }

    /// A packet that does not decode is skipped, as players of music do.
    fn next_packet(&mut self) -> Option<Vec<f32>> {
        let packet = self.reader.next_packet().ok()?;
        let decoded = (packet.track_id() == self.track).then(|| self.decoder.decode(&packet));
        let Some(Ok(decoded)) = decoded else {
            return Some(Vec::new());
        };
        let spec = *decoded.spec();
        let mut buffer = SampleBuffer::<f32>::new(decoded.capacity() as u64, spec);
        buffer.copy_interleaved_ref(decoded);
        // A float file may hold anything, and the mixer would pass it on to the speakers.
        for sample in buffer.samples_mut() {
            *sample = if sample.is_nan() {
                0.0
            } else {
                sample.clamp(-1.0, 1.0)
            };
        }
        Some(match spec.channels.count() {
            1 | 2 => buffer.samples().to_vec(),
            _ => mixed_down(buffer.samples(), spec.channels),
        })
    }
}

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        while self.packet.len() == 0 {
            self.packet = self.next_packet()?.into_iter();
        }
        self.packet.next()
    }
}

/// Each side gets its own speakers and a share of the middle ones, scaled so that it cannot clip.
fn mixed_down(samples: &[f32], channels: Channels) -> Vec<f32> {
    let left = Channels::FRONT_LEFT | Channels::SIDE_LEFT | Channels::REAR_LEFT;
    let right = Channels::FRONT_RIGHT | Channels::SIDE_RIGHT | Channels::REAR_RIGHT;
    let shares = [(left, right), (right, left)].map(|(own, other)| {
        let share = |channel| match channel {
            _ if own.contains(channel) => 1.0,
            _ if other.contains(channel) => 0.0,
            _ => FRAC_1_SQRT_2,
        };
        let total = channels.iter().map(share).sum::<f32>().max(1.0);
        Vec::from_iter(channels.iter().map(|channel| share(channel) / total))
    });
    let mix = |frame: &[f32], shares: &[f32]| frame.iter().zip(shares).map(|(a, b)| a * b).sum();
    let frames = samples.chunks_exact(channels.count());
    (frames.flat_map(|frame| shares.each_ref().map(|side| mix(frame, side)))).collect()
}

fn cause(error: Error) -> String {
    match error {
        Error::IoError(_) => "it is cut off, or is no WAV or Ogg Vorbis file".into(),
        Error::Unsupported(what) if what.contains("probe") => {
            "it is no WAV or Ogg Vorbis file".into()
        }
        Error::Unsupported(what) => format!("the game cannot play its encoding ({what})"),
        error => format!("it is damaged ({error})"),
    }
}
