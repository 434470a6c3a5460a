//! Scenes drawn with no graphics card, pixel by pixel.

use fyrox::core::algebra::{UnitQuaternion, Vector2, Vector3};
use fyrox::core::{color::Color, math::Rect, pool::Handle};
use fyrox::material::{Material, MaterialResource};
use fyrox::resource::texture::{Texture, TextureKind, TexturePixelKind, TextureResource};
use fyrox::scene::dim2::rectangle::RectangleBuilder;
use fyrox::scene::tilemap::tileset::{
    TileBounds, TileData, TileDefinition, TileMaterialBounds, TileSet, TileSetPage,
    TileSetPageSource, TileSetResource,
};
use fyrox::scene::tilemap::{OrthoTransform, TileDefinitionHandle, TileMapBuilder, Tiles};
use fyrox::scene::{base::BaseBuilder, graph::Graph, node::Node, transform::TransformBuilder};
use image::{Rgb, RgbImage, imageops};
use proving_ground::playground::Playground;
use rules::grid::Cell;
use sim::portrait::{Portrait, TooLarge};

/// Of a tile on the sheet. It is odd, and not the game's.
const SIDE: u32 = 7;

/// Three tiles in a row, with no two pixels alike.
fn sheet() -> RgbImage {
    RgbImage::from_fn(3 * SIDE, SIDE, |x, y| {
        Rgb([x as u8 * 10, y as u8 * 30, 200])
    })
}

fn part(image: &RgbImage, column: u32) -> RgbImage {
    imageops::crop_imm(image, column * SIDE, 0, SIDE, SIDE).to_image()
}

fn material() -> MaterialResource {
    let (width, height) = sheet().dimensions();
    let kind = TextureKind::Rectangle { width, height };
    let texture = Texture::from_bytes(kind, TexturePixelKind::RGB8, sheet().into_raw()).unwrap();
    let mut material = Material::standard_2d();
    material.bind("diffuseTexture", TextureResource::new_embedded(texture));
    MaterialResource::new_embedded(material)
}

fn placed(x: f32, y: f32, z: f32) -> TransformBuilder {
    TransformBuilder::new().with_local_position(Vector3::new(-x, y, z))
}

fn base(transform: TransformBuilder) -> BaseBuilder {
    BaseBuilder::new().with_local_transform(transform.build())
}

/// The sheet's middle tile.
fn middle_tile() -> TileBounds {
    TileBounds {
        left_top_corner: Vector2::new(SIDE, 0),
        right_top_corner: Vector2::new(2 * SIDE, 0),
        right_bottom_corner: Vector2::new(2 * SIDE, SIDE),
        left_bottom_corner: Vector2::new(SIDE, SIDE),
    }
}

/// A row of tiles that begins at a cell.
fn add_row(graph: &mut Graph, first: Cell, z: f32, looks: &[(TileBounds, Color)]) -> Handle<Node> {
    let (mut page, mut tiles) = (TileSetPageSource::new_free(), Tiles::default());
    for (x, (bounds, color)) in (0..).zip(looks.iter().cloned()) {
        let TileSetPageSource::Freeform(page) = &mut page else {
            unreachable!()
        };
        let material = material();
        let definition = TileDefinition {
            material_bounds: TileMaterialBounds { material, bounds },
            data: TileData {
                color,
                ..Default::default()
            },
        };
        page.insert(Vector2::new(x, 0), definition);
        let tile = TileDefinitionHandle::new(0, 0, x as i16, 0);
        tiles.insert(Vector2::new(first.x + x, first.y), tile);
    }
    let mut set = TileSet::default();
    let page = TileSetPage {
        icon: TileDefinitionHandle::EMPTY,
        source: page,
    };
    set.insert_page(Vector2::zeros(), page);
    TileMapBuilder::new(base(placed(-0.5, -0.5, z)))
        .with_tile_set(TileSetResource::new_embedded(set))
        .with_tiles(&tiles)
        .build(graph)
        .to_base()
}

fn portrait(graph: &mut Graph) -> Portrait {
    graph.update_hierarchical_data();
    Portrait::of(graph, graph.get_root())
}

fn drawn(graph: &mut Graph, tile_pixels: u32) -> RgbImage {
    (portrait(graph).draw(tile_pixels.try_into().unwrap())).unwrap()
}

#[test]
fn tiles_are_their_sheets_own_pixels_however_they_are_turned_and_wherever_they_are() {
    let plain = part(&sheet(), 1);
    let (looks, expected): (Vec<_>, Vec<_>) = [
        (middle_tile(), plain.clone()),
        (middle_tile().x_flipped(), imageops::flip_horizontal(&plain)),
        (middle_tile().y_flipped(), imageops::flip_vertical(&plain)),
        (middle_tile().rotated(2), imageops::rotate180(&plain)),
        (
            TileBounds {
                left_top_corner: middle_tile().left_bottom_corner,
                right_top_corner: middle_tile().left_top_corner,
                right_bottom_corner: middle_tile().right_top_corner,
                left_bottom_corner: middle_tile().right_bottom_corner,
            },
            imageops::rotate90(&plain),
        ),
    ]
    .map(|(bounds, picture)| ((bounds, Color::WHITE), picture))
    .into_iter()
    .unzip();
    for (x, y) in [(0, 0), (-2, -9), (90_001, 70_003)] {
        let (mut graph, first) = (Graph::new(), Cell { x, y });
        add_row(&mut graph, first, 0.0, &looks);
        let picture = drawn(&mut graph, SIDE);
        assert_eq!(picture.dimensions(), (5 * SIDE, SIDE));
        assert_eq!(
            Vec::from_iter((0..5).map(|it| part(&picture, it))),
            expected
        );
        assert_eq!(portrait(&mut graph).corner(), first);
        let large = drawn(&mut graph, 3 * SIDE);
        assert!((large.enumerate_pixels()).all(|(x, y, it)| *it == picture[(x / 3, y / 3)]));
    }
}

#[test]
fn nearer_layers_are_tinted_and_blended_over_further_ones_unless_they_are_hidden() {
    let mut graph = Graph::new();
    let mut add = |z, tint| add_row(&mut graph, Cell::default(), z, &[(middle_tile(), tint)]);
    let near = add(-1.0, Color::from_rgba(255, 0, 255, 51));
    add(1.0, Color::opaque(0, 255, 255));
    add(-60.0, Color::BLACK);
    // The sheet has 80, 60, 200 there.
    assert_eq!(drawn(&mut graph, SIDE)[(1, 2)], Rgb([16, 48, 200]));
    graph[near].set_visibility(false);
    assert_eq!(drawn(&mut graph, SIDE)[(1, 2)], Rgb([0, 60, 200]));
}

#[test]
fn a_sprite_shows_its_frame_flipped_and_turned_and_widens_the_picture() {
    let mut graph = Graph::new();
    let black = [(middle_tile(), Color::BLACK)];
    add_row(&mut graph, Cell::default(), 1.0, &black);
    // Seen from the front, that is clockwise.
    let quarter = UnitQuaternion::from_euler_angles(0.0, 0.0, std::f32::consts::FRAC_PI_2);
    for (place, flip_x, flip_y) in [
        (placed(0.0, 0.0, 0.0), false, false),
        (placed(1.0, 0.0, 0.0), true, false),
        (placed(2.0, 0.0, 0.0), false, true),
        (
            placed(3.0, 0.0, 0.0).with_local_rotation(quarter),
            false,
            false,
        ),
        (
            placed(4.0, 0.0, 0.0).with_local_scale(Vector3::new(-1.0, 1.0, 1.0)),
            false,
            false,
        ),
    ] {
        RectangleBuilder::new(base(place))
            .with_material(material())
            .with_uv_rect(Rect::new(2.0 / 3.0, 0.0, 1.0 / 3.0, 1.0))
            .with_flip_x(flip_x)
            .with_flip_y(flip_y)
            .build(&mut graph);
    }
    let (picture, frame) = (drawn(&mut graph, SIDE), part(&sheet(), 2));
    assert_eq!(picture.dimensions(), (5 * SIDE, SIDE));
    let expected = [
        frame.clone(),
        imageops::flip_horizontal(&frame),
        imageops::flip_vertical(&frame),
        imageops::rotate90(&frame),
        imageops::flip_horizontal(&frame),
    ];
    assert_eq!([0, 1, 2, 3, 4].map(|it| part(&picture, it)), expected);
}

#[test]
fn a_level_that_is_too_large_to_draw_still_has_a_card() {
    let mut graph = Graph::new();
    for (x, y) in [(0, 0), (9_999, 10_000)] {
        let look = [(middle_tile(), Color::WHITE)];
        add_row(&mut graph, Cell { x, y }, 0.0, &look);
    }
    let (portrait, width, height) = (portrait(&mut graph), 10_000, 10_001);
    let refusal = portrait.draw(1.try_into().unwrap()).err();
    assert_eq!(refusal, Some(TooLarge { width, height }));
    assert!(portrait.card().is_some());
}

#[test]
fn a_card_shows_what_players_see_near_the_hero() {
    let card = |addition: Option<(&str, i32)>| {
        let gap = ".".repeat(97);
        let drawing = format!("G{gap}.@\n{}", "#".repeat(100));
        let playground = Playground::made_with(&re_tools::PALETTE, &drawing, |draft| {
            if let Some((prefab, x)) = addition {
                draft.place(prefab, "Hints", Cell { x, y: 3 }).unwrap();
            }
        });
        let graph = &playground.level.scene.graph;
        let card = sim::portrait::card(graph, graph.get_root()).unwrap();
        let card = card.data_ref();
        assert_eq!(card.kind().rectangle_size(), Some(Vector2::new(112, 56)));
        card.data().to_vec()
    };
    let bare = card(None);
    assert!(card(Some(("re/saw", 90))) != bare);
    assert!(card(Some(("re/saw", 10))) == bare);
    assert!(card(Some(("re/bot_hint", 90))) == bare);
}

#[test]
fn a_room_does_not_borrow_the_picture_of_the_level_that_it_is_played_in() {
    let room = Playground::of_file("data/rooms/cave/clover.rgs").level;
    assert!(room.card.picture.is_none());
    let picture = Portrait::of_level(&room)
        .unwrap()
        .draw(1.try_into().unwrap());
    assert!(picture.unwrap().width() < 30);
}

#[test]
fn no_template_gives_a_new_level_its_picture() {
    let (engine, mut levels) = (proving_ground::playground::engine(), 0);
    let files = rules::files::walk("data/templates".as_ref(), 3);
    for file in files.filter(|it| it.extension() == Some("rgs".as_ref())) {
        let scene = engine.assets().scene(&file).unwrap();
        if let Some((_, card)) = game::ROSTER.declared_in(&scene.graph) {
            assert!(card.picture.is_none(), "{file:?}");
            levels += 1;
        }
    }
    assert!(levels >= 8, "{levels}");
}
