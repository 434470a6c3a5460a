//! All that a hero can get to from the start and from each checkpoint, with no aim.

use super::expedition::Expedition;
use super::gestures::Controls;
use super::landmarks::Purpose;
use super::quest::{Quest, Range};
use crate::bot::Patience;
use rules::finding::Spot;
use rules::playtest::Place;
use rules::replay::Tape;
use rules::run::Setup;
use sim::Level;
use sim::problem::FileProblem;

/// The sections take turns of this many rounds.
const ROUNDS: u32 = 6;

#[derive(Clone, Debug)]
pub struct Roamed {
    /// The start or a checkpoint.
    pub from: Place,
    /// Up to and including where another checkpoint lights.
    pub spots: Vec<Spot>,
}

/// Goes on until the time is up or nothing is new, and tells all that it has after each turn.
/// That answers whether it is enough. The level's files must have been loaded.
/// What it tells has not been borne out by real runs.
pub fn roam(
    level: &Level,
    controls: Controls,
    patience: &mut Patience,
    tell: &mut dyn FnMut(Vec<Roamed>) -> bool,
) -> Result<(), FileProblem> {
    let mut expedition = Expedition::new(level, Setup::default(), controls, patience)?;
    let mut roots = Vec::from_iter(expedition.after(&mut Tape::default(), patience)?);
    for (_, landmark) in expedition.landmarks().iter() {
        if landmark.purpose == Purpose::Checkpoint && patience.lasts() {
            roots.extend(expedition.placed_at(landmark.place).ok());
        }
    }
    let (compass, sections) = (expedition.to_goal(), roots.len());
    let mut searches = Vec::from_iter(roots.into_iter().map(|root| {
        let from: Place = root.situation.sight.place.into();
        let mut search = expedition.search(Quest::over(Range::Section), compass.clone(), root, &[]);
        search.share_memory_among(sections);
        (from, search)
    }));
    while patience.lasts() && searches.iter().any(|(_, it)| !it.is_stuck()) {
        for (_, search) in &mut searches {
            for _ in 0..ROUNDS {
                if patience.lasts() && !search.is_stuck() {
                    expedition.play_round(search, patience);
                }
            }
        }
        let is_enough = tell(Vec::from_iter(searches.iter().map(|(from, search)| {
            Roamed {
                from: *from,
                spots: search.spots(),
            }
        })));
        if is_enough {
            break;
        }
    }
    Ok(())
}
