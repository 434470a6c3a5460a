//! One running server, and a client for it.

use crate::{PATIENCE, wait_for};
use anyhow::{Context, Result, bail, ensure};
use rules::leaderboard::{BoardId, Receipt, Refusal, RunId, Standings, Status, Token, WantedRun};
use serde::de::DeserializeOwned;
use serde_json::json;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};
use tempfile::NamedTempFile;
use ureq::Agent;
use ureq::http::{HeaderMap, Request};

pub struct Server {
    /// Such as `http://127.0.0.1:40123`.
    pub url: String,
    child: Mutex<Child>,
    log: NamedTempFile,
    agent: Agent,
}

pub struct Answer {
    pub status: u16,
    pub body: Vec<u8>,
    headers: HeaderMap,
}

/// The token of whoever first registers under this name.
pub fn token(name: &str) -> Token {
    let mut hasher = DefaultHasher::new();
    name.hash(&mut hasher);
    Token::of_bytes(std::array::from_fn(|index| {
        hasher.finish().to_le_bytes()[index % 8]
    }))
}

impl Server {
    pub fn start(mut command: Command) -> Result<Self> {
        let log = NamedTempFile::new()?;
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(log.reopen()?)
            .spawn()?;
        let mut line = String::new();
        BufReader::new(child.stdout.take().context("no output")?).read_line(&mut line)?;
        let Some(url) = line.trim().strip_prefix("Listening on ") else {
            child.wait()?;
            bail!("the server did not start: {}", fs::read_to_string(&log)?);
        };
        let config = (Agent::config_builder().proxy(None))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_global(Some(PATIENCE))
            .max_idle_age(std::time::Duration::from_secs(5));
        Ok(Self {
            url: url.into(),
            child: child.into(),
            log,
            agent: config.build().into(),
        })
    }

    /// As `kill -9` does.
    pub fn kill(&self) {
        let mut child = self.child.lock().unwrap_or_else(PoisonError::into_inner);
        let _ = child.kill();
        let _ = child.wait();
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap_or_default()
    }

    pub fn request(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Answer> {
        let mut request = Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.url));
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        let response = match method {
            "GET" | "HEAD" | "OPTIONS" => self.agent.run(request.body(())?)?,
            _ => self.agent.run(request.body(body)?)?,
        };
        let (head, mut body) = response.into_parts();
        Ok(Answer {
            status: head.status.as_u16(),
            body: body.read_to_vec()?,
            headers: head.headers,
        })
    }

    pub fn get(&self, path: &str) -> Result<Answer> {
        self.request("GET", path, &[], &[])
    }

    fn signed(&self, method: &str, path: &str, token: &Token, body: &[u8]) -> Result<Answer> {
        let bearer = format!("Bearer {}", token.secret());
        self.request(method, path, &[("authorization", &bearer)], body)
    }

    pub fn register(&self, token: &Token, name: &str) -> Result<Answer> {
        let body = json!({"name": name}).to_string();
        self.signed("PUT", "/api/v1/player", token, body.as_bytes())
    }

    pub fn post(&self, token: &Token, query: &str, file: &[u8]) -> Result<Answer> {
        self.signed("POST", &format!("/api/v1/runs{query}"), token, file)
    }

    /// Registers the player, if need be, and posts the file.
    pub fn send(&self, name: &str, file: &[u8]) -> Result<Answer> {
        self.register(&token(name), name)?
            .json::<serde_json::Value>()?;
        self.post(&token(name), "", file)
    }

    fn receipt(&self, run: RunId) -> Result<Receipt> {
        self.get(&format!("/api/v1/runs/{run}"))?.json()
    }

    pub fn status(&self, run: RunId) -> Result<Status> {
        Ok(self.receipt(run)?.status)
    }

    /// Waits until the run has been set aside, and gives the reason.
    pub fn delay(&self, run: RunId) -> Result<String> {
        wait_for("a delay", || {
            let Receipt { status, delay, .. } = self.receipt(run)?;
            ensure!(status == Status::Queued, "{status:?}");
            Ok(delay)
        })
    }

    pub fn wanted(&self, token: &Token) -> Result<Vec<WantedRun>> {
        self.signed("GET", "/api/v1/player/wanted", token, &[])?
            .json()
    }

    /// Waits until the run is no longer queued.
    pub fn verdict(&self, run: RunId) -> Result<Status> {
        wait_for("a verdict", || {
            Ok(Some(self.status(run)?).filter(|it| *it != Status::Queued))
        })
        .with_context(|| self.log())
    }

    /// Sends the file and waits for its verdict.
    pub fn play(&self, name: &str, file: &[u8]) -> Result<Receipt> {
        let run = self.send(name, file)?.run()?;
        Ok(Receipt {
            run,
            status: self.verdict(run)?,
            delay: None,
        })
    }

    pub fn standings(&self, board: BoardId, query: &str) -> Result<Standings> {
        self.get(&format!("/api/v1/boards/{}{query}", board.route()))?
            .json()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

impl Answer {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// An error unless the request succeeded.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        ensure!(self.status < 300, "{}: {}", self.status, self.text());
        Ok(serde_json::from_slice(&self.body)?)
    }

    pub fn run(&self) -> Result<RunId> {
        Ok(self.json::<Receipt>()?.run)
    }

    /// Such as `409 name_taken`. An error unless the request was refused.
    pub fn refusal(&self) -> Result<String> {
        let refusal: Refusal = serde_json::from_slice(&self.body).with_context(|| self.text())?;
        ensure!(!refusal.message.is_empty(), "a refusal says why");
        Ok(format!("{} {}", self.status, refusal.error))
    }
}
