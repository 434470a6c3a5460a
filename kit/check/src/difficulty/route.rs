//! A clear of the level, cut into stretches and sections.

use super::sense::{Build, Sight};
use crate::explore::SETTLING_TICKS;
use crate::headless::Headless;
use rules::input::Input;
use rules::replay::Replay;
use rules::run::Setup;
use sim::problem::FileProblem;
use sim::space::Vec2;
use sim::{Level, Run};
use std::ops::Range;

/// A stretch lasts about this long, in ticks, unless its life ends or it has no footing.
const SHORTEST: usize = 45;
const LONGEST: usize = 110;
/// A cut is best where the keys then stay as they are for this many ticks.
const CALM: usize = 25;
/// With no checkpoints, a section is about this many ticks of the route, and there are at most so many.
const SECTION_TICKS: usize = 360;
const MOST_SECTIONS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    GoesOn,
    Dies,
    Clears,
}

#[derive(Clone, Debug)]
pub struct Stretch {
    pub ticks: Range<usize>,
    pub start: Vec2,
    pub end: Vec2,
    pub ending: Ending,
    /// The stretch that a death in this one goes back to.
    pub life_start: usize,
    /// The hearts that the route loses in it.
    pub wounds: u32,
}

pub struct Route {
    pub setup: Setup,
    pub inputs: Vec<Input>,
    /// After each tick.
    pub places: Vec<Vec2>,
    pub stretches: Vec<Stretch>,
    /// The numbers of each section's stretches.
    pub sections: Vec<Range<usize>>,
    /// The hits that the hero could take beyond the route's.
    pub spare_hearts: u32,
    /// How far a held key takes the hero in a tick, in tiles.
    pub stride: f32,
}

impl Route {
    pub fn of(
        headless: &mut Headless,
        level: &Level,
        clear: &Replay,
        build: Build,
    ) -> Result<Self, FileProblem> {
        let inputs: Vec<_> = clear.inputs.inputs().collect();
        let mut simulation = headless.start(level, clear.setup.clone())?;
        // Where the hero is before each tick, with its hearts, and what that tick leads to.
        let (mut befores, mut sights) = (Vec::new(), Vec::<Sight>::new());
        for &input in &inputs {
            let graph = simulation.graph();
            let place = Run::of(graph).map_or(Vec2::zeros(), Run::focus);
            befores.push((place, (build.hearts)(graph)));
            simulation.step(input)?;
            let sight = build.look(simulation.graph(), level.mode);
            sights.push(sight.map_err(|error| simulation.blame(error))?);
        }

        let (mut stretches, mut sections) = (Vec::new(), Vec::new());
        let mut from = (SETTLING_TICKS as usize).min(sights.len().saturating_sub(1));
        let (mut life_start, mut section_start) = (0, 0);
        // After a checkpoint, the section ends as soon as the hero has landed.
        let mut is_past_checkpoint = false;
        for (tick, sight) in sights.iter().enumerate().skip(from) {
            is_past_checkpoint |= sight.is_at_checkpoint;
            let is_last = tick + 1 == sights.len();
            let ends_life = sight.has_died || sight.has_restarted;
            let ends_section = is_last || is_past_checkpoint && (sight.has_footing || ends_life);
            if !ends_life && !ends_section {
                continue;
            }
            for ticks in cut(from..tick + 1, &inputs, &sights) {
                let ((start, hearts), last) = (befores[ticks.start], sights[ticks.end - 1]);
                stretches.push(Stretch {
                    ticks,
                    start,
                    end: last.place,
                    ending: match last {
                        _ if last.has_cleared => Ending::Clears,
                        _ if last.has_died => Ending::Dies,
                        _ => Ending::GoesOn,
                    },
                    life_start,
                    wounds: hearts.saturating_sub(last.hearts),
                });
            }
            if sight.has_restarted && !is_past_checkpoint {
                // What a restart undoes is no part of the way.
                stretches.truncate(section_start);
            }
            if ends_section && stretches.len() > section_start {
                sections.push(section_start..stretches.len());
                section_start = stretches.len();
            }
            is_past_checkpoint &= !ends_section;
            (from, life_start) = (tick + 1, stretches.len());
        }
        if !level.mode.manner().has_checkpoints {
            sections = even_sections(&stretches, inputs.len());
        }

        let steps = (befores.iter().zip(&sights))
            .map(|((before, _), after)| build.steered(after.place - before).norm());
        let mut steps: Vec<_> = (steps.zip(&inputs))
            .filter(|(_, input)| input.direction() != [0.0; 2])
            .map(|(step, _)| step)
            .collect();
        steps.sort_by(f32::total_cmp);
        Ok(Self {
            setup: clear.setup.clone(),
            places: sights.iter().map(|sight| sight.place).collect(),
            spare_hearts: sights.last().map_or(0, |it| it.hearts.saturating_sub(1)),
            stride: steps.get(steps.len() * 3 / 4).copied().unwrap_or_default(),
            inputs,
            stretches,
            sections,
        })
    }
}

/// Cuts where the hero has a footing, and if it can, where nothing is about to happen.
fn cut(mut rest: Range<usize>, inputs: &[Input], sights: &[Sight]) -> Vec<Range<usize>> {
    let calm_after = |tick: usize| {
        let same = inputs[tick..].iter().take(CALM);
        let same = same.take_while(|&&input| input == inputs[tick]).count();
        (same, inputs[tick] == Input::default())
    };
    let mut pieces = Vec::new();
    while rest.len() > LONGEST {
        let mut cuts = (rest.start + SHORTEST..rest.end - SHORTEST)
            .filter(|&tick| sights[tick - 1].has_footing);
        let near = cuts.clone().take_while(|tick| tick - rest.start <= LONGEST);
        let best = near.max_by_key(|&tick| calm_after(tick));
        let Some(tick) = best.or_else(|| cuts.next()) else {
            break;
        };
        pieces.push(rest.start..tick);
        rest.start = tick;
    }
    pieces.push(rest);
    pieces
}

fn even_sections(stretches: &[Stretch], ticks: usize) -> Vec<Range<usize>> {
    let count = (ticks / SECTION_TICKS).clamp(1, MOST_SECTIONS);
    let section_of = |stretch: &Stretch| stretch.ticks.start * count / ticks;
    let groups = stretches.chunk_by(|a, b| section_of(a) == section_of(b));
    let ranges = groups.scan(0, |next, group| {
        Some(std::mem::replace(next, *next + group.len())..*next)
    });
    ranges.collect()
}
