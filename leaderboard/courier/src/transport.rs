//! The seam for the network, and for waiting.

use rules::leaderboard::{MAX_RUN_BYTES, Order};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

/// For one request, up to the last byte of its answer.
pub const PATIENCE: Duration = Duration::from_secs(20);
/// In bytes.
pub const LONGEST_ANSWER: usize = MAX_RUN_BYTES;

pub struct Request {
    pub method: &'static str,
    pub url: String,
    pub headers: Vec<(&'static str, String)>,
    pub body: Option<Vec<u8>>,
    /// If so, no proxy could reach it.
    pub is_for_this_machine: bool,
}

pub struct Answer {
    pub status: u16,
    pub body: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
pub enum Unanswered {
    #[error("no answer in time")]
    TooSlow,
    #[error("its answer is too long")]
    TooLong,
    /// With the cause, as a clause.
    #[error("{0}")]
    Failed(String),
}

#[expect(async_fn_in_trait, reason = "a courier never changes threads")]
pub trait Transport {
    /// Within [`PATIENCE`] and [`LONGEST_ANSWER`]. Any status is an answer. It follows no redirect,
    /// because the player chose this server and no other.
    async fn send(&self, request: Request) -> Result<Answer, Unanswered>;

    async fn next_order(
        &self,
        orders: &Receiver<Order>,
        longest: Duration,
    ) -> Result<Order, RecvTimeoutError>;

    /// Random bytes that nobody can guess, if the system gives any.
    fn secret(&self) -> Option<[u8; 32]>;
}
