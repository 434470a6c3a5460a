//! The turns that a mode's bot and the search take at a level.
//!
//! The bot goes first. The search takes over the section in which it stalls, and hands back at the
//! next checkpoint. If the search is stuck there too, something may have been missed on the way, so
//! it goes over the whole level.

use super::attempt::Attempt;
use super::attempts::{Attempts, Opening};
use super::inquiry::Scope;
use super::powers::Powers;
use super::provable::Provable;
use crate::explore::{Controls, Expedition, Intent, Quarry, Quest, Range, Search, Target};
use rules::finding::{Spot, Stopped};
use rules::replay::Tape;
use rules::run::Setup;
use sim::problem::FileProblem;
use std::time::{Duration, Instant};

/// For how long the bot may at first go without a new checkpoint, as a share of the time, in a
/// level that it has a model of.
const PLAIN_TURN: f32 = 0.4;
/// The same in any other level, and the most that this is.
const FIRST_TURN: (f32, Duration) = (0.1, Duration::from_millis(800));
/// The search's turn is so many times the bot's, in each kind of level.
const SEARCH_TURNS: [f32; 2] = [0.5, 8.0];
/// A search that has got nearer to the goal within so many ticks keeps its turn.
const ADVANCING_TICKS: u64 = 30_000;
/// Once the search has been stuck in a section, it keeps this share of the time left from the advice.
const SECOND_LOOK: f32 = 0.5;
/// This share of the time is kept for a real run to the furthest place, and the most that this is.
const TRAIL: (f32, Duration) = (0.06, Duration::from_secs(3));

/// How a pursuit that has not cleared its level ended.
pub struct Shortfall {
    pub stopped: Stopped,
    pub reached: Vec<Spot>,
}

/// A search, and the inputs that lead to where it began.
struct Front {
    opening: Tape,
    checkpoints: usize,
    range: Range,
    search: Search,
}

struct Pursuit<'a, 'p> {
    attempts: Attempts<'a, 'p>,
    controls: Controls,
    expedition: Option<Expedition<'a>>,
    front: Option<Front>,
    /// By searches that are over.
    reached: Vec<Spot>,
    has_been_stuck: bool,
}

/// What it plays is noted in the attempts' log.
pub fn pursue(
    mut attempts: Attempts,
    rules: &dyn Provable,
    controls: Option<Controls>,
    scope: Scope,
) -> Result<Shortfall, FileProblem> {
    let stopped = |is_stuck| {
        if is_stuck {
            Stopped::Stuck
        } else {
            Stopped::Time
        }
    };
    let Some(controls) = controls else {
        rules.attempt(&mut attempts)?;
        return Ok(Shortfall {
            stopped: stopped(attempts.patience.lasts()),
            reached: Vec::new(),
        });
    };
    let mut pursuit = Pursuit {
        attempts,
        controls,
        expedition: None,
        front: None,
        reached: Vec::new(),
        has_been_stuck: false,
    };
    pursuit.take_turns(rules, scope)?;
    if !pursuit.attempts.log.is_clear() {
        pursuit.go_furthest()?;
    }
    let mut reached = (pursuit.front.as_ref()).map_or_else(Vec::new, |it| it.search.spots());
    reached.append(&mut pursuit.reached);
    reached.sort_by_key(|spot| spot.deaths);
    Ok(Shortfall {
        stopped: stopped(pursuit.has_been_stuck),
        reached,
    })
}

impl Pursuit<'_, '_> {
    fn take_turns(&mut self, rules: &dyn Provable, scope: Scope) -> Result<(), FileProblem> {
        let whole = self.time_left();
        let graph = &self.attempts.level.scene.graph;
        let has_machinery = Powers::read(graph).has_machinery(graph);
        let first_turn = match has_machinery {
            true => whole.mul_f32(FIRST_TURN.0).min(FIRST_TURN.1),
            false => whole.mul_f32(PLAIN_TURN),
        };
        let mut spared = whole.mul_f32(TRAIL.0).min(TRAIL.1);
        let (mut turn, mut bot_goes_on, mut search_goes_on) = (first_turn, true, true);
        while (bot_goes_on || search_goes_on)
            && self.attempts.goes_on()
            && self.time_left() > spared
        {
            if bot_goes_on {
                let stall = if search_goes_on { turn } else { Duration::MAX };
                let stall = stall.min(self.time_left().saturating_sub(spared));
                self.attempts.checkpoints = 0;
                self.attempts.patience.give_up_after(Some(stall));
                let played = rules.attempt(&mut self.attempts);
                bot_goes_on = !self.attempts.patience.lasts();
                self.attempts.patience.give_up_after(None);
                played?;
            }
            let checkpoints = self.attempts.log.lead.checkpoints;
            if let Some(old) = self.front.take_if(|it| it.checkpoints < checkpoints) {
                self.reached.extend(old.search.spots());
                (search_goes_on, self.has_been_stuck) = (true, false);
            }
            if !search_goes_on || !self.attempts.goes_on() {
                continue;
            }
            let limit = match bot_goes_on {
                true => turn.mul_f32(SEARCH_TURNS[usize::from(has_machinery)]),
                false => Duration::MAX,
            };
            match self.search(limit, self.time_left().saturating_sub(spared))? {
                Quarry::Found(Target::Goal, way) => self.play(&way.inputs)?,
                Quarry::Found(_, way) => {
                    let (inputs, checkpoints) = (way.inputs, checkpoints + 1);
                    self.attempts.log.open_with(Opening {
                        inputs,
                        checkpoints,
                    });
                    (turn, bot_goes_on) = (first_turn, true);
                }
                Quarry::NotYet => turn = turn.saturating_mul(2).min(whole),
                Quarry::Stuck => {
                    if scope == Scope::Findings && !self.has_been_stuck {
                        spared = spared.max(self.time_left().mul_f32(1.0 - SECOND_LOOK));
                    }
                    self.has_been_stuck = true;
                    search_goes_on = self.widen()?;
                }
            }
        }
        Ok(())
    }

    /// A year stands for no limit, and leaves room for sums.
    fn time_left(&self) -> Duration {
        let year = Duration::from_secs(365 * 24 * 3600);
        self.attempts
            .patience
            .time_left()
            .map_or(year, |it| it.min(year))
    }

    /// It goes on past its `turn` for as long as it keeps getting nearer, up to `limit`.
    fn search(&mut self, turn: Duration, limit: Duration) -> Result<Quarry, FileProblem> {
        let Attempts {
            level,
            patience,
            log,
            ..
        } = &mut self.attempts;
        let expedition = match &mut self.expedition {
            Some(expedition) => expedition,
            none => none.insert(Expedition::new(
                level,
                Setup::default(),
                self.controls,
                patience,
            )?),
        };
        let front = match &mut self.front {
            Some(front) => front,
            none => {
                let (mut opening, range) = (log.lead.inputs.clone(), Range::Section);
                let Some(root) = expedition.after(&mut opening, patience)? else {
                    return Ok(Quarry::NotYet);
                };
                none.insert(Front {
                    search: expedition.search(Quest::over(range), expedition.to_goal(), root, &[]),
                    checkpoints: log.lead.checkpoints,
                    opening,
                    range,
                })
            }
        };
        let is_wanted = |target| target == Target::Goal || front.range == Range::Section;
        let hunted = (&front.opening, &mut front.search);
        // Following a way that has been found is worth more than the bot's next turn.
        let began = Instant::now();
        let goes_on = |search: &Search| {
            let is_advancing = search.ticks_since_getting_nearer() < ADVANCING_TICKS;
            began.elapsed() < if is_advancing { limit } else { limit.min(turn) }
        };
        expedition.hunt(hunted, is_wanted, goes_on, patience)
    }

    /// Goes from a section to the whole level. Gives `false` if there is no more to it.
    fn widen(&mut self) -> Result<bool, FileProblem> {
        let (Some(expedition), Some(front)) = (&self.expedition, &mut self.front) else {
            return Ok(false);
        };
        if front.range == Range::Level || front.checkpoints == 0 {
            return Ok(false);
        }
        let Some(track) = expedition.track(&front.opening, self.attempts.patience)? else {
            return Ok(false);
        };
        let Some((opening, root, known)) = track.onward_from(0) else {
            return Ok(false);
        };
        let search =
            expedition.search(Quest::over(Range::Level), expedition.to_goal(), root, known);
        let section = std::mem::replace(&mut front.search, search);
        let whole = std::mem::replace(&mut front.opening, opening);
        front.range = Range::Level;
        self.reached.extend(section.spots());
        self.show_furthest(&whole, &section)?;
        Ok(true)
    }

    fn go_furthest(&mut self) -> Result<(), FileProblem> {
        let Some(front) = self.front.take() else {
            return Ok(());
        };
        self.show_furthest(&front.opening, &front.search)?;
        self.front = Some(front);
        Ok(())
    }

    /// Makes an attempt of the way that got nearest to the goal, if that is nearer than any so far.
    fn show_furthest(&mut self, opening: &Tape, search: &Search) -> Result<(), FileProblem> {
        let (Some(expedition), Some((tip, left))) = (&mut self.expedition, search.furthest())
        else {
            return Ok(());
        };
        let best = self
            .attempts
            .log
            .best
            .as_ref()
            .and_then(|it| it.trail().end());
        if best.is_some_and(|end| search.knowledge().compass.left(end.into()) < left + 1.0) {
            return Ok(());
        }
        let (quest, plan) = (search.knowledge().quest, search.plan(tip));
        let intent = Intent {
            quest,
            target: None,
        };
        let way = (self.attempts.patience)
            .for_share(0.6, |it| expedition.realise(opening, &plan, intent, it))?;
        way.map_or(Ok(()), |(_, way)| self.play(&way.inputs))
    }

    fn play(&mut self, tape: &Tape) -> Result<(), FileProblem> {
        let Attempts {
            headless,
            level,
            patience,
            log,
            ..
        } = &mut self.attempts;
        let mut inputs = tape.inputs();
        let setup = Setup::default();
        log.note(Attempt::play(
            headless,
            level,
            log.gauge,
            setup,
            patience,
            |_, _| inputs.next(),
        )?);
        Ok(())
    }
}
