//! Giving the engine's mixer a sound in a form that it plays safely.
//!
//! The engine's own decoder takes a sound to end where its last packet begins, so a sound of one
//! packet lasts no time, and the mixer panics.

use super::{samples::Samples, wav};
use fyrox::scene::sound::{
    DataSource, SAMPLE_RATE, SoundBuffer, SoundBufferImportOptions, SoundError,
};
use fyrox_sound::buffer::{RawStreamingDataSource, streaming::StreamingBuffer};
use std::sync::Arc;
use std::time::Duration;

/// Of a sound that is held whole in memory: 12 minutes of stereo at 44,100 Hz.
const MAX_SAMPLES: usize = 64_000_000;
/// In frames. The mixer reads this much of a stream at a time.
const BLOCK: usize = StreamingBuffer::STREAM_SAMPLE_COUNT;

pub fn decode(bytes: &[u8], options: SoundBufferImportOptions) -> Result<SoundBuffer, String> {
    let mut file = bytes.to_vec();
    wav::widen_padded_samples(&mut file);
    let file = Arc::<[u8]>::from(file);
    let mut source = Samples::open(file.clone())?;
    let (rate, channels) = (source.rate, source.channels);
    let mut samples: Vec<_> = source.by_ref().take(BLOCK * channels).collect();

    let stated = source.frames.unwrap_or_default();
    let is_too_long = stated > (MAX_SAMPLES / channels) as u64;
    // The mixer can overrun its output between two blocks of a stream that it has to stretch.
    let can_stream =
        rate >= SAMPLE_RATE as usize && stated > 0 && samples.len() == BLOCK * channels;
    if can_stream && (options.stream || is_too_long) {
        let stream = DataSource::RawStreaming(Box::new(Stream::open(file)?));
        return SoundBuffer::raw_streaming(stream).map_err(|error| error.to_string());
    }

    samples.extend(source.take(MAX_SAMPLES));
    if samples.is_empty() {
        return Err("it holds no sound".into());
    }
    if samples.len() > MAX_SAMPLES {
        return Err(format!(
            "it has over {MAX_SAMPLES} samples, and one that long needs a sample rate of {SAMPLE_RATE} Hz or more"
        ));
    }
    // The mixer resamples between two frames, and would loop over a single one for ever.
    samples.resize(samples.len().max(2 * channels), 0.0);
    whole(rate, channels, samples)
}

pub fn silence() -> Result<SoundBuffer, String> {
    whole(SAMPLE_RATE as usize, 1, vec![0.0; BLOCK / 10])
}

fn whole(
    sample_rate: usize,
    channel_count: usize,
    samples: Vec<f32>,
) -> Result<SoundBuffer, String> {
    let source = DataSource::Raw {
        sample_rate,
        channel_count,
        samples,
    };
    SoundBuffer::raw_generic(source).map_err(|error| error.to_string())
}

/// Music, decoded as it plays.
struct Stream {
    file: Arc<[u8]>,
    source: Samples,
    /// Samples since the last seek.
    given: usize,
    /// Of each channel.
    latest: [f32; 2],
}

impl Stream {
    fn open(file: Arc<[u8]>) -> Result<Self, String> {
        Ok(Self {
            source: Samples::open(file.clone())?,
            file,
            given: 0,
            latest: [0.0; 2],
        })
    }
}

impl std::fmt::Debug for Stream {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Stream")
    }
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        // The mixer can panic on an empty last block, so a stream that ends with a whole one
        // repeats its last frame.
        let channels = self.source.channels;
        let begins_block = self.given % (BLOCK * channels) < channels;
        let latest = &mut self.latest[self.given % channels];
        *latest = self.source.next().or(begins_block.then_some(*latest))?;
        self.given += 1;
        Some(*latest)
    }
}

impl RawStreamingDataSource for Stream {
    fn sample_rate(&self) -> usize {
        self.source.rate
    }

    fn channel_count(&self) -> usize {
        self.source.channels
    }

    fn time_seek(&mut self, time: Duration) -> Result<(), SoundError> {
        *self = Self::open(self.file.clone()).map_err(|_| SoundError::UnsupportedFormat)?;
        let frames = (time.as_secs_f64() * self.source.rate as f64) as usize;
        let skipped = frames * self.source.channels;
        self.source.by_ref().take(skipped).for_each(drop);
        Ok(())
    }

    fn channel_duration_in_samples(&self) -> usize {
        self.source.frames.unwrap_or_default() as usize
    }
}
