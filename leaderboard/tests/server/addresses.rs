//! Addresses as people type them.

use crate::*;

#[test]
fn a_near_miss_leads_to_the_page_that_was_meant() -> Result<()> {
    let site = site()?;
    let server = site.start("")?;
    let hard = trials::board(TODAY, "hard", 2)?;
    server.play("Moth", &site.sound(&made_up(hard, 600, 1)?)?)?;
    for (typed, meant) in [
        ("/days/", "/days"),
        ("/Days/?limit=2", "/days?limit=2"),
        ("/boards", "/"),
        ("/index.html", "/"),
        ("/play?mode=re", "/play/?mode=re"),
        ("/boards/2026-12-25", "/boards/2026-12-25/hard/2"),
        ("/days/2026-12-25/", "/boards/2026-12-25/hard/2"),
        ("/20261225", "/boards/2026-12-25/hard/2"),
        ("/board/2026-12-25/hard", "/boards/2026-12-25/hard/2"),
        (
            "/boards/2026-12-25/relaxed/",
            "/boards/2026-12-25/relaxed/1",
        ),
        ("/boards/2026-12-25/Hard/3", "/boards/2026-12-25/hard/3"),
        ("/boards/2026-12-25/hard/3.", "/boards/2026-12-25/hard/3"),
        (
            "/boards/today/hard/3/?find=a",
            "/boards/2026-12-25/hard/3?find=a",
        ),
        ("/yesterday", "/boards/2026-12-24/normal/1"),
        ("/boards/2026-1-5", "/boards/2026-01-05/normal/1"),
    ] {
        let answer = server.get(typed)?;
        let led_to = (answer.status, answer.header("location"));
        assert_eq!(led_to, (307, Some(meant)), "{typed}");
    }
    Ok(())
}

#[test]
fn a_bad_date_or_number_is_named_in_plain_words() -> Result<()> {
    let site = site()?;
    let server = site.start("")?;
    for (path, status, words) in [
        (
            "/days?before=soon",
            400,
            r#"date in this address is "soon""#,
        ),
        ("/days?limit=", 400, "limit in this address is missing"),
        ("/days?limit=101", 400, "a whole number from 1 to 100"),
        ("/boards/2026-12-25/hard/1?offset=-1", 400, r#""-1""#),
        ("/boards/2026-02-30/hard/1", 404, r#""2026-02-30". It must"#),
        ("/boards/2026-12-25/easy/1", 404, "relaxed, normal or hard"),
        (
            "/boards/2026-12-25/hard/5",
            404,
            r#"heroes in this address is "5""#,
        ),
        (
            "/boards/1999-01-01/hard/1",
            404,
            "no daily dungeon on Friday 1",
        ),
    ] {
        let (page, json) = (server.get(path)?, server.get(&format!("/api/v1{path}"))?);
        assert_eq!((page.status, json.status), (status, status), "{path}");
        let page = page.text().replace("&#34;", "\"");
        assert!(page.contains("<main>") && page.contains(words), "{page}");
        assert!(json.text().replace('\\', "").contains(words), "{path}");
    }
    assert!(
        server
            .get("/boards/30-12")?
            .text()
            .contains("year-month-day")
    );
    assert!(server.get("/nothing")?.text().contains("no such page"));
    Ok(())
}
