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
            assert_eq!(server.get(&path)?.status, 200, "{path}");
        }
        for path in [
            "/nothing",
            "/assets/..%2FCargo.toml",
            "/boards/today/normal/1",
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
    assert!(page("around=Wren").contains("is not on this board"));
    assert!(page("limit=1").contains("offset=1") && !page("limit=2").contains("Slower"));
    Ok(())
}
