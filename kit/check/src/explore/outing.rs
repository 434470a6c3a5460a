//! One try from a remembered situation: which keys it presses, and for how long it goes on.

use super::gestures::{Improviser, Span};
use super::habits::Habits;
use super::niche::{AGES, Aspect};
use super::quest::Knowledge;
use super::situation::{Event, Situation, Step};
use rand::Rng;
use rules::input::{Button, Input};
use rules::seed::Stream;
use std::collections::VecDeque;
use std::ops::Range;

/// For how many ticks it plays at random, unless it finds something.
const LENGTHS: Range<u32> = 40..130;
/// After a new place, it goes on for at least this many.
const AFTER_NEWS: u32 = 40;
/// It waits for a landing for up to this many.
const LONGEST_FLIGHT: u32 = 90;
const LONGEST_WAIT: u32 = 200;
const LONGEST_RETRACE: u32 = 1200;
/// No outing goes on for longer.
const LONGEST: u32 = 2000;
/// The steps that wait are this long, so that it sees what passes.
const WAITING_STEP: u32 = 8;
/// It follows an earlier life only from this near to where that went, in tiles.
const NEAR_TRAIL: f32 = 1.2;

#[derive(Clone, Debug)]
pub struct Outing {
    chance: Stream,
    hands: Improviser,
    /// To be played before it improvises.
    planned: VecDeque<Span>,
    ticks_left: u32,
    ticks_over: u32,
    ticks_played: u32,
    /// Pressed when its ticks are up.
    parting: Option<Button>,
    body_count: usize,
}

impl Outing {
    /// `past` are the steps that led to `from`, the latest first.
    pub fn new<'a>(
        from: &Situation,
        aspect: Aspect,
        past: impl Iterator<Item = &'a Step>,
        knowledge: &Knowledge,
        habits: &Habits,
        mut chance: Stream,
    ) -> Self {
        let mut outing = Self {
            hands: Improviser::new(habits.controls, habits.has_unknowns, &mut chance),
            planned: VecDeque::new(),
            ticks_left: chance.random_range(LENGTHS),
            ticks_over: 0,
            ticks_played: 0,
            parting: None,
            body_count: from.body_count,
            chance,
        };
        let mut past = past.peekable();
        let last = past.peek().map(|step| step.span.input);
        if let Some(input) = last.filter(|_| !from.is_steady() && outing.chance.random_bool(0.7)) {
            outing.hands.take_over(input);
        }
        let may_give_up =
            habits.controls.has(Button::GiveUp) && from.recent_deaths < knowledge.quest.most_deaths;
        let restarts = if last.is_none() { 0.3 } else { 0.02 };
        if aspect == Aspect::Age {
            outing.plan(Input::default(), AGES.1);
        } else if habits.controls.has(Button::Restart) && outing.chance.random_bool(restarts) {
            outing.plan(Input::default().with(Button::Restart), 1);
        } else if aspect == Aspect::Body && outing.chance.random_bool(0.4) {
            outing.retrace(from, past);
        } else if may_give_up && outing.chance.random_bool(0.2) {
            outing.parting = Some(Button::GiveUp);
            outing.ticks_left = outing.chance.random_range(0..40_u32).saturating_sub(10);
        } else if from.is_steady() {
            let waits = if habits.is_timed(from.sight.place) {
                0.35
            } else {
                0.04
            };
            if outing.chance.random_bool(waits) {
                let ticks = outing.chance.random_range(1..LONGEST_WAIT);
                outing.plan(Input::default(), ticks);
            }
        }
        outing
    }

    fn plan(&mut self, input: Input, mut ticks: u32) {
        while ticks > 0 {
            let step = ticks.min(WAITING_STEP);
            self.planned.push_back(Span { input, ticks: step });
            ticks -= step;
        }
    }

    /// Plans to go the way of the latest life that ended, up to a little before its end. A body is
    /// of use only to a hero that gets back to it.
    fn retrace<'a>(&mut self, from: &Situation, past: impl Iterator<Item = &'a Step>) {
        let mut ticks = 0;
        let life = past
            .skip_while(|step| step.sight.event != Some(Event::Died))
            .skip(1)
            .take_while(|step| {
                ticks += step.span.ticks;
                step.sight.event.is_none() && ticks < LONGEST_RETRACE
            });
        let life: Vec<_> = life.collect();
        let gap = |step: &Step| {
            (step.sight.place - from.sight.place).norm()
                + 0.08 * (step.sight.velocity - from.sight.velocity).norm()
        };
        let nearest = (life.iter().enumerate()).min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)));
        let Some((nth, _)) = nearest.filter(|(_, step)| gap(step) < NEAR_TRAIL) else {
            return;
        };
        let short = self.chance.random_range(0..10);
        (self.planned).extend(life[..nth].iter().skip(short).rev().map(|step| step.span));
        if let Some(last) = self.planned.back() {
            self.hands.take_over(last.input);
        }
    }

    /// `None` once it is over.
    pub fn next(&mut self, now: &Situation, knowledge: &Knowledge) -> Option<Span> {
        let span = self
            .planned
            .pop_front()
            .or_else(|| self.improvise(now, knowledge))?;
        self.ticks_played += span.ticks;
        (self.ticks_played < LONGEST).then_some(span)
    }

    fn improvise(&mut self, now: &Situation, knowledge: &Knowledge) -> Option<Span> {
        let onward = |ways: &[_]| knowledge.compass.onward(now.sight.place, ways);
        let span = self.hands.next(now.is_steady(), onward, &mut self.chance);
        if self.ticks_left > 0 {
            self.ticks_left = self.ticks_left.saturating_sub(span.ticks);
            return Some(span);
        }
        if let Some(button) = self.parting.take() {
            // Half of the time it stops first, so that the body stays where it is.
            let stops = now.is_steady() && self.chance.random_bool(0.5);
            let input = if stops { Input::default() } else { span.input };
            self.plan(input, u32::from(stops) * WAITING_STEP);
            self.plan(input.with(button), 1);
            return self.planned.pop_front();
        }
        self.ticks_over += span.ticks;
        (!now.is_steady() && self.ticks_over < LONGEST_FLIGHT).then_some(span)
    }

    pub fn note_new_place(&mut self) {
        if self.parting.is_none() {
            (self.ticks_left, self.ticks_over) = (self.ticks_left.max(AFTER_NEWS), 0);
        }
    }

    /// Gives whether it is worth going on.
    pub fn note_death<'a>(
        &mut self,
        now: &Situation,
        past: impl Iterator<Item = &'a Step>,
    ) -> bool {
        let has_left_a_body =
            std::mem::replace(&mut self.body_count, now.body_count) < now.body_count;
        self.planned.clear();
        (self.parting, self.ticks_over) = (None, 0);
        // Most deaths are of no use, and looking at the body shows that sooner than going back does.
        if self.ticks_played < LONGEST / 4 && self.chance.random_bool(0.35) {
            self.retrace(now, past);
        }
        self.ticks_left = match self.planned.is_empty() {
            true => AFTER_NEWS,
            false => self.chance.random_range(LENGTHS),
        };
        has_left_a_body
    }
}
