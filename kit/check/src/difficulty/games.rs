//! Whole games, put together from the tries at each stretch.

use super::errors::Limits;
use super::report::{Cause, Deaths, Difficulty, Section};
use super::route::{Ending, Route};
use super::trial::{Fate, Try};
use rand::Rng;
use rules::playtest::Trail;
use rules::seed::{Seed, Stream};
use rules::tick::TICK_SECONDS;
use sim::space::{Vec2, mirror, tile_at};
use std::collections::BTreeMap;
use std::ops::Range;

/// The players whose games are summed up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crowd {
    pub first_seed: Seed,
    pub players: u32,
}

impl Crowd {
    pub const QUICK: Self = Self {
        first_seed: Seed(0),
        players: 25,
    };
}

/// What all the players have met with.
struct Tally {
    /// For each section, each player's ticks from first entering it to first leaving it.
    ticks: Vec<Vec<usize>>,
    gave_up: Vec<u32>,
    /// For each stretch.
    mistakes: Vec<u32>,
    deaths: BTreeMap<(i32, i32, Cause), u32>,
}

impl Tally {
    fn die(&mut self, place: Vec2, cause: Cause, times: u32) {
        let tile = tile_at(place);
        *self.deaths.entry((tile.x, tile.y, cause)).or_default() += times;
    }
}

struct Game<'a> {
    route: &'a Route,
    tries: &'a [Vec<Try>],
    limits: Limits,
    chance: Stream,
    /// It is never sent back past a section that it has given up.
    earliest: usize,
    wounds: usize,
}

impl Game<'_> {
    /// Gives the ticks that it takes, and whether it gets through.
    fn play(&mut self, section: &Range<usize>, tally: &mut Tally) -> (usize, bool) {
        let (mut at, mut ticks, mut failures) = (section.start, 0, 0);
        while at < section.end && failures < self.limits.patience {
            let attempt = &self.tries[at][self.chance.random_range(0..self.tries[at].len())];
            let life_start = self.route.stretches[at].life_start.max(self.earliest);
            let end = attempt.places.last().copied().unwrap_or_default();
            let hearts_left = (self.route.spare_hearts as usize).saturating_sub(self.wounds);
            let death = (attempt.wounds.get(hearts_left).copied())
                .or((attempt.fate == Fate::Died).then_some(end));
            ticks += attempt.places.len();
            self.wounds += attempt.wounds.len();
            if let Some(place) = death {
                tally.die(place, Cause::Mistake, 1);
                tally.mistakes[at] += 1;
                (at, self.wounds) = (life_start, 0);
            } else if attempt.fate == Fate::Astray {
                // It takes up the route again where that is nearest.
                let way_to = |&it: &usize| (self.route.stretches[it].start - end).norm();
                let nearest = (life_start..=at).min_by(|a, b| way_to(a).total_cmp(&way_to(b)));
                at = nearest.unwrap_or(at);
            } else {
                at += 1;
                continue;
            }
            ticks += self.limits.reaction;
            failures += 1;
        }
        if at < section.end {
            (self.earliest, self.wounds) = (section.end, 0);
        }
        (ticks, at >= section.end)
    }
}

pub fn sum_up(
    route: &Route,
    tries: &[Vec<Try>],
    limits: Limits,
    crowd: Crowd,
    trail: Trail,
) -> Difficulty {
    let players = crowd.players.max(1);
    let mut tally = Tally {
        ticks: vec![Vec::new(); route.sections.len()],
        gave_up: vec![0; route.sections.len()],
        mistakes: vec![0; route.stretches.len()],
        deaths: BTreeMap::new(),
    };
    for player in 0..players {
        let mut game = Game {
            route,
            tries,
            limits,
            chance: crowd.first_seed.plus(player.into()).stream("game"),
            earliest: 0,
            wounds: 0,
        };
        for (number, section) in route.sections.iter().enumerate() {
            let (ticks, gets_through) = game.play(section, &mut tally);
            tally.ticks[number].push(ticks);
            tally.gave_up[number] += u32::from(!gets_through);
        }
    }
    for stretch in route
        .stretches
        .iter()
        .filter(|it| it.ending == Ending::Dies)
    {
        tally.die(stretch.end, Cause::Needed, players);
    }

    let seconds = |ticks: usize| ticks as f32 * TICK_SECONDS;
    let per_player = |count: u32| count as f32 / players as f32;
    let section = |(number, range): (usize, &Range<usize>)| {
        let (stretches, mut ticks) = (&route.stretches[range.clone()], tally.ticks[number].clone());
        ticks.sort_unstable();
        let needed = stretches.iter().filter(|it| it.ending == Ending::Dies);
        Section {
            start: stretches[0].start.into(),
            end: stretches[stretches.len() - 1].end.into(),
            route_seconds: seconds(stretches.iter().map(|it| it.ticks.len()).sum()),
            median_seconds: seconds(ticks[ticks.len() / 2]),
            slowest_seconds: seconds(ticks[ticks.len() - 1]),
            needed_deaths: needed.count() as u32,
            mistakes: per_player(tally.mistakes[range.clone()].iter().sum()),
            gave_up: tally.gave_up[number],
        }
    };
    let deaths = tally.deaths.iter().map(|(&(x, y, cause), &count)| Deaths {
        cell: [x, y],
        place: mirror(Vec2::new(x as f32, y as f32)).into(),
        cause,
        per_player: per_player(count),
    });
    Difficulty {
        players,
        sections: route.sections.iter().enumerate().map(section).collect(),
        deaths: deaths.collect(),
        route: trail,
    }
}
