//! The web pages. Their templates escape everything that they show.

mod astray;
mod board;
mod days;
mod rows;
mod tabs;

pub use astray::astray;
pub use board::{board, today};
pub use days::days;

use super::problem::Problem;
use askama::Template;
use axum::http::{HeaderValue, header};
use axum::response::{Html, Response};
use rules::leaderboard::Refusal;

type Page = Result<Html<String>, Problem>;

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
