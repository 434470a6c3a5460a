//! The dungeon's four puzzles.

mod blocks;
mod pieces;

use crate::setups::{change, daily};
use check::headless::Simulation;
use dungeon::puzzle;
use dungeon::puzzle::in_room;
use dungeon::{Contents, DungeonHero, DungeonLevel, Stay, cell_at, enter};
use dungeon_rules::{Depth, Order, Outing, PuzzleKind, Side};
use dungeon_tools::bot::puzzle::{Errand, Errands, bot, plan};
use dungeon_tools::bot::walk;
use fyrox::scene::graph::Graph;
use fyrox::script::ScriptTrait;
use proving_ground::playground::*;
use rules::grid::Cell;
use rules::input::{Button, Input};
use rules::party::PartySize;
use rules::run::{Outcome, Setup};
use rules::seed::Seed;
use sim::Run;
use sim::scripts;

/// Three minutes.
const PATIENCE: usize = 10_800;

fn start(dungeon: &mut Playground, kind: PuzzleKind, seed: u64) -> Simulation<'_> {
    let mut setup = Setup::of_seed(Seed(seed));
    change(&mut setup, |it| it.outing = Outing::Puzzle(kind));
    dungeon.begin(setup)
}

/// Replaces the room, as a door does in a whole dungeon.
fn move_on(run: &mut Simulation, kind: PuzzleKind, order: Order) {
    let stay = Stay {
        contents: Contents::Puzzle(kind),
        order,
        doorway: 0,
    };
    Run::with(run.graph_mut(), |graph, run| enter(graph, run, stay)).unwrap();
}

trait WatchPuzzle {
    fn script<T: ScriptTrait>(&self) -> &T;
    fn is_solved(&self) -> bool;
    fn cell(&self) -> Cell;
    /// Until `choose` gives no input, or the run ends.
    fn follow(&mut self, choose: impl FnMut(&Graph) -> Option<Input>);

    fn run_errands(&mut self, errands: &[Errand]) {
        let mut errands = Errands::new(errands.iter().copied());
        self.follow(|graph| errands.input(graph));
    }

    /// Whether the bot gets out.
    fn finish(&mut self, exit: usize) -> bool;
}

impl WatchPuzzle for Simulation<'_> {
    fn script<T: ScriptTrait>(&self) -> &T {
        in_room(self.graph()).unwrap()
    }

    fn is_solved(&self) -> bool {
        DungeonLevel::of(self.graph()).unwrap().room().is_solved()
    }

    fn cell(&self) -> Cell {
        cell_at(walk::place(self.graph()).unwrap())
    }

    fn follow(&mut self, mut choose: impl FnMut(&Graph) -> Option<Input>) {
        let mut ticks = 0..PATIENCE;
        let choose = |graph: &Graph| ticks.next().and_then(|_| choose(graph));
        self.steer(choose).unwrap();
    }

    fn finish(&mut self, exit: usize) -> bool {
        let mut bot = bot(exit);
        self.follow(|graph| Some(bot(graph)));
        self.result().unwrap().outcome == Outcome::Cleared
    }
}

fn set_speed(run: &mut Simulation, speed: f32) {
    let hero = DungeonLevel::of(run.graph()).unwrap().hero();
    let hero = scripts::of_mut::<DungeonHero>(run.graph_mut(), hero).unwrap();
    *hero.run_speed = speed;
}

#[test]
fn the_bot_solves_every_kind_and_walks_out() {
    let mut dungeon = daily();
    let seeds = std::env::var("PUZZLE_SEEDS").map_or(10, |count| count.parse().unwrap());
    for kind in PuzzleKind::ALL {
        let mut ticks = Vec::new();
        for seed in 0..seeds {
            let mut run = start(&mut dungeon, kind, seed);
            assert!(puzzle::hint(run.graph()).is_some_and(|hint| !hint.is_empty()));
            assert!(run.finish(1), "{kind:?} {seed}: at {:?}", run.cell());
            assert_eq!(puzzle::hint(run.graph()), None);
            ticks.push(run.result().unwrap().ticks);
        }
        ticks.sort();
        let [least, middle, most] = [0, ticks.len() / 2, ticks.len() - 1].map(|at| ticks[at]);
        println!("{kind:?}: {least} to {most} ticks, with a median of {middle}");
    }
}

#[test]
fn the_bot_leaves_a_later_room_by_the_exit_that_it_is_given() {
    let mut dungeon = daily();
    for (seed, kind) in (0..12).zip(PuzzleKind::ALL.into_iter().cycle()) {
        let mut run = start(&mut dungeon, PuzzleKind::ALL[seed % 3], 0);
        run.hold(STILL, 5);
        let mut sides = Side::ALL;
        sides.rotate_left(seed / 3);
        let order = Order {
            seed: Seed(seed as u64),
            entrance: sides[0],
            exits: sides[1..].to_vec(),
            depth: Depth::ALL[seed % 3],
            party: PartySize::ALONE,
        };
        move_on(&mut run, kind, order);
        let exit = 1 + seed % 3;
        assert!(run.finish(exit), "{kind:?} {seed}");
        let doorways = &DungeonLevel::of(run.graph())
            .unwrap()
            .room()
            .plan()
            .doorways;
        assert_eq!(run.cell(), doorways[exit].cell);
    }
}

#[test]
fn the_exit_stays_shut_until_the_puzzle_is_solved() {
    let mut dungeon = daily();
    for kind in PuzzleKind::ALL {
        let mut run = start(&mut dungeon, kind, 1);
        let exit = DungeonLevel::of(run.graph())
            .unwrap()
            .room()
            .plan()
            .doorways[1];
        run.run_errands(&[Errand::GoTo(exit.inside())]);
        let (dx, dy) = exit.side.step();
        run.hold(Input::toward(dx, dy).with(Button::Jump), 60);
        assert_eq!((run.cell(), run.is_solved()), (exit.inside(), false));
    }
}

#[test]
fn a_puzzle_replays_exactly() {
    let mut dungeon = daily();
    for kind in PuzzleKind::ALL {
        let (mut run, mut bot) = (start(&mut dungeon, kind, 2), bot(1));
        let mut inputs = Vec::new();
        run.follow(|graph| Some(bot(graph)).inspect(|&input| inputs.push(input)));
        let result = run.result().unwrap();
        drop(run);
        let mut again = start(&mut dungeon, kind, 2);
        again.play(inputs).unwrap();
        assert_eq!(again.result().unwrap(), result);
    }
}

#[test]
fn a_solved_room_that_is_built_again_shows_its_puzzle_solved() {
    let mut dungeon = daily();
    let edited = dungeon.level.read_again(&dungeon.engine.assets()).unwrap();
    for kind in PuzzleKind::ALL {
        let mut run = start(&mut dungeon, kind, 3);
        run.run_errands(&plan(run.graph()).unwrap());
        run.hold(STILL, 2);
        assert!(run.is_solved());
        *run.graph_mut() = edited.carry_on(run.graph()).unwrap().graph;
        run.hold(STILL, 2);
        let shown = [
            in_room::<puzzle::BrazierPuzzle>(run.graph()).map(|it| it.puzzle().is_solved()),
            in_room::<puzzle::PlatePuzzle>(run.graph()).map(|it| it.puzzle().is_solved()),
            in_room::<puzzle::RunePuzzle>(run.graph()).map(|it| it.puzzle().is_solved()),
            in_room::<puzzle::BlockPuzzle>(run.graph()).map(|it| it.puzzle().is_solved()),
        ];
        assert!(shown.contains(&Some(true)), "{kind:?}");
    }
}
