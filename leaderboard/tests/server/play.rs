//! The web build at `/play/`, and games that are hosted elsewhere.

use crate::*;

const BUILD: [(&str, &str); 7] = [
    ("index.html", "<canvas>"),
    ("worker.js", "// worker"),
    ("host.json", r#"{"leaderboard": null}"#),
    ("0123456789abcdef/main.js", "// main"),
    ("0123456789abcdef/page.css", "/* page */"),
    ("0123456789abcdef/code.bin", "gzipped"),
    ("packs/caves.bin", "the operator's"),
];

#[test]
fn only_a_releases_files_are_kept_for_good() -> Result<()> {
    const FOR_GOOD: &str = "public, max-age=31536000, immutable";
    let site = site()?;
    let server = site.start(&site.with_web_build(&BUILD)?)?;
    for (file, body, kind, caching) in [
        ("?mode=re", "<canvas>", "text/html", "no-cache"),
        ("worker.js", "// worker", "text/javascript", "no-cache"),
        (
            "host.json",
            r#"{"leaderboard":"../"}"#,
            "application/json",
            "no-cache",
        ),
        (BUILD[3].0, BUILD[3].1, "text/javascript", FOR_GOOD),
        (BUILD[4].0, BUILD[4].1, "text/css", FOR_GOOD),
        (BUILD[5].0, BUILD[5].1, "application/octet-stream", FOR_GOOD),
        (
            BUILD[6].0,
            BUILD[6].1,
            "application/octet-stream",
            "no-cache",
        ),
    ] {
        let answer = server.get(&format!("/play/{file}"))?;
        assert_eq!((answer.status, &*answer.text()), (200, body), "{file}");
        let headers = ["content-type", "cache-control"].map(|name| answer.header(name));
        assert_eq!(headers, [Some(kind), Some(caching)], "{file}");
    }
    let gone = server.get("/play/fedcba9876543210/main.js")?;
    assert_eq!(
        (gone.status, gone.header("cache-control")),
        (404, Some("no-cache"))
    );
    Ok(())
}

#[test]
fn a_new_page_is_sent_even_if_its_file_has_the_old_length_and_time() -> Result<()> {
    let site = site()?;
    let server = site.start(&site.with_web_build(&BUILD)?)?;
    let file = site.folder().join("web/index.html");
    let (old, time) = (server.get("/play/")?, file.metadata()?.modified()?);
    std::fs::write(&file, "<CANVAS>")?;
    (std::fs::File::options().write(true).open(file)?).set_modified(time)?;
    let known = [("if-none-match", old.header("etag").unwrap())];
    assert_eq!(
        server.request("GET", "/play/", &known, &[])?.text(),
        "<CANVAS>"
    );
    Ok(())
}

#[test]
fn nothing_outside_a_web_build_is_served() -> Result<()> {
    let site = site()?;
    let beside = site.folder().join("private.txt");
    std::fs::write(&beside, "private")?;
    let server = site.start(&site.with_web_build(&BUILD)?)?;
    let whole = beside.display().to_string();
    for file in [
        "../private.txt",
        "%2E%2E/private.txt",
        "packs/..%2F..%2Fprivate.txt",
        "..%5Cprivate.txt",
        &whole,
        &whole.replace('/', "%2F"),
        "packs",
        "packs/",
        "a%00b",
    ] {
        assert_eq!(server.get(&format!("/play/{file}"))?.status, 404, "{file}");
    }
    for option in [String::new(), format!("--web {}", site.folder().display())] {
        let answer = site.start(&option)?.get("/play/private.txt")?;
        assert!(answer.status == 404 && answer.text().contains("but not the game"));
    }
    Ok(())
}

#[test]
fn the_games_files_neither_use_up_requests_nor_stop_with_them() -> Result<()> {
    let site = site()?;
    let web = site.with_web_build(&BUILD)?;
    let server = site.start(&format!("{web} --requests-per-minute 1"))?;
    let paths = [
        "/play/",
        "/play/worker.js",
        "/health",
        "/health",
        "/play/host.json",
    ];
    let statuses = paths.map(|path| server.get(path).unwrap().status);
    assert_eq!(statuses, [200, 200, 200, 429, 200]);
    Ok(())
}

#[test]
fn another_site_can_read_the_apis_answers_and_refusals() -> Result<()> {
    let site = site()?;
    let server = site.start("--requests-per-minute 3")?;
    let origin = [("origin", "https://games.example.org")];
    let ask = |method, path| server.request(method, path, &origin, &[]);
    let allowed = ask("OPTIONS", "/api/v1/player")?;
    assert_eq!(
        allowed.header("access-control-allow-headers"),
        Some("authorization,content-type")
    );
    assert_eq!(ask("GET", "/")?.header("access-control-allow-origin"), None);
    for (path, status) in [("/api/v1/days", 200), ("/api/v2", 404), ("/health", 429)] {
        let answer = ask("GET", path)?;
        let allows = answer.header("access-control-allow-origin");
        assert_eq!((answer.status, allows), (status, Some("*")));
        let exposed = answer.header("access-control-expose-headers").unwrap();
        assert!(exposed.contains("retry-after"));
        assert_eq!(answer.header("access-control-allow-credentials"), None);
    }
    Ok(())
}
