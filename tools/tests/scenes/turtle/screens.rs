use super::*;
use game::mode::{Lab, Mode, Showing};
use game::sim::Run;
use game::turtle::{Shell, TurtleRun};
use game::ui::{Menu, MenuInput, Panel};
use rules::level::LevelKey;
use rules::save::Save;
use rules::turtle::ShellId;

fn texts<const N: usize>(panel: &mut Panel, showing: &Showing, names: [&str; N]) -> [String; N] {
    TurtleRun.show(panel, showing).unwrap();
    panel.lay_out();
    names.map(|name| panel.text(name).unwrap())
}

#[test]
fn a_run_pays_a_tenth_into_its_own_wallet_and_sets_the_high_score_unless_it_is_tuned() {
    let (mut sea, key) = (calm_sea(), LevelKey::of_path(LEVEL.as_ref()));
    let mut panel = Panel::load(&sea.engine.assets(), TurtleRun.screens().results).unwrap();
    let mut save = Save::default();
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
        save.apply(&TurtleRun.keepsake(&run.showing(&save, &key)).unwrap());
        let names = ["Score", "Multiplier", "Paid", "Best", "Wallet"];
        assert_eq!(
            texts(&mut panel, &run.showing(&save, &key), names),
            ["956", "x2.59", "+95", best, wallet]
        );
        assert_eq!(panel.is_visible("NewBest"), !is_tuned);
    }
    assert_eq!(TurtleRun.record(&save, &key).0, "High score 956");
    assert_eq!(save.gauntlet, Save::default().gauntlet);
}

#[test]
fn both_shops_sell_six_shells_in_any_order_to_arrow_keys_alone() {
    let (mut sea, key) = (sea(), LevelKey::of_path(LEVEL.as_ref()));
    let (assets, screens) = (sea.engine.assets(), TurtleRun.screens());
    let run = sea.start();
    for (file, start) in [(screens.intro.unwrap(), "Play"), (screens.results, "Retry")] {
        let mut panel = Panel::load(&assets, file).unwrap();
        let mut save = Save::default();
        texts(&mut panel, &run.showing(&save, &key), []);
        assert!(panel.is_visible("Shell1/Worn") && !panel.is_enabled("Shell2"));

        save.turtle.wallet = 2_301;
        let mut menu = Menu::focused_on(start);
        let mut go = |panel: &Panel, x, y| {
            menu.react(panel, MenuInput::Move(Vec2::new(x, y)));
            menu.focus(panel).unwrap().to_owned()
        };
        go(&panel, 0.0, 1.0);
        let mut button = (0..6).map(|_| go(&panel, 1.0, 0.0)).last().unwrap();
        for row in (0..7).rev() {
            let change = TurtleRun.purchase(&button, &run.showing(&save, &key));
            save.apply(&change.unwrap());
            texts(&mut panel, &run.showing(&save, &key), []);
            assert_eq!(button, format!("Shell{}", row + 1));
            let worn = (1..=7).filter(|it| panel.is_visible(&format!("Shell{it}/Worn")));
            assert_eq!(Vec::from_iter(worn), [row + 1]);
            button = go(&panel, -1.0, 0.0);
        }
        assert_eq!((save.turtle.wallet, save.turtle.owned.len()), (1, 6));
        assert_eq!(go(&panel, 0.0, -1.0), start);
    }
}

#[test]
fn a_slowed_run_is_paid_and_has_a_high_score_of_its_own() {
    let (mut sea, key) = (calm_sea(), LevelKey::of_path(LEVEL.as_ref()));
    let (mut save, mut run) = (Save::default(), sea.start());
    Run::of_mut(run.graph_mut()).unwrap().mark_assisted();
    run.hold(STILL, 300);
    save.apply(&TurtleRun.keepsake(&run.showing(&save, &key)).unwrap());
    assert!(save.turtle.high_scores.is_empty() && save.turtle.wallet == 5);
    assert_eq!(TurtleRun.record(&save, &key).0, "50, assisted");
}

#[test]
fn a_bought_shell_stays_bought_when_the_rows_and_the_shop_are_reordered_and_a_copy_is_not() {
    let (mut sea, key) = (sea(), LevelKey::of_path(LEVEL.as_ref()));
    let mut panel = Panel::load(&sea.engine.assets(), TurtleRun.screens().results).unwrap();
    let mut save = Save::default();
    (save.turtle.owned, save.turtle.worn) = ([ShellId::Row(1)].into(), ShellId::Row(1));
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
    save.apply(&TurtleRun.milestone(&run.showing(&save, &key)).unwrap());
    assert_eq!(TurtleRun.milestone(&run.showing(&save, &key)), None);
    texts(&mut panel, &run.showing(&save, &key), []);
    let with =
        |part| Vec::from_iter((1..=7).filter(|it| panel.is_visible(&format!("Shell{it}/{part}"))));
    assert_eq!((with("Worn"), with("Owned")), (vec![7], vec![1]));
}
