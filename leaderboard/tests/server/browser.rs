//! The page in headless Chromium, which `KEEPSAKE_TEST_CHROMIUM` names.

use crate::*;
use anyhow::{Context, ensure};
use std::process::Command;
use std::{env, fs};

const NAMES: [&str; 9] = [
    "Moth",
    "Éowyn",
    "灯台守",
    "Ёжик в тумане",
    "ليلى 7",
    "<img src=x>",
    "</ol><b>bold</b>",
    "\"'&amp; {{ 1 }}",
    "Z\u{351}\u{36B}\u{343}\u{36A}\u{302}a\u{334}\u{31F}\u{31F}\u{359}lgo",
];

/// What it printed, and what it logged.
fn chromium(site: &Site, option: &str, url: &str) -> Result<(String, String)> {
    let program =
        env::var_os("KEEPSAKE_TEST_CHROMIUM").context("KEEPSAKE_TEST_CHROMIUM is not set")?;
    let is_root = Command::new("id").arg("-u").output()?.stdout == b"0\n";
    let output = Command::new(program)
        .args([
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-sync",
        ])
        .args([
            "--disable-background-networking",
            "--disable-component-update",
            "--no-proxy-server",
        ])
        .arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        .args([
            "--enable-logging=stderr",
            "--hide-scrollbars",
            "--virtual-time-budget=60000",
            "--window-size=1280,1100",
        ])
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!(
            "--user-data-dir={}/chromium",
            site.folder().display()
        ))
        .args([option, url])
        .output()?;
    let log = String::from_utf8_lossy(&output.stderr).into_owned();
    ensure!(output.status.success(), "{log}");
    Ok((String::from_utf8(output.stdout)?, log))
}

#[test]
#[ignore = "needs Chromium, which .ci/run installs"]
fn names_in_any_script_stay_text_and_the_page_is_drawn_in_the_games_colours() -> Result<()> {
    let site = site()?;
    let open = site.start("")?;
    for (style, name) in (1..).zip(NAMES) {
        open.play(
            name,
            &site.sound(&clear(15_000 + u32::from(style).pow(2) * 137, style)?)?,
        )?;
    }
    let server = site.start(&format!("--pretend-time {CLOSING}"))?;
    let url = format!("{}/boards/{TODAY}/normal/1", server.url);

    let (document, log) = chromium(&site, "--dump-dom", &url)?;
    assert!(!log.contains("CONSOLE"), "{log}");
    let shown: Vec<_> = (document.split(r#"<bdi class="name">"#).skip(1))
        .map(|rest| rest.split('<').next().unwrap())
        .map(|text| {
            text.replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&amp;", "&")
        })
        .collect();
    assert_eq!(shown, NAMES);
    assert_eq!(document.matches(">Download</a>").count(), NAMES.len());

    let file = site.folder().join("page.png");
    chromium(&site, &format!("--screenshot={}", file.display()), &url)?;
    let mut picture = png::Decoder::new(std::io::Cursor::new(fs::read(file)?)).read_info()?;
    let mut pixels = vec![0; picture.output_buffer_size().unwrap()];
    let samples = picture.next_frame(&mut pixels)?.color_type.samples();
    for (what, colour) in [
        ("the panel's night blue", [0x16, 0x1A, 0x35]),
        ("the times' gold", [0xFF, 0xC9, 0x3C]),
        ("the logo's orange", [0xDB, 0x90, 0x2A]),
        ("the sky's blue", [0x3C, 0x54, 0x88]),
    ] {
        let count = pixels
            .chunks(samples)
            .filter(|it| it[..3] == colour)
            .count();
        assert!(count > 1000, "{count} pixels have {what}");
    }
    Ok(())
}

/// Twenty wide characters, in the game's font and out of it.
const WIDE_NAMES: [&str; 3] = [
    "ЩЖЩЖЩЖЩЖЩЖЩЖЩЖЩЖЩЖЩЖ",
    "WWWWWWWWWWWWWWWWWWWW",
    "灯台守灯台守灯台守灯台守灯台守灯台守灯台",
];

/// What the page's script has put into its `<output>`.
fn output_of(site: &Site, url: &str) -> Result<String> {
    let (document, log) = chromium(site, "--dump-dom", url)?;
    ensure!(!log.contains("CONSOLE"), "{log}");
    let output = (document.split_once("<output>")).and_then(|it| it.1.split_once("</output>"));
    Ok(output.context("the page has no output")?.0.into())
}

#[test]
#[ignore = "needs Chromium, which .ci/run installs"]
fn no_text_is_clipped_or_runs_together_on_a_phone_or_a_desktop() -> Result<()> {
    let site = site()?;
    let web = site.with_web_build(&[("index.html", include_str!("../fixtures/layout.html"))])?;
    let open = site.start("")?;
    for (style, name) in (1..).zip(WIDE_NAMES) {
        let mut replay = clear(215_000, style)?;
        let splits = &mut replay.record.as_mut().unwrap().log.splits;
        (splits[0].name, splits[1].name) = ("Entrance".into(), "Quiet room".into());
        open.play(name, &site.sound(&replay)?)?;
    }
    site.database
        .execute(include_str!("../fixtures/long_list.sql"))?;
    let server = site.start(&format!("{web} --pretend-time {CLOSING}"))?;

    let board = format!("/boards/{TODAY}/normal/1");
    let cases = [
        (360, format!("{board}?limit=100"), ""),
        (360, format!("{board}?offset=100&limit=100&find=w"), ""),
        (320, format!("{board}?around={}", WIDE_NAMES[0]), ""),
        (780, format!("{board}?offset=100&find=w"), ""),
        (
            360,
            format!("{board}?offset=999&find={}", "W".repeat(99)),
            "",
        ),
        (360, "/boards/2027-09-22/hard/4".into(), ""),
        (360, "/days".into(), ""),
        (360, format!("/boards/{}", "w".repeat(99)), ""),
    ];
    let spoilt = [
        ("clipped", ".who { white-space: nowrap }"),
        ("together", "table { width: 0 } td, th { padding: 0 }"),
        ("together", ".actions { justify-self: start }"),
        ("outside", "input { min-width: 400px }"),
    ];
    let last_page = format!("{board}?offset=100");
    let all = (cases.iter().cloned()).chain(spoilt.map(|(_, css)| (360, last_page.clone(), css)));
    let all = serde_json::to_string(&all.collect::<Vec<_>>())?;
    site.with_web_build(&[("cases.json", &all)])?;

    let output = output_of(&site, &format!("{}/play/", server.url))?;
    let faults: Vec<Vec<String>> = serde_json::from_str(&output)?;
    assert_eq!(faults.len(), cases.len() + spoilt.len());
    for (case, faults) in cases.iter().zip(&faults) {
        assert!(faults.is_empty(), "{case:?}: {faults:?}");
    }
    for ((kind, css), faults) in spoilt.iter().zip(&faults[cases.len()..]) {
        assert!(faults.iter().any(|it| it.starts_with(kind)), "{css}");
    }
    Ok(())
}

#[test]
#[ignore = "needs Chromium, which .ci/run installs"]
fn the_games_page_may_run_wasm_and_use_a_leaderboard_on_another_site() -> Result<()> {
    let (site, elsewhere) = (site()?, site()?);
    let web = site.with_web_build(&[
        ("index.html", include_str!("../fixtures/needs.html")),
        ("0123456789abcdef/main.js", "export const word = 'module';"),
    ])?;
    let (server, other) = (site.start(&web)?, elsewhere.start("")?);
    assert_eq!(
        output_of(&site, &format!("{}/play/#{}", server.url, other.url))?,
        "module wasm blob Moth 404"
    );
    Ok(())
}
