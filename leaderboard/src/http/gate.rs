//! What every request goes through, on its way in and out.

use super::problem::{self, Problem};
use super::rate::Client;
use super::{App, Shared, pages, play};
use axum::Extension;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use http_body_util::BodyExt;
use rules::leaderboard::MAX_RUN_BYTES;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

const BODY_TIME: Duration = Duration::from_secs(60);

/// Of a body that is not a replay.
const MOST_JSON_BYTES: usize = 1024;

/// So much of an oversized body is read and dropped. A client that is cut off while it is still
/// sending never sees why.
const MOST_DROPPED_BYTES: usize = 8 * MAX_RUN_BYTES;

/// The pages have no script, so none can run on them. The game has a policy of its own.
const POLICY: &str = "default-src 'none'; style-src 'self'; img-src 'self'; font-src 'self'; \
                      form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub async fn pass(
    State(app): Shared,
    Extension(peer): Extension<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let path = request.uri().path();
    let is_for_programs = path == "/health" || path.starts_with("/api/");
    let mut response = answer(&app, peer, request, next).await.into_response();
    if !is_for_programs && let Some(refusal) = problem::refusal_in(&response) {
        response = pages::refusal(response, &refusal);
    }
    let headers = response.headers_mut();
    (headers.entry(header::CONTENT_SECURITY_POLICY)).or_insert(HeaderValue::from_static(POLICY));
    headers.insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    (headers.entry(header::CACHE_CONTROL)).or_insert(HeaderValue::from_static("no-cache"));
    response
}

async fn answer(
    app: &App,
    peer: SocketAddr,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let (mut head, body) = request.into_parts();
    let forwarded = forwarded_for(&head.headers).filter(|_| app.is_behind_proxy);
    let client = Client::at(forwarded.unwrap_or(peer.ip()));
    let limit = match head.method {
        Method::POST => MAX_RUN_BYTES,
        _ => MOST_JSON_BYTES,
    };
    let body = tokio::time::timeout(BODY_TIME, read(body, limit)).await;
    // A class that shares one address can all load the game at once.
    if !head.uri.path().starts_with(play::ROOT) {
        app.requests.count(client)?;
    }
    let body = body.map_err(|_| Problem::TooSlow(BODY_TIME))??;
    head.extensions.insert(client);
    // In a task of its own, so that a client who hangs up cannot stop it inside a transaction.
    Ok(tokio::spawn(next.run(Request::from_parts(head, body.into()))).await?)
}

/// The last address is the one that the operator's own proxy wrote. Some proxies add a port.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?;
    let last = list.as_bytes().rsplit(|&byte| byte == b',').next()?;
    let last = str::from_utf8(last).ok()?.trim();
    let with_port = last.parse().map(|it: SocketAddr| it.ip());
    with_port
        .or_else(|_| last.trim_matches(['[', ']']).parse())
        .ok()
}

async fn read(mut body: Body, limit: usize) -> Result<Vec<u8>, Problem> {
    let (mut bytes, mut length) = (Vec::new(), 0);
    while length <= MOST_DROPPED_BYTES
        && let Some(frame) = body.frame().await
    {
        let frame = frame.map_err(|_| Problem::BadRequest("its body was cut off".into()))?;
        let part = frame.into_data().unwrap_or_default();
        length += part.len();
        if length <= limit {
            bytes.extend_from_slice(&part);
        }
    }
    (length <= limit)
        .then_some(bytes)
        .ok_or(Problem::TooLarge(limit))
}
