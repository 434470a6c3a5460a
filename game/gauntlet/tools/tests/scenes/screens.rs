use check::headless::Simulation;
use gauntlet::Gauntlet;
use gauntlet_rules::Progress;
use pixel::ui::Panel;
use proving_ground::playground::*;
use rules::input::{Input, Switch, Switches};
use rules::level::LevelKey;
use rules::save::Save;
use shell::presented::Presented;
use shell::showing::Lab;
use sim::Run;
use sim::space::mirror;

/// Three coins, and a spike that kills 46% of the way along.
const SHORT_RUN: &str = "@ooo......^.........G";

struct Screen {
    panel: Panel,
    save: Save,
    level: LevelKey,
}

impl Screen {
    fn new(playground: &Playground, file: &'static str) -> Self {
        Self {
            panel: shell::widgets::load(&playground.engine.assets(), game::LINEUP, file)
                .unwrap()
                .strict(),
            save: new_save(),
            level: LevelKey::of_path(&playground.level.file),
        }
    }

    fn bank(&mut self, run: &Simulation) {
        self.save.apply(
            &Gauntlet
                .keeper()
                .unwrap()
                .keepsake(&run.showing(&self.save, &self.level))
                .unwrap(),
        );
    }

    fn show<const N: usize>(&mut self, run: &Simulation, widgets: [&str; N]) -> [String; N] {
        let showing = run.showing(&self.save, &self.level);
        Gauntlet.show(&mut self.panel, &showing).unwrap();
        self.panel.lay_out();
        widgets.map(|name| self.panel.text(name).unwrap())
    }

    fn hearts_shown(&self) -> usize {
        (1..=8)
            .filter(|heart| self.panel.is_visible(&format!("Hearts{heart}")))
            .count()
    }
}

#[test]
fn the_hud_shows_hearts_coins_the_bank_and_the_best() {
    let mut playground = Playground::drawn(SHORT_RUN);
    let mut hud = Screen::new(&playground, Gauntlet.screens().hud);
    let mut run = playground.start();
    run.hold(RIGHT, 200);
    hud.bank(&run);
    hud.show(&run, []);
    assert_eq!(hud.hearts_shown(), 0);
    drop(run);

    let mut run = playground.start_with(2, 0);
    run.hold(RIGHT, 30);
    assert_eq!(hud.show(&run, ["Coins", "Bank", "Best"]), ["2", "3", "46%"]);
    assert_eq!(hud.hearts_shown(), 3);
    drop(run);

    let run = playground.start_with(40, 0);
    assert_eq!(hud.show(&run, ["HeartCount"]), ["41/41"]);
    assert!(hud.panel.is_visible("HeartCount") && hud.hearts_shown() == 1);
}

#[test]
fn a_flag_stands_where_the_best_run_ended() {
    let mut playground = Playground::drawn(SHORT_RUN);
    let mut hud = Screen::new(&playground, Gauntlet.screens().hud);
    let mut flags = |hud: &mut Screen| {
        let mut run = playground.start();
        let cues = Run::with(run.graph_mut(), |graph, run| {
            Gauntlet
                .decorate(graph, run, &hud.save, &hud.level, Lab::Closed)
                .map(|()| run.take_cues())
        });
        run.hold(RIGHT, 200);
        hud.bank(&run);
        (
            cues.unwrap()
                .iter()
                .map(|cue| mirror(cue.place) * 48.0)
                .collect::<Vec<_>>(),
            run.hero_px(),
        )
    };
    let (none, death) = flags(&mut hud);
    let (one, _) = flags(&mut hud);
    assert_eq!((none.len(), one.len()), (0, 1));
    assert_near((one[0] - death).norm(), 0.0, 1.0);
}

#[test]
fn a_tuned_run_sets_no_record() {
    let mut playground = Playground::drawn(SHORT_RUN);
    let mut hud = Screen::new(&playground, Gauntlet.screens().hud);
    let mut run = playground.start();
    Run::of_mut(run.graph_mut()).unwrap().mark_tuned();
    run.hold(RIGHT, 200);
    hud.bank(&run);
    assert_eq!(hud.show(&run, ["Bank", "Best"]), ["3", "0%"]);
}

#[test]
fn the_shop_sums_up_the_run_and_sells_only_what_can_be_paid_for() {
    let mut playground = Playground::drawn(SHORT_RUN);
    let mut shop = Screen::new(&playground, Gauntlet.screens().results);
    let mut run = playground.start();
    run.hold(RIGHT, 200);
    shop.bank(&run);
    let enabled =
        |shop: &Screen| ["BuyHeart", "BuyBoost"].map(|button| shop.panel.is_enabled(button));
    assert_eq!(
        shop.show(
            &run,
            [
                "Summary",
                "BuyHeart/Label",
                "BuyBoost/Label",
                "BuyHeartRefusal"
            ]
        ),
        [
            "Run 1: 46% of the way, 3 coins banked",
            "5",
            "3",
            "Need 2 more"
        ]
    );
    assert_eq!(enabled(&shop), [false, true]);

    shop.save.part_mut::<Progress>().bank = 70;
    for button in ["BuyHeart"].into_iter().chain(["BuyBoost"; 25]) {
        shop.save.apply(
            &Gauntlet
                .keeper()
                .unwrap()
                .purchase(button, &run.showing(&shop.save, &shop.level))
                .unwrap(),
        );
    }
    assert_eq!(
        shop.show(
            &run,
            ["Bank", "HeartsOwned", "BoostsOwned", "BuyBoostRefusal"]
        ),
        [
            "5",
            "Owned 1 · start with 2",
            "Owned 20 of 20 · 1000 px/s",
            "Sold out"
        ]
    );
    assert_eq!(enabled(&shop), [true, false]);
}

#[test]
fn the_lab_shows_the_pixels_per_look() {
    let mut playground = Playground::drawn(SHORT_RUN);
    let mut lab = Screen::new(&playground, Gauntlet.screens().lab.unwrap());
    let mut run = playground.start();
    let mut switches = Switches::default();
    for (switch, per_look, tunnels) in [
        (Switch::First, "16.7 px per look", false),
        (Switch::Second, "83.3 px per look", true),
    ] {
        switches = switches.flipped(switch);
        run.step(Input { switches, ..STILL }).unwrap();
        assert_eq!(
            lab.show(&run, ["Switch1/Label", "PerLook"]),
            ["1  Speed: 5000 px/s", per_look]
        );
        assert_eq!(lab.panel.is_visible("Tunnels"), tunnels);
    }
}

#[test]
fn a_slowed_run_banks_its_coins_and_has_a_best_of_its_own() {
    let mut playground = Playground::drawn(SHORT_RUN);
    let mut hud = Screen::new(&playground, Gauntlet.screens().hud);
    let mut run = playground.start();
    Run::of_mut(run.graph_mut()).unwrap().mark_assisted();
    run.hold(RIGHT, 200);
    hud.bank(&run);
    assert_eq!(hud.show(&run, ["Bank", "Best"]), ["3", "46%"]);
    assert_eq!(
        Gauntlet
            .keeper()
            .unwrap()
            .record(&hud.save, &hud.level)
            .line,
        "Best 46%, assisted"
    );
    drop(run);
    assert_eq!(hud.show(&playground.start(), ["Best"]), ["0%"]);
}
