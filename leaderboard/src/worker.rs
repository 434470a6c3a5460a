//! The tasks that take runs off the queue and verify them.

use crate::log;
use crate::store::{Job, Store, Verdict};
use crate::verifier::{self, Failure, Verifier};
use serde::Serialize;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};

/// How often to look for runs that another copy took in, or dropped.
const POLL: Duration = Duration::from_secs(1);

/// How long to leave a broken verifier or database alone.
const REST: Duration = Duration::from_secs(3);

/// A run is refused when a working verifier has failed on it this often. Once may be bad luck.
const MOST_FAILURES: i64 = 2;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum VerifierState {
    /// This copy has no workers.
    Off,
    Starting,
    Ready,
    Broken,
}

pub struct Workers {
    store: Store,
    lease: Duration,
    new_run: Notify,
    state: watch::Sender<VerifierState>,
}

impl Workers {
    pub fn new(store: Store, lease_seconds: u16) -> Self {
        Self {
            store,
            lease: Duration::from_secs(lease_seconds.into()),
            new_run: Notify::new(),
            state: watch::Sender::new(VerifierState::Off),
        }
    }

    pub fn start(self: &Arc<Self>, count: u8, verifier: &Verifier) {
        self.state.send_replace(VerifierState::Starting);
        for _ in 0..count {
            tokio::spawn(self.clone().work(verifier.clone()));
        }
    }

    pub fn wake(&self) {
        self.new_run.notify_one();
    }

    pub fn state(&self) -> VerifierState {
        *self.state.borrow()
    }

    async fn work(self: Arc<Self>, verifier: Verifier) {
        loop {
            if self.state() != VerifierState::Ready && !self.check(&verifier).await {
                sleep(REST).await;
            } else if let Err(error) = self.take_turn(&verifier).await {
                log(format_args!("The queue cannot be reached: {error}"));
                sleep(REST).await;
            }
        }
    }

    /// Whether the verifier works. The log tells of each change.
    async fn check(&self, verifier: &Verifier) -> bool {
        let (checked, program) = (verifier.check().await, verifier.program().display());
        let state = match checked {
            Ok(()) => VerifierState::Ready,
            Err(_) => VerifierState::Broken,
        };
        if self.state.send_replace(state) != state {
            match &checked {
                Ok(()) => log(format_args!("Verifying with {program}")),
                Err(failure) => log(format_args!(
                    "Runs will wait until {program} works: {failure}"
                )),
            }
        }
        checked.is_ok()
    }

    async fn take_turn(&self, verifier: &Verifier) -> sqlx::Result<()> {
        let Some(job) = self.store.lease(self.lease).await? else {
            let _ = timeout(POLL, self.new_run.notified()).await;
            return Ok(());
        };
        let judged = self.holding(&job, self.judge(&job, verifier)).await;
        match judged {
            Judged::Now(verdict) => {
                self.store.settle(job.run, &verdict).await?;
                match verdict {
                    Verdict::Sound { ticks, .. } => {
                        log(format_args!("Run {} verified: {ticks} ticks", job.run))
                    }
                    Verdict::Refused(reason) => {
                        log(format_args!("Run {} refused: {reason}", job.run))
                    }
                }
                Ok(())
            }
            Judged::Later { failures } => self.store.renew(job.run, Duration::ZERO, failures).await,
        }
    }

    /// Keeps the lease until `work` is done. It never drops a renewal half-way through.
    async fn holding<T>(&self, job: &Job, work: impl Future<Output = T>) -> T {
        let done = Notify::new();
        let renew = async {
            while timeout(self.lease / 3, done.notified()).await.is_err() {
                if let Err(error) = self.store.renew(job.run, self.lease, job.failures).await {
                    log(format_args!(
                        "Run {}'s lease was not renewed: {error}",
                        job.run
                    ));
                }
            }
        };
        let work = async {
            let result = work.await;
            done.notify_one();
            result
        };
        tokio::join!(work, renew).0
    }

    async fn judge(&self, job: &Job, verifier: &Verifier) -> Judged {
        let failure = match verifier.play(&job.file).await {
            Ok(played) => return Judged::Now(verifier::verdict(played)),
            Err(failure) => failure,
        };
        log(format_args!(
            "The verifier failed on run {}: {failure}",
            job.run
        ));
        let works = self.check(verifier).await;
        let reason = match failure {
            Failure::TooSlow(_) if works => "It takes too long to play.",
            Failure::NoResult { .. } if works => "The server's game could not play it to its end.",
            _ => {
                // A full disk can fail a large replay and pass the check, so do not spin.
                sleep(POLL).await;
                return Judged::Later {
                    failures: job.failures,
                };
            }
        };
        match job.failures + 1 {
            failures if failures < MOST_FAILURES => Judged::Later { failures },
            _ => Judged::Now(Verdict::Refused(reason.into())),
        }
    }
}

enum Judged {
    Now(Verdict),
    Later { failures: i64 },
}
