//! The server's routes.

use crate::accounts::Identity;
use crate::address::Address;
use crate::ciphers::ciphers;
use rules::leaderboard::{
    BoardId, MAX_RUN_BYTES, Receipt, Refusal, Registration, RunId, Standings, WantedRun,
};
use serde::de::DeserializeOwned;
use std::sync::Arc;
use std::time::Duration;
use ureq::http::{Response, StatusCode};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body};

const PATIENCE: Duration = Duration::from_secs(20);
/// A server's own words are cut to so many characters.
const LONGEST_MESSAGE: usize = 160;
/// The game sends only runs that it can read and would rank today. So these refusals come from a
/// server of another release or with a slower clock, or from a request that was cut off.
const NOT_FINAL: [&str; 6] = [
    "bad_request",
    "future_day",
    "not_found",
    "unranked",
    "unreadable",
    "wrong_method",
];

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// It may work later.
    #[error("{0}")]
    Unavailable(String),
    #[error("The server does not know this player.")]
    Unknown,
    /// It may work on another day, or once the server is of the same release as the game.
    #[error("{0}")]
    NotYet(String),
    #[error("{0}")]
    Refused(String),
}

pub fn shortened(text: &str) -> String {
    let letters = text.chars().filter(|letter| !letter.is_control());
    letters.take(LONGEST_MESSAGE).collect()
}

pub struct Client {
    agent: Agent,
    pub address: Address,
    pub identity: Identity,
}

impl Client {
    pub fn new(address: Address, identity: Identity) -> Self {
        let ciphers = Arc::new(ciphers());
        let mut config = Agent::config_builder()
            .tls_config(
                TlsConfig::builder()
                    .unversioned_rustls_crypto_provider(ciphers)
                    .root_certs(RootCerts::PlatformVerifier)
                    .build(),
            )
            .timeout_global(Some(PATIENCE))
            .http_status_as_error(false)
            // The player chose this server and no other.
            .max_redirects(0);
        if address.is_this_machine() {
            config = config.proxy(None);
        }
        Self {
            agent: config.build().into(),
            address,
            identity,
        }
    }

    fn url(&self, route: &str) -> String {
        format!("{}/api/v1/{route}", self.address.as_str())
    }

    fn bearer(&self) -> String {
        format!("Bearer {}", self.identity.token.secret())
    }

    pub fn register(&self) -> Result<(), Failure> {
        let name = self.identity.name.clone();
        let body = serde_json::to_vec(&Registration { name }).unwrap_or_default();
        let request = (self.agent.put(self.url("player")))
            .header("Authorization", self.bearer())
            .content_type("application/json");
        json::<Registration>(request.send(&body)).map(drop)
    }

    pub fn post(&self, replay: &[u8]) -> Result<Receipt, Failure> {
        let request = (self.agent.post(self.url("runs")))
            .header("Authorization", self.bearer())
            .content_type("application/json");
        json(request.send(replay))
    }

    pub fn receipt(&self, run: RunId) -> Result<Receipt, Failure> {
        json(self.agent.get(self.url(&format!("runs/{run}"))).call())
    }

    pub fn wanted(&self) -> Result<Vec<WantedRun>, Failure> {
        let request = self.agent.get(self.url("player/wanted"));
        json(request.header("Authorization", self.bearer()).call())
    }

    pub fn standings(&self, board: BoardId) -> Result<Standings, Failure> {
        let request = self
            .agent
            .get(self.url(&format!("boards/{}", board.route())));
        json(request.query("around", self.identity.name.as_str()).call())
    }

    pub fn replay(&self, run: RunId) -> Result<Vec<u8>, Failure> {
        body(
            self.agent
                .get(self.url(&format!("runs/{run}/replay")))
                .call(),
        )
    }
}

type Answer = Result<Response<Body>, ureq::Error>;

fn not_a_leaderboard() -> Failure {
    Failure::Unavailable("What answers there is not a Keepsake leaderboard.".into())
}

fn unreachable(error: ureq::Error) -> Failure {
    let cause = match error {
        ureq::Error::Io(error) if error.raw_os_error().is_some() => error.kind().to_string(),
        ureq::Error::Timeout(_) => "no answer in time".into(),
        other => other.to_string(),
    };
    Failure::Unavailable(shortened(&format!(
        "The server cannot be reached: {cause}."
    )))
}

fn body(answer: Answer) -> Result<Vec<u8>, Failure> {
    let mut answer = answer.map_err(unreachable)?;
    let body = answer
        .body_mut()
        .with_config()
        .limit(MAX_RUN_BYTES as u64 + 1);
    let (bytes, status) = (body.read_to_vec().map_err(unreachable)?, answer.status());
    if status.is_success() {
        return Ok(bytes);
    }
    // Only the server's own word is final. A proxy's or a hotel's page is not.
    let Ok(Refusal { error, message }) = serde_json::from_slice(&bytes) else {
        return Err(match status.is_server_error() {
            true => Failure::Unavailable(format!("The server is down ({status}).")),
            false => not_a_leaderboard(),
        });
    };
    Err(match status {
        StatusCode::UNAUTHORIZED => Failure::Unknown,
        StatusCode::TOO_MANY_REQUESTS | StatusCode::REQUEST_TIMEOUT => {
            Failure::Unavailable(shortened(&message))
        }
        _ if status.is_server_error() => Failure::Unavailable(shortened(&message)),
        _ if NOT_FINAL.contains(&&*error) => Failure::NotYet(shortened(&message)),
        _ => Failure::Refused(shortened(&message)),
    })
}

fn json<T: DeserializeOwned>(answer: Answer) -> Result<T, Failure> {
    serde_json::from_slice(&body(answer)?).map_err(|_| not_a_leaderboard())
}
