use crate::*;
use rules::leaderboard::Verification;
use rules::replay::Split;
use rules::run::Outcome;
use serde_json::Value;
use std::fs;
use trials::{Server, report, wait_for};

fn wait_until_verifier_is(state: &str, server: &Server) -> Result<Value> {
    wait_for(state, || {
        Ok(Some(server.get("/health")?.json::<Value>()?).filter(|it| it["verifier"] == state))
    })
}

#[test]
fn the_time_and_the_splits_are_the_verifiers() -> Result<()> {
    let site = site()?;
    let (server, replay) = (site.start("")?, clear(600, 1)?);
    let mut played = report(&replay);
    played.result.ticks = 601;
    played.splits = vec![Split {
        name: "Fight".into(),
        ticks: 601,
    }];
    server.play("Moth", &site.reporting(&replay, &played)?)?;
    let entry = &server.standings(usual()?, "")?.top[0];
    assert_eq!((entry.ticks, &entry.splits), (601, &played.splits));
    Ok(())
}

#[test]
fn a_run_is_refused_with_what_the_verifier_found() -> Result<()> {
    let site = site()?;
    let server = site.start("")?;
    type Find = fn(&mut Verification);
    let findings: [(&str, Find); 3] = [
        ("claims", |it| it.verified = false),
        ("tick 300", |it| {
            (it.verified, it.diverges_at) = (false, Some(300))
        }),
        ("does not clear", |it| it.result.outcome = Outcome::Timeout),
    ];
    for (style, (words, find)) in (1..).zip(findings) {
        let replay = clear(600, style)?;
        let mut played = report(&replay);
        find(&mut played);
        assert_refused(
            &server
                .play("Moth", &site.reporting(&replay, &played)?)?
                .status,
            words,
        );
    }
    assert_eq!(server.standings(usual()?, "")?.entries, 0);
    Ok(())
}

#[test]
fn a_run_that_breaks_the_verifier_is_tried_twice_and_holds_up_no_other() -> Result<()> {
    let site = site()?;
    let server = site.start("")?;
    for (style, commands) in (1..).zip([
        "kill -SEGV $$",
        "exit 2",
        "exit 0",
        "head -c 9000000 /dev/zero",
    ]) {
        let file = site.sound_after(commands, &clear(600, style)?)?;
        assert_refused(&server.play("Moth", &file)?.status, "could not play");
        assert_eq!(site.calls(&file)?.len(), 2);
    }
    let unlucky = site.sound_after("[ -e once ] || { : >once; exit 101; }", &clear(600, 9)?)?;
    assert_eq!(server.play("Moth", &unlucky)?.status, best(1));
    Ok(())
}

#[test]
fn the_verifier_has_only_so_much_time() -> Result<()> {
    let site = site()?;
    let server = site.start("--verify-seconds 1")?;
    let file = site.sound_after("exec sleep 600", &clear(600, 1)?)?;
    assert_refused(&server.play("Moth", &file)?.status, "too long");
    assert!(
        site.calls(&file)?
            .iter()
            .all(|process| !queue::is_running(process))
    );
    Ok(())
}

#[test]
#[cfg(target_os = "linux")]
fn the_verifier_has_only_so_much_memory() -> Result<()> {
    let site = site()?;
    let server = site.start("--verify-megabytes 16")?;
    let using = |megabytes: u16| {
        let commands = format!("dd if=/dev/zero of=/dev/null count=1 bs={megabytes}M || exit 134");
        server.play(
            "Moth",
            &site.sound_after(&commands, &clear(600, megabytes)?)?,
        )
    };
    assert_eq!(using(4)?.status, best(1));
    assert_refused(&using(32)?.status, "could not play");
    Ok(())
}

#[test]
fn the_verifier_is_not_told_where_the_database_is() -> Result<()> {
    let site = site()?;
    site.start("")?
        .play("Moth", &site.sound_after("env >seen", &clear(600, 1)?)?)?;
    let seen = fs::read_to_string(site.folder().join("seen"))?;
    assert!(seen.contains("KEEPSAKE_HOME") && !seen.contains(&site.database.address));
    Ok(())
}

#[test]
fn runs_wait_for_a_verifier_that_is_missing() -> Result<()> {
    let site = site()?;
    let server = site.start(&format!("--keepsake {}/missing", site.folder().display()))?;
    let run = server.send("Moth", &site.sound(&clear(600, 1)?)?)?.run()?;
    let health = wait_until_verifier_is("broken", &server)?;
    assert_eq!(
        (&health["status"], &health["queued"]),
        (&"degraded".into(), &1.into())
    );
    wait_for("the log", || {
        Ok(server.log().contains("/missing works").then_some(()))
    })?;
    assert_eq!(site.start("")?.verdict(run)?, best(1));
    Ok(())
}

#[test]
fn runs_wait_for_a_verifier_that_breaks_until_it_is_mended() -> Result<()> {
    let site = site()?;
    let (server, broken) = (site.start("")?, site.folder().join("broken"));
    assert_eq!(wait_until_verifier_is("ready", &server)?["status"], "ok");
    // More often than a run may fail.
    let breaking = "echo >>breaks; [ $(wc -l <breaks) -gt 2 ] || { : >broken; exit 2; }";
    let run = server
        .send("Moth", &site.sound_after(breaking, &clear(600, 1)?)?)?
        .run()?;
    for _ in 0..2 {
        wait_for("the break", || Ok(broken.exists().then_some(())))?;
        wait_until_verifier_is("broken", &server)?;
        assert_eq!(server.status(run)?, Status::Queued);
        fs::remove_file(&broken)?;
    }
    assert_eq!(server.verdict(run)?, best(1));
    Ok(())
}

#[test]
#[cfg(unix)]
fn with_no_options_the_game_is_found_in_the_project_above() -> Result<()> {
    let site = site()?;
    let built = site.folder().join("target/debug");
    fs::create_dir_all(&built)?;
    let stand_in = concat!(env!("CARGO_MANIFEST_DIR"), "/trials/stand-in");
    std::os::unix::fs::symlink(stand_in, built.join("keepsake"))?;
    let mut command = site.command();
    command
        .args(["--listen", "127.0.0.1:0"])
        .current_dir(site.folder().join("data"));
    wait_until_verifier_is("ready", &Server::start(command)?)?;
    assert!(site.folder().join("answers/other.calls").exists());
    Ok(())
}
