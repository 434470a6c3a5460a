//! A scout on each core.

use super::habits::Habits;
use super::sandbox::{Makings, SETTLING_TICKS};
use super::scout::Scout;
use rules::input::Input;
use sim::problem::FileProblem;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

type Order = Box<dyn FnOnce(&mut Scout) + Send>;

pub struct Crew {
    /// It works on the caller's thread.
    leader: Scout,
    hands: Vec<(Sender<Order>, JoinHandle<()>)>,
}

impl Crew {
    pub fn new(leader: Scout, others: Vec<Makings>) -> Self {
        let hire = |makings: Makings| {
            let (habits, (orders, inbox)) = (leader.habits().clone(), channel::<Order>());
            let thread = std::thread::spawn(move || {
                // The leader has got through the same ticks.
                if let Ok(mut scout) = settled(makings, habits) {
                    inbox.iter().for_each(|order| order(&mut scout));
                }
            });
            (orders, thread)
        };
        let hands = others.into_iter().map(hire).collect();
        Self { leader, hands }
    }

    pub fn size(&self) -> usize {
        self.hands.len() + 1
    }

    pub fn leader(&mut self) -> &mut Scout {
        &mut self.leader
    }

    /// Gives each scout one of `tasks`, and their results in order. A task always goes to the same
    /// scout, so a search does the same each time.
    pub fn share<T, R>(
        &mut self,
        tasks: Vec<T>,
        work: impl Fn(&mut Scout, T) -> R + Send + Sync + 'static,
    ) -> Vec<R>
    where
        T: Send + 'static,
        R: Send + Default + 'static,
    {
        let (work, mut tasks) = (Arc::new(work), tasks.into_iter());
        let own = tasks.next();
        let answers: Vec<_> = (self.hands.iter().zip(tasks))
            .map(|((orders, _), task)| {
                let (work, (answer, answered)) = (work.clone(), channel());
                // With no thread to do it, there is no answer.
                let _ = orders.send(Box::new(move |scout| _ = answer.send(work(scout, task))));
                answered
            })
            .collect();
        let own = own.map(|task| work(&mut self.leader, task));
        let others = answers.iter().map(|it| it.recv().unwrap_or_default());
        own.into_iter().chain(others).collect()
    }
}

fn settled(makings: Makings, habits: Arc<Habits>) -> Result<Scout, FileProblem> {
    let mut sandbox = makings.build()?;
    for _ in 0..SETTLING_TICKS {
        sandbox.tick(Input::default())?;
    }
    Ok(Scout::new(sandbox, habits))
}

impl Drop for Crew {
    fn drop(&mut self) {
        for (orders, thread) in self.hands.drain(..) {
            drop(orders);
            // Its panic has been printed.
            let _ = thread.join();
        }
    }
}
