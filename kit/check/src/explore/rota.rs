//! Whose turn it is to be tried.

use std::cmp::Reverse;
use std::collections::BTreeSet;

/// Being tried once more counts as much as being this many tiles further from the aim.
const TILES_PER_TRY: f32 = 0.6;
const TILES_PER_DEATH: f32 = 1.5;
const TRIES_PER_DEATH: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Favour {
    Untried,
    Promising,
}

#[derive(Clone, Copy, Debug)]
pub struct Promise {
    /// From the aim, in tiles.
    pub left: f32,
    pub deaths: u32,
}

#[derive(Clone, Copy)]
struct Member {
    promise: Promise,
    tries: f32,
}

/// The least comes first, and of equals the newest.
type Rank = (i64, Reverse<usize>);

/// Its members are numbered from 0, as they join.
#[derive(Default)]
pub struct Rota {
    members: Vec<Member>,
    /// One for each [`Favour`].
    queues: [BTreeSet<Rank>; 2],
}

impl Rota {
    pub fn join(&mut self, promise: Promise) -> usize {
        let tries = 0.0;
        self.members.push(Member { promise, tries });
        self.change(self.members.len() - 1, |_| {});
        self.members.len() - 1
    }

    /// It counts as tried. One that has left is back in.
    pub fn take(&mut self, favour: Favour) -> Option<usize> {
        let &(_, Reverse(first)) = self.queues[favour as usize].first()?;
        self.change(first, |it| it.tries += 1.0);
        Some(first)
    }

    /// One that has left is back in.
    pub fn rate(&mut self, member: usize, promise: Promise) {
        self.change(member, |it| it.promise = promise);
    }

    /// Brings its next turn nearer.
    pub fn reward(&mut self, member: usize) {
        self.change(member, |it| it.tries /= 2.0);
    }

    pub fn leave(&mut self, member: usize) {
        for (rank, queue) in self.ranks(member).iter().zip(&mut self.queues) {
            queue.remove(rank);
        }
    }

    fn change(&mut self, member: usize, change: impl FnOnce(&mut Member)) {
        self.leave(member);
        change(&mut self.members[member]);
        for (rank, queue) in self.ranks(member).into_iter().zip(&mut self.queues) {
            queue.insert(rank);
        }
    }

    fn ranks(&self, member: usize) -> [Rank; 2] {
        let Member { promise, tries } = self.members[member];
        let deaths = promise.deaths as f32;
        [
            tries + deaths * TRIES_PER_DEATH,
            promise.left + tries * TILES_PER_TRY + deaths * TILES_PER_DEATH,
        ]
        .map(|score| ((score * 16.0) as i64, Reverse(member)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_goes_first_but_not_for_ever() {
        let mut rota = Rota::default();
        let [near, far] = [2.0, 5.0].map(|left| rota.join(Promise { left, deaths: 0 }));
        let turns = [(); 8].map(|()| rota.take(Favour::Promising));
        assert_eq!(turns[..4], [Some(near); 4]);
        assert!(turns.contains(&Some(far)));
        assert_eq!(rota.take(Favour::Untried), Some(far));
        rota.leave(far);
        assert_eq!(rota.take(Favour::Untried), Some(near));
    }
}
