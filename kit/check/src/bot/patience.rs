//! How long a bot may go on, and telling whoever waits for it how it is getting on.

use rules::proof::{ClearCheck, Progress};
use std::time::{Duration, Instant};

const REPORT_EVERY: Duration = Duration::from_millis(100);

pub struct Patience<'a> {
    started: Instant,
    deadline: Option<Instant>,
    next_report: Instant,
    share: f32,
    listener: Option<&'a mut dyn FnMut(Progress)>,
}

impl<'a> Patience<'a> {
    /// Never runs out, so the bot's choices do not depend on the machine's speed.
    pub fn endless() -> Self {
        let now = Instant::now();
        Self {
            started: now,
            deadline: None,
            next_report: now,
            share: 0.0,
            listener: None,
        }
    }

    pub fn reporting_to(listener: &'a mut dyn FnMut(Progress)) -> Self {
        Self {
            listener: Some(listener),
            ..Self::endless()
        }
    }

    pub fn run_out_in(&mut self, limit: Duration) {
        self.deadline = Instant::now().checked_add(limit);
    }

    /// Whether there is time left. Any long loop must ask, because reports go out from here.
    pub fn lasts(&mut self) -> bool {
        let now = Instant::now();
        if now >= self.next_report {
            self.report();
        }
        self.deadline.is_none_or(|deadline| now < deadline)
    }

    /// `None` if it never runs out.
    pub fn time_left(&self) -> Option<Duration> {
        (self.deadline).map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Notes a share of the way to the goal, from 0 to 1. Only the best is reported.
    pub fn reach(&mut self, share: f32) {
        self.share = self.share.max(share).min(1.0);
    }

    /// Forgets the best share.
    pub fn start_over(&mut self) {
        self.share = 0.0;
    }

    pub fn report(&mut self) {
        self.tell(None);
    }

    /// Gives the verdict to whoever waits, ahead of the findings.
    pub fn announce(&mut self, verdict: &ClearCheck) {
        self.tell(Some(Box::new(verdict.clone())));
    }

    fn tell(&mut self, verdict: Option<Box<ClearCheck>>) {
        self.next_report = Instant::now() + REPORT_EVERY;
        if let Some(listener) = &mut self.listener {
            listener(Progress {
                share: self.share,
                seconds: self.started.elapsed().as_secs_f32(),
                verdict,
            });
        }
    }
}
