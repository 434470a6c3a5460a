//! The routes, and what they share.

mod api;
mod assets;
mod connections;
mod gate;
mod pages;
mod problem;
mod rate;
mod request;

use crate::clock::Clock;
use crate::options::{Limits, Serve};
use crate::store::Store;
use crate::worker::Workers;
use axum::Router;
use axum::routing::{get, post, put};
use problem::Problem;
use rate::Rate;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

/// Unpacking a replay takes a core, and at worst some tens of megabytes.
const UNPACKED_AT_ONCE: usize = 2;

pub struct App {
    store: Store,
    workers: Arc<Workers>,
    clock: Clock,
    limits: Limits,
    allows_bots: bool,
    is_behind_proxy: bool,
    requests: Rate,
    uploads: Rate,
    names: Rate,
    unpacking: Semaphore,
}

type Shared = axum::extract::State<Arc<App>>;

impl App {
    pub fn new(store: Store, workers: Arc<Workers>, options: &Serve) -> Self {
        let (limits, minute) = (options.limits, Duration::from_secs(60));
        Self {
            store,
            workers,
            clock: Clock::starting_at(options.pretend_time),
            limits,
            allows_bots: options.allow_bots,
            is_behind_proxy: options.behind_proxy,
            requests: Rate::new(limits.requests_per_minute, minute, "requests a minute"),
            uploads: Rate::new(limits.uploads_per_minute, minute, "replays a minute"),
            names: Rate::new(limits.names_per_hour, minute * 60, "new names an hour"),
            unpacking: Semaphore::new(UNPACKED_AT_ONCE),
        }
    }
}

pub async fn serve(listener: TcpListener, app: App) {
    let app = Arc::new(app);
    let router = Router::new()
        .route("/health", get(api::health))
        .route("/api/v1/player", put(api::register))
        .route("/api/v1/player/wanted", get(api::wanted))
        .route("/api/v1/runs", post(api::submit))
        .route("/api/v1/runs/{id}", get(api::receipt))
        .route("/api/v1/runs/{id}/replay", get(api::replay))
        .route(
            "/api/v1/boards/{day}/{difficulty}/{players}",
            get(api::board),
        )
        .route("/api/v1/days", get(api::days))
        .route("/", get(pages::today))
        .route("/boards/{day}/{difficulty}/{players}", get(pages::board))
        .route("/days", get(pages::days))
        .route("/assets/{name}", get(assets::asset))
        .fallback(async || Problem::NotFound("page"))
        .method_not_allowed_fallback(async || Problem::WrongMethod)
        .layer(axum::extract::DefaultBodyLimit::disable())
        .layer(axum::middleware::from_fn_with_state(
            app.clone(),
            gate::pass,
        ))
        .with_state(app);
    connections::accept(listener, router).await;
}
