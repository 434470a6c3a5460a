//! The web pages. Their templates escape everything that they show.

use super::problem::Problem;
use super::request::{Board, BoardQuery, DaysQuery, Query};
use super::{App, Shared};
use crate::names;
use crate::store::{BoardSize, Window};
use askama::Template;
use axum::extract::State;
use axum::http::{HeaderValue, header};
use axum::response::{Html, Response};
use rules::day::Day;
use rules::leaderboard::{BoardId, Entry, Refusal, Standings};
use rules::party::{Difficulty, PartySize};
use rules::tick::as_exact_clock;

const USUAL_ROWS: u32 = 25;

type Page = Result<Html<String>, Problem>;

#[derive(Template)]
#[template(path = "board.html")]
struct BoardPage<'a> {
    standings: &'a Standings,
    has_begun: bool,
    tabs: [Vec<Tab>; 2],
    /// What was typed into the search box.
    sought: &'a str,
    /// The player's neighbours, unless the player is in the top, and then the top.
    lists: [Vec<Row<'a>>; 2],
    faster: Option<String>,
    slower: Option<String>,
}

struct Tab {
    label: String,
    route: String,
    entries: u64,
    is_chosen: bool,
}

struct Row<'a> {
    entry: &'a Entry,
    time: String,
    is_sought: bool,
    /// Each one's name, the time that it took, and the clock at its end.
    splits: Vec<(&'a str, String, String)>,
}

impl<'a> Row<'a> {
    fn of(entry: &'a Entry, window: &Window) -> Self {
        let splits = entry.splits.iter().scan(0, |before, split| {
            let spent = split
                .ticks
                .saturating_sub(std::mem::replace(before, split.ticks));
            Some((
                split.name.as_str(),
                as_exact_clock(spent),
                as_exact_clock(split.ticks),
            ))
        });
        Self {
            entry,
            time: as_exact_clock(entry.ticks),
            is_sought: window.around.as_ref().map(names::key) == Some(names::key(&entry.name)),
            splits: splits.collect(),
        }
    }
}

fn difficulty_label(difficulty: Difficulty) -> &'static str {
    difficulty.pick(["Relaxed", "Normal", "Hard"])
}

fn party_label(party: PartySize) -> String {
    match party.get() {
        1 => "1 hero".into(),
        heroes => format!("{heroes} heroes"),
    }
}

/// The other difficulties and the other party sizes, with the size of the board that each leads to.
fn tabs(chosen: BoardId, sizes: &[BoardSize]) -> [Vec<Tab>; 2] {
    let tab = |label, board: BoardId| Tab {
        label,
        route: board.route(),
        entries: (sizes.iter().find(|it| it.board == board)).map_or(0, |it| it.entries),
        is_chosen: board == chosen,
    };
    let difficulties = Difficulty::ALL.map(|difficulty| {
        tab(
            difficulty_label(difficulty).into(),
            BoardId {
                difficulty,
                ..chosen
            },
        )
    });
    let parties =
        PartySize::ALL.map(|players| tab(party_label(players), BoardId { players, ..chosen }));
    [difficulties.into(), parties.into()]
}

/// Today's largest board.
pub async fn today(State(app): Shared) -> Page {
    let day = app.clock.now().day().ok_or(Problem::NotFound("day"))?;
    let usual = BoardId {
        day,
        difficulty: Difficulty::default(),
        players: PartySize::default(),
    };
    let sizes = app.store.boards_of(day).await?;
    let largest = sizes
        .iter()
        .max_by_key(|it| (it.entries, it.board == usual));
    show(
        &app,
        largest.map_or(usual, |it| it.board),
        &BoardQuery::default(),
    )
    .await
}

pub async fn board(
    State(app): Shared,
    Board(board): Board,
    Query(query): Query<BoardQuery>,
) -> Page {
    show(&app, board, &query).await
}

async fn show(app: &App, board: BoardId, query: &BoardQuery) -> Page {
    let (window, now) = (query.window(USUAL_ROWS)?, app.clock.now());
    let standings = app.store.standings(board, &window, now).await?;
    let Window { offset, limit, .. } = window;
    let link = |offset| format!("/boards/{}?offset={offset}&limit={limit}", board.route());
    let next = offset.saturating_add(limit);
    let [mut around, top]: [Vec<_>; 2] = [&standings.around, &standings.top]
        .map(|list| list.iter().map(|entry| Row::of(entry, &window)).collect());
    if top.iter().any(|row| row.is_sought) {
        around.clear();
    }
    let page = BoardPage {
        standings: &standings,
        has_begun: now.has_begun(board.day),
        tabs: tabs(board, &app.store.boards_of(board.day).await?),
        sought: query.around.as_deref().unwrap_or_default().trim(),
        lists: [around, top],
        faster: (offset > 0).then(|| link(offset.saturating_sub(limit))),
        slower: (u64::from(next) < standings.entries).then(|| link(next)),
    };
    Ok(Html(page.render()?))
}

#[derive(Template)]
#[template(path = "days.html")]
struct DaysPage {
    days: Vec<(Day, Vec<Tab>)>,
    earlier: Option<String>,
}

pub async fn days(State(app): Shared, Query(query): Query<DaysQuery>) -> Page {
    let limit = query.limit()?;
    let sizes = app.store.days(query.before, limit + 1).await?;
    let tab = |&BoardSize { board, entries }: &BoardSize| Tab {
        label: format!(
            "{}, {}",
            difficulty_label(board.difficulty),
            party_label(board.players)
        ),
        route: board.route(),
        entries,
        is_chosen: false,
    };
    let mut all =
        BoardSize::by_day(&sizes).map(|(day, boards)| (day, boards.iter().map(tab).collect()));
    let days: Vec<_> = all.by_ref().take(limit as usize).collect();
    let earlier =
        (all.next().and(days.last())).map(|(day, _)| format!("/days?before={day}&limit={limit}"));
    Ok(Html(DaysPage { days, earlier }.render()?))
}

#[derive(Template)]
#[template(path = "refusal.html")]
struct RefusalPage<'a> {
    message: &'a str,
}

/// The same refusal, for a person.
pub fn refusal(response: Response, Refusal { message, .. }: &Refusal) -> Response {
    let Ok(page) = (RefusalPage { message }).render() else {
        return response;
    };
    let (mut head, _) = response.into_parts();
    head.headers.remove(header::CONTENT_LENGTH);
    (head.headers).insert(
        header::CONTENT_TYPE,
        HeaderValue::from_static("text/html; charset=utf-8"),
    );
    Response::from_parts(head, page.into())
}
