//! The clips of sheets whose frames lie side by side.

use fyrox::asset::options::BaseImportOptions;
use fyrox::material::{Material, MaterialResource};
use fyrox::resource::texture::{CompressionOptions, TextureResource, TextureWrapMode};
use fyrox::scene::dim2::rectangle::Rectangle;
use image::{ImageFormat, RgbaImage};
use proving_ground::playground::*;
use sim::animation::{self, PictureOptions, Sheets};
use sim::picture::{pixel_art, pixels_of};
use sim::scripts::prelude::*;
use sim::scripts::{self, Sprite};
use std::collections::BTreeSet;
use std::io::Cursor;

/// The first rectangle at or under the first node whose name begins so.
pub fn picture_of(graph: &Graph, name: &str) -> Handle<Node> {
    let is_it = |node: &Node| node.name().starts_with(name) && node.name() != "Coins";
    let (thing, _) = graph.pair_iter().find(|(_, node)| is_it(node)).unwrap();
    let is_picture = &mut |node: &Node| node.cast::<Rectangle>().is_some();
    graph.find(thing, is_picture).unwrap().0
}

/// Gives a rectangle another picture, and leaves its Uv Rect as it is.
pub fn repaint(graph: &mut Graph, picture: Handle<Node>, file: &[u8], options: &str) {
    let texture = animation::load(file, PictureOptions::read(options.as_bytes()).unwrap());
    let mut material = Material::standard_2d();
    material.bind(
        "diffuseTexture",
        TextureResource::new_embedded(texture.unwrap()),
    );
    let rectangle = graph[picture].cast_mut::<Rectangle>().unwrap();
    **rectangle.material_mut() = MaterialResource::new_embedded(material);
}

/// The colour that a rectangle is drawn with, which must be the same at two opposite corners.
pub fn shown(graph: &Graph, picture: Handle<Node>) -> [u8; 4] {
    let rectangle = graph[picture].cast::<Rectangle>().unwrap();
    let look = (Sheets::default().of(rectangle.material())).and_then(|it| it.look(rectangle));
    let own = (rectangle.uv_rect(), (**rectangle.material()).clone());
    let (uv, material) = look.map_or(own, |it| (it.uv, it.material));
    let texture = material.data_ref().texture("diffuseTexture").unwrap();
    let pixels = pixels_of(&texture.data_ref()).unwrap();
    let [near, far] = [0.02, 0.98].map(|it| {
        let place = uv.position + uv.size * it;
        let (x, y) = (
            place.x * pixels.width() as f32,
            place.y * pixels.height() as f32,
        );
        pixels[(x as u32, y as u32)].0
    });
    assert!(near == far || near[3] == 0 || far[3] == 0, "{uv:?}");
    near
}

fn png(picture: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Each frame's red is its column, and its green is its row.
fn sheet(side: u32, [columns, rows]: [u32; 2]) -> Vec<u8> {
    png(&RgbaImage::from_fn(side * columns, side * rows, |x, y| {
        [(x / side) as u8, (y / side) as u8, 0, 255].into()
    }))
}

/// The columns and rows that the hero shows as it walks down for a second.
fn walked(file: &[u8], options: &str) -> Vec<[u8; 2]> {
    let mut playground = Playground::drawn(&format!("@....G{}", "\n......".repeat(20)));
    let graph = &mut playground.level.scene.graph;
    let picture = picture_of(graph, "Walking");
    repaint(graph, picture, file, options);
    let mut run = playground.start();
    let frames = (0..60).map(|_| {
        run.hold(rules::input::Input::toward(0, -1), 1);
        let [column, row, ..] = shown(run.graph(), picture);
        [column, row]
    });
    Vec::from_iter(BTreeSet::from_iter(frames.skip(2)))
}

#[test]
fn an_artist_adds_frames_to_a_hero_with_the_sheet_and_its_clips_alone() {
    let options = include_str!("../../fixtures/picture_v1.options");
    let frames = |columns: std::ops::Range<u8>, row| Vec::from_iter(columns.map(|it| [it, row]));
    assert_eq!(walked(&sheet(24, [8, 8]), options), frames(2..8, 2));

    let longer = options.replace("first_frame: 2, frames: 6", "first_frame: 3, frames: 7");
    assert_eq!(walked(&sheet(24, [10, 8]), &longer), frames(3..10, 2));
    let turned = options.replacen("\"east\"", "\"south\"", 1);
    assert_eq!(walked(&sheet(24, [8, 8]), &turned), frames(2..8, 0));
    let slower = options.replace("frames_per_second: 0.0", "frames_per_second: 2.5");
    assert_eq!(walked(&sheet(24, [8, 8]), &slower), frames(2..5, 2));
    // Twice as fine, and with no clips at all.
    assert_eq!(walked(&sheet(48, [8, 8]), options), frames(2..8, 2));
    assert_eq!(walked(&sheet(24, [8, 8]), "()"), frames(2..8, 2));
}

#[test]
fn a_sprite_keeps_to_its_own_fields_until_its_sheet_has_a_clip_with_a_speed() {
    let mut playground = Playground::edited("@.....G", |draft| {
        let cell = rules::grid::Cell { x: 3, y: 0 };
        draft.place("gauntlet/coin", "Coins", cell).unwrap();
    });
    let mut frames = |clip: &str| {
        let graph = &mut playground.level.scene.graph;
        let picture = picture_of(graph, "Coin");
        let options = format!("(version: 1, frame_width: 16, frame_height: 16, clips: [{clip}])");
        repaint(graph, picture, &sheet(16, [4, 2]), &options);
        *scripts::of_mut::<Sprite>(graph, picture).unwrap().frames = 2;
        let mut run = playground.start();
        let frames = (0..60).map(|_| {
            run.hold(STILL, 1);
            let [column, row, ..] = shown(run.graph(), picture);
            4 * row + column
        });
        Vec::from_iter(BTreeSet::from_iter(frames))
    };
    assert_eq!(frames(""), [0, 1]);
    assert_eq!(frames("(frames: 7, frames_per_second: 0.0)"), [0, 1]);
    assert_eq!(frames("(first_frame: 1, frames: 3)"), [0, 1]);
    assert_eq!(frames("(frames: 7)"), [0, 1, 2, 3, 4, 5, 6]);
}

/// Those of a designer's own, from before sheets had clips, are like that.
#[test]
fn sheets_without_clips_show_the_frames_that_ours_do() {
    let mut playground = Playground::of_file("tests/fixtures/dungeon_v1.rgs");
    let mut watch = |has_clips: bool| {
        let held = playground
            .engine
            .engine
            .resource_manager
            .state()
            .resources();
        let textures = held.iter().filter_map(|it| it.try_cast());
        for texture in textures.filter(|_: &TextureResource| !has_clips) {
            // A texture is known by this.
            if let Some(texture) = texture.data_ref().as_loaded_mut() {
                texture.cache_index = Default::default();
            }
        }
        let mut run = playground.start();
        let mut bot = game::TOOLBOX.bot(&run).unwrap();
        let frames = (0..2_500).map(|_| {
            run.step(bot(run.graph())).unwrap();
            let pictures = run
                .graph()
                .linear_iter()
                .filter_map(|it| it.cast::<Rectangle>());
            Vec::from_iter(pictures.map(|it| it.uv_rect().position))
        });
        Vec::from_iter(frames)
    };
    let (ours, bare) = (watch(true), watch(false));
    assert_eq!(ours.iter().zip(&bare).position(|(a, b)| a != b), None);
    assert!(ours.windows(2).filter(|it| it[0] != it[1]).count() > 500);
}

#[test]
fn options_keep_their_clips_and_the_engines_own_still_open() {
    let text = include_str!("../../fixtures/picture_v1.options");
    let mut options = PictureOptions::read(text.as_bytes()).unwrap();
    assert_eq!(
        (options.clips[1].name.as_str(), options.frame_width),
        ("walk", 24)
    );
    assert_eq!(options.to_text(), text);

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.png.options");
    let wrapping = |options| {
        animation::load(&sheet(1, [1, 1]), options)
            .unwrap()
            .s_wrap_mode()
    };
    options
        .texture
        .set_s_wrap_mode(TextureWrapMode::ClampToEdge);
    assert!(options.save(&file));
    let saved = PictureOptions::read(&std::fs::read(file).unwrap()).unwrap();
    assert_eq!(saved.clips, options.clips);
    assert_eq!(wrapping(saved), TextureWrapMode::ClampToEdge);
    let engines = PictureOptions::read(b"(s_wrap_mode: MirroredRepeat, anisotropy: 1.0)");
    assert_eq!(wrapping(engines.unwrap()), TextureWrapMode::MirroredRepeat);

    for (text, cause) in [
        ("(clips: [(frames: -1)])", "damaged"),
        ("(version: 2)", "newer"),
    ] {
        let flaw = host::options_flaw("a.png".as_ref(), text.as_bytes()).unwrap();
        assert!(flaw.contains(cause), "{flaw}");
    }
}

#[test]
fn a_compressed_picture_keeps_its_colours_and_transparency() {
    let picture = RgbaImage::from_fn(8, 8, |x, y| match (x / 4, y / 4) {
        (0, 0) => [255, 0, 0, 255].into(),
        (1, 0) => [0, 255, 0, 128].into(),
        _ => [0, 0, 255, 255].into(),
    });
    let options = pixel_art().with_compression(CompressionOptions::Quality);
    let texture = sim::picture::decode(&png(&picture), options).unwrap();
    assert!(texture.data().len() < picture.len());
    let read = pixels_of(&texture).unwrap();
    let apart = read.iter().zip(picture.iter()).map(|(a, b)| a.abs_diff(*b));
    assert!(apart.max() < Some(9), "{read:?}");
}
