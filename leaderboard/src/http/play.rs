//! The game's web build, beside the leaderboard.

use super::connections::Connection;
use super::problem::Problem;
use super::{App, Shared};
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::Response;
use axum::{Extension, Json};
use http_body_util::BodyExt;
use serde_json::{Value, json};
use std::path::Path;
use std::sync::Arc;
use tower_http::services::ServeDir;

pub const ROOT: &str = "/play/";

/// Code comes only from here, but a pack, a replay or another leaderboard can be anywhere.
const POLICY: &str = "default-src 'self' 'unsafe-inline' blob: data:; \
                      script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' blob:; \
                      connect-src * blob: data:; object-src 'none'";

const FOR_GOOD: &str = "public, max-age=31536000, immutable";

/// It is looked for each time, so that a new build needs no restart.
pub async fn built(app: &App) -> Option<&Path> {
    let folder = app.web.as_deref()?;
    let page = tokio::fs::metadata(folder.join("index.html")).await;
    page.is_ok_and(|it| it.is_file()).then_some(folder)
}

/// In place of the build's own file, which names no leaderboard.
pub async fn host() -> Json<Value> {
    Json(json!({"leaderboard": "../"}))
}

/// A release's folder is named by a hash of all that it holds.
fn is_in_a_release(file: &str) -> bool {
    file.split_once('/').is_some_and(|(folder, _)| {
        folder.len() >= 12 && folder.bytes().all(|digit| digit.is_ascii_hexdigit())
    })
}

pub async fn file(
    State(app): Shared,
    Extension(connection): Extension<Arc<Connection>>,
    mut request: Request,
) -> Result<Response, Problem> {
    let folder = built(&app).await.ok_or(Problem::NoGame)?;
    let file = match request.uri().path().strip_prefix(ROOT) {
        None | Some("") => "index.html",
        Some(file) => file,
    };
    let never_changes = is_in_a_release(file);
    *request.uri_mut() = (format!("/{file}").parse()).or(Err(Problem::NotFound("file")))?;
    if !never_changes {
        // Two releases' pages are as long as each other, and an archive can give them one time.
        request.headers_mut().remove(header::IF_NONE_MATCH);
        request.headers_mut().remove(header::IF_MODIFIED_SINCE);
    }

    let mut files = ServeDir::new(folder).append_index_html_on_directories(false);
    let found = files.try_call(request).await.ok();
    let mut response = (found.filter(|it| it.status() != StatusCode::NOT_FOUND))
        .ok_or(Problem::NotFound("file"))?;
    let is_good = !response.status().is_client_error();
    let headers = response.headers_mut();
    headers.insert(
        header::CONTENT_SECURITY_POLICY,
        HeaderValue::from_static(POLICY),
    );
    if never_changes && is_good {
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static(FOR_GOOD));
    }
    Ok(response.map(|body| Body::new(body.inspect_frame(move |_| connection.note_download()))))
}
