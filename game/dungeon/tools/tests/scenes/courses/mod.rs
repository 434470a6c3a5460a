//! The dungeon's hero and its jump courses.

mod hero;
mod layout;
mod levers;
mod pieces;
mod proof;

use check::headless::Simulation;
use dungeon::course::CourseKit;
use dungeon::{DungeonHero, DungeonLevel};
use dungeon_rules::Order;
use dungeon_rules::course::{Course, Point, Step, Tuning};
use dungeon_tools::bot::walk;
use dungeon_tools::prove::courses::setup;
use fyrox::scene::graph::Graph;
use proving_ground::playground::Playground;
use rules::input::Input;
use rules::party::PartySize;
use rules::seed::Seed;
use sim::Run;
use sim::scripts;
use sim::space::{Vec2, mirror};

fn course_of(seed: u64, tuning: &Tuning) -> Course {
    Course::lay_out(&Order::by_itself(Seed(seed), PartySize::ALONE), tuning).unwrap()
}

fn tune_hero(playground: &mut Playground, tune: impl FnOnce(&mut DungeonHero)) {
    let graph = &mut playground.level.scene.graph;
    let (hero, _) = scripts::the_one::<DungeonHero>(graph, "hero").unwrap();
    tune(scripts::of_mut(graph, hero).unwrap());
}

/// The first seed in whose course `find` finds something, and that thing.
fn seed_with<T>(playground: &mut Playground, find: impl Fn(&Course) -> Option<T>) -> (u64, T) {
    (0..50)
        .find_map(|seed| Some((seed, find(start(playground, seed).course())?)))
        .unwrap()
}

fn start(playground: &mut Playground, seed: u64) -> Simulation<'_> {
    playground.begin(setup(Seed(seed), PartySize::ALONE))
}

fn world(point: Point) -> Vec2 {
    mirror(point.into())
}

fn along(step: Step) -> Input {
    let [x, y] = [0, 1].map(|axis| (step.to[axis] - step.from[axis]) as i32);
    Input::toward(x, y)
}

fn hero_in(graph: &Graph) -> &DungeonHero {
    DungeonHero::of(graph).unwrap()
}

trait InCourse {
    fn course(&self) -> &Course;
    fn hero(&self) -> &DungeonHero;
    fn now(&self) -> u32;
    fn is_solved(&self) -> bool;
    fn keep(&mut self, input: Input, ticks: u32);
    /// Holds an input for as long as something is so, and gives the ticks that that took.
    fn keep_while(&mut self, input: Input, is_so: impl Fn(&Graph) -> bool) -> u32;
    /// On the nearest safe tile, and then on foot.
    fn put_hero(&mut self, point: Point);
}

impl InCourse for Simulation<'_> {
    fn course(&self) -> &Course {
        CourseKit::of(self.graph()).unwrap().course()
    }

    fn hero(&self) -> &DungeonHero {
        hero_in(self.graph())
    }

    fn now(&self) -> u32 {
        Run::of(self.graph()).unwrap().tick()
    }

    fn is_solved(&self) -> bool {
        DungeonLevel::of(self.graph()).unwrap().room().is_solved()
    }

    fn keep(&mut self, input: Input, ticks: u32) {
        self.play((0..ticks).map(|_| input)).unwrap();
    }

    fn keep_while(&mut self, input: Input, is_so: impl Fn(&Graph) -> bool) -> u32 {
        let mut ticks = 0..1_000;
        self.steer(|graph| is_so(graph).then(|| ticks.next().map(|_| input).unwrap()))
            .unwrap();
        ticks.start
    }

    fn put_hero(&mut self, point: Point) {
        let mode = self.mode();
        Run::with(self.graph_mut(), |graph, run| {
            mode.tunable().move_start(graph, run, world(point))
        })
        .unwrap();
        let mut ticks = 0..100;
        self.steer(|graph| ticks.next().and(walk::toward(graph, world(point))))
            .unwrap();
    }
}
