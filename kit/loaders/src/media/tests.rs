use super::*;
use fyrox::resource::texture::TexturePixelKind;
use fyrox::scene::sound::{SoundBufferResource, SoundEngine, Status};
use fyrox_sound::{context::SoundContext, source::SoundSourceBuilder};
use image::{ColorType, DynamicImage, ImageFormat, Rgba, RgbaImage};
use std::io::Cursor;

const OPUS: &[u8] = include_bytes!("../../../../tests/fixtures/tone_opus.ogg");
const MUSIC: &[u8] = include_bytes!("../../../../data/sounds/music/title.ogg");

fn wav(rate: u32, channels: u16, bits: u16, bytes_each: u16, samples: &[u8]) -> Vec<u8> {
    let (frame, length) = (channels * bytes_each, samples.len() as u32);
    let parts: [&[u8]; 11] = [
        b"RIFF",
        &(36 + length).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0\x01\0",
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(frame)).to_le_bytes(),
        &frame.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &length.to_le_bytes(),
        samples,
    ];
    parts.concat()
}

fn wav_16(rate: u32, channels: u16, samples: impl IntoIterator<Item = i16>) -> Vec<u8> {
    let bytes = Vec::from_iter(samples.into_iter().flat_map(i16::to_le_bytes));
    wav(rate, channels, 16, 2, &bytes)
}

fn sound(bytes: &[u8], stream: bool) -> SoundBuffer {
    sound::decode(bytes, SoundBufferImportOptions { stream }).unwrap()
}

/// The left channel, as the engine's mixer plays it in a loop.
fn heard(sound: SoundBuffer, frames: usize) -> Vec<f32> {
    let source = SoundSourceBuilder::new()
        .with_buffer(SoundBufferResource::new_embedded(sound))
        .with_spatial_blend_factor(0.0)
        .with_looping(true)
        .with_status(Status::Playing);
    let (engine, context) = (SoundEngine::without_device(), SoundContext::new());
    context.state().add_source(source.build().unwrap());
    engine.state().add_context(context);
    let (mut left, mut block) = (
        Vec::new(),
        vec![(0.0, 0.0); fyrox_sound::engine::State::render_buffer_len()],
    );
    while left.len() < frames {
        engine.state().render(&mut block);
        left.extend(block.iter().map(|frame| frame.0));
    }
    left.truncate(frames);
    left
}

#[test]
fn a_sound_of_any_length_and_rate_plays_streamed_or_not() {
    for frames in [1, 2, 441, 1_152, 1_153, 44_100, 88_200] {
        for rate in [8_000, 44_100, 48_000, 192_000] {
            for stream in [false, true] {
                let file = wav_16(rate, 1, vec![16_384; frames]);
                let heard = heard(sound(&file, stream), 100_000);
                let quietest = if frames == 1 { 0.0 } else { 0.499 };
                let is_right =
                    heard[0] == 0.5 && heard.iter().all(|it| (quietest..0.501).contains(it));
                assert!(is_right, "{frames} frames at {rate} Hz, stream = {stream}");
            }
        }
    }
}

#[test]
fn a_stream_gives_every_sample_in_order_and_loops_without_a_gap() {
    let ramp = (0..50_000).map(|frame| (frame % 30_011) as i16);
    let file = wav_16(44_100, 2, ramp.clone().flat_map(|left| [left, -1]));
    let stream = sound(&file, true);
    assert!(matches!(stream, SoundBuffer::Streaming(_)));
    let expected = ramp
        .cycle()
        .take(120_000)
        .map(|it| f32::from(it) / 32_768.0);
    assert!(heard(stream, 120_000).into_iter().eq(expected));
}

#[test]
fn ogg_vorbis_has_the_length_that_its_last_page_states() {
    let last_page = MUSIC.windows(5).rposition(|it| it == b"OggS\0").unwrap();
    let stated = u64::from_le_bytes(*MUSIC[last_page + 6..].first_chunk().unwrap()) as usize;
    let lengths = [false, true].map(|stream| sound(MUSIC, stream).channel_duration_in_samples());
    assert_eq!(lengths, [stated; 2]);
}

#[test]
fn samples_of_24_bits_in_four_bytes_are_read_wherever_the_spare_byte_is() {
    for shift in [0, 8] {
        let samples = [0x40_0001i32, -0x20_0000].map(|it| (it << shift).to_le_bytes());
        let sound = sound(&wav(48_000, 1, 24, 4, &samples.concat()), false);
        assert_eq!(sound.samples(), [0.5 + 0.5f32.powi(23), -0.25]);
    }
}

#[test]
fn surround_sound_is_mixed_down_to_two_sides() {
    let [left_alone, centre_alone] = [0, 2].map(|channel| {
        let frame = (0..6).map(|own| i16::from(own == channel) * 16_384);
        let sound = sound(&wav_16(44_100, 6, frame.cycle().take(12)), false);
        (sound.samples()[0], sound.samples()[1])
    });
    assert!(left_alone.0 > 0.1 && left_alone.1 == 0.0);
    assert!(centre_alone.0 > 0.1 && centre_alone.0 == centre_alone.1);
}

fn png(picture: &DynamicImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
fn grey_and_16_bit_pictures_become_8_bit_colour() {
    let grey = |x, y| (x * 80 + y * 20) as u8;
    let pixels = RgbaImage::from_fn(3, 2, |x, y| Rgba([grey(x, y), grey(x, y), grey(x, y), 128]));
    let picture = DynamicImage::from(pixels);
    for kind in [
        picture.to_luma8().into(),
        picture.to_luma16().into(),
        picture.to_luma_alpha8().into(),
        picture.to_luma_alpha16().into(),
        picture.to_rgb16().into(),
        DynamicImage::from(picture.to_rgba16()),
    ] {
        let texture = picture::decode(&png(&kind), picture::pixel_art()).unwrap();
        let alpha = if kind.color().has_alpha() { 128 } else { 255 };
        let expected = [0, 80, 160, 20, 100, 180].map(|it| [it, it, it, alpha]);
        assert_eq!(texture.pixel_kind(), TexturePixelKind::RGBA8);
        assert_eq!(texture.data(), expected.concat(), "{:?}", kind.color());
    }
}

#[test]
fn a_file_that_cannot_be_used_has_its_real_cause() {
    let small = png(&DynamicImage::new(8, 8, ColorType::Rgba8));
    let wide = png(&DynamicImage::new(16_385, 1, ColorType::L8));
    for (file, bytes, cause) in [
        ("a.ogg", OPUS, "it is Ogg Opus"),
        ("a.ogg", &MUSIC[..100], "it is cut off"),
        ("a.WAV", b"<html>Not found</html>", "it is no WAV or Ogg"),
        ("a.wav", &wav_16(1, 1, [0; 9]), "its sample rate is 1 Hz"),
        ("a.png", &small[..50], "it is cut off"),
        ("a.png", b"<html>Not found</html>", "it is not a picture"),
        ("a.png", &wide, "it is 16385 by 1 pixels"),
    ] {
        let flaw = media_flaw(file.as_ref(), bytes).unwrap_or_default();
        assert!(flaw.starts_with(cause), "{flaw:?} for {cause:?}");
    }
    assert_eq!(media_flaw("a.png".as_ref(), &small), None);
}
