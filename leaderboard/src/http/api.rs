//! The JSON routes. `docs/operators/api.md` describes them.

use super::Shared;
use super::problem::Problem;
use super::rate::Client;
use super::request::{self, Bearer, Board, Path, Query};
use crate::admission::{self, Terms};
use crate::store::{Backlog, BoardSize, Download, Found, NameTaken, Submission};
use crate::worker::VerifierState;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use rules::leaderboard::{Name, Receipt, Registration, RunId, Standings, WantedRun};
use serde::Deserialize;
use serde_json::{Value, json};

const USUAL_TOP: u32 = 10;
const USUAL_DAYS: u32 = 30;

/// A copy whose verifier is broken can still take runs and show boards, so it is not an error.
pub async fn health(State(app): Shared) -> Result<Json<Value>, Problem> {
    let (Backlog { queued, waiting }, verifier) = (app.store.backlog().await?, app.workers.state());
    let status = match verifier {
        VerifierState::Broken => "degraded",
        _ => "ok",
    };
    Ok(Json(
        json!({"status": status, "verifier": verifier, "queued": queued, "waiting": waiting}),
    ))
}

/// A [`Registration`] whose name has not been checked.
#[derive(Deserialize)]
struct Wish {
    name: String,
}

pub async fn register(
    State(app): Shared,
    Extension(client): Extension<Client>,
    Bearer(token): Bearer,
    body: Bytes,
) -> Result<Json<Registration>, Problem> {
    let wish: Wish =
        serde_json::from_slice(&body).map_err(|error| Problem::BadRequest(error.to_string()))?;
    let name = Name::try_from(wish.name).map_err(Problem::BadName)?;
    let known = app.store.player(&token).await?;
    if known.is_none_or(|player| player.name != name.as_str()) {
        app.names.count(client)?;
        (app.store.register(&token, &name).await?).map_err(|NameTaken| Problem::NameTaken)?;
    }
    Ok(Json(Registration { name }))
}

pub async fn wanted(
    State(app): Shared,
    Bearer(token): Bearer,
) -> Result<Json<Vec<WantedRun>>, Problem> {
    let player = (app.store.player(&token).await?).ok_or(Problem::UnknownToken)?;
    Ok(Json(app.store.wanted_from(&player).await?))
}

pub async fn submit(
    State(app): Shared,
    Extension(client): Extension<Client>,
    Bearer(token): Bearer,
    query: Query,
    file: Bytes,
) -> Result<(StatusCode, Json<Receipt>), Problem> {
    let terms = Terms {
        now: app.clock.now(),
        day: query.date("day")?,
        allows_bots: app.allows_bots,
    };
    let player = (app.store.player(&token).await?).ok_or(Problem::UnknownToken)?;
    app.uploads.count(client)?;
    let run = {
        let (_turn, file) = (app.unpacking.acquire().await, file.clone());
        tokio::task::spawn_blocking(move || admission::admit(&file, terms)).await??
    };
    match app.store.submit(&player, &run, &file, app.limits).await? {
        Submission::Stored(receipt) => {
            app.workers.wake();
            Ok((StatusCode::ACCEPTED, Json(receipt)))
        }
        Submission::Repeated(receipt) => Ok((StatusCode::OK, Json(receipt))),
        Submission::Copied => Err(Problem::Copied),
        Submission::QueueFull => Err(Problem::QueueFull),
        Submission::TooSoon { wait } => Err(Problem::TooOften {
            limit: format!(
                "A player may send {} runs an hour",
                app.limits.runs_per_hour
            ),
            wait,
        }),
    }
}

pub async fn receipt(State(app): Shared, Path(run): Path<RunId>) -> Result<Json<Receipt>, Problem> {
    let receipt = app.store.receipt(run).await?;
    receipt.map(Json).ok_or(Problem::NotFound("run"))
}

pub async fn replay(
    State(app): Shared,
    Path(run): Path<RunId>,
) -> Result<impl IntoResponse, Problem> {
    match app.store.download(run, app.clock.now()).await? {
        Download::File(board, file) => {
            let name = format!("keepsake-{}-run-{run}.replay", board.day);
            let headers = [
                (header::CONTENT_TYPE, "application/octet-stream".into()),
                (
                    header::CONTENT_DISPOSITION,
                    format!("attachment; filename=\"{name}\""),
                ),
            ];
            Ok((headers, file))
        }
        Download::DayIsOpen => Err(Problem::DayIsOpen),
        Download::Missing => Err(Problem::NotFound("replay")),
    }
}

pub async fn board(
    State(app): Shared,
    Board(board): Board,
    query: Query,
) -> Result<Json<Standings>, Problem> {
    let window = query.window(USUAL_TOP)?;
    Ok(Json(
        app.store.standings(board, &window, app.clock.now()).await?,
    ))
}

pub async fn search(
    State(app): Shared,
    Extension(client): Extension<Client>,
    Path(day): Path<String>,
    query: Query,
) -> Result<Json<Found>, Problem> {
    let (day, limit) = (request::dungeon_day(&day)?, query.limit(USUAL_TOP)?);
    let part = query
        .text("name")
        .ok_or_else(|| Problem::BadRequest("it needs part of a name, as in ?name=moth".into()))?;
    Ok(Json(app.search(client, day, part, limit).await?))
}

pub async fn days(State(app): Shared, query: Query) -> Result<Json<Value>, Problem> {
    let (sizes, now) = (
        app.store
            .days(query.date("before")?, query.limit(USUAL_DAYS)?)
            .await?,
        app.clock.now(),
    );
    let board = |BoardSize { board, entries }: &BoardSize| {
        let mut size =
            json!({"difficulty": board.difficulty, "players": board.players, "entries": entries});
        if !board.by.is_time() {
            size["by"] = json!(board.by);
        }
        size
    };
    let days = BoardSize::by_day(&sizes).map(|(day, boards)| {
        let boards: Vec<_> = boards.iter().map(board).collect();
        json!({"day": day, "is_closed": now.has_closed(day), "boards": boards})
    });
    Ok(Json(
        json!({"today": now.day(), "days": days.collect::<Vec<_>>()}),
    ))
}
