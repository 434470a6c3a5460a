use check::headless::Simulation;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::pivot::PivotBuilder;
use gauntlet::Descent;
use gauntlet::descent::{Deck, DescentLevel, Season, Stock};
use gauntlet_rules::descent::{Dealer, DepthBoards, LEVEL_ID, Records, Slot};
use gauntlet_rules::{Progress, Upgrades};
use gauntlet_tools::descent::{Diver, Habits, Plans};
use proving_ground::player::Player;
use proving_ground::playground::*;
use rules::day::Day;
use rules::input::{Input, Switch, Switches};
use rules::leaderboard::{BoardId, Ranked};
use rules::loadout::Loadout;
use rules::replay::{Author, Replay, Tape};
use rules::run::{Outcome, Setup};
use rules::save::{Save, SaveFormat};
use rules::seed::Seed;
use shell::pages::Action;
use shell::presented::Presented;
use shell::showing::Lab;
use sim::{Run, scripts};

const LEVEL: &str = "data/levels/descent/1_descent.rgs";
const DAY: u64 = 20_261_225;
const SHOPPER: Habits = Habits {
    misjudges: false,
    buys_hearts: true,
    takes_perks: true,
};

fn root<'a>(run: &'a Simulation) -> &'a DescentLevel {
    DescentLevel::of(run.graph()).unwrap()
}

fn dive(run: &mut Simulation, diver: &mut Diver, depth: u32) -> Tape {
    let goes_on = |it: &DescentLevel| it.depth() < depth;
    run.steer(|graph| goes_on(DescentLevel::of(graph).ok()?).then(|| diver.steer(graph))?)
        .unwrap()
}

fn shopper() -> Diver {
    Diver::new(Plans::default(), SHOPPER)
}

#[test]
fn a_days_run_takes_its_gifts_by_inputs_alone_and_goes_on_its_board() {
    let Playground { mut engine, level } = Playground::of_file(LEVEL);
    let setup = Setup {
        seed: Seed(DAY),
        loadout: Loadout::of(&Upgrades {
            hearts: 9,
            boosts: 9,
        }),
    };
    let mut run = engine.start(&level, setup).unwrap();
    assert_eq!(
        root(&run).life().hearts(),
        3,
        "nothing that was bought comes along"
    );
    let inputs = dive(&mut run, &mut shopper(), 300);
    let (end, replay) = (
        root(&run),
        run.replay(&level, inputs, Author::Player).unwrap(),
    );
    assert_eq!((end.depth(), end.hits(), end.floor()), (300, 0, 4));
    assert_eq!(end.runner().perks().len(), 3, "one from each landing");
    assert!(end.life().hearts() > 3 && end.price_of_a_heart() > 12);
    drop(run);
    let found = check::verify::verify(&mut engine, &level, &replay, || {}).unwrap();
    assert!(found.verified && found.splits.len() == 3);

    let (board, record) = (
        BoardId::of_depth(Day::of_seed(Seed(DAY)).unwrap()),
        replay.record.clone().unwrap(),
    );
    assert_eq!(game::ROSTER.board_of(&replay), Ok(board));
    assert_eq!(game::ROSTER.contest(board), record.contest);
    assert_eq!(record.level_id.unwrap().0, LEVEL_ID);
    let refusal = |spoil: fn(&mut Replay)| {
        let mut spoiled = replay.clone();
        spoil(&mut spoiled);
        DepthBoards.board_of(&spoiled).unwrap_err()
    };
    assert!(refusal(|it| it.setup.seed = Seed(7)).contains("no day's"));
    assert!(refusal(|it| it.result.score = 49).contains("before 50 m"));
    assert!(refusal(|it| it.result.ticks += 1).contains("its time"));
    assert!(refusal(|it| it.record.as_mut().unwrap().assisted = true).contains("slower"));
    let with_lab = |it: &mut Replay| {
        let switches = Switches::default().flipped(Switch::First);
        it.inputs.push(Input { switches, ..STILL });
        it.result.ticks += 1;
    };
    assert!(refusal(with_lab).contains("lab"));
}

#[test]
fn the_scene_stays_small_and_near_its_origin_however_deep_the_run_goes() {
    let mut playground = Playground::of_file(LEVEL);
    let (mut run, mut diver) = (
        playground.seeded(3),
        Diver::new(Plans::default(), Habits::default()),
    );
    for depth in (100..=1_200).step_by(100) {
        dive(&mut run, &mut diver, depth);
        assert_eq!((root(&run).depth(), root(&run).hits()), (depth, 0));
        let (pieces, room) = (root(&run).corridor().laid().len(), run.graph().capacity());
        assert!(
            pieces <= 4 && room < 1_000,
            "{pieces} and {room} at {depth} m"
        );
    }
    assert!(run.run().focus().x.abs() < 200.0);
}

#[test]
fn the_way_back_ends_at_the_edge_of_the_view() {
    let mut playground = Playground::of_file("data/pieces/fixed/landing.rgs");
    let mut run = playground.start();
    run.hold(RIGHT, 900);
    let (depth, edge) = (root(&run).depth(), run.run().bounds().max.x);
    run.hold(Input::toward(-1, 0), 900);
    assert_near(run.run().focus().x, edge - 0.3, 0.05);
    assert!(edge < -20.0 && root(&run).depth() == depth);
}

#[test]
fn a_day_keeps_its_corridor_when_the_pieces_change_and_a_later_season_begins() {
    let Playground { engine, mut level } = Playground::of_file(LEVEL);
    let assets = engine.assets();
    let names = |level: &sim::Level, seed| {
        let (deck, mut dealer) = (Deck::of(&level.scene.graph, Seed(seed)), Dealer::default());
        let cards = deck.cards();
        let slots = (0..10).map(|_| dealer.deal(Seed(seed), &cards, 4).unwrap().slot);
        let files = slots.filter_map(|slot| match slot {
            Slot::Piece(id) => assets.file_with_id(id.parse().unwrap()),
            _ => None,
        });
        Vec::from_iter(files.map(|it| it.file_stem().unwrap().to_string_lossy().into_owned()))
    };
    let seeds = [DAY, DAY + 1, 5];
    let before = seeds.map(|seed| names(&level, seed));
    assert_eq!(
        before[0].join(" "),
        "first_steps two_tracks trap_lines warm_vents rolling_stone belfry alcoves thorn_garden"
    );
    assert!(Deck::of(&level.scene.graph, Seed(DAY)).cards().len() >= 30);

    let (graph, mut season) = (&mut level.scene.graph, Season::default());
    let added = assets.tiled_prefab("data/templates/new/piece.rgs".as_ref());
    (*season.first_day, *season.pieces) = ("2026-12-26".into(), vec![added.ok()]);
    *scripts::of_mut::<Stock>(graph, graph.get_root())
        .unwrap()
        .pieces = season.pieces.to_vec();
    PivotBuilder::new(BaseBuilder::new().with_script(season)).build(graph);
    graph.update_hierarchical_data();
    let after = seeds.map(|seed| names(&level, seed));
    assert_eq!(after[0], before[0]);
    assert!(after[1..].iter().flatten().all(|it| it == "piece"));
}

#[test]
fn a_run_goes_on_from_its_doorway_when_the_level_is_saved_under_it() {
    let Playground { mut engine, level } = Playground::of_file(LEVEL);
    let mut run = engine.start(&level, Setup::default()).unwrap();
    dive(&mut run, &mut shopper(), 130);
    let piece = root(&run).corridor().piece_at(run.run().focus()).unwrap();
    let scene = level.carry_on(run.graph()).unwrap();
    let (carried, place) = (
        DescentLevel::of(&scene.graph).unwrap(),
        Run::of(&scene.graph).unwrap().focus(),
    );
    let same = carried.corridor().piece_at(place).unwrap();
    assert_eq!((place, same.number), (piece.doorway(), piece.number));
    assert_eq!(
        scene.graph[same.node].resource(),
        run.graph()[piece.node].resource()
    );
    assert_eq!(
        (carried.depth(), carried.runner()),
        (130, root(&run).runner())
    );
    let pieces = scripts::all::<gauntlet::descent::Piece>(&scene.graph).count();
    assert_eq!(pieces, carried.corridor().laid().len());
}

#[test]
fn a_fall_keeps_its_depth_banks_its_coins_and_shows_how_far_the_flag_was() {
    let mut playground = Playground::of_file(LEVEL);
    let (mut player, screens) = (Player::at(&playground, LEVEL), Descent.screens());
    let mut coins = 0;
    for (depth, spur) in [
        (60, "A flag now"),
        (20, "short of your flag"),
        (130, "deeper than ever"),
    ] {
        let mut run = playground.seeded(DAY);
        Run::with(run.graph_mut(), |graph, run| {
            Descent.decorate(graph, run, &player.save, &player.level, Lab::Closed)
        })
        .unwrap();
        dive(&mut run, &mut shopper(), depth);
        let showing = run.showing(&player.save, &player.level);
        let mut hud = player.see(screens.hud, Some(&run));
        Descent.show(&mut hud, &showing).unwrap();
        hud.lay_out();
        assert_eq!(hud.text("Depth"), Some(format!("{depth} m")));

        let kept = Descent.keeper().unwrap().keepsake(&showing).unwrap();
        let banked = Descent.keeper().unwrap().donation(&showing).unwrap();
        player.save.apply(&kept);
        player.save.apply(&banked);
        coins += root(&run).life().coins();
        let mut results = player.see(screens.results, Some(&run));
        Descent
            .show(&mut results, &run.showing(&player.save, &player.level))
            .unwrap();
        results.lay_out();
        assert!(results.text("Spur").unwrap().contains(spur), "{spur}");
        assert!(results.is_visible("Standings"));
    }
    assert!(coins > 0 && player.save.part::<Progress>().bank == coins);
    let (records, day) = (player.save.part::<Records>(), Day::of_seed(Seed(DAY)));
    let best = |day| records.best(&player.level, day, Default::default());
    assert_eq!(
        [None, day, day.and_then(Day::next)].map(best),
        [Some(130), Some(130), None]
    );

    let mut run = playground.seeded(1);
    run.play((0..20_000).map(|tick| Input::toward(1, [0, 1, 0, -1][tick / 45 % 4])))
        .unwrap();
    assert_eq!(run.result().unwrap().outcome, Outcome::Died);
    let again = player
        .pages
        .press(screens.results, "Retry", &player.desk(Some(&run)));
    assert!(matches!(&again.unwrap()[..], [Action::Play(it)] if Day::of_seed(it.seed).is_none()));
}

#[test]
fn the_saved_parts_open() {
    let stored = include_bytes!("../../../../../tests/fixtures/save_v4_descent.json");
    let formats = [SaveFormat::of::<Records>(), SaveFormat::of::<Progress>()];
    let save = Save::parse(stored, &formats).unwrap();
    let progress = save.part::<Progress>();
    let records = save.part::<Records>();
    assert_eq!(
        (records.deepest(|_| true), records.deepest(|_| false)),
        (512, 0)
    );
    assert!(progress.without_gear && progress.medals.values().any(|it| it.no_hits));
}
