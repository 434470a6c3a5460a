//! Finding a player by part of a name.

use crate::operating::site_of_version_1;
use crate::*;
use serde_json::{Value, json};
use trials::{Server, token};
use url::form_urlencoded::byte_serialize;

/// The names that today's boards give, in order.
fn found(server: &Server, part: &str) -> Result<Vec<String>> {
    let part: String = byte_serialize(part.as_bytes()).collect();
    let answer = server.get(&format!("/api/v1/search/{TODAY}?name={part}"))?;
    let matches = answer.json::<Value>()?["matches"].take();
    let matches: Vec<Value> = serde_json::from_value(matches)?;
    let names = matches.iter().filter_map(|it| it["name"].as_str());
    Ok(names.map(Into::into).collect())
}

#[test]
fn any_part_of_a_name_finds_it_whatever_its_case_and_accents() -> Result<()> {
    let site = site()?;
    let server = site.start("")?;
    let names = [
        "Behemoth",
        "Mothra",
        "MÖTH",
        "Éowyn",
        "100% Łoś",
        "pit_again!",
        "a\\b",
    ];
    for (style, name) in (1..).zip(names) {
        server.play(name, &site.sound(&clear(600, style)?)?)?;
    }
    server.register(&token("idle"), "Moth with no time")?;
    for (part, expected) in [
        ("moth", &["MÖTH", "Mothra", "Behemoth"][..]),
        (" EOW ", &["Éowyn"]),
        ("thrá", &["Mothra"]),
        ("los", &["100% Łoś"]),
        ("%", &["100% Łoś"]),
        ("_", &["pit_again!"]),
        ("!", &["pit_again!"]),
        ("\\", &["a\\b"]),
        ("m_th", &[]),
        ("'\0", &[]),
        ("\u{301}", &[]),
        (&"ﷺ".repeat(2000), &[]),
    ] {
        assert_eq!(found(&server, part)?, expected, "{part}");
    }
    server.register(&token("Éowyn"), "Dernhelm")?;
    assert!(found(&server, "eow")?.is_empty());
    assert_eq!(found(&server, "helm")?, ["Dernhelm"]);
    Ok(())
}

#[test]
fn a_search_covers_all_of_a_days_boards_and_no_other_day() -> Result<()> {
    let site = site()?;
    let yesterday = site.start(&format!("--pretend-time {}", NOON - 24 * HOUR))?;
    let earlier = trials::board("2026-12-24", "hard", 4)?;
    yesterday.play("Éowyn & co", &site.sound(&made_up(earlier, 500, 1)?)?)?;
    let (server, hard) = (site.start("")?, trials::board(TODAY, "hard", 4)?);
    server.play("Moth", &site.sound(&made_up(hard, 550, 2)?)?)?;
    server.play("Éowyn & co", &site.sound(&made_up(hard, 600, 3)?)?)?;
    server.play("Éowyn & co", &site.sound(&clear(700, 4)?)?)?;
    assert_eq!(found(&server, "eow")?.len(), 2);
    assert_eq!(
        (server.get(&format!("/api/v1/search/{TODAY}?name=eow&limit=1"))?).json::<Value>()?,
        json!({"has_more": true, "matches": [{"day": TODAY, "difficulty": "hard", "players": 4,
            "rank": 2, "run": 3, "name": "Éowyn & co", "ticks": 600}]})
    );

    let link = format!("/boards/{TODAY}/hard/4?around=%C3%89owyn+%26+co");
    for query in ["find=eow", "around=eow"] {
        let page = server.get(&format!("/boards/{TODAY}/relaxed/1?{query}"))?;
        let page = page.text();
        assert!(page.contains(&link) && page.contains("Normal, 1 hero"));
    }
    assert!(server.get(&link)?.text().contains(r#"id="sought""#));
    Ok(())
}

#[test]
fn a_search_needs_a_name_and_an_address_gets_so_many() -> Result<()> {
    let site = site()?;
    let server = site.start("--searches-per-minute 1")?;
    let ask = |query| server.get(&format!("/api/v1/search/{TODAY}{query}"));
    assert_eq!(ask("")?.refusal()?, "400 bad_request");
    assert_eq!(ask("?name=a")?.status, 200);
    assert_eq!(ask("?name=a")?.refusal()?, "429 too_often");
    assert_eq!(server.get("/?find=a")?.status, 429);
    assert_eq!(server.get("/")?.status, 200);
    Ok(())
}

#[test]
fn players_from_before_version_3_are_found() -> Result<()> {
    let site = site_of_version_1()?;
    // More than are brought up to date at once, with the two who have entries last and first.
    site.database.execute(
        "INSERT INTO players (id, token_hash, name, name_key)
         WITH RECURSIVE numbers (n) AS (SELECT 10 UNION ALL SELECT n + 1 FROM numbers WHERE n < 2500)
         SELECT n, 'hash' || n, CASE n WHEN 2500 THEN 'Zoë' ELSE 'p' || n END, 'p' || n FROM numbers;
         UPDATE entries SET player = 2500 WHERE player = 1",
    )?;
    let server = site.start("--workers 0")?;
    assert_eq!(found(&server, "eow")?, ["Éowyn"]);
    assert_eq!(found(&server, "zoe")?, ["Zoë"]);
    Ok(())
}

#[test]
fn a_database_of_version_3_goes_on_working() -> Result<()> {
    let site = site()?;
    site.database.execute(match site.database.engine {
        Engine::Sqlite => include_str!("../fixtures/version_3.sqlite.sql"),
        Engine::Postgres(_) => include_str!("../fixtures/version_3.postgres.sql"),
    })?;
    site.sound_as_sent(include_bytes!("../fixtures/queued.replay"))?;
    let server = site.start("")?;
    assert_eq!(server.verdict(rules::leaderboard::RunId(4))?, best(2));
    assert_eq!(found(&server, "W")?, ["Wren", "Éowyn"]);
    Ok(())
}
