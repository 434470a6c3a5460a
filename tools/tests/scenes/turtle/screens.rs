use super::*;
use game::mode::{Lab, Mode, Showing};
use game::sim::Run;
use game::turtle::TurtleRun;
use game::ui::{Menu, MenuInput, Panel};
use rules::level::LevelKey;
use rules::save::Save;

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
            assert!(save.turtle.worn == row && panel.is_visible(&format!("{button}/Worn")));
            button = go(&panel, -1.0, 0.0);
        }
        assert_eq!((save.turtle.wallet, save.turtle.owned.len()), (1, 6));
        assert_eq!(go(&panel, 0.0, -1.0), start);
    }
}
