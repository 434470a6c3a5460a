//! Saving files under the running game, and playtests for the editor.

use anyhow::Result;
use check::headless::Headless;
use check::sketch::Draft;
use desktop_tests::{Desktop, Live, Sandbox, Tuning, built, is_stained, stained, wait_until};
use rules::grid::Cell;
use rules::playtest::Playtest;
use rules::replay::Replay;
use rules::sketch::Sketch;
use sim::scripts::prelude::SceneGraph;
use std::fs;

const HALL: &str = "data/levels/gauntlet/1_long_hall.rgs";
const HERO_PREFAB: &str = "data/prefabs/gauntlet/hero.rgs";
const HERO_SHEET: &str = "data/sprites/gauntlet/hero.png";
const COIN_PREFAB: &str = "data/prefabs/gauntlet/coin.rgs";
const COIN_SHEET: &str = "data/sprites/gauntlet/coin.png";
const TILE_SET: &str = "data/themes/long_hall/walls.tileset";
const HUD: &str = "data/ui/gauntlet/hud.ui";
const SOUND: &str = "data/sounds/coin.wav";
const MUSIC: &str = "data/sounds/music/gauntlet.ogg";

fn play<'a>(desktop: &'a Desktop, sandbox: Sandbox, arguments: &[&str]) -> Result<Live<'a>> {
    Live::start(desktop, sandbox, &[arguments, &["--fps", "15"]].concat())
}

fn stain(live: &Live, file: &str) -> Result<Vec<u8>> {
    stained(&live.sandbox.project().join(file))
}

fn take(live: &mut Live, file: &str, bytes: &[u8]) -> Result<()> {
    live.save(file, bytes)?;
    live.expect(&format!("Reloaded: {file}")).map(drop)
}

/// The stain comes with the save, and goes with the original.
fn shows(live: &mut Live, file: &str) -> Result<()> {
    let (original, changed) = (live.read(file)?, stain(live, file)?);
    for (bytes, is_changed) in [(changed, true), (original, false)] {
        take(live, file, &bytes)?;
        live.wait_for_stain(is_changed)?;
    }
    Ok(())
}

fn log(live: &Live) -> Result<String> {
    Ok(fs::read_to_string(
        live.sandbox.home().join("keepsake.log"),
    )?)
}

fn id_of(live: &Live, file: &str) -> Result<String> {
    let meta = String::from_utf8(live.read(&format!("{file}.meta"))?)?;
    Ok(meta.split('"').nth(1).unwrap().into())
}

fn end_run_leaves_a_replay(desktop: &Desktop, live: &mut Live) -> Result<bool> {
    desktop.xdotool("key --delay 200 Escape Down Down Return")?;
    live.expect("Screen: Results")?;
    Ok(live.sandbox.home().join("replays/last.replay").exists())
}

/// Sketches a level outside the project, and saves it by renaming.
fn sketch(desktop: &Desktop, sandbox: &Sandbox, mode: &str, drawing: &str) -> Result<String> {
    let folder = sandbox.project().with_file_name("snapshots");
    let [text, new, level] = ["a.txt", "new.rgs", "level.rgs"].map(|name| folder.join(name));
    fs::create_dir_all(&folder)?;
    fs::write(&text, drawing)?;
    let mut command = desktop.command(built("executor", "keepsake")?, sandbox);
    command.args(["sketch", "--mode", mode]).arg(text);
    assert!(command.arg("--out").arg(&new).status()?.success());
    fs::rename(new, &level)?;
    Ok(level.display().to_string())
}

fn report_when(live: &Live, what: &str, holds: impl Fn(&Playtest) -> bool) -> Result<Playtest> {
    wait_until(what, || match live.read("report.json") {
        // Whatever is there must be whole.
        Ok(json) => Ok(Some(serde_json::from_slice(&json)?).filter(&holds)),
        Err(_) => Ok(None),
    })
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_level_or_prefab_shows_with_the_hero_where_it_was_even_while_paused() -> Result<()> {
    let desktop = Desktop::start()?;
    let mut live = play(&desktop, Sandbox::new()?, &["play", HALL])?;
    desktop.xdotool("keydown Right sleep 0.8 keyup Right sleep 0.5")?;
    shows(&mut live, HALL)?;
    shows(&mut live, HERO_PREFAB)?;
    desktop.xdotool("key Escape")?;
    live.expect("Screen: Paused")?;
    shows(&mut live, HALL)?;
    shows(&mut live, TILE_SET)?;
    desktop.xdotool("key Escape")?;
    live.expect("Screen: Playing")?;

    let log = log(&live)?;
    let places = log.lines().filter_map(|line| line.split_once("hero at "));
    let mut places: Vec<_> = places.map(|(_, place)| place).collect();
    places.dedup();
    assert!(
        places.len() == 1 && places[0] != "-4.000, 8.000",
        "{places:?}"
    );
    assert!(!end_run_leaves_a_replay(&desktop, &mut live)?);
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn looks_sounds_and_unchanged_saves_leave_the_run_untuned() -> Result<()> {
    let desktop = Desktop::start()?;
    let mut live = play(&desktop, Sandbox::new()?, &["play", HALL])?;
    for file in [HALL, HERO_PREFAB] {
        live.save(file, &live.read(file)?)?;
    }
    for file in [HERO_SHEET, TILE_SET, HUD] {
        shows(&mut live, file)?;
    }
    for (file, other) in [
        (SOUND, "data/sounds/step.wav"),
        (MUSIC, "data/sounds/music/title.ogg"),
        ("data/prefabs/re/saw.rgs", "data/prefabs/re/moving_saw.rgs"),
    ] {
        let other = live.read(other)?;
        take(&mut live, file, &other)?;
    }
    let font = "data/fonts/keepsake.ttf";
    let longer = [live.read(font)?, vec![0; 4]].concat();
    take(&mut live, font, &longer)?;

    let footstep = "data/prefabs/effects/footstep.rgs";
    let changed = stain(&live, footstep)?;
    take(&mut live, footstep, &changed)?;
    desktop.xdotool("keydown Left")?;
    live.wait_for_stain(true)?;
    desktop.xdotool("keyup Left")?;
    assert!(end_run_leaves_a_replay(&desktop, &mut live)?);
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_half_written_file_is_ignored_until_it_is_whole() -> Result<()> {
    let desktop = Desktop::start()?;
    let mut live = play(&desktop, Sandbox::new()?, &["play", HALL])?;
    for file in [HALL, HERO_PREFAB, HERO_SHEET, TILE_SET, HUD] {
        let (original, changed) = (live.read(file)?, stain(&live, file)?);
        live.save(file, &changed[..changed.len() - 12])?;
        live.expect(&format!("Not reloaded: {file}"))?;
        assert!(!is_stained(&live.window.screenshot()?), "{file}");
        for (bytes, is_changed) in [(changed, true), (original, false)] {
            take(&mut live, file, &bytes)?;
            live.wait_for_stain(is_changed)?;
        }
    }
    for (file, other) in [
        (SOUND, "data/sounds/goal.wav"),
        (MUSIC, "data/sounds/music/re.ogg"),
    ] {
        let other = live.read(other)?;
        live.save(file, &other[..other.len() / 2])?;
        live.expect(&format!("Not reloaded: {file}"))?;
        take(&mut live, file, &other)?;
    }

    // These two read without an error, and would then bring the engine down.
    for (file, good, bad) in [
        (HUD, "Item1[Generation<u32:1>", "Item1[Generation<u32:7>"),
        (HALL, "Value<data:AAAA", "Value<data:"),
    ] {
        let original = String::from_utf8(live.read(file)?)?;
        live.save(file, original.replacen(good, bad, 1).as_bytes())?;
        live.expect(&format!("Not reloaded: {file}: it is damaged"))?;
        live.save(file, original.as_bytes())?;
    }

    // The shop has not been opened yet, and a retry reads the level again.
    for file in ["data/ui/gauntlet/shop.ui", "data/scenes/title.rgs", HALL] {
        live.save(file, &live.read(file)?[..5000])?;
        live.expect(&format!("{file}: it is cut off or damaged. The last good"))?;
    }
    end_run_leaves_a_replay(&desktop, &mut live)?;
    desktop.xdotool("key r")?;
    live.expect("Screen: Playing")?;
    end_run_leaves_a_replay(&desktop, &mut live)?;
    desktop.xdotool("key Escape")?;
    live.expect("Screen: Title")?;
    assert!(!log(&live)?.contains("Screen: Problem"));
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn the_game_goes_on_without_a_sound_or_picture_that_it_cannot_use() -> Result<()> {
    const OPUS: &[u8] = include_bytes!("../../../fixtures/tone_opus.ogg");
    let (desktop, sandbox) = (Desktop::start()?, Sandbox::new()?);
    let hero = stained(&sandbox.project().join(HERO_SHEET))?;
    fs::write(sandbox.project().join(MUSIC), OPUS)?;
    fs::write(sandbox.project().join(HERO_SHEET), "no picture")?;
    let mut live = play(&desktop, sandbox, &["play", HALL])?;
    live.expect("Screen: Playing")?;
    let notices = [
        format!(
            "{MUSIC}: it is Ogg Opus, and the game plays only Ogg Vorbis and WAV. The game goes on"
        ),
        format!(
            "{HERO_SHEET}: it is not a picture in a format that the game reads. The game goes on"
        ),
    ];
    wait_until("both notices", || {
        let log = log(&live)?;
        Ok(notices.iter().all(|it| log.contains(it)).then_some(()))
    })?;
    take(&mut live, HERO_SHEET, &hero)?;
    live.wait_for_stain(true)?;

    live.save("data/sounds/._coin.wav", b"clutter")?;
    live.save(SOUND, OPUS)?;
    let refusal = live.expect("Not reloaded")?;
    assert!(
        refusal.contains(&format!("{SOUND}: it is Ogg Opus")),
        "{refusal}"
    );
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_prefab_waits_for_the_new_files_that_it_needs() -> Result<()> {
    const EFFECT: &str = "data/prefabs/effects/coin_taken.rgs";
    const EFFECT_ID: &str = "0f6a2c1e-7b7d-4a55-9d58-1f0f6f3f9a11";
    const SHEET_ID: &str = "0f6a2c1e-7b7d-4a55-9d58-1f0f6f3f9a22";
    let desktop = Desktop::start()?;
    let mut live = play(&desktop, Sandbox::new()?, &["play", HALL])?;

    // The picture's id is inside an embedded material.
    let original = String::from_utf8(live.read(COIN_PREFAB)?)?;
    let changed = original
        .replace(&id_of(&live, EFFECT)?, EFFECT_ID)
        .replace(&id_of(&live, COIN_SHEET)?, SHEET_ID);
    live.save(COIN_PREFAB, changed.as_bytes())?;
    live.expect(&format!("Not reloaded: {COIN_PREFAB}"))?;
    fs::create_dir(live.sandbox.project().join("data/new"))?;
    for (file, bytes, id, then) in [
        ("data/new/taken.rgs", live.read(EFFECT)?, EFFECT_ID, HALL),
        (
            "data/new/coin.png",
            stain(&live, COIN_SHEET)?,
            SHEET_ID,
            "data/new/coin.png",
        ),
    ] {
        live.save(file, &bytes)?;
        let meta = format!("(resource_id: \"{id}\")");
        live.save(&format!("{file}.meta"), meta.as_bytes())?;
        live.expect(&format!("Reloaded: {then}"))?;
    }
    live.wait_for_stain(true)?;
    take(&mut live, COIN_PREFAB, original.as_bytes())?;
    live.wait_for_stain(false)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_prefab_shows_inside_another_but_cannot_contain_itself() -> Result<()> {
    const OUTER: &str = "data/prefabs/gauntlet/start_circle.rgs";
    const INNER: &str = "data/prefabs/re/fulcrum.rgs";
    let (desktop, sandbox) = (Desktop::start()?, Sandbox::new()?);
    host::log_to(None);
    host::Project::enter()?;
    let engine = Headless::new(game::TOOLBOX)?;
    let sketch = Sketch::parse(b"#")?;
    let mut draft = Draft::from_sketch(&engine.assets(), &gauntlet_tools::PALETTE, &sketch)?;
    let inner = draft.place("re/fulcrum", "Level", Cell { x: 0, y: 2 })?;
    let graph = &mut draft.scene.graph;
    let root = graph.get_root();
    graph[root].remove_all_scripts();
    for other in graph[root].children().to_vec() {
        if other != inner {
            graph.remove_node(other);
        }
    }
    fs::remove_file(sandbox.project().join(OUTER))?;
    draft.save_as(&sandbox.project().join(OUTER))?;

    let mut live = play(&desktop, sandbox, &["play", HALL])?;
    shows(&mut live, INNER)?;
    live.save(INNER, &live.read(OUTER)?)?;
    live.expect(&format!("Not reloaded: {INNER}")).map(drop)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn saved_files_show_before_and_after_the_scripts_are_reloaded() -> Result<()> {
    let desktop = Desktop::start()?;
    let mut tuning = Tuning::start(&desktop, "gauntlet")?;
    for are_scripts_new in [false, true] {
        if are_scripts_new {
            tuning.edit_coin(&[("let value = *self.value", "let value = *self.value + 1")])?;
            tuning.wait_for_log("Reloaded on tick")?;
        }
        for file in [HALL, HERO_PREFAB, HERO_SHEET, HUD] {
            let path = tuning.project.join(file);
            for (bytes, is_changed) in [(stained(&path)?, true), (fs::read(&path)?, false)] {
                fs::write(&path, bytes)?;
                tuning.wait_for_log(&format!("Reloaded: {file}"))?;
                let is_shown = |picture: &_| is_stained(picture) == is_changed;
                tuning.window.wait_to_see(file, is_shown)?;
            }
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn the_title_shows_its_saved_files() -> Result<()> {
    let desktop = Desktop::start()?;
    let mut live = play(&desktop, Sandbox::new()?, &[])?;
    for file in [
        "data/scenes/title.rgs",
        "data/ui/title.ui",
        "data/ui/prefabs/picture.ui",
        "data/sprites/ui/logo.png",
    ] {
        shows(&mut live, file)?;
    }
    let sounds = "data/scenes/sounds.rgs";
    let longer = [live.read(sounds)?, b"\n".into()].concat();
    take(&mut live, sounds, &longer)?;
    shows(&mut live, "data/sprites/title/sky.png")
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_watched_replay_keeps_its_level_and_prefabs() -> Result<()> {
    const LEVEL: &str = "data/levels/turtle/1_open_sea.rgs";
    let (desktop, sandbox) = (Desktop::start()?, Sandbox::new()?);
    let mut simulate = desktop.command(built("executor", "keepsake")?, &sandbox);
    simulate.args([
        "simulate",
        LEVEL,
        "--ticks",
        "600",
        "--record",
        "run.replay",
    ]);
    simulate.status()?;
    let expected = Replay::read(&sandbox.project().join("run.replay"))?.result;

    let mut live = play(&desktop, sandbox, &["replay", "run.replay"])?;
    let harmless = live.read("data/prefabs/turtle/lane.rgs")?;
    for obstacle in ["eel", "jellyfish", "mine", "puffer", "shark", "urchin"] {
        live.save(&format!("data/prefabs/turtle/{obstacle}.rgs"), &harmless)?;
    }
    live.save(LEVEL, &live.read(HALL)?)?;
    let result = live.expect("Run over")?;
    assert!(result.ends_with(&expected.to_string()), "{result}");
    live.expect("Screen: Watched")?;
    desktop.xdotool("key Escape")?;
    live.expect("Reloaded: data/prefabs/turtle/eel.rgs")
        .map(drop)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_level_that_cannot_start_waits_until_it_can() -> Result<()> {
    let (desktop, sandbox) = (Desktop::start()?, Sandbox::new()?);
    let level = sketch(&desktop, &sandbox, "gauntlet", "#@..#")?;
    let mut live = play(&desktop, sandbox, &["--override-scene", &level])?;
    live.expect("Screen: Problem")?;
    sketch(&desktop, &live.sandbox, "gauntlet", "#@..G#")?;
    live.expect("Screen: Playing")?;

    sketch(&desktop, &live.sandbox, "gauntlet", "#@...#")?;
    assert!(
        live.expect("The last good version")?
            .contains("level.rgs: it has no goal")
    );
    sketch(&desktop, &live.sandbox, "gauntlet", "##@..G#")?;
    assert!(
        live.expect("Carried on")?
            .ends_with("hero at -2.000, 0.000")
    );
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_report_has_the_trail_each_death_and_the_clear() -> Result<()> {
    let (desktop, sandbox) = (Desktop::start()?, Sandbox::new()?);
    let level = sketch(&desktop, &sandbox, "gauntlet", "#^..@..G#")?;
    let arguments = ["--override-scene", &level, "--report", "report.json"];
    let mut live = play(&desktop, sandbox, &arguments)?;
    desktop.xdotool("keydown Left")?;
    let report = report_when(&live, "a death", |report| !report.trail.deaths.is_empty())?;
    assert!(report.clear.is_none() && (report.trail.deaths[0][0] + 1.0).abs() < 1.0);
    live.expect("Screen: Results")?;
    desktop.xdotool("keyup Left key r keydown Right")?;
    let report = report_when(&live, "a clear", |report| report.clear.is_some())?;
    desktop.xdotool("keyup Right")?;
    assert_eq!(
        (report.trail.lives.len(), report.trail.deaths.len()),
        (2, 1)
    );

    let replay = live.sandbox.project().join("clear.replay");
    report.clear.unwrap().write(&replay)?;
    let mut verify = desktop.command(built("executor", "keepsake")?, &live.sandbox);
    assert!(verify.arg("verify").arg(replay).status()?.success());
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_run_from_a_chosen_place_skips_the_intro_and_proves_nothing() -> Result<()> {
    let desktop = Desktop::start()?;
    let start_at = |sandbox, level: &str, place| {
        let arguments = [
            "--override-scene",
            level,
            "--start-at",
            place,
            "--report",
            "report.json",
        ];
        play(&desktop, sandbox, &arguments)
    };
    let sandbox = Sandbox::new()?;
    let level = sketch(&desktop, &sandbox, "gauntlet", "#@.....G#")?;
    let mut live = start_at(sandbox, &level, "-5,0")?;
    desktop.xdotool("keydown Right")?;
    assert!(live.expect("Run over")?.contains("cleared"));
    desktop.xdotool("keyup Right key alt+F4")?;
    let Live { game, sandbox, .. } = live;
    game.wait_for_clean_exit()?;
    let report: Playtest =
        serde_json::from_slice(&fs::read(sandbox.project().join("report.json"))?)?;
    assert!(report.clear.is_none() && (report.trail.lives[0][0][0] + 5.0).abs() < 0.1);

    let live = start_at(
        Sandbox::new()?,
        "data/levels/turtle/1_open_sea.rgs",
        "0,-50",
    )?;
    let report = report_when(&live, "a trail", |report| report.trail.end().is_some())?;
    assert_eq!(report.trail.end(), Some([10.0, -5.3125]));
    Ok(())
}
