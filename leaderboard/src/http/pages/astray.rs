//! Addresses that are nearly a page's lead to that page.

use super::tabs;
use crate::http::problem::Problem;
use crate::http::{App, Shared, play, request, values};
use axum::extract::State;
use axum::http::Uri;
use axum::response::Redirect;
use percent_encoding::percent_decode_str;
use rules::day::Day;
use rules::leaderboard::BoardId;
use rules::seed::Seed;

/// Never permanent, since today and a day's largest board change.
pub async fn astray(State(app): Shared, uri: Uri) -> Result<Redirect, Problem> {
    let path = percent_decode_str(uri.path()).decode_utf8_lossy();
    // A link that was copied out of a sentence can bring the sentence's end along.
    let path = (path.trim_end_matches(['.', ',', ')', ' '])).to_lowercase();
    let parts: Vec<_> = path.split('/').filter(|it| !it.is_empty()).collect();
    let meant = match parts[..] {
        [] | ["index.html" | "board" | "boards" | "leaderboard"] => "/".into(),
        ["day" | "days"] => "/days".into(),
        ["play"] => play::ROOT.into(),
        ["board" | "boards" | "day" | "days", day, ref rest @ ..] => {
            board_of(&app, day_of(&app, day)?, rest).await?
        }
        [day, ref rest @ ..] => {
            let day = day_of(&app, day).or(Err(Problem::NotFound("page")))?;
            board_of(&app, day, rest).await?
        }
    };
    Ok(Redirect::temporary(&match uri.query() {
        Some(query) => format!("{meant}?{query}"),
        None => meant,
    }))
}

fn day_of(app: &App, text: &str) -> Result<Day, Problem> {
    let today = app.clock.now().day();
    let day = match text {
        "today" => today,
        "yesterday" => today.and_then(Day::previous),
        "tomorrow" => today.and_then(Day::next),
        _ => text.parse().ok().map(Seed).and_then(Day::of_seed),
    };
    day.map_or_else(|| request::dungeon_day(text), Ok)
}

async fn board_of(app: &App, day: Day, rest: &[&str]) -> Result<String, Problem> {
    if let [BoardId::DEPTH | "descent"] | [BoardId::DEPTH | "descent", _] = rest {
        return Ok(format!("/boards/{}", BoardId::of_depth(day).route()));
    }
    let difficulty = rest.first().map(|text| values::difficulty(text));
    let difficulty = difficulty.transpose().map_err(Problem::NoBoard)?;
    let largest = tabs::largest(day, difficulty, &app.store.boards_of(day).await?);
    let players = match rest {
        [] | [_] => largest.players,
        [_, players] => values::party(players).map_err(Problem::NoBoard)?,
        _ => return Err(Problem::NotFound("page")),
    };
    let board = BoardId { players, ..largest };
    Ok(format!("/boards/{}", board.route()))
}
