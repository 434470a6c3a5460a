//! Where the hero can get to from one standing place, with or without a new corpse.

use super::chart::{Chart, Touch};
use super::flight::{Landing, Vicinity};
use super::links::{Deed, Link, Spot};
use super::moves::Move;
use super::rect::Rect;
use rules::tick::TICK_SECONDS;

/// Costs are in ticks. A jump has a start and a stop of its own, and a chance to go wrong.
const JUMP_COST: f32 = 40.0;
const RUN_UP_COST: f32 = 25.0;
const EXPOSED_COST: f32 = 150.0;
/// A corpse on a live floor goes these shares of a full jump away.
const CORPSE_SPACINGS: [f32; 4] = [0.7, 0.52, 0.38, 0.27];
/// A corpse that arrives faster than this slides away, in tiles per second.
const CORPSE_SPEED: f32 = 2.5;

/// How far to each side a move from one spot may be aimed, in tiles.
pub fn sight(chart: &Chart) -> f32 {
    let gait = &chart.gait;
    let grace = gait.speed * gait.grace_ticks as f32 * TICK_SECONDS;
    ((gait.full_jump() + grace) * 1.5 + 2.0).min(40.0)
}

pub fn links_from(chart: &Chart, from: Spot) -> Vec<Link> {
    let ground = Vicinity::of(chart, from.x, sight(chart) + 1.0);
    let mut survey = Survey {
        vicinity: match from.pile {
            0 => ground.clone(),
            _ => ground.with(pile_under(chart, from)),
        },
        ground,
        from,
        links: Vec::new(),
    };
    let room = [-1.0, 1.0].map(|way| (way, survey.walk(way)));
    survey.jump();
    for (way, tiles) in room {
        survey.run_up(way, tiles);
    }
    if chart.most_corpses > u32::from(from.pile) {
        survey.bridge();
        survey.step();
    }
    survey.links
}

fn pile_under(chart: &Chart, top: Spot) -> Rect {
    let half_height = chart.half * f32::from(top.pile);
    Rect::around(
        top.x,
        top.y - chart.half - half_height,
        chart.half,
        half_height,
    )
}

struct Survey<'a> {
    vicinity: Vicinity<'a>,
    /// The same without the corpses that are only planned.
    ground: Vicinity<'a>,
    from: Spot,
    links: Vec<Link>,
}

impl Survey<'_> {
    /// Gives how many tiles of level ground lie that way, up to two.
    fn walk(&mut self, way: f32) -> u8 {
        // From beside a corpse, the middle of its own tile may be too near to count.
        let next = (self.from.x + way * 1.2).floor() + 0.5;
        let is_level = |survey: &Self, aim: f32| {
            let landing = survey.fly(Move {
                aim,
                ..Move::default()
            });
            landing.is_some_and(|Landing { touch, hero, .. }| {
                touch.is_none()
                    && Spot {
                        x: aim,
                        ..survey.from
                    }
                    .is_near(hero.x, hero.y)
            })
        };
        self.attempt(
            Move {
                aim: next,
                ..Move::default()
            },
            0.0,
        );
        [next, next + way]
            .into_iter()
            .take_while(|&aim| is_level(self, aim))
            .count() as u8
    }

    fn holds(&self) -> [u32; 3] {
        let full = self.vicinity.chart.gait.rise_ticks();
        [full, (full / 3).max(1), 1]
    }

    /// The middles of the tiles and of the corpses between two distances to the right.
    fn aims(&self, one: f32, other: f32) -> Vec<f32> {
        let between = self.from.x + one.min(other)..=self.from.x + one.max(other);
        let tiles =
            (between.start().floor() as i32..=*between.end() as i32).map(|x| x as f32 + 0.5);
        let mut aims: Vec<_> = tiles
            .chain(self.ground.solids.iter().map(Rect::middle))
            .filter(|aim| between.contains(aim))
            .collect();
        aims.sort_by(f32::total_cmp);
        aims.dedup_by(|a, b| (*a - *b).abs() < 0.08);
        aims
    }

    fn jump(&mut self) {
        let far = self
            .vicinity
            .chart
            .gait
            .full_jump()
            .min(sight(self.vicinity.chart))
            + 0.7;
        for (hold, share) in self.holds().into_iter().zip([1.0, 0.8, 0.6]) {
            for aim in self.aims(-far * share, far * share) {
                self.attempt(
                    Move {
                        hold,
                        aim,
                        ..Move::default()
                    },
                    JUMP_COST,
                );
            }
        }
    }

    /// Jumps and drops from the end of a ledge, some of them late, and some back under or over it.
    fn run_up(&mut self, way: f32, tiles_of_ground: u8) {
        let chart = self.vicinity.chart;
        let edge = 0.5 + chart.half;
        let grace = chart.gait.speed * chart.gait.grace_ticks as f32 * TICK_SECONDS;
        let is_at_wall = [0.0, 0.2].iter().all(|up| {
            self.vicinity
                .blocker(self.from.x + way * 0.3, self.from.y + up)
                .is_some()
        });
        let [full, half, _] = self.holds();
        let styles: &[(f32, u32)] = match tiles_of_ground {
            0 if !is_at_wall => &[
                (0.45, full),
                (0.45, half),
                (edge + 0.1, 0),
                (edge, full),
                (edge + grace * 0.45, full),
                (edge + grace * 0.45, half),
                (edge + grace * 0.75, full),
                (edge + grace * 1.3, full),
            ],
            1 => &[(0.9, full), (1.25, full)],
            _ => &[],
        };
        let aims = self.aims(
            -way * 1.6 * f32::from(1 - tiles_of_ground.min(1)),
            way * sight(chart),
        );
        for &(run, hold) in styles {
            let launch = Some(self.from.x + way * run);
            let cost = JUMP_COST
                + if hold > 0 {
                    RUN_UP_COST * (1.0 + run * run)
                } else {
                    0.0
                };
            for &aim in &aims {
                self.attempt(
                    Move {
                        launch,
                        hold,
                        aim,
                        ..Move::default()
                    },
                    cost,
                );
            }
        }
    }

    fn bridge(&mut self) {
        let chart = self.vicinity.chart;
        let x = self.from.x;
        let distances = CORPSE_SPACINGS.map(|share| share * chart.gait.full_jump());
        for aim in distances.into_iter().flat_map(|far| [x - far, x + far]) {
            let [full, half, _] = self.holds();
            let link = [full, half, 0].into_iter().find_map(|hold| {
                let action = Move {
                    hold,
                    aim,
                    ..Move::default()
                };
                let Landing { touch, hero, ticks } = self.fly(action)?;
                if touch != Some(Touch::Zap) || hero.speed_x.abs() > CORPSE_SPEED {
                    return None;
                }
                let end = self.top_of_corpse_dropped_at(hero.x, hero.y)?;
                // The next life must be able to get onto it.
                let bridged = self.vicinity.with(pile_under(chart, end));
                let next = bridged.fly(
                    [self.from.x, self.from.y],
                    Move {
                        hold: full,
                        ..action
                    },
                )?;
                (next.touch.is_none() && end.is_near(next.hero.x, next.hero.y)).then_some(Link {
                    deed: Deed::Bridge,
                    action,
                    end,
                    cost: ticks as f32 + JUMP_COST,
                })
            });
            self.keep(link);
        }
    }

    fn top_of_corpse_dropped_at(&self, x: f32, y: f32) -> Option<Spot> {
        let half = self.vicinity.chart.half;
        let floor = self.ground.blocker(x, y - 0.1)?;
        let y = floor.top + half;
        let top = Spot {
            x,
            y: y + 2.0 * half,
            pile: 1,
        };
        (self.ground.bears(x, y) && self.is_free(top)).then_some(top)
    }

    fn step(&mut self) {
        let end = Spot {
            y: self.from.y + 2.0 * self.vicinity.chart.half,
            pile: self.from.pile.saturating_add(1),
            ..self.from
        };
        self.keep(self.is_free(end).then_some(Link {
            deed: Deed::Step,
            action: Move {
                aim: end.x,
                ..Move::default()
            },
            end,
            cost: JUMP_COST,
        }));
    }

    fn is_free(&self, Spot { x, y, .. }: Spot) -> bool {
        self.ground.blocker(x, y).is_none()
            && self
                .ground
                .chart
                .touch_at(x, y)
                .is_none_or(|touch| touch == Touch::Goal)
    }

    fn fly(&self, action: Move) -> Option<Landing> {
        self.vicinity.fly([self.from.x, self.from.y], action)
    }

    fn attempt(&mut self, action: Move, cost: f32) {
        let Some(Landing { touch, hero, ticks }) = self.fly(action) else {
            return;
        };
        let (chart, end) = (
            self.vicinity.chart,
            Spot {
                x: hero.x,
                y: hero.y,
                pile: 0,
            },
        );
        let (across, up) = ((end.x - self.from.x).abs(), end.y - self.from.y);
        let is_walk = cost == 0.0 && up.abs() < 0.05;
        let deed = match touch {
            Some(Touch::Goal) => Deed::Finish,
            None if !self.ground.bears(end.x, end.y) => return,
            None if is_walk => Deed::Walk,
            None => Deed::Leap,
            Some(_) => return,
        };
        let mut cost = match deed {
            Deed::Walk => across / (chart.gait.speed * TICK_SECONDS),
            // Two short jumps are surer than one that only just gets there.
            _ => cost + ticks as f32 + (across + up.max(0.0)).powi(3) * 0.4,
        };
        // Ground beside a hazard is a poor place to stop: a tumble reaches further than a box.
        let is_tight = [-0.3, 0.3].iter().any(|side| {
            matches!(
                chart.touch_at(end.x + side, end.y),
                Some(Touch::Zap | Touch::Shred)
            )
        });
        if is_tight || chart.is_exposed(end.x, end.y) {
            cost += EXPOSED_COST;
        }
        self.keep(Some(Link {
            deed,
            action,
            end,
            cost,
        }));
    }

    /// Only the cheapest way to each spot is kept.
    fn keep(&mut self, link: Option<Link>) {
        let is_finish = |link: &Link| link.deed == Deed::Finish;
        let Some(link) = link.filter(|link| is_finish(link) || link.end.key() != self.from.key())
        else {
            return;
        };
        let key = link.end.key();
        match self
            .links
            .iter_mut()
            .find(|old| old.end.key() == key && is_finish(old) == is_finish(&link))
        {
            Some(old) if link.cost < old.cost => *old = link,
            Some(_) => {}
            None => self.links.push(link),
        }
    }
}
