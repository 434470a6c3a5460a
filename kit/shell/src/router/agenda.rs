//! What is still to be done, in order. Nothing overtakes a request that waits for its files, so a
//! slow load comes to the same as a quick one.

use crate::request::Request;
use fyrox::event::WindowEvent;
use rules::seating::{PadEvent, PadId};
use std::collections::VecDeque;

pub enum Job {
    Request(Request),
    Event(WindowEvent),
    Pad(PadId, PadEvent),
}

#[derive(Default)]
pub struct Agenda(VecDeque<Job>);

impl Agenda {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, jobs: impl IntoIterator<Item = Job>) {
        self.0.extend(jobs);
    }

    pub fn take_next(&mut self) -> Option<Job> {
        self.0.pop_front()
    }

    /// Before all else, in their order.
    pub fn put_first(&mut self, requests: Vec<Request>) {
        for request in requests.into_iter().rev() {
            self.0.push_front(Job::Request(request));
        }
    }

    /// What the player has pressed still counts, and so does what is to be saved.
    pub fn call_off(&mut self) {
        self.0
            .retain(|job| !matches!(job, Job::Request(request) if !request.is_for_keeps()));
    }

    /// For a window that is being closed.
    pub fn keep_only_savings(&mut self) {
        (self.0).retain(|job| matches!(job, Job::Request(request) if request.is_for_keeps()));
    }

    /// The pads that were connected before any pad did anything else.
    pub fn take_first_connections(&mut self) -> Vec<PadId> {
        let (mut pads, mut is_first) = (Vec::new(), true);
        self.0.retain(|job| {
            let &Job::Pad(pad, event) = job else {
                return true;
            };
            is_first &= matches!(event, PadEvent::Connected);
            pads.extend(is_first.then_some(pad));
            !is_first
        });
        pads
    }
}
