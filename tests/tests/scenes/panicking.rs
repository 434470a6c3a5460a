//! A made-up mode whose code panics, while it is being tuned and while it is not.

use crate::windowless::{end_if, lend, log, play, tick};
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::graph::SceneGraph;
use fyrox::plugin::error::{GameError, GameResult};
use fyrox::plugin::{Plugin, PluginContext};
use fyrox::scene::{Scene, base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder};
use fyrox::script::{ScriptContext, ScriptTrait};
use proving_ground::playground::*;
use rules::launch::{Launch, Opening};
use shell::Game;
use shell::lineup::Lineup;
use shell::presented::{Presented, Screens};
use sim::declared::ScriptList;
use sim::mode::{LevelCard, Mode, Standing};
use sim::roster::Roster;
use sim::{Behaviour, Run, Tick, scripts};
use std::cell::Cell;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Culprit {
    Behaviour,
    PlainScript,
    Judge,
}

thread_local! {
    static FAULT: Cell<Option<Culprit>> = const { Cell::new(None) };
}

const FAULTY_LINE: u32 = line!() + 2;
fn work(by: Culprit) {
    assert!(FAULT.get() != Some(by), "{by:?} is at fault");
}

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1f0f0e-6c1b-4d5e-8a53-3a6e0b7c9d11")]
struct Counter {
    ticks: u32,
}

impl Behaviour for Counter {
    fn tick(&mut self, _: &mut Tick) -> GameResult {
        self.ticks += 1;
        work(Culprit::Behaviour);
        Ok(())
    }
}

sim::impl_script!(Counter);

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1f0f0e-6c1b-4d5e-8a53-3a6e0b7c9d12")]
struct PlainCounter {
    ticks: u32,
}

impl ScriptTrait for PlainCounter {
    fn on_update(&mut self, _: &mut ScriptContext) -> GameResult {
        self.ticks += 1;
        work(Culprit::PlainScript);
        Ok(())
    }
}

struct Maze;

impl Mode for Maze {
    fn name(&self) -> &'static str {
        "maze"
    }

    fn title(&self) -> &'static str {
        "Maze"
    }

    fn register(&self, scripts: &ScriptList) {
        scripts
            .add::<Counter>("Counter")
            .add::<PlainCounter>("Plain Counter");
    }

    fn card(&self, root: &Node) -> Option<LevelCard> {
        let card = LevelCard {
            title: "Maze".into(),
            picture: None,
        };
        root.has_script::<Counter>().then_some(card)
    }

    fn start(&self, _: &mut Graph, _: &mut Run) -> Result<(), String> {
        Ok(())
    }

    fn judge(&self, _: &mut Graph, _: &mut Run) -> GameResult {
        work(Culprit::Judge);
        Ok(())
    }

    fn standing(&self, _: &Graph) -> Result<Standing, GameError> {
        Ok(Standing {
            outcome: None,
            score: 0,
            deaths: 0,
        })
    }

    fn state(&self, _: &Graph) -> Result<Vec<u8>, GameError> {
        Ok(Vec::new())
    }
}

impl Presented for Maze {
    fn screens(&self) -> Screens {
        let any = "data/ui/assisted.ui";
        Screens {
            intro: None,
            hud: any,
            results: any,
            lab: None,
        }
    }
}

const LINEUP: Lineup = Lineup {
    roster: Roster {
        modes: &[&Maze],
        perks: &[],
        scripts: game::ROSTER.scripts,
    },
    modes: &[&Maze],
    off_the_title: &[],
};

fn game_in(home: &Path) -> Game {
    let (mut scene, file, mut visitor) = (Scene::new(), home.join("maze.rgs"), Visitor::new());
    let root = scene.graph.get_root();
    scene.graph[root].add_script(Counter::default());
    scene.graph[root].add_script(PlainCounter::default());
    let camera = BaseBuilder::new().with_script(scripts::FollowCamera::default());
    PivotBuilder::new(camera).build(&mut scene.graph);
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_file(&file).unwrap();
    let launch = Launch {
        opening: Opening::Level(file),
        home: home.into(),
        ..Launch::default()
    };
    Game::new(
        LINEUP,
        launch,
        <_>::default(),
        <_>::default(),
        <_>::default(),
    )
}

fn counted(context: &PluginContext) -> [u32; 2] {
    let mut graphs = context.scenes.iter().map(|it| &it.graph);
    let graph = graphs.find(|it| Run::of(it).is_ok()).unwrap();
    let root = graph.root();
    [
        scripts::of::<Counter>(graph, root).unwrap().ticks,
        scripts::of::<PlainCounter>(graph, root).unwrap().ticks,
    ]
}

const LAST_GOOD_TICK: u32 = 3;
const PAUSED_FRAMES: u32 = 10;

#[test]
fn while_tuning_a_panic_pauses_the_run_and_a_reload_goes_on_from_there() {
    let _project = engine();
    for culprit in [Culprit::Behaviour, Culprit::PlainScript, Culprit::Judge] {
        let (home, log, mut paused_frames) = (tempfile::tempdir().unwrap(), log(), 0);
        let game = game_in(home.path()).surviving_panics();
        play(game, move |game, context| {
            let now = tick(context).unwrap_or(0);
            if now == LAST_GOOD_TICK {
                FAULT.set(Some(culprit));
            } else if FAULT.get().is_some() {
                assert_eq!(now, LAST_GOOD_TICK + 1);
                paused_frames += 1;
                if paused_frames == PAUSED_FRAMES {
                    let told = format!("Panicked: {}:{FAULTY_LINE}: {culprit:?} is at", file!());
                    assert!(
                        log.try_iter().any(|it| it.content.contains(&told)),
                        "{told}"
                    );
                    FAULT.set(None);
                    game.on_loaded(lend(context)).unwrap();
                }
            }
            let is_done = now == 2 * LAST_GOOD_TICK;
            assert!(!is_done || (paused_frames, counted(context)) == (PAUSED_FRAMES, [now; 2]));
            end_if(is_done)
        });
        assert!(!home.path().join("replays/last.replay").exists());
    }
}

#[test]
#[should_panic(expected = "Behaviour is at fault")]
fn anywhere_else_a_panic_is_a_crash() {
    let (_project, home) = (engine(), tempfile::tempdir().unwrap());
    FAULT.set(Some(Culprit::Behaviour));
    play(game_in(home.path()), |_, context| {
        end_if(tick(context) > Some(LAST_GOOD_TICK))
    });
}
