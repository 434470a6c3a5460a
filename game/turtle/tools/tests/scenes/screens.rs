use super::*;
use check::headless::Headless;
use pixel::ui::{Menu, MenuInput, Panel};
use rules::level::LevelKey;
use shell::presented::{Keeper, Presented};
use shell::showing::{Lab, Showing};
use sim::Run;
use turtle::{Shell, Stock, TurtleRun};
use turtle_rules::{ShellId, TurtleProgress};

fn keeper() -> &'static dyn Keeper {
    TurtleRun.keeper().unwrap()
}

fn screen(engine: &Headless, file: &'static str) -> Panel {
    shell::widgets::load(&engine.assets(), engine.lineup, file)
        .unwrap()
        .strict()
}

fn texts<const N: usize>(panel: &mut Panel, showing: &Showing, names: [&str; N]) -> [String; N] {
    TurtleRun.show(panel, showing).unwrap();
    panel.lay_out();
    names.map(|name| panel.text(name).unwrap())
}

#[test]
fn a_run_pays_a_tenth_into_its_own_wallet_and_sets_the_high_score_unless_it_is_tuned() {
    let (mut sea, key) = (calm_sea(), LevelKey::of_path(LEVEL.as_ref()));
    *tweak::<Stock>(&mut sea).goals = None;
    let mut panel = screen(&sea.engine, TurtleRun.screens().results);
    let mut save = new_save();
    for (is_tuned, best, wallet) in [(true, "0", "95"), (false, "956", "190")] {
        let mut run = sea.start();
        run.hold(STILL, 3_600);
        Run::with(run.graph_mut(), |graph, run| {
            if is_tuned {
                run.mark_tuned();
            }
            TurtleRun.decorate(graph, run, &save, &key, Lab::Closed)
        })
        .unwrap();
        save.apply(&keeper().keepsake(&run.showing(&save, &key)).unwrap());
        let names = ["Score", "Multiplier", "Paid", "Best", "Wallet"];
        assert_eq!(
            texts(&mut panel, &run.showing(&save, &key), names),
            ["956", "x2.59", "+95", best, wallet]
        );
        assert_eq!(panel.is_visible("NewBest"), !is_tuned);
    }
    assert_eq!(keeper().record(&save, &key).line, "High score 956");
    *save.part_mut() = TurtleProgress::default();
    assert_eq!(save, new_save(), "it changed another mode's part");
}

#[test]
fn both_shops_sell_six_shells_in_any_order_to_arrow_keys_alone() {
    let (mut sea, key) = (sea(), LevelKey::of_path(LEVEL.as_ref()));
    let screens = TurtleRun.screens();
    let shops = [(screens.intro.unwrap(), "Play"), (screens.results, "Retry")];
    let shops = shops.map(|(file, start)| (screen(&sea.engine, file), start));
    let run = sea.start();
    for (mut panel, start) in shops {
        let mut save = new_save();
        texts(&mut panel, &run.showing(&save, &key), []);
        assert!(panel.is_visible("Shell1/Worn") && !panel.is_enabled("Shell2"));

        save.part_mut::<TurtleProgress>().wallet = 2_301;
        let mut menu = Menu::focused_on(start);
        let mut go = |panel: &Panel, x, y| {
            menu.react(panel, MenuInput::Move(Vec2::new(x, y)));
            menu.focus(panel).unwrap().to_owned()
        };
        go(&panel, 0.0, 1.0);
        let mut button = (0..6).map(|_| go(&panel, 1.0, 0.0)).last().unwrap();
        for row in (0..7).rev() {
            let change = keeper().purchase(&button, &run.showing(&save, &key));
            save.apply(&change.unwrap());
            texts(&mut panel, &run.showing(&save, &key), []);
            assert_eq!(button, format!("Shell{}", row + 1));
            let worn = (1..=7).filter(|it| panel.is_visible(&format!("Shell{it}/Worn")));
            assert_eq!(Vec::from_iter(worn), [row + 1]);
            button = go(&panel, -1.0, 0.0);
        }
        let progress = save.part::<TurtleProgress>();
        assert_eq!((progress.wallet, progress.owned.len()), (1, 6));
        assert_eq!(go(&panel, 0.0, -1.0), start);
    }
}

#[test]
fn a_slowed_run_is_paid_and_has_a_high_score_of_its_own() {
    let (mut sea, key) = (calm_sea(), LevelKey::of_path(LEVEL.as_ref()));
    let (mut save, mut run) = (new_save(), sea.start());
    Run::of_mut(run.graph_mut()).unwrap().mark_assisted();
    run.hold(STILL, 300);
    save.apply(&keeper().keepsake(&run.showing(&save, &key)).unwrap());
    let progress = save.part::<TurtleProgress>();
    assert!(progress.high_scores.is_empty() && progress.wallet == 5);
    assert_eq!(keeper().record(&save, &key).line, "50, assisted");
}

#[test]
fn a_bought_shell_stays_bought_when_the_rows_and_the_shop_are_reordered_and_a_copy_is_not() {
    let (mut sea, key) = (sea(), LevelKey::of_path(LEVEL.as_ref()));
    let mut panel = screen(&sea.engine, TurtleRun.screens().results);
    let mut save = new_save();
    let progress = save.part_mut::<TurtleProgress>();
    (progress.owned, progress.worn) = ([ShellId::Row(1)].into(), ShellId::Row(1));
    let graph = &mut sea.level.scene.graph;
    let [moss, coral, golden] = ["Moss", "Coral", "Golden"].map(|name| {
        graph
            .find_by_name_from_root(&format!("{name} shell"))
            .unwrap()
            .0
    });
    for (node, row) in [(moss, 2), (coral, 1)] {
        *scripts::of_mut::<Shell>(graph, node).unwrap().row = row;
    }
    let (settings, copy) = (graph[moss].parent(), graph.copy_single_node(moss));
    let copy = graph.add_node(copy);
    graph.remove_node(golden);
    graph.link_nodes(copy, settings);
    graph.link_nodes(moss, settings);

    let run = sea.start();
    save.apply(&keeper().milestone(&run.showing(&save, &key)).unwrap());
    assert_eq!(keeper().milestone(&run.showing(&save, &key)), None);
    texts(&mut panel, &run.showing(&save, &key), []);
    let with =
        |part| Vec::from_iter((1..=7).filter(|it| panel.is_visible(&format!("Shell{it}/{part}"))));
    assert_eq!((with("Worn"), with("Owned")), (vec![7], vec![1]));
}

#[test]
fn a_goal_shows_before_during_and_after_a_run_and_then_pays_and_makes_way() {
    let (mut sea, key) = (calm_sea(), LevelKey::of_path(LEVEL.as_ref()));
    let files = TurtleRun.screens();
    let [mut intro, mut hud, mut results] =
        [files.intro.unwrap(), files.hud, files.results].map(|it| screen(&sea.engine, it));
    let (mut save, mut run) = (new_save(), sea.start());
    let names = ["Goal1Count", "Goal3Label", "Goal3Count"];
    let seen = texts(&mut intro, &run.showing(&save, &key), names);
    assert_eq!(seen, ["0/15", "Swim for 30 seconds in one run", "0/30"]);

    let mut cheers = |run: &mut Simulation, ticks| {
        run.hold(STILL, ticks);
        let cues = Run::with(run.graph_mut(), |graph, run| {
            TurtleRun.decorate(graph, run, &save, &key, Lab::Closed)?;
            Ok(run.take_cues().len())
        });
        texts(&mut hud, &run.showing(&save, &key), []);
        let bars = ["Goal1Bar", "Goal3Bar"].map(|it| (hud.size(it).x / 10.0).round());
        (bars, cues.unwrap(), hud.is_visible("Goal3Met"))
    };
    run.hold(rules::input::Input::toward(0, 1), 1);
    assert_eq!(cheers(&mut run, 1_000), ([1.0, 8.0], 0, false));
    assert_eq!(cheers(&mut run, 800), ([1.0, 15.0], 1, true));
    assert_eq!(cheers(&mut run, 1).1, 0);

    save.apply(&keeper().keepsake(&run.showing(&save, &key)).unwrap());
    let names = ["Goal1Count", "Goal3Reward", "Goal3Next", "Paid", "Wallet"];
    let seen = texts(&mut results, &run.showing(&save, &key), names);
    let next = "Dodge just in time 3 times";
    assert_eq!(seen, ["1/15", "+15", next, "+36", "51"]);
    drop(run);
    let run = sea.start();
    let seen = texts(
        &mut intro,
        &run.showing(&save, &key),
        ["Goal1Count", "Goal3Label"],
    );
    assert_eq!(seen, ["1/15", next]);
}

#[test]
fn every_goals_title_has_room_on_every_screen() {
    let (mut sea, files) = (sea(), TurtleRun.screens());
    let mut panels = [files.hud, files.results].map(|it| screen(&sea.engine, it));
    let run = sea.start();
    let goals = Stock::of(run.graph()).unwrap().goal_list();
    assert!(goals.len() >= 20);
    for (goal, at) in goals.iter().flat_map(|it| [(it, 0), (it, 1)]) {
        panels[at].set_text("Goal1Label", &goal.title);
        panels[at].lay_out();
        assert!(panels[at].has_room_for_text("Goal1Label"), "{}", goal.title);
    }
}
