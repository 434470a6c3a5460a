//! Finding the respawns at which life after life ends before a player can act.
//!
//! One run visits them all with its hands off. Where the hero dies, fresh runs look for several
//! such lives in a row, and then for an escape from any of those that a quick player could make.

use super::lives::{FOOTING_TICKS, Fate, HANDS_OFF, Killer, Lasts, Lives, RESTART, Respawn, Rules};
use super::things::{Stir, stirs};
use super::words::figure;
use crate::bot::Patience;
use crate::content::Content;
use crate::headless::Headless;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use rules::finding::{Certainty, Finding, FindingKind};
use rules::grid::Cell;
use rules::input::{Button, Input};
use rules::replay::{Author, Tape};
use rules::tick::{TICK_SECONDS, TICKS_PER_SECOND};
use sim::Level;
use sim::declared::Role;
use sim::problem::FileProblem;
use sim::space::{Vec2, place_of};
use std::ops::Range;

/// A quick player presses a key this many ticks after coming back.
const REACTION_TICKS: u32 = TICKS_PER_SECOND / 5;
/// So many lost lives in a row are a loop. Fewer may be the bodies that it takes to cover a hazard.
const LOOP: usize = 3;
/// A hero has landed after a footing of this many ticks.
const LANDING_TICKS: u32 = 3;
/// After so many rows of lives that a player could have escaped, a sweep gives up.
const MOST_ESCAPED: usize = 3;
/// A replay goes on for this many ticks after the loop, to show what the game does about it.
const AFTERMATH_TICKS: u32 = TICKS_PER_SECOND;
/// The share of the time left that the wait for things that move may take.
const WAITING_SHARE: f32 = 0.6;

/// How to be at a respawn at every moment of a stretch of time.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sweep {
    /// Stand wherever the hero lands.
    Standing,
    /// Come back after each landing.
    Dropping,
    /// Come back on every tick, and so hang at the very place.
    Hanging,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum When {
    /// From the first life on.
    AtOnce,
    /// At some moment in the round of what moves near by.
    AtTimes,
}

/// Lives in a row that were lost with no key pressed.
struct Row {
    /// From the run's first tick to the last death.
    tape: Tape,
    lives: Vec<Range<u32>>,
    killer: Killer,
}

/// Keys that are pressed after the reaction time, and held for so many ticks.
struct Escape(Input, u32);

pub struct Hunt<'a, 'p> {
    headless: &'a mut Headless,
    level: &'a Level,
    rules: Rules,
    patience: &'a mut Patience<'p>,
}

impl<'a, 'p> Hunt<'a, 'p> {
    pub fn new(
        headless: &'a mut Headless,
        level: &'a Level,
        rules: Rules,
        patience: &'a mut Patience<'p>,
    ) -> Self {
        Self {
            headless,
            level,
            rules,
            patience,
        }
    }

    /// The start, and then each checkpoint, with the ticks that it takes for all that moves near it
    /// to come round.
    fn respawns(&self) -> Vec<(Respawn, u32)> {
        let content = Content::of(&self.level.scene.graph);
        let comes_back = self.level.mode.manner().has_checkpoints;
        let respawn = |node: &Node, checkpoint| Respawn {
            checkpoint,
            place: place_of(node),
        };
        let start = content.heroes().take(1).map(|hero| respawn(hero, None));
        let checkpoints = (content.with_role(|role| matches!(role, Role::Checkpoint(_))))
            .filter(|_| comes_back)
            .map(|node| respawn(node, Some(node.handle())));
        // Without checkpoints every life begins at tick 0.
        let stirs = if comes_back {
            stirs(content)
        } else {
            Vec::new()
        };
        let round = |place: Vec2| {
            let near = stirs.iter().filter(|it| it.may_meet_a_fall_from(place));
            near.map(Stir::ticks).max().unwrap_or(0)
        };
        (start.chain(checkpoints))
            .map(|it| (it, round(it.place)))
            .collect()
    }

    /// With no replays.
    pub fn all(mut self) -> Result<Vec<Finding>, FileProblem> {
        let respawns = self.respawns();
        let mut findings = self.among(respawns.iter().copied(), When::AtOnce)?;
        let is_found = |it: &Respawn| findings.iter().any(|f| Vec2::from(f.place) == it.place);
        let rest = (respawns.into_iter()).filter(|(it, round)| *round > 0 && !is_found(it));
        let more = self.patience.for_share(WAITING_SHARE, |patience| {
            Hunt::new(self.headless, self.level, self.rules, patience).among(rest, When::AtTimes)
        })?;
        findings.extend(more);
        Ok(findings)
    }

    fn among(
        &mut self,
        mut respawns: impl Iterator<Item = (Respawn, u32)>,
        when: When,
    ) -> Result<Vec<Finding>, FileProblem> {
        let mut findings = Vec::new();
        while let Some((respawn, round)) = self.next_deadly(&mut respawns, when)? {
            let row = match when {
                When::AtOnce => self.find(respawn, None, &[Sweep::Standing], 0)?,
                When::AtTimes => {
                    self.find(respawn, None, &[Sweep::Hanging, Sweep::Dropping], round)?
                }
            };
            findings.extend(row.map(|row| self.finding(respawn, &row, when)));
        }
        Ok(findings)
    }

    pub fn show(
        mut self,
        finding: &mut Finding,
        way_to: &mut dyn FnMut(Handle<Node>) -> Option<Tape>,
    ) -> Result<(), FileProblem> {
        if finding.kind != FindingKind::DeathLoop || finding.replay.is_some() {
            return Ok(());
        }
        let is_there = |(it, _): &(Respawn, u32)| it.place == Vec2::from(finding.place);
        let Some((respawn, round)) = self.respawns().into_iter().find(is_there) else {
            return Ok(());
        };
        let way = match respawn.checkpoint.map(way_to) {
            Some(None) => return Ok(()),
            way => way.flatten(),
        };
        let sweeps = [Sweep::Standing, Sweep::Dropping, Sweep::Hanging];
        let Some(row) = self.find(respawn, way.as_ref(), &sweeps, round)? else {
            return Ok(());
        };
        let aftermath = std::iter::repeat_n(HANDS_OFF, AFTERMATH_TICKS as usize);
        let mut run = Lives::start(self.headless, self.level, self.rules)?.run;
        let inputs = row.tape.inputs().chain(aftermath);
        let tape = run.play(inputs.take_while(|_| self.patience.lasts()))?;
        if tape.ticks() >= row.tape.ticks() {
            finding.replay = Some(Box::new(run.replay(self.level, tape, Author::Bot)?));
        }
        Ok(())
    }

    /// The next one at which the hero dies at all. One run visits them, since a start is dear.
    fn next_deadly(
        &mut self,
        respawns: &mut impl Iterator<Item = (Respawn, u32)>,
        when: When,
    ) -> Result<Option<(Respawn, u32)>, FileProblem> {
        let (mut next, lasts) = (respawns.next(), &mut || self.patience.lasts());
        while next.is_some() && lasts() {
            let mut lives = Lives::start(self.headless, self.level, self.rules)?;
            while let Some((respawn, round)) = next.filter(|_| lasts() && !lives.is_broken_off()) {
                // Where nothing stirs, a hero that has landed stays safe.
                let footing = match round == 0 && respawn.checkpoint.is_some() {
                    true => 2 * LANDING_TICKS,
                    false => FOOTING_TICKS,
                };
                let round = if when == When::AtTimes { round } else { 0 };
                if lives.go_to(respawn)? && is_deadly(&mut lives, footing, round, lasts)? {
                    return Ok(next);
                }
                next = respawns.next();
            }
        }
        Ok(None)
    }

    /// A row of lives with no escape, which begins within `round` ticks. With a `way`, or at the
    /// start, its tape is a real run's.
    fn find(
        &mut self,
        respawn: Respawn,
        way: Option<&Tape>,
        sweeps: &[Sweep],
        round: u32,
    ) -> Result<Option<Row>, FileProblem> {
        for &sweep in sweeps {
            let mut from = 0;
            for _ in 0..MOST_ESCAPED {
                let lasts = &mut || self.patience.lasts();
                if !lasts() {
                    return Ok(None);
                }
                let mut lives = Lives::start(self.headless, self.level, self.rules)?;
                let is_there = match way {
                    Some(way) => lives.follow(way, respawn, lasts)?,
                    None => lives.go_to(respawn)?,
                };
                if !is_there {
                    return Ok(None);
                }
                // A first life takes some of the time, so a wait goes on for as much longer.
                let until = lives.now() + round + FOOTING_TICKS * u32::from(round > 0);
                lives.hold(RESTART, from, lasts)?;
                let Some(row) = lost_row(lives, sweep, until, lasts)? else {
                    break;
                };
                // A way is only asked for once the loop is known.
                if way.is_some() || !self.has_escape(respawn, &row)? {
                    return Ok(Some(row));
                }
                from = row.tape.ticks() as u32;
                if from >= until {
                    break;
                }
            }
        }
        Ok(None)
    }

    /// It is also true if the time runs out, since a death loop must be certain.
    fn has_escape(&mut self, respawn: Respawn, row: &Row) -> Result<bool, FileProblem> {
        let mut lives = row.lives.clone();
        lives.retain(|life| life.len() > REACTION_TICKS as usize);
        lives.dedup_by_key(|life| life.len());
        let lasts = &mut || self.patience.lasts();
        for life in lives {
            for Escape(keys, ticks) in escapes(self.rules) {
                let mut lives = Lives::start(self.headless, self.level, self.rules)?;
                lives.go_to(respawn)?;
                let before = row.tape.inputs().take(life.start as usize);
                lives.run.play(before.take_while(|_| lasts()))?;
                let input_at = |age: u32| match age.checked_sub(REACTION_TICKS) {
                    Some(held) if held < ticks => keys,
                    _ => HANDS_OFF,
                };
                if !matches!(lives.live(FOOTING_TICKS, input_at, lasts)?, Fate::Lost(_)) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn finding(&self, respawn: Respawn, row: &Row, when: When) -> Finding {
        let (here, it) = match respawn.checkpoint {
            Some(node) => {
                let name = format!("\"{}\"", self.level.scene.graph[node].name());
                (format!("comes back at {name}"), name)
            }
            None => ("starts here".into(), "the start".into()),
        };
        let (death, cure) = match &row.killer {
            Killer::Thing(name) => (
                format!("is killed by \"{name}\""),
                format!("Move {it} and \"{name}\" apart"),
            ),
            Killer::Fall => (
                "falls out of the level".into(),
                format!("Put ground under {it}, or move it"),
            ),
            Killer::Unseen => ("dies".into(), format!("Move {it} somewhere safe")),
        };
        let ticks = row.lives.iter().map(|it| it.len()).max().unwrap_or(0) as u32;
        let seconds = figure((ticks as f32 * TICK_SECONDS * 10.0).ceil() / 10.0);
        let chance = match ticks > 2 * REACTION_TICKS {
            true => "with no way to escape",
            false => "before a player can act",
        };
        let hero = match when {
            When::AtTimes => "At some moments, a hero",
            When::AtOnce => "A hero",
        };
        let message = format!("{hero} that {here} {death} within {seconds} s, {chance}. {cure}.");
        let place = respawn.place.into();
        Finding::new(FindingKind::DeathLoop, Certainty::Certain, place, message)
    }
}

/// Whether a life that begins now, or within `round` ticks, is lost.
fn is_deadly(
    lives: &mut Lives,
    footing_ticks: u32,
    round: u32,
    lasts: &mut Lasts,
) -> Result<bool, FileProblem> {
    let mut fate = lives.live(footing_ticks, |_| HANDS_OFF, lasts)?;
    for sweep in [Sweep::Dropping, Sweep::Hanging] {
        // Where the hero comes back on the ground, the two are the same.
        if matches!(fate, Fate::Spared) && (sweep == Sweep::Dropping || lives.has_dropped) {
            fate = await_death(lives, sweep, lives.now() + round, lasts)?;
        }
    }
    Ok(matches!(fate, Fate::Lost(_)))
}

/// Sweeps until a life ends, or else up to the tick `until`.
fn await_death(
    lives: &mut Lives,
    sweep: Sweep,
    until: u32,
    lasts: &mut Lasts,
) -> Result<Fate, FileProblem> {
    match sweep {
        Sweep::Standing => lives.hold(HANDS_OFF, until, lasts),
        Sweep::Hanging => lives.hold(RESTART, until, lasts),
        Sweep::Dropping => {
            let mut fate = Fate::Spared;
            while matches!(fate, Fate::Spared) && lives.now() < until {
                fate = match lives.step(RESTART)? {
                    Some(fate) => fate,
                    None => lives.live(LANDING_TICKS, |_| HANDS_OFF, lasts)?,
                };
            }
            Ok(fate)
        }
    }
}

/// The first row of lost lives that is long enough, or that the game itself breaks off.
fn lost_row(
    mut lives: Lives,
    sweep: Sweep,
    until: u32,
    lasts: &mut Lasts,
) -> Result<Option<Row>, FileProblem> {
    let mut row = Vec::new();
    // A first life would only drop away from the place that this sweep is about.
    let mut is_waiting = sweep == Sweep::Hanging;
    loop {
        if is_waiting && !matches!(await_death(&mut lives, sweep, until, lasts)?, Fate::Lost(_))
            || lives.is_broken_off()
        {
            return Ok(None);
        }
        let begun = lives.now();
        match lives.live(FOOTING_TICKS, |_| HANDS_OFF, lasts)? {
            Fate::Gone => return Ok(None),
            Fate::Spared => row.clear(),
            Fate::Lost(killer) => {
                row.push(begun..lives.now());
                if row.len() >= LOOP || lives.is_broken_off() {
                    return Ok(Some(Row {
                        tape: lives.tape,
                        lives: row,
                        killer,
                    }));
                }
            }
        }
        is_waiting = row.is_empty();
    }
}

/// The likeliest first.
fn escapes(rules: Rules) -> Vec<Escape> {
    let (ways, holds): (Vec<_>, &[u32]) = match rules.has_gravity {
        true => {
            let walks = [1, -1].map(|x| Input::toward(x, 0));
            let jumps = [1, -1, 0].map(|x| Input::toward(x, 0).with(Button::Jump));
            ([&walks[..], &jumps].concat(), &[24, 60, 16, 10, 36, 6])
        }
        false => {
            let ways = Cell::AROUND.map(|(x, y)| Input::toward(x, y));
            (ways.into(), &[FOOTING_TICKS, 8])
        }
    };
    let each = |&ticks: &u32| ways.iter().map(move |&keys| Escape(keys, ticks));
    holds.iter().flat_map(each).collect()
}
