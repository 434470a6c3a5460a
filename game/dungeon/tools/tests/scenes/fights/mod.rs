//! The dungeon's fights: weapons, enemies, bosses and waves.

mod bosses;
mod enemies;
mod tuning;
mod waves;
mod weapons;

use crate::setups::{change, daily};
use check::headless::Simulation;
use dungeon::fight;
use dungeon::fight::{Doing, Enemy, FightKit, Hit};
use dungeon::{DungeonHero, DungeonLevel, party};
use dungeon_rules::Outing;
use dungeon_tools::prove::dungeons;
use fyrox::core::pool::Handle;
use fyrox::resource::model::{Model, ModelResource};
use fyrox::scene::{graph::Graph, node::Node};
use proving_ground::playground::{Playground, STILL};
use rules::input::Input;
use rules::party::Difficulty;
use rules::run::Setup;
use rules::seed::Seed;
use sim::Run;
use sim::parts::scenes_in;
use sim::scripts;
use sim::space::Vec2;
use std::path::PathBuf;

/// Its middle is open floor.
const ARENA: &str = "data/rooms/stone/throne_room.rgs";

fn setup(seed: u64, players: u8, difficulty: Difficulty, outing: Outing) -> Setup {
    let mut setup = dungeons::setup(Seed(seed), players.try_into().unwrap(), difficulty);
    change(&mut setup, |it| it.outing = outing);
    setup
}

fn alone(seed: u64, outing: Outing) -> Setup {
    setup(seed, 1, Difficulty::Normal, outing)
}

fn prefab(playground: &Playground, file: impl Into<PathBuf>) -> ModelResource {
    let resources = &playground.engine.engine.resource_manager;
    fyrox::core::futures::executor::block_on(resources.request::<Model>(file.into())).unwrap()
}

fn enemy_named(playground: &Playground, name: &str) -> ModelResource {
    prefab(
        playground,
        format!("data/prefabs/dungeon/enemies/{name}.rgs"),
    )
}

/// One hero against one enemy, which has just appeared.
fn duel(arena: &mut Playground, enemy: ModelResource) -> Simulation<'_> {
    let mut run = arena.begin(alone(0, Outing::Boss));
    *run.kit().boss = Some(enemy);
    run.until(STILL, |graph| {
        foes(graph).next().is_some_and(|foe| foe.1.can_be_hit())
    });
    run
}

fn fight_in(graph: &Graph) -> (Handle<Node>, &FightKit) {
    FightKit::find(graph).unwrap()
}

fn foes(graph: &Graph) -> impl Iterator<Item = (Handle<Node>, &Enemy)> {
    fight::enemies(graph, fight_in(graph).0)
}

/// The one that came first.
fn foe(graph: &Graph) -> &Enemy {
    foes(graph).next().unwrap().1
}

fn hero(graph: &Graph) -> &DungeonHero {
    DungeonHero::of(graph).unwrap()
}

fn now(graph: &Graph) -> u32 {
    Run::of(graph).unwrap().tick()
}

fn is_solved(graph: &Graph) -> bool {
    DungeonLevel::of(graph).unwrap().room().is_solved()
}

fn count<T: fyrox::script::ScriptTrait>(graph: &Graph) -> usize {
    fight::parts::<T>(graph, fight_in(graph).0).count()
}

trait InFight {
    fn kit(&mut self) -> &mut FightKit;
    /// One tick, after which the heroes have all their hearts again.
    fn endure(&mut self, input: Input);
    /// Endures until something is so, and gives the ticks that that took.
    fn until(&mut self, input: Input, is_so: impl Fn(&Graph) -> bool) -> u32;
    /// As a weapon would, from the east.
    fn hit(&mut self, enemy: Handle<Node>, damage: f32);
    fn hit_first(&mut self, damage: f32);
    fn fell_all(&mut self);
    /// On the nearest safe tile.
    fn put_heroes(&mut self, place: Vec2);
}

impl InFight for Simulation<'_> {
    fn kit(&mut self) -> &mut FightKit {
        let (node, _) = fight_in(self.graph());
        scripts::of_mut(self.graph_mut(), node).unwrap()
    }

    fn endure(&mut self, input: Input) {
        self.step(input).unwrap();
        let heroes: Vec<_> = party::heroes(self.graph()).map(|(node, _)| node).collect();
        for hero in heroes {
            Run::with(self.graph_mut(), |graph, run| {
                Ok(party::heal(graph, run, hero, 12))
            })
            .unwrap();
        }
    }

    fn until(&mut self, input: Input, is_so: impl Fn(&Graph) -> bool) -> u32 {
        let mut ticks = 0;
        while !is_so(self.graph()) {
            assert!(ticks < 3_000, "it never came to be");
            self.endure(input);
            ticks += 1;
        }
        ticks
    }

    fn hit(&mut self, enemy: Handle<Node>, damage: f32) {
        let hit = Hit {
            damage,
            push: Vec2::x(),
        };
        Run::with(self.graph_mut(), |graph, run| {
            Enemy::hit(graph, run, enemy, hit)
        })
        .unwrap();
    }

    fn hit_first(&mut self, damage: f32) {
        let (enemy, _) = foes(self.graph()).next().unwrap();
        self.hit(enemy, damage);
    }

    fn fell_all(&mut self) {
        let there = foes(self.graph()).filter(|(_, enemy)| enemy.doing() != Doing::Dying);
        for enemy in there.map(|(node, _)| node).collect::<Vec<_>>() {
            self.hit(enemy, 1e6);
        }
    }

    fn put_heroes(&mut self, place: Vec2) {
        let mode = self.mode();
        Run::with(self.graph_mut(), |graph, run| {
            mode.tunable().move_start(graph, run, place)
        })
        .unwrap();
    }
}
