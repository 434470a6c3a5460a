//! A fight from the shutting of the doors to their opening. Its enemies, threats and hearts are
//! children of the kit's node.

use crate::boss::Boss;
use crate::enemy::{Doing, Enemy, enemies};
use crate::kit::{FightKit, Stage, State};
use crate::nodes::put;
use crate::threat::Threat;
use dungeon_rules::fight::{Bout, FightStatus};
use dungeon_rules::plan::RoomKind;
use dungeon_rules::{Order, Wave};
use dungeon_stage::catalogue::Catalogue;
use dungeon_stage::{Arena, DungeonLevel, Gait, Progress, Room, middle_of, party};
use rand::seq::SliceRandom;
use rules::grid::Cell;
use rules::tick::ticks_in;
use sim::scripts;
use sim::scripts::prelude::*;

/// Whatever a file says.
const MOST_WAVES: u32 = 20;
const MOST_POINTS: f32 = 1000.0;
const MOST_AT_ONCE: f32 = 24.0;

impl FightKit {
    pub(super) fn status(&self, graph: &Graph) -> Option<FightStatus> {
        let state = &*self.state;
        match state.bout {
            _ if state.tally.stage == Stage::Won => None,
            Bout::Waves => Some(FightStatus::Wave {
                number: state.tally.wave as u32 + 1,
                of: state.waves.len() as u32,
            }),
            Bout::Boss => {
                let node = graph.try_get_node(state.boss).ok()?;
                let enemy = node.try_get_script::<Enemy>()?;
                let title = node
                    .try_get_script::<Boss>()
                    .map(|boss| boss.title.as_str());
                Some(FightStatus::Boss {
                    name: title
                        .filter(|title| !title.is_empty())
                        .unwrap_or(node.name())
                        .into(),
                    health: enemy.health_left(),
                    phase: enemy.phase(),
                })
            }
        }
    }

    fn roster(&self) -> Vec<Option<ModelResource>> {
        self.enemies
            .iter()
            .filter(|prefab| prefab.is_some())
            .cloned()
            .collect()
    }

    pub(super) fn prepare(
        &mut self,
        graph: &Graph,
        room: &Room,
        bout: Bout,
        order: &Order,
    ) -> GameResult {
        let cost = |prefab| Ok(*scripts::of_prefab::<Enemy>(prefab, "each of Enemies")?.cost);
        let costs = self
            .roster()
            .iter()
            .map(cost)
            .collect::<Result<Vec<_>, GameError>>()?;
        let rooms = Progress::of(graph).map_or(&[][..], |progress| &progress.plan.rooms);
        let count = match rooms
            .iter()
            .filter(|room| room.kind == RoomKind::Fight)
            .count()
        {
            0 | 1 => *self.waves_in_only_fight,
            _ => *self.waves_in_each_fight,
        };
        let is_guard = Progress::of(graph).is_some_and(|it| it.challenge.is_some());
        let count = match Catalogue::of(graph)?.days_charter() {
            Some(_) if is_guard => 1,
            charter => charter.map_or(count, |it| it.waves),
        };
        let waves = Wave::draw(order.seed, &costs, count.clamp(1, MOST_WAVES) as usize);
        match bout {
            Bout::Waves if waves.is_empty() => {
                return Err(GameError::str("the fight kit has no Enemies"));
            }
            Bout::Waves => {}
            Bout::Boss => drop(scripts::of_prefab::<Enemy>(&self.boss, "Boss")?),
        }
        *self.state = State {
            seed: order.seed,
            bout,
            arena: Arena::of(graph, room),
            markers: room
                .enemy_markers(graph)
                .iter()
                .map(|marker| marker.0)
                .collect(),
            waves,
            worth: 1.0 + (order.depth as u8 as f32 - 1.0) * *self.points_per_depth,
            ..State::default()
        };
        Ok(())
    }

    /// A marker that nobody is near, or else any such floor, or else the floor furthest from all.
    fn way_in(&self, tick: &Tick) -> Vec2 {
        let heroes = party::heroes(tick.graph).map(|(_, hero)| (hero.place(), *self.elbow_room));
        let others =
            enemies(tick.graph, tick.node).map(|(_, enemy)| (enemy.place(), *self.spawn_gap));
        let bodies: Vec<_> = heroes.chain(others).collect();
        let spare = |place: Vec2| {
            let gaps = bodies
                .iter()
                .map(|&(body, gap)| (place - body).norm() - gap);
            gaps.fold(0.0, f32::min)
        };
        let mut chance = self
            .seed()
            .stream(&format!("way in {}", self.state.tally.serial));
        let mut markers = self.state.markers.clone();
        let mut floor: Vec<_> = self.arena().cells(Gait::Careful).collect();
        markers.shuffle(&mut chance);
        floor.shuffle(&mut chance);
        let places = markers.into_iter().chain(floor).map(middle_of);
        places
            .min_by(|&a, &b| spare(b).total_cmp(&spare(a)))
            .unwrap_or_default()
    }

    /// The enemies that markers name come with the first wave or the boss.
    fn begin(&mut self, tick: &mut Tick) -> GameResult {
        let (room, tally) = (DungeonLevel::of(tick.graph)?.room(), &mut self.state.tally);
        (tally.stage, tally.sent, tally.spent) = (Stage::Fighting, 0, 0);
        let mut named = room.enemy_markers(tick.graph);
        named.retain(|(_, prefab)| prefab.is_some() && tally.wave == 0);
        let tiles = &room.plan().tiles;
        let throne = room.boss_marker().unwrap_or(Cell {
            x: tiles.width() / 2,
            y: tiles.height() / 2,
        });
        if self.state.bout == Bout::Boss {
            let boss = (&self.boss.clone_inner(), middle_of(throne));
            self.state.boss = self.send(tick.graph, tick.run, tick.node, boss, false)?;
        } else {
            tick.run.cue(&self.wave_effect, tick.run.focus(), None);
        }
        for (cell, prefab) in named {
            self.send(
                tick.graph,
                tick.run,
                tick.node,
                (&prefab, middle_of(cell)),
                false,
            )?;
        }
        Ok(())
    }

    /// Says whether any of the wave is still to come. That follows the party's size from tick to
    /// tick, so a player who leaves takes their share along.
    fn reinforce(&mut self, tick: &mut Tick) -> Result<bool, GameError> {
        let (tally, now) = (self.state.tally, tick.run.tick());
        let Some(wave) = self.state.waves.get(tally.wave) else {
            return Ok(false);
        };
        let points =
            wave.between(*self.first_wave_points, *self.last_wave_points) * self.state.worth;
        let points = (points * tally.scale.numbers).max(1.0);
        if tally.spent as f32 >= points.min(MOST_POINTS) {
            return Ok(false);
        }
        let crowd =
            wave.between(*self.first_wave_crowd, *self.last_wave_crowd) * tally.scale.numbers;
        let there = enemies(tick.graph, tick.node).count();
        if now >= tally.next_on && (there == 0 || (there as f32) < crowd.round().min(MOST_AT_ONCE))
        {
            let prefab = wave
                .kind_after(tally.sent)
                .and_then(|kind| self.roster().into_iter().nth(kind))
                .flatten();
            let place = self.way_in(tick);
            self.send(tick.graph, tick.run, tick.node, (&prefab, place), false)?;
            self.state.tally.sent += 1;
            self.state.tally.next_on = now.saturating_add(ticks_in(self.spawn_seconds.min(10.0)));
        }
        Ok(true)
    }

    /// Says whether the boss still stands. Nothing outlasts it.
    fn watch_boss(&self, tick: &mut Tick) -> bool {
        let boss = scripts::of::<Enemy>(tick.graph, self.state.boss);
        let stands = boss.is_ok_and(|boss| boss.doing() != Doing::Dying);
        if !stands {
            clear_away(tick);
        }
        stands
    }

    fn pause(&mut self, now: u32) {
        let ticks = ticks_in(self.pause_seconds.min(30.0));
        self.state.tally.stage = Stage::Quiet(now.saturating_add(ticks));
    }
}

fn clear_away(tick: &mut Tick) {
    for child in tick.graph[tick.node].children().to_vec() {
        if let Ok(enemy) = scripts::of_mut::<Enemy>(tick.graph, child) {
            enemy.doom();
        } else if tick.graph[child].has_script::<Threat>() {
            tick.graph.remove_node(child);
        }
    }
}

impl Behaviour for FightKit {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let now = tick.run.tick();
        let difficulty = DungeonLevel::of(tick.graph)?.loadout().difficulty;
        self.state.tally.scale = self.scale_for(tick.graph, difficulty);
        match self.state.tally.stage {
            Stage::Entering => {
                tick.run.cue(&self.start_effect, tick.run.focus(), None);
                self.pause(now);
            }
            Stage::Quiet(until) if now >= until => self.begin(tick)?,
            Stage::Fighting => {
                let goes_on = match self.state.bout {
                    Bout::Waves => self.reinforce(tick)?,
                    Bout::Boss => self.watch_boss(tick),
                };
                if goes_on || enemies(tick.graph, tick.node).next().is_some() {
                    return Ok(());
                }
                if self.state.bout == Bout::Waves
                    && self.state.tally.wave + 1 < self.state.waves.len()
                {
                    self.state.tally.wave += 1;
                    self.pause(now);
                } else {
                    self.state.tally.stage = Stage::Won;
                    clear_away(tick);
                    tick.run.report(GameEvent::RoomSolved);
                }
            }
            Stage::Quiet(_) | Stage::Won => {}
        }
        Ok(())
    }
}

impl_script!(FightKit);

/// Sets a fight going in a room that is otherwise furnished.
pub fn stage(
    graph: &mut Graph,
    room: &mut Room,
    kit: &Option<ModelResource>,
    bout: Bout,
    order: &Order,
) -> GameResult {
    scripts::of_prefab::<FightKit>(kit, "Fight Kit")?;
    let node = put(graph, kit, room.node(), Vec2::zeros(), "Fight Kit")?;
    let mut kit = scripts::of::<FightKit>(graph, node)?.clone();
    if let Some(enemies) = Catalogue::of(graph)?.scheduled_enemies() {
        *kit.enemies = enemies;
    }
    kit.prepare(graph, room, bout, order)?;
    *scripts::of_mut(graph, node)? = kit;
    Ok(())
}
