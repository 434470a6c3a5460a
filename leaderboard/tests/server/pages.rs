use crate::*;

#[test]
fn the_front_page_shows_todays_largest_board() -> Result<()> {
    let site = site()?;
    let server = site.start("")?;
    assert!(server.get("/")?.text().contains("No times yet"));
    server.play(
        "Moth",
        &site.sound(&made_up(trials::board(TODAY, "hard", 2)?, 7230, 1)?)?,
    )?;
    let page = server.get("/")?.text();
    for shown in [
        "Friday 25 December 2026",
        ">Moth<",
        "2:00.50",
        "<td>Boss</td><td>1:00.25</td>",
    ] {
        assert!(page.contains(shown), "{shown} is not in {page}");
    }
    assert!(!page.contains("/replay"));
    Ok(())
}

#[test]
fn an_empty_board_shows_the_bots_times_until_it_has_one_of_its_own() -> Result<()> {
    let (site, mut times) = (site()?, dungeon_rules::bot_times::BotTimes::default());
    times.note(usual()?, [7230, 36000]);
    let file = site.folder().join(dungeon_rules::bot_times::BOT_TIMES_FILE);
    std::fs::create_dir_all(file.with_file_name(""))?;
    times.write(&file)?;
    let server = site.start("")?;
    let page = |board: &str| anyhow::Ok(server.get(&format!("/boards/{board}/1"))?.text());
    assert!(page("2026-12-25/normal")?.contains("Bot that never slips</span><br>2:00.50"));
    assert!(page("2026-12-24/normal")?.contains("reflexes, on other days</span><br>10:00.00"));
    assert!(!page("2026-12-25/hard")?.contains("Bot "));
    server.play("Moth", &site.sound(&clear(600, 1)?)?)?;
    assert!(!page("2026-12-25/normal")?.contains("Bot "));
    Ok(())
}

#[test]
fn markup_in_a_name_a_split_or_an_address_is_escaped() -> Result<()> {
    let site = site()?;
    let (server, mut replay) = (site.start("")?, clear(600, 1)?);
    replay.record.as_mut().unwrap().log.splits[0].name = "<u>split".into();
    server.play("<u>name", &site.sound(&replay)?)?;
    let board = format!("/boards/{TODAY}/normal/1");
    for path in [
        "/".into(),
        format!("{board}?around=%22%3E%3Cu%3E"),
        format!("{board}?limit=%3Cu%3E"),
        format!("{board}?find=%3Cu%3E"),
        format!("{board}?find=%22%3E%3Cu%3E"),
        "/boards/%3Cu%3E".into(),
    ] {
        let answer = server.get(&path)?;
        assert!(
            answer.text().contains("<main>") && !answer.text().contains("<u>"),
            "{path}"
        );
        assert!(
            answer
                .header("content-security-policy")
                .unwrap()
                .starts_with("default-src 'none'")
        );
    }
    assert!(server.get("/")?.text().contains("&#60;u&#62;name"));
    Ok(())
}

#[test]
fn everything_that_the_pages_name_is_served_and_nothing_else() -> Result<()> {
    let site = site()?;
    site.start("")?
        .play("Moth", &site.sound(&clear(600, 1)?)?)?;
    for time in [NOON, CLOSING] {
        let server = site.start(&format!("--pretend-time {time}"))?;
        let text = |path: &str| Ok(server.get(path)?.text());
        let pages = ["/", "/days", "/boards/2026-12-25/normal/1"].map(text);
        let pages = pages.into_iter().collect::<Result<String>>()?;
        let style = text("/assets/style.css")?;
        let links = pages
            .split('"')
            .filter(|it| it.starts_with('/'))
            .map(String::from);
        let pictures = (style.split("url(").skip(1))
            .map(|it| format!("/assets/{}", it.split(')').next().unwrap()));
        let paths: std::collections::BTreeSet<_> = links.chain(pictures).collect();
        assert!(paths.contains("/assets/OFL.txt") && paths.contains("/assets/keepsake.ttf"));
        assert_eq!(paths.contains("/api/v1/runs/1/replay"), time == CLOSING);
        for path in paths {
            let path = path.split('#').next().unwrap();
            let answer = server.get(path)?;
            let end = answer.header("location").unwrap_or(path);
            assert_eq!(server.get(end)?.status, 200, "{path}");
        }
        for path in [
            "/nothing",
            "/assets/..%2FCargo.toml",
            "/boards/soon/normal/1",
        ] {
            let answer = server.get(path)?;
            assert!(
                answer.status == 404 && answer.text().contains("<main>"),
                "{path}"
            );
        }
    }
    Ok(())
}

#[test]
fn a_player_who_is_sought_is_shown_once_on_any_page() -> Result<()> {
    let site = site()?;
    let server = site.start("")?;
    server.play("Moth", &site.sound(&clear(600, 1)?)?)?;
    server.play("Newt", &site.sound(&clear(700, 2)?)?)?;
    let page = |query| {
        server
            .get(&format!("/boards/{TODAY}/normal/1?{query}"))
            .unwrap()
            .text()
    };
    for query in ["around=newt", "around=newt&limit=1"] {
        assert_eq!(page(query).matches(">Newt<").count(), 1, "{query}");
    }
    assert!(page("around=Wren").contains("No name on this day's boards"));
    assert!(page("limit=1").contains("offset=1") && !page("limit=2").contains("Slower"));
    Ok(())
}

#[test]
fn a_page_with_no_times_gives_one_reason() -> Result<()> {
    const REASONS: [&str; 7] = [
        "No times yet",
        "Nobody set a time on this board",
        "Nobody set a time on this day",
        "has not begun",
        "past the end. The board stops at rank 3.",
        "No day before Friday 25 December 2026",
        "No day has a time yet",
    ];
    let site = site()?;
    let reasons = |server: &trials::Server, path: &str| -> Result<Vec<&str>> {
        let page = server.get(path)?.text();
        Ok(REASONS.into_iter().filter(|it| page.contains(it)).collect())
    };
    let open = site.start("")?;
    assert_eq!(reasons(&open, "/days")?, [REASONS[6]]);
    for (style, name) in (1..).zip(["Moth", "Newt", "Wren"]) {
        open.play(name, &site.sound(&clear(600, style)?)?)?;
    }
    let server = site.start(&format!("--pretend-time {CLOSING}"))?;
    for (path, reason) in [
        ("/boards/2026-12-26/normal/1?offset=50", Some(0)),
        ("/boards/2026-12-25/hard/1", Some(1)),
        ("/boards/2026-12-24/normal/1", Some(2)),
        ("/boards/2026-12-27/normal/1", Some(3)),
        ("/boards/2026-12-25/normal/1?offset=2", None),
        ("/boards/2026-12-25/normal/1?offset=3", Some(4)),
        ("/boards/2026-12-25/normal/1?offset=99999999999", Some(4)),
        ("/days?before=2026-12-25", Some(5)),
    ] {
        let expected = Vec::from_iter(reason.map(|it: usize| REASONS[it]));
        assert_eq!(reasons(&server, path)?, expected, "{path}");
    }
    let beyond = server.get("/boards/2026-12-25/normal/1?offset=90&limit=2")?;
    let beyond = beyond.text();
    assert!(beyond.contains("?offset=0&") && beyond.contains("?offset=2&"));
    assert!(!beyond.contains("Faster"));
    Ok(())
}

#[test]
fn the_page_offers_the_game_only_while_there_is_one() -> Result<()> {
    const PLAY: &str = r#"href="/play/?mode=dungeon">Play<"#;
    const WATCH: &str = r#"href="/play/?watch=/api/v1/runs/1/replay">Watch<"#;
    const RACE: &str = r#"href="/play/?race=/api/v1/runs/1/replay">Race<"#;
    const DOWNLOAD: &str = r#"href="/api/v1/runs/1/replay" download"#;
    let site = site()?;
    let web = site.with_web_build(&[])?;
    let open = site.start(&web)?;
    open.play("Moth", &site.sound(&clear(600, 1)?)?)?;
    let closed = site.start(&format!("{web} --pretend-time {CLOSING}"))?;
    let offers = |server: &trials::Server| -> Result<Vec<&str>> {
        let page = server.get(&format!("/boards/{TODAY}/normal/1"))?.text();
        assert!(page.contains("a new dungeon every day") && page.contains("keepsake replay FILE"));
        let all = [PLAY, WATCH, RACE, DOWNLOAD, "only the leaderboard"];
        Ok(all.into_iter().filter(|it| page.contains(it)).collect())
    };
    assert_eq!(offers(&closed)?, [DOWNLOAD, "only the leaderboard"]);
    site.with_web_build(&[("index.html", "")])?;
    assert_eq!(offers(&open)?, [PLAY]);
    assert_eq!(offers(&closed)?, [PLAY, WATCH, RACE, DOWNLOAD]);
    Ok(())
}
