//! The server's routes.

use crate::accounts::Identity;
use crate::address::Address;
use crate::transport::{Answer, Request, Transport};
use http::StatusCode;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use rules::leaderboard::{
    BoardId, Name, Receipt, Refusal, Registration, RunId, Standings, WantedRun,
};
use serde::de::DeserializeOwned;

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

pub struct Client<'a, T> {
    transport: &'a T,
    pub address: Address,
}

impl<'a, T: Transport> Client<'a, T> {
    pub fn new(transport: &'a T, address: Address) -> Self {
        Self { transport, address }
    }

    async fn ask(
        &self,
        method: &'static str,
        route: &str,
        player: Option<&Identity>,
        json: Option<Vec<u8>>,
    ) -> Result<Vec<u8>, Failure> {
        let bearer = player.map(|it| ("Authorization", format!("Bearer {}", it.token.secret())));
        let kind = (json.is_some()).then(|| ("Content-Type", "application/json".into()));
        let request = Request {
            method,
            url: format!("{}/api/v1/{route}", self.address.as_str()),
            headers: bearer.into_iter().chain(kind).collect(),
            body: json,
            is_for_this_machine: self.address.is_this_machine(),
        };
        body(self.transport.send(request).await.map_err(|cause| {
            Failure::Unavailable(shortened(&format!(
                "The server cannot be reached: {cause}."
            )))
        })?)
    }

    async fn get(&self, route: &str) -> Result<Vec<u8>, Failure> {
        self.ask("GET", route, None, None).await
    }

    pub async fn register(&self, player: &Identity) -> Result<(), Failure> {
        let name = player.name.clone();
        let wish = serde_json::to_vec(&Registration { name }).unwrap_or_default();
        json::<Registration>(&self.ask("PUT", "player", Some(player), Some(wish)).await?).map(drop)
    }

    pub async fn post(&self, player: &Identity, replay: &[u8]) -> Result<Receipt, Failure> {
        let replay = Some(replay.into());
        json(&self.ask("POST", "runs", Some(player), replay).await?)
    }

    pub async fn receipt(&self, run: RunId) -> Result<Receipt, Failure> {
        json(&self.get(&format!("runs/{run}")).await?)
    }

    pub async fn wanted(&self, player: &Identity) -> Result<Vec<WantedRun>, Failure> {
        json(&self.ask("GET", "player/wanted", Some(player), None).await?)
    }

    pub async fn standings(
        &self,
        board: BoardId,
        around: Option<&Name>,
    ) -> Result<Standings, Failure> {
        let around = around.map(|name| utf8_percent_encode(name.as_str(), NON_ALPHANUMERIC));
        let query = around.map_or(String::new(), |name| format!("?around={name}"));
        json(
            &self
                .get(&format!("boards/{}{query}", board.route()))
                .await?,
        )
    }

    pub async fn replay(&self, run: RunId) -> Result<Vec<u8>, Failure> {
        self.get(&format!("runs/{run}/replay")).await
    }
}

fn not_a_leaderboard() -> Failure {
    Failure::Unavailable("What answers there is not a Keepsake leaderboard.".into())
}

fn body(answer: Answer) -> Result<Vec<u8>, Failure> {
    // A browser gives 0 for a redirect.
    let status = StatusCode::from_u16(answer.status).map_err(|_| not_a_leaderboard())?;
    let bytes = answer.body;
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

fn json<T: DeserializeOwned>(body: &[u8]) -> Result<T, Failure> {
    serde_json::from_slice(body).map_err(|_| not_a_leaderboard())
}
