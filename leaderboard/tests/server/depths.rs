//! The Descent's board, on which the deepest run leads.

use crate::*;
use rules::replay::ReplayLevel;
use rules::run::Outcome;
use trials::Game;

fn deep() -> Result<BoardId> {
    Ok(BoardId::of_depth(usual()?.day))
}

fn fall(depth: u64, ticks: u32) -> Result<Replay> {
    let mut replay = clear(ticks, 1)?;
    let level = gauntlet_rules::descent::LEVEL.to_owned().try_into();
    replay.level = ReplayLevel::Named(level.map_err(anyhow::Error::msg)?);
    (replay.result.outcome, replay.result.score) = (Outcome::Died, depth);
    Ok(replay)
}

#[test]
fn the_deeper_leads_however_long_it_took_and_the_dungeon_is_apart() -> Result<()> {
    let site = site()?;
    let server = site.start("")?;
    let runs = [
        ("Newt", 90, 700, 1),
        ("Moth", 300, 900, 1),
        ("Wren", 300, 800, 2),
        ("Newt", 301, 999, 1),
    ];
    for (name, depth, ticks, rank) in runs {
        let file = site.sound(&fall(depth, ticks)?)?;
        assert_eq!(server.play(name, &file)?.status, best(rank));
    }
    let standings = server.standings(deep()?, "?around=Wren")?;
    assert_eq!(listed(&standings.top), "1 Newt 999, 2 Moth 900, 3 Wren 800");
    assert_eq!(
        (standings.board, &standings.around),
        (deep()?, &standings.top)
    );
    assert_eq!(standings.top[0].depth, Some(301));
    assert_eq!(server.standings(usual()?, "")?.entries, 0);

    let page = server
        .get(&format!("/boards/{}?find=mo", deep()?.route()))?
        .text();
    assert!(
        page.contains(">301 m<") && page.matches(">300 m<").count() == 3,
        "{page}"
    );
    let short = server.send("Newt", &fall(49, 600)?.to_bytes()?)?;
    assert_eq!(short.refusal()?, "422 unranked");
    Ok(())
}

#[test]
#[ignore = "needs the game, which ./dev test builds"]
fn the_real_game_confirms_a_depth_and_refuses_a_greater_one() -> Result<()> {
    let game = Game::from_environment()?;
    let file = game.bots_run(&["descent", "--date", TODAY, "--ticks", "2000"])?;
    let site = site()?.verified_by(game);
    let server = site.start("--allow-bots")?;
    let mut replay = Replay::from_bytes(&file, 2000)?;
    let depth = replay.result.score;
    replay.result.score += 1;
    assert_refused(
        &server.play("Moth", &replay.to_bytes()?)?.status,
        "Its inputs",
    );
    assert_eq!(server.play("Bot", &file)?.status, best(1));
    assert_eq!(server.standings(deep()?, "")?.top[0].depth, Some(depth));
    Ok(())
}
