//! The tasks that take runs off the queue and verify them.

use crate::log;
use crate::store::{Job, Store, Verdict};
use crate::verifier::{EarlierRelease, Failure, Finding, Releases, Verifier, finding};
use rules::replay::Change;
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

    pub fn start(self: &Arc<Self>, count: u8, releases: &Releases) {
        self.state.send_replace(VerifierState::Starting);
        for _ in 0..count {
            tokio::spawn(self.clone().work(releases.clone()));
        }
    }

    pub fn wake(&self) {
        self.new_run.notify_one();
    }

    pub fn state(&self) -> VerifierState {
        *self.state.borrow()
    }

    async fn work(self: Arc<Self>, releases: Releases) {
        loop {
            if self.state() != VerifierState::Ready && !self.check(&releases.current).await {
                sleep(REST).await;
            } else if let Err(error) = self.take_turn(&releases).await {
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

    async fn take_turn(&self, releases: &Releases) -> sqlx::Result<()> {
        let Some(job) = self.store.lease(self.lease).await? else {
            let _ = timeout(POLL, self.new_run.notified()).await;
            return Ok(());
        };
        let judged = self.holding(&job, self.judge(&job, releases)).await;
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
            Judged::Aside(reason) => {
                self.store.set_aside(job.run, &reason).await?;
                log(format_args!("Run {} set aside: {reason}", job.run));
                Ok(())
            }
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

    async fn judge(&self, job: &Job, releases: &Releases) -> Judged {
        let found = match releases.current.play(&job.file).await {
            Ok(played) => finding(played, job.board.by),
            Err(failure) => match self.blame(job, &releases.current, failure).await {
                Ok(found) => found,
                Err(failures) => return Judged::Later { failures },
            },
        };
        let changes = match verdict(found, false) {
            Ok(verdict) => return Judged::Now(verdict),
            Err(changes) => changes,
        };
        for EarlierRelease { verifier, last_day } in &releases.earlier {
            match verifier.play(&job.file).await {
                Ok(played) => {
                    if let Ok(verdict) =
                        verdict(finding(played, job.board.by), job.board.day > *last_day)
                    {
                        return Judged::Now(verdict);
                    }
                }
                Err(failure) => log(format_args!(
                    "{} failed on run {}: {failure}",
                    verifier.program().display(),
                    job.run
                )),
            }
        }
        let changes: Vec<_> = changes.iter().map(ToString::to_string).collect();
        Judged::Aside(format!(
            "It waits for the release that it was played on{}{}.",
            if changes.is_empty() {
                ""
            } else {
                ", which differs in "
            },
            changes.join(" and ")
        ))
    }

    /// What it means that the verifier said neither yes nor no. If it is too soon to tell, gives how
    /// many failures count against the run.
    async fn blame(
        &self,
        job: &Job,
        verifier: &Verifier,
        failure: Failure,
    ) -> Result<Finding, i64> {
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
                return Err(job.failures);
            }
        };
        if job.failures + 1 < MOST_FAILURES {
            return Err(job.failures + 1);
        }
        // Only a run's own release can refuse it.
        Ok(match verifier.changes_since(job.board, &job.file).await {
            Ok(changes) if changes.is_empty() => Finding::Unsound(reason.into()),
            changes => Finding::OtherRelease(changes.unwrap_or_default()),
        })
    }
}

/// Unless it is for another release to say, which differs in these ways.
fn verdict(found: Finding, is_outdated: bool) -> Result<Verdict, Vec<Change>> {
    match found {
        Finding::Clear {
            ticks,
            score,
            splits,
        } => Ok(Verdict::Sound {
            ticks,
            score,
            splits,
            is_outdated,
        }),
        Finding::Unsound(reason) => Ok(Verdict::Refused(reason)),
        Finding::OtherRelease(changes) => Err(changes),
    }
}

enum Judged {
    Now(Verdict),
    Later {
        failures: i64,
    },
    /// With what it waits for.
    Aside(String),
}
