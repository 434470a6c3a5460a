use props::Coin;
use proving_ground::playground::*;
use rules::leaderboard::Verification;
use rules::replay::{Author, Change, Merit, Replay, Tape};
use rules::run::{Outcome, Setup};
use sim::recorded::{place_of_spot, spot_of};

trait Recording: Sized {
    fn recorded(&mut self, setup: Setup, ticks: u32) -> Replay;
    fn verified(&mut self, replay: &Replay) -> Verification;
}

impl Recording for Playground {
    fn recorded(&mut self, setup: Setup, ticks: u32) -> Replay {
        let mut run = self.engine.start(&self.level, setup).unwrap();
        let (mut bot, mut ticks) = (game::TOOLBOX.bot(&run).unwrap(), 0..ticks);
        let inputs = run.steer(|graph| ticks.next().map(|_| bot(graph))).unwrap();
        let replay = run.replay(&self.level, inputs, Author::Bot).unwrap();
        Replay::from_bytes(&replay.to_bytes().unwrap(), u32::MAX >> 8).unwrap()
    }

    fn verified(&mut self, replay: &Replay) -> Verification {
        check::verify::verify(&mut self.engine, &self.level, replay, || {}).unwrap()
    }
}

fn with_inputs(
    replay: &Replay,
    change: impl Fn(usize, rules::input::Input) -> rules::input::Input,
) -> Replay {
    let mut inputs = Tape::default();
    (replay.inputs.inputs().enumerate()).for_each(|(tick, it)| inputs.push(change(tick, it)));
    Replay {
        inputs,
        ..replay.clone()
    }
}

#[test]
fn a_run_of_every_mode_has_checkpoints_and_verifies() {
    drop(engine());
    for &mode in game::ROSTER.modes {
        let mut playground = Playground::of_file(&sim::mode::level_files(mode)[0]);
        let has_bot = game::TOOLBOX.bot(&playground.start()).is_ok();
        let replay = match has_bot {
            true => playground.recorded(Setup::default(), 620),
            false => playground.cleared(),
        };
        let found = playground.verified(&replay);
        assert!(
            found.verified && found.changed.is_empty(),
            "{}",
            mode.name()
        );
        let due = replay.result.ticks as usize / 300;
        assert!(replay.checkpoints().len() >= due, "{}", mode.name());
        let has_ghosts = ["gauntlet", "re", "dungeon", "descent"].contains(&mode.name());
        assert_eq!(replay.ghost().is_some(), has_ghosts, "{}", mode.name());
    }
}

#[test]
fn verify_names_the_first_checkpoint_after_an_altered_input() {
    let mut playground = Playground::of_file(LEVELS[2]);
    let replay = playground.recorded(Setup::default(), 950);
    let altered = with_inputs(&replay, |tick, it| {
        if (560..600).contains(&tick) {
            STILL
        } else {
            it
        }
    });
    let found = playground.verified(&altered);
    assert_eq!(
        (found.verified, found.diverges_at, found.changed),
        (false, Some(600), vec![])
    );

    let mut haunted = replay.clone();
    haunted.record.as_mut().unwrap().log.path = Default::default();
    let found = playground.verified(&haunted);
    assert_eq!((found.verified, found.diverges_at), (false, None));
}

#[test]
fn a_replay_of_a_changed_level_says_so_and_keeps_its_ghost() {
    let mut before = Playground::drawn("@..o.....G");
    let replay = before.recorded(Setup::default(), 600);
    let mut after = Playground::edited("@..o.....G", |draft| *inspect::<Coin>(draft).value = 9);
    let found = after.verified(&replay);
    assert_eq!(
        (found.verified, found.changed),
        (false, vec![Change::Level])
    );

    let mut run = before.start();
    run.play(replay.inputs.inputs().take(40)).unwrap();
    let spot = replay.ghost().unwrap().at(40).unwrap().heroes[0].unwrap();
    assert_eq!(spot, spot_of(run.run().focus()));
    assert!((place_of_spot(spot) - run.run().focus()).norm() < 0.05);
}

#[test]
fn in_gauntlet_the_further_death_is_the_better_run() {
    let merit = |drawing| {
        let mut playground = Playground::drawn(drawing);
        let mut run = (playground.engine.start(&playground.level, Setup::default())).unwrap();
        let inputs = run.play([RIGHT; 900]).unwrap();
        let replay = run
            .replay(&playground.level, inputs, Author::Player)
            .unwrap();
        replay.record.unwrap().merit
    };
    let [rich, far, clear] = ["@ooo^.........G", "@..........^..G", "@.............G"].map(merit);
    assert!(rich < far && far < clear && matches!(clear, Merit::Cleared { .. }));
}

#[test]
fn a_days_clear_has_a_board_a_split_for_each_room_and_a_small_file() {
    let mut playground = Playground::of_file("data/levels/dungeon/1_daily.rgs");
    let seed = rules::seed::Seed(20261225);
    let replay = playground.recorded(Setup::of_seed(seed), 108_000);
    assert_eq!(replay.result.outcome, Outcome::Cleared);
    let board = dungeon_rules::board::board_of(&replay).unwrap();
    assert_eq!(board.route(), "2026-12-25/normal/1");
    assert_eq!(
        dungeon_rules::board::contest_of(board),
        replay.record.as_ref().unwrap().contest
    );
    let (splits, plan) = (replay.splits(), dungeon_rules::plan::Plan::of(seed));
    assert_eq!(splits.len(), plan.rooms.len());
    assert_eq!(
        (splits[0].name.as_str(), splits[splits.len() - 1].ticks),
        ("Entrance", replay.result.ticks)
    );
    assert!(replay.to_bytes().unwrap().len() < 100_000);
}

#[test]
fn a_race_from_the_start_of_a_level_keeps_a_journey_that_has_got_further() {
    use shell::presented::Presented;
    let mut playground = Playground::of_file("data/levels/re/1_first_deaths.rgs");
    let proof = Replay::read(&playground.level.file.with_extension("replay")).unwrap();
    let (level, mut save) = (
        rules::level::LevelKey::of_path(&playground.level.file),
        new_save(),
    );
    let mut run = playground.start();
    let mut inputs = proof.inputs.inputs();
    while sim::splits(run.graph(), &re::Re).unwrap().is_empty() {
        run.step(inputs.next().unwrap()).unwrap();
    }
    for lanterns in [1, 5] {
        let change = re::Re
            .keeper()
            .unwrap()
            .milestone(&run.showing(&save, &level));
        change.inspect(|it| save.apply(it));
        let journey = save.part::<re_rules::ReProgress>().journey(&level);
        assert_eq!(journey.checkpoints.len(), lanterns);
        let checkpoints = vec![Default::default(); 5];
        save.part_mut::<re_rules::ReProgress>().journeys.insert(
            level.clone(),
            re_rules::Journey {
                checkpoints,
                ..Default::default()
            },
        );
    }
}
