//! The clear check of a dungeon's level, and of one of its rooms.

use super::gauge::ROOMS_SEEN;
use super::room;
use crate::{bot, rooms};
use check::content::Content;
use check::explore::Controls;
use check::headless::Headless;
use check::prove::{Attempts, Gauge, Provable, impossible, started};
use dungeon::Drawing;
use rules::proof::{Answer, ClearCheck, Progress};
use rules::run::Setup;
use rules::tick::TICKS_PER_SECOND;
use sim::Run;
use sim::problem::FileProblem;
use sim::space::Vec2;
use std::path::Path;
use std::time::Duration;

/// A bot that is not out after half an hour is stuck.
const LONGEST_DUNGEON: u32 = 30 * 60 * TICKS_PER_SECOND;

pub struct BotsClearIt;

impl Provable for BotsClearIt {
    fn gauge(&self) -> Gauge {
        ROOMS_SEEN
    }

    /// Its rooms come and go, and there is no goal to make for.
    fn controls(&self) -> Option<Controls> {
        None
    }

    fn attempt(&self, attempts: &mut Attempts) -> Result<(), FileProblem> {
        let mut bot = bot::bot();
        attempts.play(Setup::default(), |graph, _| {
            let is_in_time = Run::of(graph).is_ok_and(|run| run.tick() < LONGEST_DUNGEON);
            is_in_time.then(|| bot(graph))
        })
    }

    fn check_piece(
        &self,
        headless: &mut Headless,
        file: &Path,
        content: Content,
        limit: Duration,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<ClearCheck, FileProblem> {
        // One that cannot be read does not start either, and that says why.
        let drawing = Drawing::read(content.graph, content.root).ok();
        if let Some(drawing) = &drawing
            && let Some(flaw) = drawing.layout.flaws().into_iter().next()
        {
            let place = flaw.cell.map(|cell| drawing.place_of(cell).into());
            return Ok(impossible(flaw.advice, place));
        }
        let level = match started(headless, file) {
            Ok(level) => level,
            Err(refusal) => return Ok(*refusal),
        };
        let purposes = drawing.map(|it| it.layout.purposes).unwrap_or_default();
        let mut check = room::clear_check(headless, &level, &purposes, limit, progress)?;

        let (origin, trail) = (rooms::origin_of(content), &mut check.trail);
        let stuck_at = match &mut check.answer {
            Answer::NotFound { stuck_at, .. } => Some(stuck_at),
            _ => None,
        };
        for place in (trail.lives.iter_mut().flatten().chain(&mut trail.deaths)).chain(stuck_at) {
            *place = (Vec2::from(*place) + origin).into();
        }
        Ok(check)
    }
}
