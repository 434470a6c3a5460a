use crate::*;
use trials::token;

#[test]
fn a_name_belongs_to_the_token_that_took_it() -> Result<()> {
    let site = site()?;
    let server = site.start("")?;
    assert_eq!(
        server.register(&token("a"), " Éowyn ")?.text(),
        r#"{"name":"Éowyn"}"#
    );
    for name in [
        "Éowyn",
        "éOWYN",
        "E\u{301}owyn",
        "Éｏｗｙｎ",
        "Éo\u{200D}wyn",
    ] {
        assert_eq!(
            server.register(&token("b"), name)?.refusal()?,
            "409 name_taken"
        );
    }
    assert_eq!(server.register(&token("a"), "ÉOWYN")?.status, 200);
    Ok(())
}

#[test]
fn a_new_name_keeps_the_entries_and_frees_the_old_one() -> Result<()> {
    let site = site()?;
    let server = site.start("")?;
    server.play("Moth", &site.sound(&clear(600, 1)?)?)?;
    assert_eq!(server.register(&token("Moth"), "蛾")?.status, 200);
    assert_eq!(server.register(&token("other"), "Moth")?.status, 200);
    assert_eq!(
        listed(&server.standings(usual()?, "?around=%E8%9B%BE")?.around),
        "1 蛾 600"
    );
    assert_eq!(server.standings(usual()?, "?around=Moth")?.around, []);
    Ok(())
}

#[test]
fn nobody_posts_without_a_registered_token() -> Result<()> {
    let site = site()?;
    let (server, file) = (site.start("")?, site.sound(&clear(600, 1)?)?);
    server.register(&token("Moth"), "Moth")?;
    assert_eq!(
        server.post(&token("other"), "", &file)?.refusal()?,
        "401 unknown_token"
    );
    for headers in [
        &[][..],
        &[("authorization", "Bearer Moth")],
        &[("authorization", "Basic")],
    ] {
        let answer = server.request("POST", "/api/v1/runs", headers, &file)?;
        assert_eq!(answer.refusal()?, "401 no_token");
    }
    Ok(())
}

#[test]
fn what_the_database_holds_is_no_token() -> Result<()> {
    let site = site()?;
    let server = site.start("")?;
    server.register(&token("Moth"), "Moth")?;
    let stored = site
        .database
        .texts("SELECT token_hash FROM players")?
        .concat();
    let stolen = stored.try_into().unwrap();
    let answer = server.post(&stolen, "", &site.sound(&clear(600, 1)?)?)?;
    assert_eq!(answer.refusal()?, "401 unknown_token");
    Ok(())
}

#[test]
fn a_bad_name_or_body_is_refused() -> Result<()> {
    let site = site()?;
    let server = site.start("")?;
    for name in ["", "...", "a\nb", "a\0b", "a\u{202E}b", &"x".repeat(21)] {
        assert_eq!(
            server.register(&token("a"), name)?.refusal()?,
            "422 bad_name"
        );
    }
    assert_eq!(
        server.register(&token("a"), &"x".repeat(2000))?.refusal()?,
        "413 too_large"
    );
    let bearer = format!("Bearer {}", token("a").secret());
    let answer = server.request("PUT", "/api/v1/player", &[("authorization", &bearer)], b"{")?;
    assert_eq!(answer.refusal()?, "400 bad_request");
    Ok(())
}
