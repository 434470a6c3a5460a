//! Saving an Aseprite file under the running game.

use anyhow::Result;
use desktop_tests::{Desktop, Live, Sandbox};
use proving_ground::art::AsepriteFile;
use std::fs;

const BROWN: [u8; 4] = [120, 70, 20, 255];
const MAGENTA: [u8; 4] = [255, 0, 255, 255];

/// Puts a brown Aseprite file in a PNG's place, and then adds a frame to it.
fn shows_an_added_frame(picture: &str, arguments: &[&str]) -> Result<()> {
    let (desktop, sandbox) = (Desktop::start()?, Sandbox::new()?);
    let (file, project) = (format!("{picture}.aseprite"), sandbox.project());
    let still = AsepriteFile::new(16).frame(BROWN, 100);
    fs::write(project.join(&file), still.bytes())?;
    fs::remove_file(project.join(format!("{picture}.png")))?;
    let [old, new] = ["png", "aseprite"].map(|it| project.join(format!("{picture}.{it}.meta")));
    fs::rename(old, new)?;

    let mut live = Live::start(&desktop, sandbox, &[arguments, &["--fps", "15"]].concat())?;
    live.window.wait_to_see("its first frame", |shot| {
        shot.pixels().any(|it| it.0 == BROWN[..3])
    })?;
    let longer = still.clone().frame(MAGENTA, 5_000).bytes();
    live.save(&file, &longer)?;
    live.wait_for_stain(true)?;
    live.save(&file, &longer[..longer.len() - 9])?;
    live.expect(&format!("Not reloaded: {file}"))?;
    live.save(&file, &still.bytes())?;
    live.wait_for_stain(false)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn an_added_frame_shows_in_a_level() -> Result<()> {
    let hall = "data/levels/gauntlet/1_long_hall.rgs";
    shows_an_added_frame("data/sprites/gauntlet/coin", &["play", hall])
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn an_added_frame_shows_in_a_menu() -> Result<()> {
    shows_an_added_frame("data/sprites/ui/logo", &[])
}
