use crate::*;
use serde_json::{Value, json};
use trials::token;

#[test]
fn a_run_for_another_day_than_the_one_meant_is_refused() -> Result<()> {
    let site = site()?;
    let (server, file) = (site.start("")?, site.sound(&clear(600, 1)?)?);
    server.register(&token("Moth"), "Moth")?;
    assert_eq!(
        server
            .post(&token("Moth"), "?day=2026-12-24", &file)?
            .refusal()?,
        "422 other_day"
    );
    assert_eq!(
        server
            .post(&token("Moth"), "?day=2026-12-25", &file)?
            .status,
        202
    );
    Ok(())
}

#[test]
fn tomorrow_cannot_be_sent_today() -> Result<()> {
    let site = site()?;
    let file = site.sound(&made_up(trials::board("2026-12-26", "normal", 1)?, 600, 1)?)?;
    assert_eq!(
        site.start("")?.send("Moth", &file)?.refusal()?,
        "422 future_day"
    );
    Ok(())
}

#[test]
fn a_run_counts_by_when_it_arrives_and_a_late_one_is_practice() -> Result<()> {
    let site = site()?;
    let before = site.start(&format!("--workers 0 --pretend-time {}", CLOSING - 600))?;
    let in_time = before.send("Moth", &site.sound(&clear(700, 1)?)?)?.run()?;
    assert!(!before.standings(usual()?, "")?.is_closed);

    let after = site.start(&format!("--pretend-time {CLOSING}"))?;
    assert_eq!(after.verdict(in_time)?, best(1));
    let late = after.play("Newt", &site.sound(&clear(600, 2)?)?)?.status;
    assert!(matches!(late, Status::Practice { .. }), "{late:?}");
    assert_refused(
        &after.play("Newt", &clear(500, 3)?.to_bytes()?)?.status,
        "claims",
    );
    let standings = after.standings(usual()?, "")?;
    assert_eq!(
        (standings.is_closed, &*listed(&standings.top)),
        (true, "1 Moth 700")
    );
    Ok(())
}

#[test]
fn a_replay_can_be_downloaded_once_its_day_has_closed() -> Result<()> {
    let site = site()?;
    let before = site.start(&format!("--pretend-time {}", CLOSING - 600))?;
    let file = site.sound(&clear(600, 1)?)?;
    let route = |run| format!("/api/v1/runs/{run}/replay");
    let ranked = route(before.play("Moth", &file)?.run);
    let refused = route(before.play("Newt", &clear(500, 2)?.to_bytes()?)?.run);
    assert_eq!(before.get(&ranked)?.refusal()?, "403 day_open");

    let after = site.start(&format!("--pretend-time {CLOSING}"))?;
    assert_eq!(after.get(&ranked)?.body, file);
    assert_eq!(after.get(&refused)?.refusal()?, "404 not_found");
    Ok(())
}

#[test]
fn days_are_listed_latest_first_in_pages() -> Result<()> {
    let site = site()?;
    for (style, (ago, day, difficulty)) in (1..).zip([
        (5, "2026-12-20", "hard"),
        (1, "2026-12-24", "hard"),
        (1, "2026-12-24", "relaxed"),
        (0, TODAY, "normal"),
    ]) {
        let server = site.start(&format!("--pretend-time {}", NOON - ago * 24 * HOUR))?;
        server.play(
            "Moth",
            &site.sound(&made_up(trials::board(day, difficulty, 2)?, 600, style)?)?,
        )?;
    }
    let server = site.start("")?;
    let board = |difficulty| json!({"difficulty": difficulty, "players": 2, "entries": 1});
    assert_eq!(
        server.get("/api/v1/days?limit=2")?.json::<Value>()?,
        json!({"today": TODAY, "days": [
            {"day": TODAY, "is_closed": false, "boards": [board("normal")]},
            {"day": "2026-12-24", "is_closed": true, "boards": [board("relaxed"), board("hard")]},
        ]})
    );
    assert_eq!(
        server
            .get("/api/v1/days?before=2026-12-24")?
            .json::<Value>()?["days"],
        json!([{"day": "2026-12-20", "is_closed": true, "boards": [board("hard")]}])
    );
    let page = server.get("/days?limit=2")?.text();
    assert!(page.contains("/boards/2026-12-24/relaxed/2") && page.contains("before=2026-12-24"));
    assert!(!page.contains("2026-12-20"));
    assert!(!server.get("/days")?.text().contains("Earlier"));
    Ok(())
}
