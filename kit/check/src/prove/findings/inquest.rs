//! What all the findings start from: a real run that clears the level, and a search to try others.

use crate::bot::Patience;
use crate::explore::{Expedition, Landmark, LandmarkId, Purpose, Quarry, Quest, Range};
use crate::explore::{Sample, Search, Target, Track};
use crate::headless::Headless;
use fyrox::fxhash::FxHashMap;
use rules::finding::Finding;
use rules::replay::{Author, Replay, Tape};
use sim::Level;
use sim::problem::FileProblem;
use sim::space::Vec2;

/// It gives up the way to one checkpoint after so many ticks.
const MOST_TICKS: u64 = 300_000;

/// The proof from one checkpoint to the next.
#[derive(Clone, Copy)]
pub struct Section {
    /// The samples at which it starts and ends.
    pub from: usize,
    pub to: usize,
    pub end: Target,
    pub deaths_before: u32,
    pub deaths: u32,
}

pub struct Inquest<'a> {
    pub headless: &'a mut Headless,
    pub level: &'a Level,
    pub expedition: Expedition<'a>,
    pub proof: Tape,
    pub track: &'a Track,
    pub sections: Vec<Section>,
    /// The sample at which the proof first meets each.
    pub met: FxHashMap<LandmarkId, usize>,
}

impl<'a> Inquest<'a> {
    pub fn new(
        headless: &'a mut Headless,
        level: &'a Level,
        expedition: Expedition<'a>,
        (proof, track): (Tape, &'a Track),
    ) -> Self {
        let (mut sections, mut met) = (Vec::<Section>::new(), FxHashMap::default());
        for (to, Sample { situation, .. }) in track.samples.iter().enumerate() {
            for &id in &situation.met {
                met.entry(id).or_insert(to);
            }
            if let Some(end) = Target::of(situation) {
                let last = sections.last();
                let (from, deaths_before) =
                    last.map_or((0, 0), |it| (it.to, it.deaths_before + it.deaths));
                sections.push(Section {
                    from,
                    to,
                    end,
                    deaths_before,
                    deaths: situation.sight.deaths.saturating_sub(deaths_before),
                });
            }
        }
        Self {
            headless,
            level,
            expedition,
            proof,
            track,
            sections,
            met,
        }
    }

    pub fn landmark(&self, id: LandmarkId) -> &Landmark {
        &self.expedition.landmarks()[id]
    }

    /// Where the proof is at a sample.
    pub fn place_at(&self, sample: usize) -> Vec2 {
        self.track.samples[sample].situation.sight.place
    }

    /// A search that knows the proof from a sample on, with the inputs that lead to its start. With
    /// no aims it makes for the goal.
    pub fn search_from(
        &self,
        sample: usize,
        quest: Quest,
        aims: &[Vec2],
    ) -> Option<(Tape, Search)> {
        let (opening, root, known) = self.track.onward_from(sample)?;
        let compass = match aims {
            [] => self.expedition.to_goal(),
            aims => self.expedition.compass(aims),
        };
        Some((opening, self.expedition.search(quest, compass, root, known)))
    }

    /// Whether a run that gets to `target` can go on as the proof does after section `nth` or later.
    pub fn rejoins(&self, nth: usize) -> impl Fn(Target) -> bool + use<> {
        let ends: Vec<_> = self.sections.iter().skip(nth).map(|it| it.end).collect();
        move |target| ends.iter().any(|&end| is_as_good(target, end))
    }

    /// Inputs that light the checkpoint at a place, and may go on past it.
    pub fn way_to_checkpoint(
        &mut self,
        place: Vec2,
        patience: &mut Patience,
    ) -> Result<Option<Tape>, FileProblem> {
        let landmarks = self.expedition.landmarks().iter();
        let checkpoints = landmarks.filter(|(_, it)| it.purpose == Purpose::Checkpoint);
        let gap = |it: &Landmark| (it.place - place).norm();
        let Some((id, _)) = checkpoints.min_by(|a, b| gap(a.1).total_cmp(&gap(b.1))) else {
            return Ok(None);
        };
        if self.met.contains_key(&id) {
            return Ok(Some(self.proof.clone()));
        }
        let Some((opening, mut search)) = self.search_from(0, Quest::over(Range::Level), &[place])
        else {
            return Ok(None);
        };
        let is_wanted = |target| matches!(target, Target::Checkpoint(it, _) if it == id);
        let goes_on = |it: &Search| it.ticks() < MOST_TICKS;
        Ok(
            match self
                .expedition
                .hunt((&opening, &mut search), is_wanted, goes_on, patience)?
            {
                Quarry::Found(_, way) => Some(way.inputs),
                Quarry::Stuck | Quarry::NotYet => None,
            },
        )
    }

    pub fn replay_of(&mut self, inputs: &Tape) -> Result<Box<Replay>, FileProblem> {
        let mut run = (self.headless).start(self.level, self.expedition.setup().clone())?;
        let played = run.play(inputs.inputs())?;
        run.replay(self.level, played, Author::Bot).map(Box::new)
    }
}

pub fn is_as_good(target: Target, other: Target) -> bool {
    match (target, other) {
        (Target::Checkpoint(id, has), Target::Checkpoint(other, needs)) => {
            id == other && has.includes(needs)
        }
        _ => target == other,
    }
}

/// Whether one of `findings` is about the thing at this place.
pub fn is_reported<'a>(findings: impl IntoIterator<Item = &'a Finding>, place: Vec2) -> bool {
    (findings.into_iter()).any(|it| (Vec2::from(it.place) - place).norm() < 0.25)
}

/// What a designer calls it.
pub fn word_for(landmark: &Landmark) -> &'static str {
    match landmark.purpose {
        Purpose::Checkpoint => "lantern",
        Purpose::Coin(word)
        | Purpose::Trigger(word)
        | Purpose::Pickup(word)
        | Purpose::Passage(word) => word,
    }
}
