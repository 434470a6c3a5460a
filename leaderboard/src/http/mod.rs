//! The routes, and what they share.

mod api;
mod assets;
mod connections;
mod gate;
mod pages;
mod play;
mod problem;
mod rate;
mod request;
mod values;

use crate::clock::Clock;
use crate::options::{Limits, Serve};
use crate::store::{Found, Store};
use crate::worker::Workers;
use axum::Router;
use axum::http::{Method, header};
use axum::routing::{any, get, post, put};
use dungeon_rules::bot_times::{BOT_TIMES_FILE, BotTimes};
use problem::Problem;
use rate::{Client, Rate};
use rules::day::Day;
use rules::leaderboard::BoardId;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tower_http::cors::{Any, CorsLayer};

/// Unpacking a replay takes a core, and at worst some tens of megabytes.
const UNPACKED_AT_ONCE: usize = 2;

/// A search reads every name of a day, so it must leave the database's other readers free.
const SEARCHES_AT_ONCE: usize = 2;

pub struct App {
    store: Store,
    workers: Arc<Workers>,
    clock: Clock,
    limits: Limits,
    allows_bots: bool,
    is_behind_proxy: bool,
    /// Where the web build is, or will be.
    web: Option<PathBuf>,
    /// `None` on a copy that has no game's data.
    project: Option<PathBuf>,
    requests: Rate,
    uploads: Rate,
    names: Rate,
    searches: Rate,
    unpacking: Semaphore,
    searching: Semaphore,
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
            web: options.web.clone(),
            project: crate::verifier::project(&options.verifier).ok(),
            requests: Rate::new(limits.requests_per_minute, minute, "requests a minute"),
            uploads: Rate::new(limits.uploads_per_minute, minute, "replays a minute"),
            names: Rate::new(limits.names_per_hour, minute * 60, "new names an hour"),
            searches: Rate::new(limits.searches_per_minute, minute, "searches a minute"),
            unpacking: Semaphore::new(UNPACKED_AT_ONCE),
            searching: Semaphore::new(SEARCHES_AT_ONCE),
        }
    }

    pub async fn has_game(&self) -> bool {
        play::built(self).await.is_some()
    }

    /// The file is read each time, so that `keepsake bot-times` needs no restart.
    async fn times_to_beat(&self, board: BoardId) -> Vec<(String, u32)> {
        let Some(file) = self.project.as_ref().map(|it| it.join(BOT_TIMES_FILE)) else {
            return Vec::new();
        };
        let read = move || BotTimes::read(&file).unwrap_or_default().to_beat(board);
        tokio::task::spawn_blocking(read).await.unwrap_or_default()
    }

    async fn search(
        &self,
        client: Client,
        day: Day,
        part: &str,
        limit: u32,
    ) -> Result<Found, Problem> {
        self.searches.count(client)?;
        let _turn = self.searching.acquire().await;
        Ok(self.store.search(day, part, limit).await?)
    }
}

/// A game on any site may use the API. A browser never adds a token by itself, as it would a
/// cookie, so another site can do only what any program can.
fn open_to_other_sites() -> CorsLayer {
    CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::POST, Method::PUT])
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE])
        .expose_headers([header::RETRY_AFTER, header::CONTENT_DISPOSITION])
        .max_age(Duration::from_secs(24 * 60 * 60))
}

pub async fn serve(listener: TcpListener, app: App) {
    let app = Arc::new(app);
    let gated = |routes: Router<Arc<App>>| {
        routes
            .method_not_allowed_fallback(async || Problem::WrongMethod)
            .layer(axum::extract::DefaultBodyLimit::disable())
            .layer(axum::middleware::from_fn_with_state(
                app.clone(),
                gate::pass,
            ))
    };
    let for_programs = Router::new()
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
        .route("/api/v1/search/{day}", get(api::search))
        .route("/api/v1/days", get(api::days))
        .route("/api/{*rest}", any(async || Problem::NotFound("page")));
    let for_people = Router::new()
        .route("/", get(pages::today))
        .route("/boards/{day}/{difficulty}/{players}", get(pages::board))
        .route("/days", get(pages::days))
        .route("/assets/{name}", get(assets::asset))
        .route("/play/", get(play::file))
        .route("/play/host.json", get(play::host))
        .route("/play/{*file}", get(play::file))
        .fallback(pages::astray);
    let router = (gated(for_programs).layer(open_to_other_sites()))
        .merge(gated(for_people))
        .with_state(app);
    connections::accept(listener, router).await;
}
