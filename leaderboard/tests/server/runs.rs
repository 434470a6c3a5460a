use crate::*;
use rules::input::{Button, Input, Switch, Switches};
use rules::leaderboard::{MAX_RUN_TICKS, Receipt};
use rules::replay::{Author, PackedLevel, ReplayLevel};
use rules::run::Outcome;
use rules::seed::Seed;
use std::thread;

#[test]
fn sending_a_run_twice_is_harmless() -> Result<()> {
    let site = site()?;
    let (server, file) = (site.start("")?, site.sound(&clear(600, 1)?)?);
    let first = server.send("Moth", &file)?;
    let run = first.run()?;
    assert_eq!(
        (first.status, first.json::<Receipt>()?.status),
        (202, Status::Queued)
    );
    server.verdict(run)?;
    let again = server.send("Moth", &file)?;
    assert_eq!(
        (again.status, again.json()?),
        (
            200,
            Receipt {
                run,
                status: best(1),
                delay: None,
            }
        )
    );
    assert_eq!(site.calls(&file)?.len(), 1);
    Ok(())
}

#[test]
fn of_many_who_send_one_file_to_two_copies_at_once_only_one_has_it_stored() -> Result<()> {
    let site = site()?;
    let (servers, file) = (
        [site.start("")?, site.start("")?],
        site.sound(&clear(600, 1)?)?,
    );
    let (servers, file) = (&servers, &file);
    let mut statuses = thread::scope(|scope| {
        let send = |index: usize| {
            scope.spawn(move || servers[index % 2].send(["Moth", "Newt"][index / 4], file))
        };
        [0, 1, 2, 3, 4, 5, 6, 7]
            .map(send)
            .map(|it| it.join().unwrap().unwrap().status)
    });
    statuses.sort();
    assert_eq!(statuses, [200, 200, 200, 202, 409, 409, 409, 409]);
    Ok(())
}

#[test]
fn another_players_inputs_are_refused_however_they_are_dressed() -> Result<()> {
    let site = site()?;
    let (server, original) = (site.start("")?, clear(600, 1)?);
    server.play("Moth", &site.sound(&original)?)?;

    let mut unread_button = original.clone();
    let inputs = original
        .inputs
        .inputs()
        .map(|it| (1, it.with(Button::GiveUp)));
    unread_button.inputs = inputs.collect::<Vec<_>>().into();
    let easier = made_up(trials::board(TODAY, "relaxed", 1)?, 600, 1)?;
    for copy in [original, unread_button, easier] {
        assert_eq!(
            server.send("Newt", &site.sound(&copy)?)?.refusal()?,
            "409 copied_inputs"
        );
    }
    assert_eq!(
        server.play("Newt", &site.sound(&clear(600, 2)?)?)?.status,
        best(2)
    );
    Ok(())
}

#[test]
fn a_refused_run_has_no_claim_to_its_inputs() -> Result<()> {
    let site = site()?;
    let (server, mut spoilt) = (site.start("")?, clear(600, 1)?);
    spoilt.result.score += 1;
    assert_refused(&server.play("Newt", &spoilt.to_bytes()?)?.status, "claims");
    assert_eq!(
        server.play("Moth", &site.sound(&clear(600, 1)?)?)?.status,
        best(1)
    );
    Ok(())
}

#[test]
fn what_can_never_count_is_refused_at_once() -> Result<()> {
    let site = site()?;
    let server = site.start("")?;
    type Spoil = fn(&mut Replay);
    let flaws: [(&str, Spoil); 7] = [
        ("lab", |it| {
            let switches = Switches::default().flipped(Switch::First);
            it.inputs = vec![(
                600,
                Input {
                    switches,
                    ..Input::default()
                },
            )]
            .into();
        }),
        ("not a run of the daily", |it| {
            it.level = ReplayLevel::Packed(PackedLevel::pack(b"edited"))
        }),
        ("not a run of the daily", |it| {
            it.level = ReplayLevel::Named("re/1".to_owned().try_into().unwrap());
        }),
        ("no day's", |it| it.setup.seed = Seed(7)),
        ("did not clear", |it| it.result.outcome = Outcome::Died),
        ("its time", |it| it.result.ticks -= 1),
        ("earlier Keepsake", |it| it.record = None),
    ];
    for (words, spoil) in flaws {
        let mut replay = clear(600, 1)?;
        spoil(&mut replay);
        let answer = server.send("Moth", &site.sound(&replay)?)?;
        assert_eq!(answer.refusal()?, "422 unranked");
        assert!(answer.text().contains(words), "{}", answer.text());
    }
    let endless = clear(MAX_RUN_TICKS + 1, 1)?.to_bytes()?;
    assert_eq!(server.send("Moth", &endless)?.refusal()?, "422 too_long");
    assert_eq!(site.database.texts("SELECT state FROM runs")?, [""; 0]);
    Ok(())
}

#[test]
fn a_damaged_file_is_refused_at_once() -> Result<()> {
    let site = site()?;
    let (server, file) = (site.start("")?, clear(600, 1)?.to_bytes()?);
    let edited = String::from_utf8(file.clone())?.replace("600", "500");
    let nested = "[".repeat(100_000);
    for damaged in [
        b"",
        &file[..file.len() / 2],
        edited.as_bytes(),
        &[0xFF; 99],
        nested.as_bytes(),
    ] {
        assert_eq!(server.send("Moth", damaged)?.refusal()?, "422 unreadable");
    }
    Ok(())
}

#[test]
fn the_bot_is_ranked_only_if_the_operator_allows_it() -> Result<()> {
    let (site, mut replay) = (site()?, clear(600, 1)?);
    replay.record.as_mut().unwrap().author = Author::Bot;
    let file = site.sound(&replay)?;
    assert_eq!(site.start("")?.send("Moth", &file)?.refusal()?, "422 bot");
    let server = site.start("--allow-bots")?;
    server.play("Moth", &file)?;
    server.play("Newt", &site.sound(&clear(700, 2)?)?)?;
    let top = server.standings(usual()?, "")?.top;
    assert_eq!([top[0].is_bot, top[1].is_bot], [true, false]);
    Ok(())
}

#[test]
fn every_mistaken_request_gets_a_refusal_in_json() -> Result<()> {
    let site = site()?;
    let server = site.start("")?;
    for path in [
        "nothing",
        "runs/1",
        "runs/one",
        "runs/99999999999999999999",
        "runs/1/replay",
        "boards/2026-02-30/normal/1",
        "boards/1999-01-01/normal/1",
        "boards/-2026-12-25/normal/1",
        "boards/2026-12-25/easy/1",
        "boards/2026-12-25/normal/5",
        "boards/%FF/normal/1",
    ] {
        assert_eq!(
            server.get(&format!("/api/v1/{path}"))?.refusal()?,
            "404 not_found",
            "{path}"
        );
    }
    for query in ["limit=0", "limit=101", "offset=-1", "offset=x"] {
        let answer = server.get(&format!("/api/v1/boards/{TODAY}/normal/1?{query}"))?;
        assert_eq!(answer.refusal()?, "400 bad_request");
    }
    assert_eq!(
        server.get("/api/v1/days?before=soon")?.refusal()?,
        "400 bad_request"
    );
    assert_eq!(server.get("/api/v1/runs")?.refusal()?, "405 wrong_method");
    Ok(())
}
