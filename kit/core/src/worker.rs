//! The seam for threads: work that is done in the background where the platform can, and else at once.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

type Work<Job, Answer> = dyn FnMut(Vec<Job>) -> Option<Answer> + Send;

enum Hands<Job, Answer> {
    Thread(Sender<Job>, JoinHandle<()>),
    /// The platform has no threads to give.
    Callers(Arc<Mutex<Work<Job, Answer>>>, Sender<Answer>),
}

/// Dropping it waits for the jobs that it has been given.
pub struct Worker<Job, Answer> {
    hands: Option<Hands<Job, Answer>>,
    answers: Receiver<Answer>,
}

impl<Job: Send + 'static, Answer: Send + 'static> Worker<Job, Answer> {
    /// `work` gets all the jobs that have gathered, the oldest first.
    pub fn start(work: impl FnMut(Vec<Job>) -> Option<Answer> + Send + 'static) -> Self {
        let work: Arc<Mutex<Work<Job, Answer>>> = Arc::new(Mutex::new(work));
        let ((sender, jobs), (answer, answers)) = (channel(), channel());
        let thread = thread::Builder::new().spawn({
            let (work, answer) = (work.clone(), answer.clone());
            move || {
                while let Ok(first) = jobs.recv() {
                    let gathered = std::iter::once(first).chain(jobs.try_iter());
                    perform(&work, gathered.collect(), &answer);
                }
            }
        });
        let hands = match thread {
            Ok(thread) => Hands::Thread(sender, thread),
            Err(_) => Hands::Callers(work, answer),
        };
        Self {
            hands: Some(hands),
            answers,
        }
    }

    pub fn give(&self, job: Job) {
        match &self.hands {
            Some(Hands::Thread(jobs, _)) => _ = jobs.send(job),
            Some(Hands::Callers(work, answer)) => perform(work, vec![job], answer),
            None => {}
        }
    }

    /// It never waits.
    pub fn take_answer(&self) -> Option<Answer> {
        self.answers.try_recv().ok()
    }
}

fn perform<Job, Answer>(work: &Mutex<Work<Job, Answer>>, jobs: Vec<Job>, to: &Sender<Answer>) {
    if let Some(answer) = work.lock().ok().and_then(|mut work| work(jobs)) {
        _ = to.send(answer);
    }
}

impl<Job, Answer> Drop for Worker<Job, Answer> {
    fn drop(&mut self) {
        if let Some(Hands::Thread(jobs, thread)) = self.hands.take() {
            drop(jobs);
            _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_job_is_done_in_order_before_the_worker_is_gone() {
        let (sender, done) = channel();
        let worker = Worker::<u32, ()>::start(move |jobs| {
            jobs.into_iter().for_each(|job| sender.send(job).unwrap());
            None
        });
        (0..100).for_each(|job| worker.give(job));
        drop(worker);
        assert!(done.try_iter().eq(0..100));
    }
}
