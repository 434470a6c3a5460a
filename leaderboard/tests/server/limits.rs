use crate::*;
use rules::leaderboard::MAX_RUN_BYTES;
use trials::{Answer, token};

#[track_caller]
fn assert_must_wait(answer: Result<Answer>, refusal: &str, most_seconds: u32) {
    let answer = answer.expect("an answer");
    assert_eq!(answer.refusal().ok().as_deref(), Some(refusal));
    let wait = answer.header("retry-after").and_then(|it| it.parse().ok());
    assert!(
        wait.is_some_and(|wait| (1..=most_seconds).contains(&wait)),
        "{wait:?}"
    );
}

#[test]
fn a_file_may_be_as_large_as_the_limit_and_no_larger() -> Result<()> {
    let site = site()?;
    let (server, mut file) = (site.start("")?, site.sound(&clear(600, 1)?)?);
    for size in [4 * MAX_RUN_BYTES, MAX_RUN_BYTES + 1] {
        file.resize(size, b' ');
        assert_eq!(server.send("Moth", &file)?.refusal()?, "413 too_large");
    }
    file.truncate(MAX_RUN_BYTES);
    assert_eq!(server.play("Moth", &file)?.status, best(1));
    Ok(())
}

#[test]
fn a_players_hour_is_counted_across_copies() -> Result<()> {
    let site = site()?;
    let start = |time| site.start(&format!("--runs-per-hour 2 --pretend-time {time}"));
    let file = |style| site.sound(&clear(600, style)?);
    assert_eq!(start(NOON)?.send("Moth", &file(1)?)?.status, 202);
    let server = start(NOON + HOUR / 2)?;
    assert_eq!(server.send("Moth", &file(2)?)?.status, 202);
    assert_must_wait(
        server.send("Moth", &file(3)?),
        "429 too_often",
        HOUR / 2 + 300,
    );
    assert_eq!(server.send("Moth", &file(2)?)?.status, 200);
    assert_eq!(server.send("Newt", &file(4)?)?.status, 202);
    assert_eq!(
        start(NOON + HOUR + 600)?.send("Moth", &file(3)?)?.status,
        202
    );
    Ok(())
}

#[test]
fn a_full_queue_asks_for_a_retry_and_practice_does_not_fill_it() -> Result<()> {
    let site = site()?;
    let server = site.start("--queue 1 --workers 0")?;
    let late = |style| {
        site.sound(&made_up(
            trials::board("2026-12-01", "normal", 1)?,
            600,
            style,
        )?)
    };
    assert_eq!(server.send("Moth", &late(1)?)?.status, 202);
    assert_must_wait(server.send("Moth", &late(2)?), "503 queue_full", 60);

    let (first, second) = (site.sound(&clear(600, 3)?)?, site.sound(&clear(600, 4)?)?);
    let run = server.send("Moth", &first)?.run()?;
    assert_must_wait(server.send("Newt", &second), "503 queue_full", 60);
    assert_eq!(server.send("Moth", &first)?.status, 200);
    site.start("")?.verdict(run)?;
    assert_eq!(server.send("Newt", &second)?.status, 202);
    Ok(())
}

#[test]
fn an_address_gets_so_many_names_and_uploads() -> Result<()> {
    let site = site()?;
    let server = site.start("--names-per-hour 1 --uploads-per-minute 1")?;
    assert_eq!(server.send("Moth", b"junk")?.status, 422);
    assert_must_wait(server.send("Moth", b"junk"), "429 too_often", 60);
    assert_must_wait(
        server.register(&token("Newt"), "Newt"),
        "429 too_often",
        HOUR,
    );
    Ok(())
}

#[test]
fn a_forwarded_address_is_believed_only_behind_a_proxy() -> Result<()> {
    let site = site()?;
    let claims = ["127.0.0.2", "127.0.0.3", "127.0.0.4, 127.0.0.2"];
    for (option, expected) in [("", [200, 429, 429]), ("--behind-proxy", [200, 200, 429])] {
        let server = site.start(&format!("--requests-per-minute 1 {option}"))?;
        let ask = |claim| server.request("GET", "/health", &[("x-forwarded-for", claim)], &[]);
        assert_eq!(claims.map(|claim| ask(claim).unwrap().status), expected);
    }
    Ok(())
}

#[test]
fn a_forwarded_address_is_the_same_client_with_any_port() -> Result<()> {
    let site = site()?;
    let server = site.start("--requests-per-minute 1 --behind-proxy")?;
    for (claim, status) in [
        ("192.0.2.1:50001", 200),
        ("192.0.2.2:50001", 200),
        ("192.0.2.9, 192.0.2.1:50002", 429),
        ("192.0.2.2", 429),
        ("[2001:db8:1::1]:50001", 200),
        ("[2001:db8:2::1]", 200),
        ("2001:db8:1::1", 429),
        ("[2001:db8:2::1]:443", 429),
        // None of them was taken for the proxy itself.
        ("unknown", 200),
    ] {
        let answer = server.request("GET", "/health", &[("x-forwarded-for", claim)], &[])?;
        assert_eq!(answer.status, status, "{claim}");
    }
    Ok(())
}
