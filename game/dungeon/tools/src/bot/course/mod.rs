//! Playing a jump course as a party. All follow the route together, and part only where one must
//! hold a sprung lever.

mod runner;
mod timing;

pub use runner::Jumps;

use super::walk::{self, Guide};
use check::bot::Bot;
use dungeon::course::CourseKit;
use dungeon::party;
use dungeon::party::Company;
use dungeon::{DungeonHero, DungeonLevel};
use dungeon_rules::course::{Piece, Point, Step};
use fyrox::scene::graph::Graph;
use rules::input::{Input, Seat};
use rules::seed::Seed;
use runner::{Runner, Signal};
use timing::Timing;

/// Goes from the doorway that the party came in by to the other one, and out.
pub fn bot() -> Bot {
    bot_that(Jumps::OnTime)
}

pub fn bot_that(jumps: Jumps) -> Bot {
    team_bot(jumps, None)
}

/// Looks before it leaps, reacts late, and mistimes its jumps.
pub fn human_bot(seed: Seed) -> Bot {
    team_bot(Jumps::OnTime, Some(seed))
}

fn team_bot(jumps: Jumps, whims: Option<Seed>) -> Bot {
    let mut team = None;
    Box::new(move |graph| {
        if team.is_none() {
            team = Team::new(graph, jumps, whims);
        }
        team.as_mut()
            .and_then(|team| team.input(graph))
            .unwrap_or_default()
    })
}

struct Team {
    steps: Vec<Step>,
    exit: usize,
    sprung_levers: Vec<Point>,
    /// One for each seat.
    runners: [Runner; 4],
    brought_along: u32,
    /// For how many ticks the last lever has been down with the room unsolved.
    ticks_in_vain: u32,
}

impl Team {
    fn new(graph: &Graph, jumps: Jumps, whims: Option<Seed>) -> Option<Self> {
        let (level, course) = (
            DungeonLevel::of(graph).ok()?,
            CourseKit::of(graph)?.course(),
        );
        let goes_back = level.stay()?.doorway != 0;
        let mut steps = course.route.clone();
        if goes_back {
            steps = steps.into_iter().rev().map(Step::reversed).collect();
        }
        if level.room().is_solved() {
            steps.retain(|step| !step.is_aside);
        }
        let timing = Timing {
            legs: DungeonHero::legs_in(graph).ok()?,
        };
        let sprung_levers = course.pieces.iter().filter_map(|piece| match piece {
            Piece::SprungLever { cell, .. } => Some(cell.centre()),
            _ => None,
        });
        Some(Self {
            steps,
            exit: usize::from(!goes_back),
            sprung_levers: sprung_levers.collect(),
            runners: Seat::ALL.map(|seat| {
                let falls = party::in_seat(graph, seat).map_or(0, |(_, hero)| hero.falls());
                let whims = whims.map(|seed| seed.stream(&format!("course {}", seat.index())));
                Runner::new(jumps, timing, whims, falls)
            }),
            brought_along: Company::of(graph).ok()?.brought_along,
            ticks_in_vain: 0,
        })
    }

    /// The steps that start at the last two visits to a sprung lever.
    fn last_pair(&self) -> Option<(usize, usize)> {
        let mut at_levers = (0..self.steps.len())
            .filter(|&index| self.sprung_levers.contains(&self.steps[index].from));
        let second = at_levers.next_back()?;
        Some((at_levers.next_back()?, second))
    }

    fn input(&mut self, graph: &Graph) -> Option<Input> {
        let is_solved = DungeonLevel::of(graph).ok()?.room().is_solved();
        let brought_along = Company::of(graph).ok()?.brought_along;
        let is_anyone_brought =
            std::mem::replace(&mut self.brought_along, brought_along) != brought_along;
        let furthest = self.runners.iter().map(|runner| runner.next + 2).max()?;
        for (_, hero) in party::heroes(graph) {
            let runner = &mut self.runners[hero.seat().index()];
            let has_leapt = (runner.was_at.replace(hero.place()))
                .is_some_and(|was| (was - hero.place()).norm() > 1.0);
            if is_anyone_brought && has_leapt {
                runner.pick_up_from(
                    Guide { graph, hero },
                    &self.steps[..furthest.min(self.steps.len())],
                );
            }
        }

        let mut afoot: Vec<_> = party::heroes(graph)
            .map(|(_, hero)| hero)
            .filter(|hero| !hero.is_down())
            .collect();
        let pair = self.last_pair().filter(|_| !is_solved);
        let step_of = |hero: &DungeonHero| self.runners[hero.seat().index()].next;
        let at_lever = |hero: &&DungeonHero| pair.is_some_and(|(first, _)| step_of(hero) == first);
        let holder = afoot
            .last()
            .copied()
            .filter(at_lever)
            .filter(|_| afoot.len() > 1)
            .map(DungeonHero::seat);
        afoot.retain(|hero| Some(hero.seat()) != holder);
        // The first step at whose start not everyone stands yet.
        let gate = afoot.iter().map(|&hero| {
            let runner = &self.runners[hero.seat().index()];
            runner.next + usize::from(runner.is_ready(Guide { graph, hero }, &self.steps))
        });
        let gate = gate.min().filter(|_| afoot.len() > 1);
        if let Some((first, second)) = pair
            && afoot.iter().all(|hero| step_of(hero) == second)
        {
            self.try_again_soon(first, second);
        }

        let signal = |step: usize| match pair {
            Some((_, second)) if step == second => Signal::Wait,
            _ if gate.is_some_and(|gate| step >= gate) => Signal::Wait,
            Some((first, _)) if step >= first => Signal::Hurry,
            _ => Signal::Go,
        };
        Some(walk::for_each(graph, |guide| {
            let (seat, place) = (guide.hero.seat(), guide.hero.place());
            let runner = &mut self.runners[seat.index()];
            let is_beside = |friend: &DungeonHero| {
                friend.is_down() && (friend.place() - place).norm() <= *friend.revive_reach
            };
            if runner.next >= self.steps.len() {
                return guide.out_by(self.exit, |_| false);
            }
            let waits =
                holder == Some(seat) || party::heroes(graph).any(|(_, friend)| is_beside(friend));
            runner.input(guide, &self.steps, |step| {
                if waits { Signal::Wait } else { signal(step) }
            })
        }))
    }

    /// If the first lever has sprung back, the route goes there and back again.
    fn try_again_soon(&mut self, first: usize, second: usize) {
        self.ticks_in_vain += 1;
        if self.ticks_in_vain > 3 {
            self.ticks_in_vain = 0;
            let there = self.steps[first..second].to_vec();
            let back = there.iter().rev().map(|step| step.reversed());
            self.steps
                .splice(second..second, back.chain(there.iter().copied()));
        }
    }
}
