//! Every way in which a request is refused.

use super::values::Mistake;
use crate::admission::Inadmissible;
use crate::log;
use axum::extract::rejection::PathRejection;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use dungeon_rules::board::Unranked;
use rules::day::Day;
use rules::leaderboard::Refusal;
use std::time::Duration;

const BUSY_WAIT: Duration = Duration::from_secs(30);

/// In characters. A message can quote what was sent.
const LONGEST_MESSAGE: usize = 300;

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("The request cannot be read: {0}.")]
    BadRequest(String),
    #[error(transparent)]
    BadQuery(Mistake),
    #[error("Send a token of 64 hexadecimal digits, as 'Authorization: Bearer TOKEN'.")]
    NoToken,
    #[error("No player has this token. Register a name first.")]
    UnknownToken,
    #[error("Replays can be downloaded an hour after their day's end.")]
    DayIsOpen,
    #[error("There is no such {0}.")]
    NotFound(&'static str),
    #[error(transparent)]
    NoBoard(Mistake),
    #[error("There was no daily dungeon on {}.", .0.in_full())]
    NoDungeon(Day),
    #[error(
        "This site has the leaderboard, but not the game. Whoever runs it can add the game with './dev web --build' and the option --web."
    )]
    NoGame,
    #[error("This route does not take that method.")]
    WrongMethod,
    #[error("The body took over {} s to arrive.", .0.as_secs())]
    TooSlow(Duration),
    #[error("Another player has that name.")]
    NameTaken,
    #[error("Another player has sent a run with the same inputs.")]
    Copied,
    #[error("The body is over the limit of {0} bytes.")]
    TooLarge(usize),
    #[error("That name cannot be used: {0}.")]
    BadName(String),
    #[error(transparent)]
    Inadmissible(#[from] Inadmissible),
    #[error("{limit}. Try again later.")]
    TooOften { limit: String, wait: Duration },
    #[error("Too many runs are waiting to be verified. Try again later.")]
    QueueFull,
    #[error("The server cannot use its database. Try again later.")]
    Database(#[from] sqlx::Error),
    #[error("The server made a mistake.")]
    Internal(String),
}

impl Problem {
    fn status_and_code(&self) -> (StatusCode, &'static str) {
        match self {
            Self::BadRequest(_) | Self::BadQuery(_) => (StatusCode::BAD_REQUEST, "bad_request"),
            Self::NoToken => (StatusCode::UNAUTHORIZED, "no_token"),
            Self::UnknownToken => (StatusCode::UNAUTHORIZED, "unknown_token"),
            Self::DayIsOpen => (StatusCode::FORBIDDEN, "day_open"),
            Self::NotFound(_) | Self::NoBoard(_) | Self::NoDungeon(_) | Self::NoGame => {
                (StatusCode::NOT_FOUND, "not_found")
            }
            Self::WrongMethod => (StatusCode::METHOD_NOT_ALLOWED, "wrong_method"),
            Self::TooSlow(_) => (StatusCode::REQUEST_TIMEOUT, "too_slow"),
            Self::NameTaken => (StatusCode::CONFLICT, "name_taken"),
            Self::Copied => (StatusCode::CONFLICT, "copied_inputs"),
            Self::TooLarge(_) => (StatusCode::PAYLOAD_TOO_LARGE, "too_large"),
            Self::BadName(_) => (StatusCode::UNPROCESSABLE_ENTITY, "bad_name"),
            Self::Inadmissible(flaw) => {
                let code = match flaw {
                    Inadmissible::Unreadable(_)
                    | Inadmissible::Unranked(Unranked::DamagedLoadout) => "unreadable",
                    Inadmissible::TooLong(_) => "too_long",
                    Inadmissible::Unranked(_) | Inadmissible::NoDepth(_) => "unranked",
                    Inadmissible::OtherDay { .. } => "other_day",
                    Inadmissible::FutureDay(_) => "future_day",
                    Inadmissible::Bot => "bot",
                };
                (StatusCode::UNPROCESSABLE_ENTITY, code)
            }
            Self::TooOften { .. } => (StatusCode::TOO_MANY_REQUESTS, "too_often"),
            Self::Internal(_) => (StatusCode::INTERNAL_SERVER_ERROR, "internal"),
            Self::QueueFull => (StatusCode::SERVICE_UNAVAILABLE, "queue_full"),
            Self::Database(_) => (StatusCode::SERVICE_UNAVAILABLE, "database"),
        }
    }

    fn header(&self) -> Option<(header::HeaderName, HeaderValue)> {
        let retry = |wait: Duration| {
            (
                header::RETRY_AFTER,
                (wait.as_secs_f64().ceil() as u64).into(),
            )
        };
        match self {
            Self::NoToken | Self::UnknownToken => {
                Some((header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")))
            }
            Self::TooOften { wait, .. } => Some(retry(*wait)),
            Self::QueueFull | Self::Database(_) => Some(retry(BUSY_WAIT)),
            _ => None,
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        match &self {
            Self::Database(error) => log(format_args!("The database failed: {error}")),
            Self::Internal(error) => log(format_args!("A request failed: {error}")),
            _ => {}
        }
        let (status, code) = self.status_and_code();
        let refusal = Refusal {
            error: code.into(),
            message: self.to_string().chars().take(LONGEST_MESSAGE).collect(),
        };
        let header = self.header().map(|header| [header]);
        (status, header, Extension(refusal.clone()), Json(refusal)).into_response()
    }
}

pub fn refusal_in(response: &Response) -> Option<Refusal> {
    response.extensions().get().cloned()
}

impl From<PathRejection> for Problem {
    fn from(_: PathRejection) -> Self {
        Self::NotFound("address")
    }
}

impl From<tokio::task::JoinError> for Problem {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::Internal(error.to_string())
    }
}

impl From<askama::Error> for Problem {
    fn from(error: askama::Error) -> Self {
        Self::Internal(error.to_string())
    }
}
