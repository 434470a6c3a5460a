use super::*;
use check::content::Content;
use check::toolbox::ModeTools;
use props::Checkpoint;
use re::{BotHint, Graveyard};
use re_rules::{Best, Journey, Medal, ReProgress};
use re_tools::ReTools;
use rules::level::LevelKey;
use rules::loadout::Loadout;
use rules::replay::Replay;
use rules::run::{Outcome, RunResult, Setup};
use rules::save::Save;
use sim::mode::level_files;
use sim::space::tile_at;

fn shipped() -> impl Iterator<Item = Playground> {
    drop(engine());
    level_files(&Re).into_iter().map(Playground::of_file)
}

/// The others double back, and are left to their proofs and to the search.
fn with_hints() -> Vec<Playground> {
    let suits = |it: &Playground| ReTools.suits_bot(Content::of(&it.level.scene.graph));
    let levels = Vec::from_iter(shipped().filter(suits));
    assert!(levels.len() >= 3);
    levels
}

/// Stops early once `is_done` holds.
fn bot_plays(run: &mut Simulation, ticks: u32, is_done: impl Fn(&ReLevel) -> bool) -> RunResult {
    let (mut bot, mut ticks) = (ReTools.bot().unwrap()(run).unwrap(), 0..ticks);
    run.steer(|graph| {
        ticks
            .next()
            .filter(|_| !is_done(ReLevel::of(graph).unwrap()))
            .map(|_| bot(graph))
    })
    .unwrap();
    run.result().unwrap()
}

#[test]
fn each_levels_replay_clears_it_at_par() {
    for Playground { mut engine, level } in shipped() {
        let replay = Replay::read(&level.file.with_extension("replay")).unwrap();
        let mut run = engine.start(&level, Setup::default()).unwrap();
        run.play(replay.inputs.inputs()).unwrap();
        assert_eq!(
            run.result().unwrap(),
            replay.result,
            "{}: after tuning, run ./dev record",
            level.file.display()
        );
        assert_eq!(
            (replay.result.outcome, replay.result.deaths),
            (Outcome::Cleared, *run.level().par)
        );
        assert!(*run.level().par > 0);
    }
}

#[test]
fn the_bot_clears_each_level_that_has_hints_at_par() {
    for mut playground in with_hints() {
        let mut run = playground.start();
        let result = bot_plays(&mut run, 12_000, |_| false);
        assert_eq!(
            (result.outcome, result.deaths),
            (Outcome::Cleared, *run.level().par)
        );
    }
}

#[test]
fn with_corpses_off_the_bot_fails_just_the_sections_that_are_meant_to_need_them() {
    for (
        number,
        Playground {
            mut engine,
            mut level,
        },
    ) in with_hints().into_iter().enumerate()
    {
        let graph = &mut level.scene.graph;
        let (graveyard, _) = scripts::all::<Graveyard>(graph).next().unwrap();
        *scripts::of_mut::<Graveyard>(graph, graveyard)
            .unwrap()
            .most_corpses = 0;
        let mut checkpoints: Vec<_> = scripts::all::<Checkpoint>(graph)
            .map(|(node, _)| tile_at(place_of(&graph[node])))
            .collect();
        checkpoints.sort_by_key(|tile| tile.x);
        let hints: Vec<_> = scripts::all::<BotHint>(graph)
            .map(|(node, _)| tile_at(place_of(&graph[node])).x)
            .collect();
        let needs_corpses = |section| {
            hints
                .iter()
                .any(|&hint| checkpoints.iter().filter(|tile| tile.x < hint).count() == section)
        };
        assert!(needs_corpses(0) && (number > 0 || checkpoints.len() >= 7));

        for section in 0..=checkpoints.len() {
            let journey = Journey {
                checkpoints: checkpoints[..section].iter().map(|&it| it.into()).collect(),
                ..Journey::default()
            };
            let setup = Setup {
                loadout: Loadout::of(&journey),
                ..Setup::default()
            };
            let mut run = engine.start(&level, setup).unwrap();
            let is_through =
                |level: &ReLevel| level.is_cleared() || level.journey().checkpoints.len() > section;
            bot_plays(&mut run, 1_800, is_through);
            assert_eq!(
                is_through(run.level()),
                !needs_corpses(section),
                "{}, section {}",
                level.file.display(),
                section + 1
            );
        }
    }
}

#[test]
fn with_no_hints_the_bot_jumps_bridges_and_builds_a_step_but_passes_no_sealed_goal() {
    let outcome = |drawing| {
        let result = bot_plays(&mut level(drawing).start(), 4_000, |_| false);
        (result.outcome, result.deaths)
    };
    assert_eq!(
        outcome("#.......##.......#\n#.@.....##.....G.#\n####^^######^^####"),
        (Outcome::Cleared, 0)
    );
    assert_eq!(
        outcome("#.@...........G.#\n######^^^^^######"),
        (Outcome::Cleared, 1)
    );
    assert_eq!(
        outcome("#.G\n####\n####\n####....@.#\n###########"),
        (Outcome::Cleared, 1)
    );
    assert_eq!(
        outcome("#.....###\n#.@...#G#\n#########").0,
        Outcome::Timeout
    );
}

#[test]
fn a_run_is_resumed_at_its_checkpoint_and_its_clear_is_saved_with_a_medal() {
    let Playground { mut engine, level } = edited("#@..C........G#\n###############", |draft| {
        let level = inspect::<ReLevel>(draft);
        (*level.par, *level.silver) = (0, 2);
    });
    let (mut save, key) = (new_save(), LevelKey::of_path(&level.file));
    let mut panels = [Re.screens().hud, Re.screens().results].map(|file| {
        shell::widgets::load(&engine.assets(), engine.lineup, file)
            .unwrap()
            .strict()
    });
    let mut leave = |run: &Simulation, save: &mut Save| {
        save.apply(&keeper().keepsake(&run.showing(save, &key)).unwrap());
        for panel in &mut panels {
            Re.show(panel, &run.showing(save, &key)).unwrap();
            panel.lay_out();
        }
        let [hud, results] = &panels;
        [
            hud.text("Deaths"),
            hud.text("Par"),
            results.text("Retry/Label"),
            Some(keeper().record(save, &key).line),
        ]
        .map(Option::unwrap)
    };

    let mut run = engine.start(&level, Setup::default()).unwrap();
    run.hold(RIGHT, 60);
    run.step(GIVE_UP).unwrap();
    assert_eq!(
        leave(&run, &mut save),
        ["1", "Par 0", "Resume", "Resume at section 2"]
    );
    drop(run);

    let mut run = engine
        .start(
            &level,
            Setup {
                loadout: keeper().loadout(&save, &key),
                ..Setup::default()
            },
        )
        .unwrap();
    assert_eq!((run.square(), run.deaths()), (Vec2::new(4.0, 1.0), 1));
    hold_until(&mut run, RIGHT, |run| run.level().is_cleared());
    assert_eq!(
        leave(&run, &mut save),
        ["1", "Par 0", "Play again", "Silver: 1 death"]
    );
    assert_eq!(
        save.part::<ReProgress>().bests[&key],
        Best {
            deaths: 1,
            medal: Medal::Silver
        }
    );
}

#[test]
fn a_bare_sketch_has_sky_to_jump_in_and_a_pit_with_no_floor_kills() {
    let mut playground = bare("@....#......G\n########..###");
    let result = bot_plays(&mut playground.start(), 1_000, |_| false);
    assert_eq!((result.outcome, result.deaths), (Outcome::Cleared, 0));

    let mut playground = bare("@........G\n##.....###");
    let mut run = playground.start();
    hold_until(&mut run, RIGHT, |run| run.deaths() == 1);
    assert!(run.corpses().is_empty());
}

#[test]
fn a_checkpoint_is_not_reached_from_the_floor_above() {
    let mut playground = level("#@........G#\n############\n#....C.....#\n############");
    let mut run = playground.start();
    hold_until(&mut run, RIGHT, |run| run.level().is_cleared());
    assert!(run.level().journey().checkpoints.is_empty());
}

#[test]
fn no_jump_clears_the_first_obstacle() {
    let mut playground = Playground::of_file("data/levels/re/1_first_deaths.rgs");
    for run_up in 40..90 {
        let mut run = playground.start();
        run.hold(RIGHT, run_up);
        hold_until(&mut run, RIGHT.with(Button::Jump), |run| run.deaths() > 0);
        assert!(
            run.level().journey().checkpoints.is_empty(),
            "a jump after {run_up} ticks got across"
        );
    }
}
