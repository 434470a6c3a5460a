//! The leaderboard's courier in a page: it works between frames, and sends with `fetch`.

use courier::{Answer, Courier, LONGEST_ANSWER, PATIENCE, Request, Transport, Unanswered};
use js_sys::{Array, Promise, Uint8Array};
use rules::clock::Instant;
use rules::leaderboard::{Line, Order, Ranked};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError};
use std::time::Duration;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

/// A page cannot block on the line, so it looks for orders this often.
const GLANCE: Duration = Duration::from_millis(50);

#[wasm_bindgen(raw_module = "./post.js")]
extern "C" {
    fn exchange(
        method: &str,
        url: &str,
        headers: Array,
        body: Option<Uint8Array>,
        milliseconds: u32,
        most_bytes: usize,
    ) -> Promise;

    /// The absolute address of the leaderboard that the page came with.
    fn server() -> Option<String>;

    fn pause(milliseconds: u32) -> Promise;

    #[wasm_bindgen(catch, js_name = randomBytes)]
    fn random_bytes(count: usize) -> Result<Vec<u8>, JsValue>;
}

pub fn start(home: PathBuf, ranked: Option<&'static dyn Ranked>) -> Line {
    let (courier, line) = Courier::new(home, ranked, server());
    spawn_local(courier.work(&Fetch));
    line
}

struct Fetch;

impl Transport for Fetch {
    async fn send(&self, request: Request) -> Result<Answer, Unanswered> {
        let pair = |(name, value): (&str, String)| Array::of2(&name.into(), &value.into());
        let answer = exchange(
            request.method,
            &request.url,
            request.headers.into_iter().map(pair).collect(),
            request.body.as_deref().map(Uint8Array::from),
            PATIENCE.as_millis() as u32,
            LONGEST_ANSWER,
        );
        match JsFuture::from(answer).await.map(|it| Array::from(&it)) {
            Ok(answer) => Ok(Answer {
                status: answer.get(0).as_f64().unwrap_or_default() as u16,
                body: Uint8Array::new(&answer.get(1)).to_vec(),
            }),
            Err(cause) if cause == "slow" => Err(Unanswered::TooSlow),
            Err(cause) if cause == "long" => Err(Unanswered::TooLong),
            // A browser does not tell a page which.
            Err(_) => Err(Unanswered::Failed(
                "it is offline, or closed to this page".into(),
            )),
        }
    }

    async fn next_order(
        &self,
        orders: &Receiver<Order>,
        longest: Duration,
    ) -> Result<Order, RecvTimeoutError> {
        let began = Instant::now();
        loop {
            match orders.try_recv() {
                Ok(order) => return Ok(order),
                Err(TryRecvError::Disconnected) => return Err(RecvTimeoutError::Disconnected),
                Err(_) if began.elapsed() >= longest => return Err(RecvTimeoutError::Timeout),
                Err(_) => _ = JsFuture::from(pause(GLANCE.as_millis() as u32)).await,
            }
        }
    }

    fn secret(&self) -> Option<[u8; 32]> {
        random_bytes(32).ok()?.try_into().ok()
    }
}
