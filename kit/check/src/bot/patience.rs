//! How long a bot may go on, and telling whoever waits for it how it is getting on.

use rules::proof::{ClearCheck, Progress};
use std::time::{Duration, Instant};

const REPORT_EVERY: Duration = Duration::from_millis(100);

pub struct Patience<'a> {
    started: Instant,
    deadline: Option<Instant>,
    /// How long it waits for the next advance, if not for ever, and when that is up.
    stall: Option<(Duration, Instant)>,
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
            stall: None,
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
        self.end().is_none_or(|end| now < end)
    }

    /// `None` if it never runs out.
    pub fn time_left(&self) -> Option<Duration> {
        (self.end()).map(|end| end.saturating_duration_since(Instant::now()))
    }

    fn end(&self) -> Option<Instant> {
        self.deadline
            .into_iter()
            .chain(self.stall.map(|it| it.1))
            .min()
    }

    /// Gives `work` only this long, or less if less is left.
    pub fn for_at_most<T>(&mut self, limit: Duration, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.deadline;
        self.deadline = whole
            .into_iter()
            .chain(Instant::now().checked_add(limit))
            .min();
        let done = work(self);
        self.deadline = whole;
        done
    }

    /// Gives `work` a share of the time that is left, from 0 to 1.
    pub fn for_share<T>(&mut self, share: f32, work: impl FnOnce(&mut Self) -> T) -> T {
        let left = self
            .time_left()
            .map(|left| left.mul_f32(share.clamp(0.0, 0.999)));
        self.for_at_most(left.unwrap_or(Duration::MAX), work)
    }

    /// With `Some`, the time is also up once so long has gone by with no call of [`Self::advance`].
    pub(crate) fn give_up_after(&mut self, stall: Option<Duration>) {
        self.stall = stall.and_then(|it| Some((it, Instant::now().checked_add(it)?)));
    }

    pub(crate) fn advance(&mut self) {
        self.give_up_after(self.stall.map(|it| it.0));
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
