//! The parts of a request, each of which is refused as a [`Problem`].

use super::problem::Problem;
use super::values::{self, Mistake};
use crate::store::Window;
use axum::extract::{self, FromRequestParts};
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use rules::day::Day;
use rules::leaderboard::{BoardId, Token};
use serde::de::DeserializeOwned;
use std::collections::HashMap;
use std::convert::Infallible;
use url::form_urlencoded;

pub struct Path<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Path<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        Ok(Self(
            extract::Path::from_request_parts(parts, state).await?.0,
        ))
    }
}

/// What follows the `?`. A name that comes twice has its last value.
pub struct Query(HashMap<String, String>);

impl<S: Sync> FromRequestParts<S> for Query {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let query = parts.uri.query().unwrap_or_default().as_bytes();
        Ok(Self(form_urlencoded::parse(query).into_owned().collect()))
    }
}

impl Query {
    /// `None` if it is missing or blank.
    pub fn text(&self, name: &str) -> Option<&str> {
        (self.0.get(name).map(|text| text.trim())).filter(|text| !text.is_empty())
    }

    fn value<T>(
        &self,
        name: &str,
        read: impl Fn(&str) -> Result<T, Mistake>,
    ) -> Result<Option<T>, Problem> {
        let value = self.0.get(name).map(|text| read(text.trim()));
        value.transpose().map_err(Problem::BadQuery)
    }

    pub fn date(&self, name: &str) -> Result<Option<Day>, Problem> {
        self.value(name, values::date)
    }

    pub fn limit(&self, usual: u32) -> Result<u32, Problem> {
        Ok(self.value("limit", values::limit)?.unwrap_or(usual))
    }

    pub fn window(&self, usual_limit: u32) -> Result<Window, Problem> {
        Ok(Window {
            offset: self.value("offset", values::offset)?.unwrap_or(0),
            limit: self.limit(usual_limit)?,
            // What cannot be a name is on no board.
            around: (self.text("around")).and_then(|name| name.to_owned().try_into().ok()),
        })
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
        let Path((day, difficulty, players)) =
            Path::<(String, String, String)>::from_request_parts(parts, state).await?;
        let day = dungeon_day(&day)?;
        if (difficulty.as_str(), players.as_str()) == (BoardId::DEPTH, "1") {
            return Ok(Self(BoardId::of_depth(day)));
        }
        Ok(Self(BoardId {
            day,
            by: Default::default(),
            difficulty: values::difficulty(&difficulty).map_err(Problem::NoBoard)?,
            players: values::party(&players).map_err(Problem::NoBoard)?,
        }))
    }
}

/// Any date can be written, but not every one has a dungeon.
pub fn dungeon_day(text: &str) -> Result<Day, Problem> {
    let day = values::date(text).map_err(Problem::NoBoard)?;
    (Day::of_seed(day.seed()).filter(|it| *it == day)).ok_or(Problem::NoDungeon(day))
}
