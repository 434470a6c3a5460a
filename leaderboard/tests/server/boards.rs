use crate::*;
use rules::leaderboard::RunId;
use std::collections::BTreeMap;

#[test]
fn the_faster_leads_and_a_tie_goes_to_the_earlier_run() -> Result<()> {
    let site = site()?;
    let server = site.start("")?;
    for (style, (name, ticks, rank)) in
        (1..).zip([("Newt", 700, 1), ("Moth", 700, 2), ("Wren", 699, 1)])
    {
        assert_eq!(
            server
                .play(name, &site.sound(&clear(ticks, style)?)?)?
                .status,
            best(rank)
        );
    }
    assert_eq!(
        listed(&server.standings(usual()?, "")?.top),
        "1 Wren 699, 2 Newt 700, 3 Moth 700"
    );
    Ok(())
}

#[test]
fn a_tie_goes_to_the_earlier_run_even_if_it_verifies_later() -> Result<()> {
    let site = site()?;
    let server = site.start("--workers 2")?;
    let slow = site.sound_after("until [ -e go ]; do sleep 0.05; done", &clear(700, 1)?)?;
    let earlier = server.send("Newt", &slow)?.run()?;
    assert_eq!(
        server.play("Moth", &site.sound(&clear(700, 2)?)?)?.status,
        best(1)
    );
    std::fs::write(site.folder().join("go"), "")?;
    assert_eq!(server.verdict(earlier)?, best(1));
    Ok(())
}

#[test]
fn a_player_has_one_entry_and_it_is_the_best() -> Result<()> {
    let site = site()?;
    let server = site.start("")?;
    let play = |ticks, style| server.play("Moth", &site.sound(&clear(ticks, style)?)?);
    let beaten = Status::Ranked {
        rank: 1,
        is_best: false,
    };
    let first = play(700, 1)?.run;
    let fastest = play(600, 2)?;
    assert_eq!(fastest.status, best(1));
    for status in [
        server.status(first)?,
        play(650, 3)?.status,
        play(600, 4)?.status,
    ] {
        assert_eq!(status, beaten);
    }
    let standings = server.standings(usual()?, "")?;
    assert_eq!(
        (standings.entries, standings.top.len(), standings.top[0].run),
        (1, 1, fastest.run)
    );
    Ok(())
}

#[test]
fn each_difficulty_and_party_has_a_board() -> Result<()> {
    let site = site()?;
    let server = site.start("")?;
    let boards = [("relaxed", 1), ("normal", 1), ("normal", 4), ("hard", 2)];
    for (ticks, (difficulty, players)) in (600..).zip(boards) {
        let board = trials::board(TODAY, difficulty, players)?;
        assert_eq!(server.standings(board, "")?.entries, 0);
        server.play("Moth", &site.sound(&made_up(board, ticks, 1)?)?)?;
        assert_eq!(
            listed(&server.standings(board, "")?.top),
            format!("1 Moth {ticks}")
        );
    }
    Ok(())
}

#[test]
fn ranks_pages_and_neighbours_agree_with_a_plain_sort() -> Result<()> {
    let site = site()?;
    let server = site.start("")?;
    let (mut bests, mut random) = (BTreeMap::<String, (u32, RunId)>::new(), 8u32);
    let mut below = |end: u32| {
        random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (random >> 16) % end
    };
    for style in 0..60 {
        // On both sides of the seconds' edges, with many ties.
        let (name, ticks) = (format!("P{}", below(25)), 599 + below(5) * 60 + below(3));
        let run = server
            .send(&name, &site.sound(&clear(ticks, style)?)?)?
            .run()?;
        let best = bests.entry(name).or_insert((ticks, run));
        *best = (*best).min((ticks, run));
    }
    server.verdict(RunId(60))?;
    let removed = bests.pop_first().unwrap().0;
    assert!(
        site.command()
            .args(["remove", "--player", &removed])
            .output()?
            .status
            .success()
    );

    let mut order: Vec<_> = bests.into_iter().collect();
    order.sort_by_key(|&(_, place)| place);
    let expected = |from: usize, to: usize| {
        let rows = (1..).zip(&order).take(to).skip(from);
        let rows = rows.map(|(rank, (name, (ticks, _)))| format!("{rank} {name} {ticks}"));
        rows.collect::<Vec<_>>().join(", ")
    };
    let standings = server.standings(usual()?, "")?;
    assert_eq!(
        (standings.entries, listed(&standings.top)),
        (order.len() as u64, expected(0, 10))
    );
    for (index, (name, (_, run))) in order.iter().enumerate() {
        let query = format!(
            "?around={}&offset={}&limit=4",
            name.to_lowercase(),
            index + 1
        );
        let standings = server.standings(usual()?, &query)?;
        assert_eq!(listed(&standings.top), expected(index + 1, index + 5));
        assert_eq!(
            listed(&standings.around),
            expected(index.saturating_sub(2), index + 3)
        );
        assert_eq!(server.status(*run)?, best(index as u64 + 1));
    }
    Ok(())
}
