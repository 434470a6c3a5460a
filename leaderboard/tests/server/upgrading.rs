//! Runs that were played on another release than the server's.

use crate::operating::{operate, site_of_version_1};
use crate::*;
use rules::leaderboard::{MAX_RUN_TICKS, RunId, Token, Verification};
use rules::replay::Change;
use serde_json::Value;
use trials::{report, token};

/// Wren's, which is run 4 in the dumps of version 1.
const QUEUED: &[u8] = include_bytes!("../fixtures/queued.replay");

/// Its game plays every replay differently, and knows that it is not the one that recorded it.
fn other_release() -> Result<Site> {
    let site = site()?;
    site.differs_in(&[Change::Rules])?;
    Ok(site)
}

fn after_closing(options: &str) -> String {
    format!("--pretend-time {} {options}", CLOSING + 48 * HOUR)
}

#[test]
fn a_run_that_plays_the_same_is_ranked_whichever_release_it_names() -> Result<()> {
    let (site, replay) = (site()?, clear(600, 1)?);
    let played = Verification {
        changed: vec![Change::Rules, Change::Level, Change::Content],
        ..report(&replay)
    };
    let file = site.reporting(&replay, &played)?;
    assert_eq!(site.start("")?.play("Moth", &file)?.status, best(1));
    Ok(())
}

#[test]
fn a_run_from_a_later_game_waits_for_the_upgrade_and_holds_up_no_other() -> Result<()> {
    let (site, replay) = (other_release()?, clear(600, 1)?);
    let server = site.start("--queue 1")?;
    let run = server.send("Moth", &replay.to_bytes()?)?.run()?;
    assert!(server.delay(run)?.contains("the version of the rules"));
    let health: Value = server.get("/health")?.json()?;
    assert_eq!(
        (&health["queued"], &health["waiting"]),
        (&0.into(), &1.into())
    );
    let other = server.play("Newt", &site.sound(&clear(700, 2)?)?)?;
    assert_eq!(other.status, best(1));
    drop(server);

    site.sound(&replay)?;
    let upgraded = site.start(&after_closing(""))?;
    assert_eq!(upgraded.verdict(run)?, best(1));
    Ok(())
}

#[test]
fn a_waiting_run_is_played_again_after_a_pause_that_grows() -> Result<()> {
    let (site, replay) = (other_release()?, clear(600, 1)?);
    let server = site.start("")?;
    let run = server.send("Moth", &replay.to_bytes()?)?.run()?;
    let pause_ends = |waits: u8| -> Result<u64> {
        let query = format!("SELECT CAST(leased_until AS TEXT) FROM queue WHERE waits = {waits}");
        let end = trials::wait_for("a pause", || Ok(site.database.texts(&query)?.pop()))?;
        Ok(end.parse()?)
    };
    let hurry = || site.database.execute("UPDATE queue SET leased_until = 0");
    let first = pause_ends(1)?;
    hurry()?;
    assert!(pause_ends(2)? >= first + 60_000);
    site.sound(&replay)?;
    hurry()?;
    assert_eq!(server.verdict(run)?, best(1));
    Ok(())
}

#[test]
fn a_run_that_breaks_another_release_waits() -> Result<()> {
    let site = other_release()?;
    let server = site.start("")?;
    let file = site.sound_after("kill -SEGV $$", &clear(600, 1)?)?;
    let delay = server.delay(server.send("Moth", &file)?.run()?)?;
    assert!(delay.contains("the version of the rules"), "{delay}");
    Ok(())
}

#[test]
fn a_run_queued_in_version_1_is_verified_by_its_own_release() -> Result<()> {
    let (upgraded, earlier) = (site_of_version_1()?, site()?);
    upgraded.differs_in(&[Change::Content])?;
    earlier.sound_as_sent(QUEUED)?;
    upgraded.start("")?.delay(RunId(4))?;
    let server = upgraded.start(&after_closing(&earlier.as_earlier(TODAY)?))?;
    assert_eq!(server.verdict(RunId(4))?, best(2));
    assert_eq!(server.get("/api/v1/runs/4/replay")?.body, QUEUED);
    Ok(())
}

#[test]
fn only_its_own_release_refuses_a_run() -> Result<()> {
    let (own, other, broken) = (site()?, other_release()?, site()?);
    let site = other_release()?;
    std::fs::write(broken.folder().join("broken"), "")?;
    let others = [other.as_earlier(TODAY)?, broken.as_earlier(TODAY)?].join(" ");
    let server = site.start(&others)?;
    let run = server.send("Moth", &clear(600, 1)?.to_bytes()?)?.run()?;
    server.delay(run)?;
    assert!(server.log().contains("the data folder is damaged"));
    let server = site.start(&format!("{others} {}", own.as_earlier(TODAY)?))?;
    assert_refused(&server.verdict(run)?, "claims");
    Ok(())
}

#[test]
fn after_its_last_day_an_earlier_release_is_practice() -> Result<()> {
    let (earlier, site) = (site()?, other_release()?);
    let server = site.start(&earlier.as_earlier("2026-12-24")?)?;
    let status = server
        .play("Moth", &earlier.sound(&clear(600, 1)?)?)?
        .status;
    assert!(matches!(status, Status::Practice { reason } if reason.contains("earlier release")));
    assert_eq!(server.standings(usual()?, "")?.entries, 0);
    Ok(())
}

#[test]
fn an_earlier_release_that_is_not_there_is_named_at_the_start() -> Result<()> {
    let site = site()?;
    let folder = site.folder().display();
    for (option, words) in [
        (folder.to_string(), "write a day and a folder"),
        (format!("soon={folder}"), "write a day and a folder"),
        (format!("{TODAY}={folder}/answers"), "data folder"),
        (format!("{TODAY}={folder}"), "the keepsake program"),
    ] {
        let said = site.start(&format!("--earlier {option}")).err().unwrap();
        assert!(said.to_string().contains(words), "{said}");
    }
    Ok(())
}

/// As release 0.1 leaves run 4 when its game differs from the player's. Gives Wren's token too.
fn site_that_refused_wren() -> Result<(Site, Token)> {
    let site = site_of_version_1()?;
    site.database.execute(
        "UPDATE runs SET state = 'refused',
             reason = 'The server''s game differs from yours in the level.' WHERE id = 4;
         DELETE FROM queue; DELETE FROM replays WHERE run = 4",
    )?;
    let wren = "0123456789abcdef".repeat(4).try_into();
    Ok((site, wren.map_err(anyhow::Error::msg)?))
}

#[test]
fn a_run_refused_for_its_release_comes_back_as_of_its_first_arrival() -> Result<()> {
    let (site, wren) = site_that_refused_wren()?;
    let server = site.start(&after_closing(""))?;
    let mut replay = Replay::from_bytes(QUEUED, MAX_RUN_TICKS)?;
    let [wanted] = &server.wanted(&wren)?[..] else {
        panic!("one run is wanted");
    };
    let fingerprint = replay.inputs.fingerprint(usual()?.players).to_string();
    assert_eq!(
        (wanted.run, wanted.board, &wanted.fingerprint),
        (RunId(4), usual()?, &fingerprint)
    );
    server.register(&token("Newt"), "Newt")?;
    assert_eq!(server.wanted(&token("Newt"))?, []);

    replay.record.as_mut().unwrap().title = "As a later game writes it".into();
    let file = site.sound(&replay)?;
    for status in [202, 200] {
        let answer = server.post(&wren, "", &file)?;
        assert_eq!((answer.status, answer.run()?), (status, RunId(4)));
    }
    assert_eq!(server.verdict(RunId(4))?, best(2));
    assert_eq!(server.wanted(&wren)?, []);
    Ok(())
}

#[test]
fn a_late_run_does_not_come_back_in_time() -> Result<()> {
    let (site, wren) = site_that_refused_wren()?;
    (site.database).execute(&format!("UPDATE runs SET received_at = {CLOSING}"))?;
    site.sound_as_sent(QUEUED)?;
    let server = site.start(&after_closing(""))?;
    let status = server.verdict(server.post(&wren, "", QUEUED)?.run()?)?;
    assert!(matches!(status, Status::Practice { .. }), "{status:?}");
    Ok(())
}

#[test]
fn a_removed_player_does_not_come_back_by_a_refused_run() -> Result<()> {
    let (site, wren) = site_that_refused_wren()?;
    let server = site.start("")?;
    server.verdict(
        server
            .post(&wren, "", &site.sound(&clear(900, 7)?)?)?
            .run()?,
    )?;
    assert_eq!(operate(&site, &["remove", "--player", "Wren"])?.0, Some(0));
    assert_eq!(server.wanted(&wren)?, []);
    let again = server.post(&wren, "", QUEUED)?.run()?;
    assert_refused(&server.status(again)?, "operator");
    Ok(())
}

#[test]
fn a_database_of_version_2_goes_on_working() -> Result<()> {
    let site = site()?;
    site.database.execute(match site.database.engine {
        Engine::Sqlite => include_str!("../fixtures/version_2.sqlite.sql"),
        Engine::Postgres(_) => include_str!("../fixtures/version_2.postgres.sql"),
    })?;
    assert!(
        site.start("--workers 0")?
            .delay(RunId(4))?
            .contains("waits")
    );
    site.sound_as_sent(QUEUED)?;
    let server = site.start("")?;
    assert_eq!(server.verdict(RunId(4))?, best(2));
    let top = server.standings(usual()?, "")?.top;
    assert_eq!(listed(&top), "1 Moth 600, 2 Wren 650, 3 Éowyn 700");
    Ok(())
}
