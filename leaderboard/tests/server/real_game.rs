//! From end to end, with the real `keepsake` as the verifier.

use crate::*;
use rules::input::Input;
use rules::leaderboard::MAX_RUN_TICKS;
use rules::replay::Tape;
use std::sync::LazyLock;
use trials::{Game, token};

static BOTS_FILE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let file = Game::from_environment().and_then(|game| game.bots_clear(TODAY));
    file.expect("the bot plays")
});

fn real_site() -> Result<Site> {
    Ok(site()?.verified_by(Game::from_environment()?))
}

fn bots_clear() -> Result<Replay> {
    Ok(Replay::from_bytes(&BOTS_FILE, MAX_RUN_TICKS)?)
}

fn tape(inputs: impl Iterator<Item = Input>) -> Tape {
    inputs.map(|input| (1, input)).collect::<Vec<_>>().into()
}

#[test]
#[ignore = "needs the game, which ./dev test builds"]
fn the_bots_clear_survives_a_kill_and_is_ranked_if_bots_are_allowed() -> Result<()> {
    let (site, replay) = (real_site()?, bots_clear()?);
    assert_eq!(
        site.start("--workers 0")?
            .send("Bot", &BOTS_FILE)?
            .refusal()?,
        "422 bot"
    );
    let doomed = site.start("--allow-bots")?;
    let run = doomed.send("Bot", &BOTS_FILE)?.run()?;
    doomed.kill();

    let server = site.start("--allow-bots")?;
    assert_eq!(server.verdict(run)?, best(1));
    let entry = &server.standings(usual()?, "")?.top[0];
    assert_eq!((entry.ticks, entry.is_bot), (replay.result.ticks, true));
    assert!(!entry.splits.is_empty() && entry.splits == replay.splits());
    assert_eq!(
        server.send("Moth", &BOTS_FILE)?.refusal()?,
        "409 copied_inputs"
    );
    Ok(())
}

#[test]
#[ignore = "needs the game, which ./dev test builds"]
fn an_altered_time_is_refused() -> Result<()> {
    let (site, mut replay) = (real_site()?, bots_clear()?);
    let server = site.start("--allow-bots")?;
    replay.result.ticks = 600;
    assert_eq!(
        server.send("Moth", &replay.to_bytes()?)?.refusal()?,
        "422 unranked"
    );
    // With its inputs and checkpoints cut to match, only playing it can tell.
    replay.inputs = tape(replay.inputs.inputs().take(600));
    (replay.record.as_mut().unwrap().log.checkpoints).retain(|it| it.0 <= 600);
    assert_refused(
        &server.play("Moth", &replay.to_bytes()?)?.status,
        "Its inputs",
    );
    Ok(())
}

#[test]
#[ignore = "needs the game, which ./dev test builds"]
fn altered_inputs_are_refused() -> Result<()> {
    let (site, mut replay) = (real_site()?, bots_clear()?);
    let idle = std::iter::repeat_n(Input::default(), 60);
    replay.inputs = tape(idle.chain(replay.inputs.inputs().skip(60)));
    let status = site
        .start("--allow-bots")?
        .play("Moth", &replay.to_bytes()?)?
        .status;
    assert_refused(&status, "play out differently");
    Ok(())
}

#[test]
#[ignore = "needs the game, which ./dev test builds"]
fn a_replay_of_another_day_is_refused() -> Result<()> {
    let (site, mut replay) = (real_site()?, bots_clear()?);
    let server = site.start(&format!("--allow-bots --pretend-time {}", NOON + 24 * HOUR))?;
    server.register(&token("Moth"), "Moth")?;
    assert_eq!(
        server
            .post(&token("Moth"), "?day=2026-12-26", &BOTS_FILE)?
            .refusal()?,
        "422 other_day"
    );
    replay.setup = dungeon_rules::board::setup_of(trials::board("2026-12-26", "normal", 1)?);
    assert_refused(
        &server.play("Moth", &replay.to_bytes()?)?.status,
        "play out differently",
    );
    Ok(())
}

#[test]
#[ignore = "needs the game, which ./dev test builds"]
fn a_run_of_another_release_is_ranked_if_it_plays_the_same_and_waits_if_not() -> Result<()> {
    let (site, mut replay) = (real_site()?, bots_clear()?);
    replay.record.as_mut().unwrap().edition.content.0 ^= 1;
    let server = site.start("--allow-bots")?;
    assert_eq!(server.play("Moth", &replay.to_bytes()?)?.status, best(1));

    replay.result.ticks = 600;
    replay.inputs = tape(replay.inputs.inputs().take(600));
    let run = server.send("Moth", &replay.to_bytes()?)?.run()?;
    assert!(server.delay(run)?.contains("the tuning"));
    Ok(())
}
