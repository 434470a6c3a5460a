use crate::*;
use rules::leaderboard::RunId;
use trials::token;

/// Its exit status, and all that it printed.
pub fn operate(site: &Site, arguments: &[&str]) -> Result<(Option<i32>, String)> {
    let output = site.command().args(arguments).output()?;
    Ok((
        output.status.code(),
        String::from_utf8([output.stdout, output.stderr].concat())?,
    ))
}

#[test]
fn a_removed_entry_leaves_its_board_for_good() -> Result<()> {
    let site = site()?;
    let (server, hard) = (site.start("")?, trials::board(TODAY, "hard", 1)?);
    let file = site.sound(&clear(600, 1)?)?;
    let run = server.play("Moth", &file)?.run;
    server.play("Moth", &site.sound(&clear(650, 2)?)?)?;
    server.play("Moth", &site.sound(&made_up(hard, 800, 3)?)?)?;
    server.play("Newt", &site.sound(&clear(700, 4)?)?)?;

    let said = operate(&site, &["remove", &run.to_string()])?;
    assert_eq!(
        said,
        (Some(0), "Removed Moth from 2026-12-25/normal/1\n".into())
    );
    assert_refused(&server.play("Moth", &file)?.status, "operator");
    assert_eq!(server.send("Wren", &file)?.refusal()?, "409 copied_inputs");
    let standings = server.standings(usual()?, "")?;
    assert_eq!(
        (standings.entries, &*listed(&standings.top)),
        (1, "1 Newt 700")
    );
    let closed = site.start(&format!("--pretend-time {CLOSING}"))?;
    assert_eq!(
        closed.get(&format!("/api/v1/runs/{run}/replay"))?.status,
        404
    );

    assert_eq!(server.standings(hard, "")?.entries, 1);
    assert_eq!(operate(&site, &["remove", "--player", "moth"])?.0, Some(0));
    assert_eq!(server.standings(hard, "")?.entries, 0);
    let (status, said) = operate(&site, &["remove", "99"])?;
    assert!(
        status == Some(2) && said.contains("run 99 is on no board"),
        "{said}"
    );
    Ok(())
}

#[test]
fn a_backup_of_a_running_sqlite_server_can_be_served() -> Result<()> {
    let site = Site::new(env!("CARGO_BIN_EXE_keepsake-leaderboard"), Engine::Sqlite)?;
    let server = site.start("")?;
    server.play("Moth", &site.sound(&clear(600, 1)?)?)?;
    let copy = format!("{}/it's-100%?#.sqlite", site.folder().display());
    assert_eq!(
        operate(&site, &["backup", &copy])?,
        (Some(0), String::new())
    );
    server.play("Newt", &site.sound(&clear(500, 2)?)?)?;
    let (status, said) = operate(&site, &["backup", &copy])?;
    assert!(status == Some(2) && said.contains("exists"), "{said}");
    let restored = site.start(&format!("--database {copy}"))?;
    assert_eq!(listed(&restored.standings(usual()?, "")?.top), "1 Moth 600");
    Ok(())
}

#[test]
fn a_mistaken_start_says_what_is_wrong_and_shows_no_password() -> Result<()> {
    let site = site()?;
    let folder = site.folder().display();
    for (options, words) in [
        (
            format!("--database {folder}/answers/other"),
            "answers/other",
        ),
        (
            format!("--database {folder}/nowhere/board.sqlite"),
            "nowhere",
        ),
        (format!("--project {folder}/answers"), "data folder"),
        (
            "--database mysql://moth:hunter2@127.0.0.1/board".into(),
            "postgres://",
        ),
        (
            "--database postgres://moth:hunter2@127.0.0.1:port/board".into(),
            "PostgreSQL",
        ),
    ] {
        let said = site.start(&options).err().unwrap().to_string();
        assert!(said.contains(words) && !said.contains("hunter2"), "{said}");
    }
    let typo = site.folder().join("typo.sqlite");
    assert_eq!(
        operate(
            &site,
            &["remove", "1", "--database", typo.to_str().unwrap()]
        )?
        .0,
        Some(2)
    );
    assert!(!typo.exists());
    Ok(())
}

#[test]
fn a_failing_database_acknowledges_nothing_and_the_server_recovers() -> Result<()> {
    let site = site()?;
    let (server, file) = (site.start("")?, site.sound(&clear(600, 1)?)?);
    site.database.execute("ALTER TABLE queue RENAME TO away")?;
    assert_eq!(server.get("/health")?.refusal()?, "503 database");
    assert_eq!(server.send("Moth", &file)?.refusal()?, "503 database");
    site.database.execute("ALTER TABLE away RENAME TO queue")?;
    let again = server.send("Moth", &file)?;
    assert_eq!(
        (again.status, server.verdict(again.run()?)?),
        (202, best(1))
    );
    Ok(())
}

pub fn site_of_version_1() -> Result<Site> {
    let site = site()?;
    site.database.execute(match site.database.engine {
        Engine::Sqlite => include_str!("../fixtures/version_1.sqlite.sql"),
        Engine::Postgres(_) => include_str!("../fixtures/version_1.postgres.sql"),
    })?;
    Ok(site)
}

#[test]
fn a_database_of_version_1_goes_on_working() -> Result<()> {
    let site = site_of_version_1()?;
    let queued = include_bytes!("../fixtures/queued.replay");
    site.sound_as_sent(queued)?;
    let server = site.start("")?;
    assert_eq!(server.verdict(RunId(4))?, best(2));
    assert_refused(&server.status(RunId(3))?, "claims");
    let top = server.standings(usual()?, "")?.top;
    assert_eq!(listed(&top), "1 Moth 600, 2 Wren 650, 3 Éowyn 700");
    assert_eq!(top[0].splits[2].ticks, 600);

    let wren = "0123456789abcdef".repeat(4).try_into().unwrap();
    assert_eq!(server.post(&wren, "", queued)?.run()?, RunId(4));
    assert_eq!(server.send("Newt", queued)?.refusal()?, "409 copied_inputs");
    assert_eq!(
        server.register(&token("other"), "ÉOWYN")?.refusal()?,
        "409 name_taken"
    );
    let next = server.play("Newt", &site.sound(&clear(601, 9)?)?)?;
    assert_eq!((next.run, next.status), (RunId(5), best(2)));
    Ok(())
}

#[test]
fn a_database_from_a_later_release_is_left_alone() -> Result<()> {
    let site = site_of_version_1()?;
    site.database.execute(
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
         SELECT 999, 'later', success, checksum, 0 FROM _sqlx_migrations",
    )?;
    let said = site.start("").err().unwrap().to_string();
    assert!(said.contains("it has version 999"), "{said}");
    Ok(())
}
