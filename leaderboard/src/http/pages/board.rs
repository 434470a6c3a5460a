//! A board's page.

use super::rows::{MatchRow, Row};
use super::tabs::{self, Tab};
use super::{Page, astray};
use crate::http::problem::Problem;
use crate::http::rate::Client;
use crate::http::request::{Board, Query};
use crate::http::{App, Shared};
use crate::store::{Found, Window};
use askama::Template;
use axum::Extension;
use axum::extract::State;
use axum::http::Uri;
use axum::response::{Html, IntoResponse, Response};
use rules::day::Day;
use rules::leaderboard::{BoardId, Standings};
use rules::tick::as_exact_clock;

const USUAL_ROWS: u32 = 25;

#[derive(Template)]
#[template(path = "board.html")]
struct BoardPage<'a> {
    has_game: bool,
    standings: &'a Standings,
    has_begun: bool,
    /// On any of the day's boards.
    day_has_times: bool,
    day_before: Option<Day>,
    /// Unless it has not begun.
    day_after: Option<Day>,
    tabs: [Vec<Tab>; 3],
    search: Option<Search<'a>>,
    /// The player whom the address names, if that player is not on this board.
    absent: Option<&'a str>,
    /// The player's neighbours, unless the player is in the top, and then the top.
    lists: [Vec<Row<'a>>; 2],
    pages: Pages,
    /// Each bot's name and time, on a board that is empty.
    bots: Vec<(String, String)>,
}

struct Search<'a> {
    part: &'a str,
    rows: Vec<MatchRow<'a>>,
    has_more: bool,
}

/// The links to other parts of a board.
struct Pages {
    first: Option<String>,
    faster: Option<String>,
    slower: Option<String>,
    /// Only from past the end.
    last: Option<String>,
}

impl Pages {
    fn of(standings: &Standings, window: &Window) -> Self {
        let (offset, limit) = (u64::from(window.offset), u64::from(window.limit));
        let (route, entries) = (standings.board.route(), standings.entries);
        let link = |offset: u64| format!("/boards/{route}?offset={offset}&limit={limit}#times");
        let is_past_the_end = offset >= entries;
        Self {
            first: (offset > limit || is_past_the_end).then(|| link(0)),
            faster: (offset > 0 && !is_past_the_end).then(|| link(offset.saturating_sub(limit))),
            slower: (offset + limit < entries).then(|| link(offset + limit)),
            last: (is_past_the_end && entries > limit).then(|| link((entries - 1) / limit * limit)),
        }
    }
}

/// Today's largest board.
pub async fn today(State(app): Shared, Extension(client): Extension<Client>, query: Query) -> Page {
    let day = app.clock.now().day().ok_or(Problem::NotFound("day"))?;
    let board = tabs::largest(day, None, &app.store.boards_of(day).await?);
    show(&app, client, board, &query).await
}

pub async fn board(
    State(app): Shared,
    Extension(client): Extension<Client>,
    board: Result<Board, Problem>,
    query: Query,
    uri: Uri,
) -> Response {
    match board {
        Ok(Board(board)) => show(&app, client, board, &query).await.into_response(),
        Err(_) => astray(State(app), uri).await.into_response(),
    }
}

async fn show(app: &App, client: Client, board: BoardId, query: &Query) -> Page {
    let (window, now) = (query.window(USUAL_ROWS)?, app.clock.now());
    let standings = app.store.standings(board, &window, now).await?;
    let sizes = app.store.boards_of(board.day).await?;
    let absent = query.text("around").filter(|_| standings.around.is_empty());
    let part = query.text("find").or(absent);
    let found = match part {
        Some(part) => app.search(client, board.day, part, USUAL_ROWS).await?,
        None => Found::default(),
    };
    let [mut around, top]: [Vec<_>; 2] = [&standings.around, &standings.top]
        .map(|list| list.iter().map(|entry| Row::of(entry, &window)).collect());
    if top.iter().any(|row| row.is_sought) {
        around.clear();
    }
    let bots = match standings.entries {
        0 => app.times_to_beat(board).await,
        _ => Vec::new(),
    };
    let page = BoardPage {
        bots: Vec::from_iter((bots.into_iter()).map(|(name, ticks)| (name, as_exact_clock(ticks)))),
        has_game: app.has_game().await,
        standings: &standings,
        has_begun: now.has_begun(board.day),
        day_has_times: !sizes.is_empty(),
        day_before: board.day.previous(),
        day_after: board.day.next().filter(|&day| now.has_begun(day)),
        tabs: tabs::beside(board, &sizes),
        search: part.map(|part| Search {
            part,
            rows: found.matches.iter().map(MatchRow::of).collect(),
            has_more: found.has_more,
        }),
        absent,
        lists: [around, top],
        pages: Pages::of(&standings, &window),
    };
    Ok(Html(page.render()?))
}
