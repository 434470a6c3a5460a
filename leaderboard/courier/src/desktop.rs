//! The courier on a thread of its own, where it can simply block.

use crate::{Answer, Courier, LONGEST_ANSWER, PATIENCE, Request, Transport, Unanswered};
use rules::leaderboard::{Line, Order, Ranked};
use std::path::PathBuf;
use std::pin::pin;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::task::{Context, Waker};
use std::time::Duration;
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

/// With no server but the one that the player has chosen.
pub fn start(home: PathBuf, ranked: Option<&'static dyn Ranked>) -> Line {
    let (courier, line) = Courier::new(home, ranked, None);
    start_thread(courier);
    line
}

/// The thread ends when the courier's line is dropped.
pub fn start_thread(courier: Courier) {
    std::thread::spawn(move || {
        let transport = Blocking::new();
        // Nothing in it is ever pending, so one poll does all the work.
        _ = pin!(courier.work(&transport)).poll(&mut Context::from_waker(Waker::noop()));
    });
}

/// The one source of encryption and of secret random bytes.
#[expect(
    deprecated,
    reason = "its successor needs CMake, and changes features that the engine is built with"
)]
fn ciphers() -> rustls::crypto::CryptoProvider {
    rustls::crypto::ring::default_provider()
}

struct Blocking {
    /// It goes through the system's proxy, if there is one.
    usual: Agent,
    direct: Agent,
}

impl Blocking {
    fn new() -> Self {
        let config = || {
            let tls = TlsConfig::builder()
                .unversioned_rustls_crypto_provider(Arc::new(ciphers()))
                .root_certs(RootCerts::PlatformVerifier);
            Agent::config_builder()
                .tls_config(tls.build())
                .timeout_global(Some(PATIENCE))
                .http_status_as_error(false)
                .max_redirects(0)
        };
        Self {
            usual: config().build().into(),
            direct: config().proxy(None).build().into(),
        }
    }

    fn exchange(&self, request: Request) -> Result<Answer, ureq::Error> {
        let agent = match request.is_for_this_machine {
            true => &self.direct,
            false => &self.usual,
        };
        let mut head = (http::Request::builder().method(request.method)).uri(request.url);
        for (name, value) in request.headers {
            head = head.header(name, value);
        }
        let mut answer = match request.body {
            Some(body) => agent.run(head.body(body)?),
            None => agent.run(head.body(())?),
        }?;
        let body = (answer.body_mut().with_config()).limit(LONGEST_ANSWER as u64 + 1);
        Ok(Answer {
            body: body.read_to_vec()?,
            status: answer.status().as_u16(),
        })
    }
}

impl Transport for Blocking {
    async fn send(&self, request: Request) -> Result<Answer, Unanswered> {
        self.exchange(request).map_err(|error| match error {
            ureq::Error::Io(error) if error.raw_os_error().is_some() => {
                Unanswered::Failed(error.kind().to_string())
            }
            ureq::Error::Timeout(_) => Unanswered::TooSlow,
            ureq::Error::BodyExceedsLimit(_) => Unanswered::TooLong,
            other => Unanswered::Failed(other.to_string()),
        })
    }

    async fn next_order(
        &self,
        orders: &Receiver<Order>,
        longest: Duration,
    ) -> Result<Order, RecvTimeoutError> {
        orders.recv_timeout(longest)
    }

    fn secret(&self) -> Option<[u8; 32]> {
        let mut secret = [0; 32];
        ciphers().secure_random.fill(&mut secret).ok()?;
        Some(secret)
    }
}
