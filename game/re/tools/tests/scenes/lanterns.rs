//! Lanterns that kill, and journeys in a level that has been revised.

use super::*;
use props::Checkpoint;
use re_rules::{Medal, ReProgress};
use rules::level::LevelKey;
use rules::run::{Aid, Outcome, Setup};
use rules::save::Save;
use shell::presented::LevelRecord;
use sim::Run;
use sim::space::move_to;

const SHAFT: &str = "#@.C......G#\n######.#####\n######.#####\n######C#####\n######.#####\n######*#####\n############";
const TWO_LANTERNS: &str = "#@..C....C.....G#\n#################";

/// A player's save, kept up as the window does.
struct Saved(Save);

impl Default for Saved {
    fn default() -> Self {
        Self(new_save())
    }
}

impl Saved {
    fn key() -> LevelKey {
        LevelKey::of_path("a.rgs".as_ref())
    }

    fn start<'a>(&self, playground: &'a mut Playground) -> Simulation<'a> {
        playground.begin(Setup {
            loadout: keeper().loadout(&self.0, &Self::key()),
            ..Setup::default()
        })
    }

    fn hold(&mut self, run: &mut Simulation, input: Input, ticks: usize) {
        for _ in 0..ticks {
            run.step(input).unwrap();
            let change = keeper().milestone(&run.showing(&self.0, &Self::key()));
            change.inspect(|change| self.0.apply(change));
        }
    }

    /// Its lanterns' columns, and its deaths.
    fn journey(&self) -> (Vec<i32>, u32) {
        let journey = self.0.part::<ReProgress>().journey(&Self::key());
        (
            journey.checkpoints.iter().map(|it| it.x).collect(),
            journey.deaths,
        )
    }

    fn at_the_second_lantern(playground: &mut Playground) -> Self {
        let mut saved = Self::default();
        let mut run = saved.start(playground);
        saved.hold(&mut run, RIGHT, 90);
        saved.hold(&mut run, GIVE_UP, 1);
        assert_eq!(saved.journey(), (vec![4, 9], 1));
        saved
    }
}

fn notices(run: &mut Simulation) -> String {
    Run::of_mut(run.graph_mut())
        .unwrap()
        .take_notices()
        .concat()
}

fn lantern_at(playground: &Playground, column: f32) -> Handle<Node> {
    let graph = &playground.level.scene.graph;
    let mut lanterns = scripts::all::<Checkpoint>(graph).map(|(node, _)| node);
    let is_there = |node: &_| mirror(place_of(&graph[*node])).x == column;
    lanterns.find(is_there).unwrap()
}

#[test]
fn a_lantern_over_a_saw_gives_way_to_the_one_before_and_is_not_saved() {
    let (mut playground, mut saved) = (level(SHAFT), Saved::default());
    let mut run = saved.start(&mut playground);
    while run.square().x < 5.6 {
        saved.hold(&mut run, Input { x: 1, ..STILL }, 1);
    }
    while run.level().journey().checkpoints.len() < 2 {
        let towards = if run.square().x < 6.0 { 1 } else { -1 };
        saved.hold(&mut run, Input::toward(towards, 0), 1);
    }
    saved.hold(&mut run, STILL, 600);
    assert_eq!(saved.journey(), (vec![3], 1));
    assert_eq!((run.square().x.round(), run.deaths()), (3.0, 1));
    assert!(notices(&mut run).contains("back at the one before"));
}

#[test]
fn a_save_that_holds_a_deadly_lantern_is_mended() {
    for (drawing, lantern) in [
        (
            "#...C......#\n#..........#\n#@..*.....G#\n############",
            (4, 3),
        ),
        ("#@........G#\n####C#######\n####.#######", (4, 1)),
    ] {
        let (mut playground, mut saved) = (level(drawing), Saved::default());
        let journey = saved
            .0
            .part_mut::<ReProgress>()
            .journeys
            .entry(Saved::key())
            .or_default();
        let (x, y) = lantern;
        journey.checkpoints = vec![rules::grid::Cell { x, y }.into()];
        let mut run = saved.start(&mut playground);
        assert_eq!(run.square().x, 4.0);
        saved.hold(&mut run, STILL, 600);
        assert_eq!((run.square().x.round(), run.deaths()), (1.0, 0));
        assert!(
            saved.0.part::<ReProgress>().journeys.is_empty(),
            "{drawing}"
        );
    }
}

#[test]
fn a_start_that_kills_at_once_ends_the_run() {
    let mut playground = level("#@#...G#\n#*######\n########");
    let mut run = playground.start();
    run.hold(STILL, 300);
    assert_eq!(run.result().unwrap().outcome, Outcome::Died);
    assert!(notices(&mut run).contains("start kills you"));
}

#[test]
fn running_into_a_saw_beside_a_lantern_again_and_again_keeps_the_lantern() {
    let (mut playground, mut saved) = (level("#@..C.*...G#\n############"), Saved::default());
    let mut run = saved.start(&mut playground);
    saved.hold(&mut run, RIGHT, 300);
    let (lanterns, deaths) = saved.journey();
    assert!(lanterns == [4] && deaths > 10, "{deaths}");
}

#[test]
fn a_journey_follows_its_lanterns_when_they_are_moved_in_the_editor() {
    let mut playground = level(TWO_LANTERNS);
    let mut saved = Saved::at_the_second_lantern(&mut playground);
    for (from, to) in [(9.0, 13.0), (4.0, 9.0)] {
        let (node, graph) = (
            lantern_at(&playground, from),
            &mut playground.level.scene.graph,
        );
        move_to(graph, node, mirror(Vec2::new(to, 1.0)));
        graph.update_hierarchical_data();
    }
    let mut run = saved.start(&mut playground);
    saved.hold(&mut run, STILL, 1);
    assert_eq!(
        (saved.journey(), notices(&mut run)),
        ((vec![9, 13], 1), String::new())
    );
    assert_eq!(run.square().x, 13.0);
}

#[test]
fn a_journey_goes_on_in_a_level_that_is_sketched_again() {
    for (drawing, lanterns, notice) in [
        ("#@.C.....C.....G#", vec![3, 9], ""),
        ("#@..C.........CG#", vec![4], "from the one before"),
        ("#@............CG#", vec![], "begin at the start"),
    ] {
        let saved = Saved::at_the_second_lantern(&mut level(TWO_LANTERNS));
        let mut playground = level(&format!("{drawing}\n#################"));
        let mut run = saved.start(&mut playground);
        let reached = run.level().journey().checkpoints.iter().map(|it| it.x);
        assert_eq!(Vec::from_iter(reached), lanterns);
        assert_eq!(run.square().x, *lanterns.last().unwrap_or(&1) as f32);
        let told = notices(&mut run);
        assert!(
            told.contains(notice) && told.is_empty() == notice.is_empty(),
            "{told}"
        );
    }
}

#[test]
fn a_journey_that_was_slowed_earns_an_assisted_medal_when_it_is_resumed() {
    let (mut playground, mut saved) = (level(TWO_LANTERNS), Saved::default());
    let mut run = saved.start(&mut playground);
    Run::of_mut(run.graph_mut()).unwrap().mark_assisted();
    saved.hold(&mut run, RIGHT, 60);
    drop(run);
    let mut run = saved.start(&mut playground);
    hold_until(&mut run, RIGHT, |run| run.level().is_cleared());
    let (save, key) = (&mut saved.0, Saved::key());
    save.apply(&keeper().keepsake(&run.showing(save, &key)).unwrap());
    let medals = Aid::ALL.map(|aid| {
        save.part::<ReProgress>()
            .best(&key, aid)
            .map(|best| best.medal)
    });
    assert_eq!(medals, [None, Some(Medal::Gold)]);
    assert_eq!(
        keeper().record(save, &key),
        LevelRecord::new("Gold, assisted", true)
    );
}
