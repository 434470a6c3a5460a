//! The steps by which a search came to each situation.

use super::situation::Step;

/// Each lane adds one batch of steps in each round, so it can number them itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StepId {
    pub batch: u32,
    pub nth: u32,
}

/// The latest step of a way, or `None` where the search began.
pub type Tip = Option<StepId>;

#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub step: Step,
    pub before: Tip,
}

/// Its first batch is from a real run, if it has been given one.
#[derive(Default)]
pub struct Trace {
    batches: Vec<Vec<Link>>,
    links: usize,
}

impl Trace {
    pub fn next_batch(&self) -> u32 {
        self.batches.len() as u32
    }

    pub fn add(&mut self, mut batch: Vec<Link>) {
        batch.shrink_to_fit();
        self.links += batch.len();
        self.batches.push(batch);
    }

    pub fn bytes(&self) -> usize {
        self.links * size_of::<Link>() + size_of_val(&self.batches[..])
    }

    /// The latest first. `pending` is the batch that has not been added yet, if the way ends in one.
    pub fn back_from<'a>(
        &'a self,
        tip: Tip,
        pending: &'a [Link],
    ) -> impl Iterator<Item = (StepId, &'a Step)> {
        let link = move |id: StepId| {
            let batch = self.batches.get(id.batch as usize).map_or(pending, |it| it);
            Some((id, batch.get(id.nth as usize)?))
        };
        std::iter::successors(tip.and_then(link), move |(_, it)| link(it.before?))
            .map(|(id, link)| (id, &link.step))
    }

    /// Whether the way to each step goes through `root`.
    pub fn descendants(&self, root: StepId) -> impl Fn(Tip) -> bool + use<> {
        let mut marks: Vec<Vec<bool>> = Vec::new();
        for (batch, links) in (0..).zip(&self.batches) {
            marks.push(Vec::with_capacity(links.len()));
            for (nth, link) in (0..).zip(links) {
                let follows = link
                    .before
                    .is_some_and(|it| marks[it.batch as usize][it.nth as usize]);
                marks[batch as usize].push(follows || root == StepId { batch, nth });
            }
        }
        move |tip| tip.is_some_and(|it| marks[it.batch as usize][it.nth as usize])
    }
}
