//! Reading a board of 100,000 entries, among a million.

use crate::row;
use anyhow::{Result, ensure};
use rules::leaderboard::{Entry, Standings};
use serde_json::Value;
use std::time::Instant;
use trials::{Engine, Server, Site, TODAY, board};

const PLAYERS: u64 = 100_000;
const REQUESTS: u64 = 2000;
const SEARCHES: u64 = 40;

/// From 5 to 10 minutes, most often in the middle. `crowd.sql` has the same sum.
fn ticks(player: u64) -> u64 {
    18_000 + player * 7919 % 9001 + player * 104_729 % 8999
}

pub fn measure(site: &Site) -> Result<()> {
    drop(site.start("")?);
    site.database.execute(include_str!("crowd.sql"))?;
    enter(site, "board < 2026122521")?;
    if site.database.engine != Engine::Sqlite {
        // As in real use, its statistics know the earlier days but not yet today.
        site.database.execute("VACUUM ANALYZE")?;
        site.database
            .execute("ALTER TABLE entries SET (autovacuum_enabled = false)")?;
    }
    enter(site, "board = 2026122521")?;
    let stored = site
        .database
        .texts("SELECT CAST(COUNT(*) AS TEXT) FROM entries")?;
    ensure!(stored == ["1000000"], "{stored:?} entries are stored");

    let mut order: Vec<u64> = (1..=PLAYERS).collect();
    order.sort_by_key(|&player| (ticks(player), player));
    let is_right =
        |entry: &Entry| entry.name.as_str() == format!("player{}", order[entry.rank as usize - 1]);
    let (server, engine) = (site.start("")?, site.database.engine.name());
    let time = |what: &str,
                query: &dyn Fn(u64) -> String,
                holds: &dyn Fn(u64, &Standings) -> bool| {
        let mut times = Vec::new();
        for request in 0..REQUESTS {
            let ahead = request * 48_271 % PLAYERS;
            let (milliseconds, standings) = timed(&server, &query(ahead))?;
            let mut entries = standings.top.iter().chain(&standings.around);
            ensure!(
                standings.entries == PLAYERS && entries.all(is_right) && holds(ahead, &standings),
                "wrong standings: {standings:?}"
            );
            times.push(milliseconds);
        }
        times.sort_by(f64::total_cmp);
        let at = |percent: usize| times[times.len() * percent / 100];
        row(
            &format!("{engine}: {what} on a board of 100,000"),
            format!("median {:.1} ms, p99 {:.1} ms", at(50), at(99)),
            "p99 under 20 ms",
        );
        Ok(())
    };
    time("the top", &|_| String::new(), &|_, it| it.top.len() == 10)?;
    time(
        "a rank",
        &|ahead| format!("?around=player{}", order[ahead as usize]),
        &|ahead, it| it.around.iter().any(|entry| entry.rank == ahead + 1),
    )?;
    time(
        "a page",
        &|ahead| format!("?offset={ahead}"),
        &|ahead, it| it.top.first().is_some_and(|entry| entry.rank == ahead + 1),
    )?;
    search(&server, engine, &order)
}

/// Every other search is for a letter that all the names have.
fn search(server: &Server, engine: &str, order: &[u64]) -> Result<()> {
    let mut times = Vec::new();
    for request in 0..SEARCHES {
        let part = match request % 2 {
            0 => "y".into(),
            _ => format!("yer{}", request * 2411),
        };
        let started = Instant::now();
        let answer = server.get(&format!("/api/v1/search/{TODAY}?name={part}&limit=25"))?;
        times.push(started.elapsed().as_secs_f64() * 1000.0);
        let first = &answer.json::<Value>()?["matches"][0];
        let ahead = (order.iter()).position(|player| format!("player{player}").contains(&part));
        ensure!(
            first["rank"].as_u64() == ahead.map(|ahead| ahead as u64 + 1),
            "wrong match for {part}: {first}"
        );
    }
    times.sort_by(f64::total_cmp);
    let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
    row(
        &format!("{engine}: a search of a day of 100,000"),
        format!("median {median:.0} ms, worst {worst:.0} ms"),
        "under 500 ms",
    );
    Ok(())
}

/// Makes entries of the runs on these boards.
fn enter(site: &Site, boards: &str) -> Result<()> {
    site.database.execute(&format!(
        "INSERT INTO entries (board, ticks, run, player)
         SELECT board, ticks, id, player FROM runs WHERE {boards};
         INSERT INTO tallies (board, from_ticks, entries)
         SELECT board, ticks / 60 * 60, COUNT(*) FROM entries WHERE {boards} GROUP BY 1, 2;
         INSERT INTO boards (board, entries)
         SELECT board, COUNT(*) FROM entries WHERE {boards} GROUP BY 1"
    ))
}

fn timed(server: &Server, query: &str) -> Result<(f64, Standings)> {
    let path = format!(
        "/api/v1/boards/{}{query}",
        board(TODAY, "normal", 1)?.route()
    );
    let started = Instant::now();
    let answer = server.get(&path)?;
    Ok((started.elapsed().as_secs_f64() * 1000.0, answer.json()?))
}
