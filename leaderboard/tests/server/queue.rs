use crate::*;
use std::fs;
use std::process::Command;
use trials::{crash, wait_for};

const UNTIL_GO: &str = "until [ -e go ]; do sleep 0.05; done";

pub fn is_running(process: &str) -> bool {
    let listed = Command::new("ps")
        .args(["-o", "stat=", "-p", process])
        .output();
    let state = String::from_utf8(listed.expect("ps runs").stdout).expect("ps prints text");
    !state.trim().is_empty() && !state.trim().starts_with('Z')
}

fn wait_for_calls(count: usize, site: &Site, file: &[u8]) -> Result<Vec<String>> {
    wait_for("the verifier", || {
        Ok(Some(site.calls(file)?).filter(|it| it.len() == count))
    })
}

#[test]
fn a_kill_loses_no_run_that_was_acknowledged() -> Result<()> {
    let after = crash::kill_half_way(&site()?, 40)?;
    assert_eq!((after.lost, after.entries), (0, 40));
    Ok(())
}

#[test]
fn copies_share_the_queue_and_play_each_run_once() -> Result<()> {
    let site = site()?;
    let front = site.start("--workers 0")?;
    let backs = [
        site.start("--lease-seconds 200")?,
        site.start("--lease-seconds 200")?,
    ];
    let mut sent = Vec::new();
    for style in 0..8 {
        let file = site.sound_after(UNTIL_GO, &clear(600, style)?)?;
        sent.push((front.send(&format!("P{style}"), &file)?.run()?, file));
    }
    // Each copy has one worker, so two runs at once are in different copies.
    wait_for_calls(1, &site, &sent[0].1)?;
    wait_for_calls(1, &site, &sent[1].1)?;
    fs::write(site.folder().join("go"), "")?;
    for (rank, (run, file)) in (1..).zip(&sent) {
        assert_eq!(backs[1].verdict(*run)?, best(rank));
        assert_eq!(site.calls(file)?.len(), 1);
    }
    Ok(())
}

#[test]
fn a_killed_copys_run_is_taken_over() -> Result<()> {
    let site = site()?;
    let (doomed, file) = (
        site.start("")?,
        site.sound_after(UNTIL_GO, &clear(600, 1)?)?,
    );
    let run = doomed.send("Moth", &file)?.run()?;
    let first = wait_for_calls(1, &site, &file)?.concat();
    let heir = site.start("")?;
    assert!(is_running(&first));
    doomed.kill();
    if cfg!(target_os = "linux") {
        wait_for("its verifier to die too", || {
            Ok((!is_running(&first)).then_some(()))
        })?;
    }
    wait_for_calls(2, &site, &file)?;
    fs::write(site.folder().join("go"), "")?;
    assert_eq!(heir.verdict(run)?, best(1));
    Ok(())
}

#[test]
fn a_lease_is_renewed_while_its_run_is_played() -> Result<()> {
    let site = site()?;
    let (server, file) = (
        site.start("")?,
        site.sound_after(UNTIL_GO, &clear(600, 1)?)?,
    );
    server.send("Moth", &file)?;
    wait_for_calls(1, &site, &file)?;
    let lease = || {
        site.database
            .texts("SELECT CAST(leased_until AS TEXT) FROM queue")
    };
    let first = lease()?;
    wait_for("a later end", || Ok((lease()? > first).then_some(())))?;
    assert_eq!(site.calls(&file)?.len(), 1);
    Ok(())
}

#[test]
fn practice_waits_for_runs_that_count() -> Result<()> {
    let site = site()?;
    let front = site.start("--workers 0")?;
    let late = made_up(trials::board("2026-12-01", "normal", 1)?, 600, 1)?;
    front
        .send("Moth", &site.sound_after(UNTIL_GO, &late)?)?
        .run()?;
    let run = front.send("Newt", &site.sound(&clear(600, 2)?)?)?.run()?;
    assert_eq!(site.start("")?.verdict(run)?, best(1));
    Ok(())
}

#[test]
fn a_run_that_is_removed_while_it_is_played_stays_removed() -> Result<()> {
    let site = site()?;
    let (server, file) = (
        site.start("")?,
        site.sound_after(UNTIL_GO, &clear(600, 1)?)?,
    );
    let run = server.send("Moth", &file)?.run()?;
    wait_for_calls(1, &site, &file)?;
    assert!(
        site.command()
            .args(["remove", &run.to_string()])
            .output()?
            .status
            .success()
    );
    fs::write(site.folder().join("go"), "")?;
    assert_eq!(
        server.play("Newt", &site.sound(&clear(700, 2)?)?)?.status,
        best(1)
    );
    assert_refused(&server.status(run)?, "operator");
    Ok(())
}
