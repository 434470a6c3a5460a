//! The parts of a request, each of which is refused as a [`Problem`].

use super::problem::Problem;
use crate::store::Window;
use axum::extract::{self, FromRequestParts};
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use rules::day::Day;
use rules::leaderboard::{BoardId, Token};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The most entries, or days, in one answer.
const LONGEST_LIST: u32 = 100;

pub struct Path<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Path<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        Ok(Self(
            extract::Path::from_request_parts(parts, state).await?.0,
        ))
    }
}

pub struct Query<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        Ok(Self(extract::Query::try_from_uri(&parts.uri)?.0))
    }
}

pub struct Bearer(pub Token);

impl<S: Sync> FromRequestParts<S> for Bearer {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        (parts.headers.get(AUTHORIZATION))
            .and_then(|value| value.to_str().ok()?.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .and_then(|(_, token)| token.trim().to_owned().try_into().ok())
            .map(Self)
            .ok_or(Problem::NoToken)
    }
}

/// From `{day}/{difficulty}/{players}`.
pub struct Board(pub BoardId);

impl<S: Send + Sync> FromRequestParts<S> for Board {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        match Path::<BoardId>::from_request_parts(parts, state).await {
            // Any date can be written, but not every one has a dungeon.
            Ok(Path(board)) if Day::of_seed(board.day.seed()) == Some(board.day) => Ok(Self(board)),
            _ => Err(Problem::NotFound("board")),
        }
    }
}

fn length(asked: Option<u32>, usual: u32) -> Result<u32, Problem> {
    Some(asked.unwrap_or(usual))
        .filter(|length| (1..=LONGEST_LIST).contains(length))
        .ok_or_else(|| Problem::BadRequest(format!("limit is from 1 to {LONGEST_LIST}")))
}

#[derive(Default, Deserialize)]
pub struct BoardQuery {
    pub around: Option<String>,
    offset: Option<u32>,
    limit: Option<u32>,
}

impl BoardQuery {
    pub fn window(&self, usual_limit: u32) -> Result<Window, Problem> {
        Ok(Window {
            offset: self.offset.unwrap_or(0),
            limit: length(self.limit, usual_limit)?,
            // What cannot be a name is on no board.
            around: self.around.clone().and_then(|name| name.try_into().ok()),
        })
    }
}

#[derive(Deserialize)]
pub struct DaysQuery {
    pub before: Option<Day>,
    limit: Option<u32>,
}

impl DaysQuery {
    pub fn limit(&self) -> Result<u32, Problem> {
        length(self.limit, 30)
    }
}
