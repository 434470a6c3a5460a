//! Keeps a search within its time and memory.

use super::{Limit, Limits};
use std::time::Instant;

/// Roughly a nanosecond each.
const WORK_BETWEEN_LOOKS: usize = 200_000;

pub struct Budget {
    deadline: Option<Instant>,
    bytes_left: usize,
    work: usize,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self {
            deadline: limits
                .time
                .and_then(|time| Instant::now().checked_add(time)),
            bytes_left: limits.bytes,
            work: 0,
        }
    }

    /// Looks at the clock once enough has been done, so that small steps need not.
    pub fn spend(&mut self, work: usize) -> Result<(), Limit> {
        self.work += work;
        if self.work > WORK_BETWEEN_LOOKS {
            self.work = 0;
            if self
                .deadline
                .is_some_and(|deadline| Instant::now() > deadline)
            {
                return Err(Limit::Time);
            }
        }
        Ok(())
    }

    /// For memory that is held to the end.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Limit> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(Limit::Memory)?;
        Ok(())
    }

    pub fn allows(&self, bytes: usize) -> Result<(), Limit> {
        (bytes <= self.bytes_left)
            .then_some(())
            .ok_or(Limit::Memory)
    }
}
