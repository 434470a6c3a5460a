//! The list of days.

use super::Page;
use super::tabs::Tab;
use crate::http::Shared;
use crate::http::request::Query;
use crate::store::BoardSize;
use askama::Template;
use axum::extract::State;
use axum::response::Html;
use rules::day::Day;

const USUAL_DAYS: u32 = 30;

#[derive(Template)]
#[template(path = "days.html")]
struct DaysPage {
    has_game: bool,
    before: Option<Day>,
    days: Vec<ListedDay>,
    earlier: Option<String>,
}

struct ListedDay {
    day: Day,
    is_closed: bool,
    boards: Vec<Tab>,
}

pub async fn days(State(app): Shared, query: Query) -> Page {
    let (before, limit) = (query.date("before")?, query.limit(USUAL_DAYS)?);
    let (sizes, now) = (app.store.days(before, limit + 1).await?, app.clock.now());
    let has_game = app.has_game().await;
    let mut all = BoardSize::by_day(&sizes).map(|(day, boards)| ListedDay {
        day,
        is_closed: now.has_closed(day),
        boards: boards.iter().map(Tab::of).collect(),
    });
    let days: Vec<_> = all.by_ref().take(limit as usize).collect();
    let earlier = (all.next().and(days.last()))
        .map(|last| format!("/days?before={}&limit={limit}", last.day));
    let page = DaysPage {
        has_game,
        before,
        days,
        earlier,
    };
    Ok(Html(page.render()?))
}
