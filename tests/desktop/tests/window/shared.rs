//! Levels, rooms and perks in the player's shared folder.

use anyhow::Result;
use desktop_tests::{Desktop, Game, Sandbox, built};
use image::RgbImage;
use std::fs;

const TO_SHARED: &str = "Down Down Down Down Down Return";

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn shared_files_are_listed_and_played_and_broken_ones_harm_nothing() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let (data, shared) = (
        sandbox.project().join("data"),
        sandbox.home().join("shared"),
    );
    let keepsake = built("executor", "keepsake")?;
    let printed = |sandbox: &Sandbox, line: &str| -> Result<Vec<u8>> {
        let mut command = desktop.command(&keepsake, sandbox);
        let output = command
            .args(line.split(' '))
            .stdout(std::process::Stdio::piped())
            .output()?;
        assert!(output.status.success());
        Ok(output.stdout)
    };
    let daily = "simulate dungeon --date 2026-12-25 --ticks 600 --record daily.replay";
    printed(&sandbox, daily)?;
    let (before, perks) = (
        fs::read(sandbox.project().join("daily.replay"))?,
        printed(&sandbox, "perks")?,
    );

    fs::create_dir_all(shared.join("é pack"))?;
    let level = fs::read(data.join("levels/re/2_sawmill.rgs"))?;
    let perk = fs::read_to_string(data.join("perks/vowel_first.perk"))?;
    fs::write(shared.join("1 cut off.rgs"), &level[..level.len() / 2])?;
    fs::write(
        shared.join("2 unknown.perk"),
        perk.replace("\"vowel_first\"", "\"other\""),
    )?;
    fs::write(shared.join("3 mill.rgs"), level)?;
    let own = perk
        .replace("Open Mouth", "Wide Mouth")
        .replace("vowel_first.png", "wide.png");
    fs::write(shared.join("vowel_first.perk"), own)?;
    fs::copy(
        data.join("sprites/perks/vowel_first.png"),
        shared.join("wide.png"),
    )?;
    fs::copy(
        data.join("rooms/cave/clover.rgs"),
        shared.join("é pack/clover.rgs"),
    )?;

    let mut game = Game::at_the_title(&desktop, &mut sandbox)?;
    game.keys(TO_SHARED, "Shared: 1 cut off.rgs: it is cut off or damaged")?;
    assert!(game.expect("Shared: 2 unknown.perk")?.contains("other"));
    game.keys("Return Down Return Down Return", "3 mill.rgs")?;
    game.expect("Level: ")?;
    game.keys("Escape Down Down Down Down Return", "Screen: Title")?;

    game.keys(
        &format!("{TO_SHARED} Down Down Down Return"),
        "Granted: shared/vowel_first",
    )?;
    game.play_a_while();
    game.keys("F5 Escape", "Screen: Paused")?;
    game.keys("Down Down Return Escape", "Screen: Title")?;
    assert_eq!(
        game.sandbox.saved::<words_rules::progress::Progress>(),
        Default::default()
    );

    let room = game.keys(
        &format!("{TO_SHARED} Down Down Down Down Return"),
        "Level: ",
    )?;
    assert!(room.ends_with("clover.rgs"), "{room}");
    game.expect_crisp_picture(2)?;
    assert!(!game.log()?.contains("Problem"));
    drop(game);

    printed(&sandbox, daily)?;
    assert_eq!(fs::read(sandbox.project().join("daily.replay"))?, before);
    assert_eq!(printed(&sandbox, "perks")?, perks);
    Ok(())
}

/// The middle 40 rows of a card on the canvas, which the window shows at twice its size.
fn part(window: &RgbImage, (left, top): (u32, u32)) -> RgbImage {
    RgbImage::from_fn(112, 40, |x, y| window[(2 * (left + x), 2 * (top + y))])
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_level_with_no_picture_is_drawn_on_its_card_and_in_the_shared_list() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let (data, shared) = (
        sandbox.project().join("data"),
        sandbox.home().join("shared"),
    );
    let starter = data.join("templates/new/gauntlet.rgs");
    fs::create_dir_all(&shared)?;
    fs::copy(&starter, shared.join("mine.rgs"))?;
    fs::copy(&starter, data.join("levels/gauntlet/1_long_hall.rgs"))?;
    // Their corners are see-through.
    let middle_of = |name: &str| -> Result<RgbImage> {
        let picture = image::open(data.join("sprites/ui").join(name))?;
        Ok(picture.crop_imm(0, 8, 112, 40).into_rgb8())
    };
    let (stock, own) = (middle_of("level_custom.png")?, middle_of("level_2.png")?);

    let mut game = Game::at_the_title(&desktop, &mut sandbox)?;
    game.keys("Return", "Screen: Levels")?;
    let list = game.window.wait_to_see("a drawn card", |window| {
        part(window, (184, 102)) == own && part(window, (50, 102)) != stock
    })?;
    game.expect_crisp_picture(2)?;
    game.keys("Escape", "Screen: Title")?;
    game.keys(TO_SHARED, "Shared: mine.rgs")?;
    game.window
        .wait_to_see("the middle of that card", |window| {
            part(window, (42, 182)) == part(&list, (50, 102))
        })?;
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_packs_level_is_in_its_modes_list_and_its_replay_needs_the_pack() -> Result<()> {
    let (desktop, mut sandbox) = (Desktop::start()?, Sandbox::new()?);
    let (pack, last) = (
        sandbox.home().join("shared/any name"),
        sandbox.home().join("replays/last.replay"),
    );
    fs::create_dir_all(sandbox.home().join("shared"))?;
    fs::write(&pack, include_bytes!("../../../fixtures/pack_v1.keepsake"))?;
    for own in ["2_mossy_crypt.rgs", "3_forge.rgs"] {
        fs::remove_file(sandbox.project().join("data/levels/gauntlet").join(own))?;
    }

    let mut game = Game::at_the_title(&desktop, &mut sandbox)?;
    game.keys("Return", "Screen: Levels")?;
    game.keys("Right Return", "any name/levels/hall.rgs")?;
    desktop.xdotool("keydown Right")?;
    assert!(game.expect("Run over")?.contains("cleared"));
    desktop.xdotool("keyup Right")?;
    game.expect("Screen: Results")?;
    let link = rules::replay::Replay::read(&last)?.pack().cloned();
    assert_eq!(link.map(|it| it.pack.title).as_deref(), Some("Gems"));
    drop(game);
    let save = fs::read_to_string(sandbox.home().join("save.json"))?;
    assert!(save.contains("pack/Ann/"), "{save}");

    let arguments = ["replay", "../home/replays/last.replay", "--race"];
    let mut game = Game::start(&desktop, &mut sandbox, &arguments)?;
    game.expect("any name/levels/hall.rgs")?;
    game.expect_crisp_picture(2)?;
    assert!(!game.log()?.contains("Problem"));
    Ok(())
}
