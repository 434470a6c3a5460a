//! The walk of `docs/designers/art.md`, in the real editor's window.

use crate::editor::{CLEAR_CHECK, GREEN, Point, STATUS};
use crate::editor::{card, keep, new_level, start_editor, tile, wait_for_colour};
use anyhow::Result;
use desktop_tests::{Desktop, Game, Sandbox, built, wait_until};
use image::{Rgb, RgbImage, Rgba, RgbaImage};
use rules::{autotile::scatter, grid::Cell};

const LEVEL: &str = "data/levels/re/orchard.rgs";

const ART_MENU: Point = (318, 12);
const NEW_THEME: Point = (360, 36);
const NEW_THING: Point = (360, 80);
const THEME_NAME: Point = (800, 157);
const THING_NAME: Point = (800, 237);

/// None of them is in the game's own palette.
const GRASS: [u8; 3] = [98, 186, 70];
const SKY: [u8; 3] = [150, 212, 232];
const BURR: [u8; 3] = [168, 48, 160];

/// So many lines of a dialog further down.
fn below((x, y): Point, lines: i32) -> Point {
    (x, y + 30 * lines)
}

fn solid([red, green, blue]: [u8; 3]) -> Rgba<u8> {
    Rgba([red, green, blue, 255])
}

/// A 3×3 box of earth, with grass on top.
fn walls(x: u32, y: u32) -> Rgba<u8> {
    let (across, down) = (x.min(47 - x), y.min(47 - y));
    let speck = scatter(
        Cell {
            x: x as i32 % 16 / 2,
            y: y as i32 % 16 / 2,
        },
        14,
    );
    match (across.min(down), speck) {
        _ if across + down < 2 => Rgba([0; 4]),
        (0, _) => solid([52, 40, 36]),
        _ if y == 1 => solid([168, 222, 96]),
        _ if y < 4 + x / 2 % 2 => solid(GRASS),
        _ if y < 6 + x / 2 % 2 => solid([48, 118, 66]),
        (1 | 2, _) | (_, 0) => solid([104, 68, 48]),
        (_, 1) => solid([164, 118, 74]),
        _ => solid([136, 92, 58]),
    }
}

/// Two ranges of hills.
fn backdrop(x: u32, y: u32) -> Rgba<u8> {
    let wave =
        |turns: f32, height: f32| (x as f32 / 240.0 * turns * std::f32::consts::TAU).sin() * height;
    solid(match y as f32 {
        y if y > 178.0 + wave(2.0, 7.0) - wave(1.0, 9.0) => [112, 176, 150],
        y if y > 140.0 + wave(1.0, 16.0) + wave(3.0, 5.0) => [140, 198, 196],
        y if y > 90.0 + ((x + y as u32) % 2 * 8) as f32 => [184, 228, 236],
        _ => SKY,
    })
}

/// Four frames of a prickly ball that turns.
fn burr(x: u32, y: u32) -> Rgba<u8> {
    let (across, down) = ((x % 16) as f32 - 7.5, y as f32 - 7.5);
    let turn = 7.0 * down.atan2(across) + (x / 16) as f32 * std::f32::consts::FRAC_PI_2;
    match across.hypot(down) {
        _ if (across + 1.5).hypot(down + 1.5) < 1.6 => solid([240, 170, 230]),
        ..4.5 => solid(BURR),
        reach if reach < 6.3 + 1.7 * turn.cos() => solid([70, 22, 76]),
        _ => Rgba([0; 4]),
    }
}

fn shows(picture: &RgbImage, colours: &[[u8; 3]]) -> bool {
    let is_near =
        |pixel: &Rgb<u8>, colour: &[u8; 3]| (0..3).all(|it| pixel[it].abs_diff(colour[it]) < 4);
    (colours.iter()).all(|colour| picture.pixels().filter(|it| is_near(it, colour)).count() > 100)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn from_a_png_to_a_level_in_a_new_theme_with_a_new_hazard_on_another_copy() -> Result<()> {
    let (desktop, sandbox) = (Desktop::start()?, Sandbox::new()?);
    let beside = |name| sandbox.project().with_file_name(name);
    RgbaImage::from_fn(48, 48, walls).save(beside("walls.png"))?;
    RgbaImage::from_fn(240, 270, backdrop).save(beside("hills.png"))?;
    RgbaImage::from_fn(64, 16, burr).save(beside("burr.png"))?;
    let (editor, window) = start_editor(&desktop, &sandbox)?;
    let fill_in = |field, text: &str| {
        window.click(field)?;
        desktop
            .xdotool(&format!("type --delay 30 {text}"))
            .map(drop)
    };
    new_level(&desktop, &window, "Orchard")?;

    window.click(ART_MENU)?;
    window.click(NEW_THEME)?;
    fill_in(below(THEME_NAME, 1), "../walls.png")?;
    fill_in(below(THEME_NAME, 5), "../hills.png")?;
    fill_in(THEME_NAME, "Meadow")?;
    keep(&window, "theme")?;
    desktop.xdotool("key Return")?;
    window.wait_to_see("the theme", |it| shows(it, &[GRASS, SKY]))?;

    window.click(ART_MENU)?;
    window.click(NEW_THING)?;
    fill_in(below(THING_NAME, 1), "../burr.png")?;
    fill_in(THING_NAME, "Burr")?;
    keep(&window, "thing")?;
    desktop.xdotool("key Return sleep 1")?;

    window.click(card(0))?;
    window.drag(tile(10, 7), tile(12, 7))?;
    window.click(card(7))?;
    window.click(tile(16, 4))?;
    window.click(CLEAR_CHECK)?;
    wait_for_colour(&window, "a passed clear check", STATUS, GREEN)?;
    desktop.xdotool("key ctrl+s")?;
    let proof = sandbox.project().join(LEVEL).with_extension("replay");
    wait_until("the proof", || Ok(proof.exists().then_some(())))?;
    keep(&window, "themed")?;
    drop(editor);

    let mut friend = Sandbox::new()?;
    let pack = friend.home().join("shared/orchard.keepsake");
    std::fs::create_dir_all(friend.home().join("shared"))?;
    let mut packing = desktop.command(built("executor", "keepsake")?, &sandbox);
    let packed = packing.args(["pack", LEVEL, "--out"]).arg(pack).output()?;
    assert!(packed.status.success(), "{packed:?}");
    drop(sandbox);

    let mut game = Game::at_the_title(&desktop, &mut friend)?;
    game.keys("Down Down Down Down Down Return", "Screen: Shared")?;
    let level = game.keys("Return", "Level: ")?;
    assert!(level.contains("orchard.keepsake"), "{level}");
    game.window
        .wait_to_see("the designer's art", |it| shows(it, &[GRASS, SKY, BURR]))?;
    assert!(!game.log()?.contains("Problem"));
    Ok(())
}
