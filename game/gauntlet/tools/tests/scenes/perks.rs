//! Gauntlet's perks in real levels, and on its screens.

use check::headless::Simulation;
use gauntlet::{Gauntlet, GauntletLevel, GauntletSettings, Hero};
use gauntlet_rules::{CarriedPerks, Progress, Upgrades};
use gauntlet_tools::balance::Campaign;
use pixel::ui::{Menu, MenuInput, Panel, Reaction};
use props::{Hazard, Pulse};
use proving_ground::playground::*;
use rules::course::Distance;
use rules::day::Day;
use rules::grid::Cell;
use rules::input::Input;
use rules::level::LevelKey;
use rules::loadout::Loadout;
use rules::perk::{Owned, PerkId};
use rules::replay::Replay;
use rules::run::{Outcome, Setup};
use rules::save::Save;
use rules::seed::Seed;
use shell::pages::{Action, Desk};
use shell::presented::Presented;
use sim::Run;
use sim::mode::Perked;
use sim::scripts;
use sim::space::Vec2;

/// The hero's hit area passes 14 px from each spike's, and 22 px from each coin's.
const BESIDE_SPIKES: &str = "..^..^..o.\n@........G";

fn owned(perks: &[&str]) -> Vec<Owned> {
    perks.iter().map(|&id| PerkId::from(id).into()).collect()
}

fn setup(hearts: u32, perks: &[&str]) -> Setup {
    let loadout = Loadout::of(&Upgrades { hearts, boosts: 0 }).with(&CarriedPerks(owned(perks)));
    Setup {
        loadout,
        ..Setup::default()
    }
}

fn start<'a>(playground: &'a mut Playground, hearts: u32, perks: &[&str]) -> Simulation<'a> {
    playground.begin(setup(hearts, perks))
}

fn walked<'a>(playground: &'a mut Playground, hearts: u32, perks: &[&str]) -> Simulation<'a> {
    let mut run = start(playground, hearts, perks);
    run.play([RIGHT; 400]).unwrap();
    run
}

fn near_misses(run: &Simulation) -> u64 {
    GauntletLevel::of(run.graph())
        .unwrap()
        .runner()
        .dash()
        .near_misses()
}

fn with_gap(drawing: &str, px: f32) -> Playground {
    Playground::edited(drawing, |draft| {
        inspect::<Hero>(draft)
            .near_miss_gap
            .set_value_and_mark_modified(px / 48.0);
    })
}

#[test]
fn a_near_miss_is_a_hazard_that_passes_within_the_inspectors_gap() {
    for (px, perks, misses) in [
        (13.0, &["daredevil"][..], 0),
        (14.0, &["daredevil"], 2),
        (13.0, &["daredevil", "long_whiskers"], 2),
        // The coin is no hazard.
        (48.0, &["daredevil"], 2),
    ] {
        let mut playground = with_gap(BESIDE_SPIKES, px);
        let run = walked(&mut playground, 0, perks);
        assert_eq!(near_misses(&run), misses, "{px} px");
        assert_eq!(run.life().coins() > 0, misses > 0, "{px} px");
    }
}

#[test]
fn no_speed_skips_a_near_miss_and_going_back_earns_no_more() {
    let mut playground = with_gap("..^..^...........\n@...............G", 16.0);
    let mut fast = setup(0, &["daredevil"]);
    fast.loadout.set(&Upgrades {
        hearts: 0,
        boosts: 20,
    });
    let mut run = playground.begin(fast);
    for input in [RIGHT, Input::toward(-1, 0), RIGHT] {
        run.hold(input, 24);
        assert_eq!(near_misses(&run), 2);
    }
}

#[test]
fn a_hit_is_no_near_miss_and_neither_is_a_trap_at_rest() {
    let mut playground = Playground::drawn("@.^....G");
    assert_eq!(near_misses(&walked(&mut playground, 1, &["daredevil"])), 0);

    for (safe_seconds, misses) in [(60.0, 0), (0.0, 1)] {
        let mut playground = Playground::edited("........\n@......G", |draft| {
            draft
                .place("gauntlet/trap", "Hazards", Cell { x: 2, y: 1 })
                .unwrap();
            inspect::<Hero>(draft)
                .near_miss_gap
                .set_value_and_mark_modified(1.0);
            inspect::<Pulse>(draft)
                .safe_seconds
                .set_value_and_mark_modified(safe_seconds);
        });
        assert_eq!(
            near_misses(&walked(&mut playground, 0, &["daredevil"])),
            misses
        );
    }
}

#[test]
fn a_wider_reach_takes_coins_but_meets_no_more_hazards() {
    let mut playground = Playground::drawn(BESIDE_SPIKES);
    for (perks, coins) in [(&[][..], 0), (&["lodestone"], 1)] {
        let run = walked(&mut playground, 0, perks);
        assert_eq!(
            (run.life().outcome(), run.life().coins()),
            (Some(Outcome::Cleared), coins)
        );
    }
}

#[test]
fn a_narrower_hero_gets_closer_to_a_spike() {
    let mut playground = Playground::drawn("@..^..G");
    let [plain, narrow] =
        [&[][..], &["shrinking_violet"]].map(|perks| walked(&mut playground, 0, perks).hero_px().x);
    assert!(narrow > plain && narrow < plain + 14.4, "{plain} {narrow}");
}

#[test]
fn smashed_hazards_are_gone_even_after_the_level_is_saved_again() {
    let mut playground = Playground::drawn("@.^.^...........^..G");
    let mut run = start(&mut playground, 5, &["wrecking_ball"]);
    run.hold(RIGHT, 100);
    assert_eq!((run.life().hearts(), near_misses(&run)), (5, 0));
    let again = Playground::drawn("@.^.^...........^..oG");
    let scene = again.level.carry_on(run.graph()).unwrap();
    for graph in [run.graph(), &scene.graph] {
        assert_eq!(scripts::all::<Hazard>(graph).count(), 1);
        assert_eq!(GauntletLevel::of(graph).unwrap().runner().perks().len(), 1);
    }
}

#[test]
fn only_as_many_perks_play_as_there_are_slots() {
    let mut playground = Playground::edited("@o..G", |draft| {
        inspect::<GauntletSettings>(draft)
            .perk_slots
            .set_value_and_mark_modified(1);
    });
    assert_eq!(
        walked(&mut playground, 0, &["pinata", "mint_condition"])
            .life()
            .coins(),
        1
    );
    assert_eq!(
        walked(&mut playground, 0, &["mint_condition", "pinata"])
            .life()
            .coins(),
        2
    );
}

#[test]
fn a_replay_from_before_there_were_perks_gives_the_same_state() {
    let mut playground = Playground::of_file("tests/fixtures/gauntlet_v1.rgs");
    let replay = Replay::read("tests/fixtures/gauntlet_v1.replay".as_ref()).unwrap();
    let mut run = playground.begin(replay.setup);
    run.play(replay.inputs.inputs()).unwrap();
    assert_eq!(run.result().unwrap(), replay.result);
}

#[test]
fn a_replay_holds_its_perks_in_their_order() {
    let mut playground = Playground::drawn("@oooo..^..G");
    let (level, folder) = (playground.level.for_replay(), tempfile::tempdir().unwrap());
    let mut run = start(&mut playground, 0, &["breadcrumbs", "gem_cutter"]);
    let inputs = run.play([RIGHT; 400]).unwrap();
    let (setup, result) = (run.run().setup().clone(), run.result().unwrap());
    drop(run);
    let file = folder.path().join("perks.replay");
    Replay {
        level,
        setup,
        result,
        inputs,
        record: None,
    }
    .write(&file)
    .unwrap();

    let mut replay = Replay::read(&file).unwrap();
    for is_the_same in [true, false] {
        let mut run = playground.begin(replay.setup.clone());
        run.play(replay.inputs.inputs()).unwrap();
        assert_eq!(run.result().unwrap() == result, is_the_same);
        let CarriedPerks(mut perks) = replay.setup.loadout.get();
        perks.reverse();
        replay.setup.loadout.set(&CarriedPerks(perks));
    }
}

/// A player at one of Gauntlet's screens.
struct Player {
    panel: Panel,
    assets: sim::assets::Assets,
    save: Save,
    level: LevelKey,
    menu: Menu,
}

impl Player {
    fn at(playground: &Playground, file: &'static str) -> Self {
        let assets = playground.engine.assets();
        Self {
            panel: shell::widgets::load(&assets, game::LINEUP, file)
                .unwrap()
                .strict(),
            assets,
            save: new_save(),
            level: LevelKey::of_path(&playground.level.file),
            menu: Menu::default(),
        }
    }

    fn at_the_stall(playground: &Playground, bank: u64) -> Self {
        let mut player = Self::at(playground, Gauntlet.stall().unwrap().file());
        let progress = player.save.part_mut::<Progress>();
        progress.bank = bank;
        progress.bests.insert(player.level.clone(), Distance::GOAL);
        player
    }

    fn at_desk<T>(&mut self, run: &Simulation, work: impl FnOnce(&mut Panel, &Desk) -> T) -> T {
        let desk = Desk {
            assets: &self.assets,
            save: &self.save,
            home: "".as_ref(),
            today: Day::today(),
            seating: &Default::default(),
            bindings: &Default::default(),
            notes: &Default::default(),
            focus: self.menu.chosen(),
            showing: Some(run.showing(&self.save, &self.level)),
            awaits_name: None,
        };
        work(&mut self.panel, &desk)
    }

    fn look(&mut self, run: &Simulation) {
        self.at_desk(run, |panel, desk| {
            match Gauntlet
                .stall()
                .filter(|stall| stall.file() == panel.file())
            {
                Some(stall) => stall.show(panel, desk).unwrap(),
                None => Gauntlet.show(panel, desk.run().unwrap()).unwrap(),
            }
            panel.lay_out();
        });
    }

    fn bank(&mut self, run: &Simulation) {
        if let Some(change) = self.at_desk(run, |_, desk| {
            Gauntlet.keeper().unwrap().keepsake(desk.run().unwrap())
        }) {
            self.save.apply(&change);
        }
        self.look(run);
    }

    /// Gives whether the button took the click.
    fn click(&mut self, run: &Simulation, button: &str) -> bool {
        self.look(run);
        let at = self.panel.bounds(button).unwrap().center();
        if self.menu.react(&self.panel, MenuInput::Click(at))
            != Some(Reaction::Pressed(button.into()))
        {
            return false;
        }
        for action in self
            .at_desk(run, |_, desk| Gauntlet.stall().unwrap().press(button, desk))
            .unwrap()
        {
            match action {
                Action::Save(change) => self.save.apply(&change),
                Action::Focus(button) => self.menu = Menu::focused_on(&button),
                other => panic!("{other:?}"),
            }
        }
        self.look(run);
        true
    }

    fn text(&self, widget: &str) -> String {
        self.panel.text(widget).unwrap()
    }

    fn owned(&self) -> Vec<String> {
        let count = self.save.part::<Progress>().perks.owned.len();
        (1..=count)
            .map(|slot| self.text(&format!("Own{slot}/Label")))
            .collect()
    }
}

#[test]
fn a_perk_that_fires_pings_and_sounds_and_the_others_stay_dark() {
    let mut playground = Playground::drawn("@.o...........G");
    let mut hud = Player::at(&playground, Gauntlet.screens().hud);
    let mut run = start(&mut playground, 0, &["pinata", "mint_condition"]);
    let settings = GauntletLevel::of(run.graph())
        .unwrap()
        .settings(run.graph())
        .unwrap();
    let sound = (*settings.perk_effect).clone().unwrap();
    let mut sounds = 0;
    while run.life().coins() == 0 {
        run.step(RIGHT).unwrap();
        let cues = Run::of_mut(run.graph_mut()).unwrap().take_cues();
        sounds += cues.iter().filter(|cue| cue.prefab == sound).count();
    }
    hud.look(&run);
    let shown = |hud: &Player| {
        ["Perk1Ping", "Perk2Ping", "Perk2", "Perk3"].map(|name| hud.panel.is_visible(name))
    };
    assert_eq!((sounds, shown(&hud)), (1, [false, true, true, false]));
    assert_eq!(hud.text("Perk2Says"), "×2");
    run.hold(RIGHT, 90);
    hud.look(&run);
    assert_eq!(shown(&hud), [false, false, true, false]);
}

#[test]
fn the_shop_offers_perks_once_a_level_is_cleared() {
    let mut playground = Playground::drawn("@.^..G");
    let mut shop = Player::at(&playground, Gauntlet.screens().results);
    for (hearts, is_offered) in [(0, false), (1, true), (0, true)] {
        shop.bank(&walked(&mut playground, hearts, &[]));
        assert_eq!(shop.panel.is_visible("Stall"), is_offered);
    }
}

#[test]
fn perks_are_bought_put_in_order_and_sold_at_the_inspectors_prices() {
    let mut playground = Playground::edited("@..G", |draft| {
        let settings = inspect::<GauntletSettings>(draft);
        for price in [
            &mut settings.common_perk_price,
            &mut settings.uncommon_perk_price,
            &mut settings.rare_perk_price,
        ] {
            price.set_value_and_mark_modified(7);
        }
        settings.perk_slots.set_value_and_mark_modified(2);
    });
    let mut player = Player::at_the_stall(&playground, 17);
    let run = walked(&mut playground, 0, &[]);
    let bought = ["Buy1", "Buy1", "Buy2", "Buy3"].map(|button| player.click(&run, button));
    assert_eq!(bought, [true, false, true, false]);
    assert_eq!(
        [player.text("Bank"), player.text("Ware3Refusal")],
        ["3", "No free slot"]
    );
    let [first, second] = ["Ware1Name", "Ware2Name"].map(|name| player.text(name));
    assert_eq!(player.owned(), [&*first, &second]);

    assert!(player.click(&run, "Up2"));
    assert_eq!(player.owned(), [&*second, &first]);
    assert_eq!(player.text("About"), player.text("Ware2Description"));
    assert_eq!(
        Gauntlet
            .keeper()
            .unwrap()
            .loadout(&player.save, &player.level)
            .get::<CarriedPerks>()
            .0,
        player.save.part::<Progress>().perks.owned
    );

    assert!(player.click(&run, "Sell1"));
    assert_eq!(player.owned(), [first]);
    assert_eq!(
        [player.text("Bank"), player.text("Ware2Refusal")],
        ["6", "Need 1 more"]
    );
    assert_eq!(player.save.part::<Progress>().perks.found.len(), 2);
}

#[test]
fn arrow_keys_reach_every_button_of_the_stall_and_a_lost_perk_can_be_sold() {
    let mut playground = Playground::drawn("@..G");
    let mut player = Player::at_the_stall(&playground, 0);
    let run = walked(&mut playground, 0, &[]);
    player.save.part_mut::<Progress>().perks.owned = owned(&["gone", "bribe", "pinata", "riposte"]);
    for _ in 0..5 {
        player.look(&run);
        let buttons: Vec<_> = player.panel.buttons().map(|(name, _)| name).collect();
        for &first in &buttons {
            let (mut reached, mut next) = (vec![first], 0);
            while let Some(&from) = reached.get(next) {
                for way in [Vec2::x(), -Vec2::x(), Vec2::y(), -Vec2::y()] {
                    let mut menu = Menu::focused_on(from);
                    menu.react(&player.panel, MenuInput::Move(way));
                    reached.extend(menu.focus(&player.panel).filter(|to| !reached.contains(to)));
                }
                next += 1;
            }
            assert_eq!(
                reached.len(),
                buttons.len(),
                "from {first}, only {reached:?}"
            );
        }
        player.click(&run, "Sell1");
    }
    assert_eq!(player.save.part::<Progress>().perks.owned, []);
}

#[test]
fn a_perk_that_outlasts_the_run_keeps_its_count_in_the_save_and_no_other_does() {
    let mut playground = Playground::drawn("@^..o..^..G");
    let mut shop = Player::at(&playground, Gauntlet.screens().results);
    let perks = ["coin_soup", "old_scars"];
    shop.save.part_mut::<Progress>().perks.owned = owned(&perks);
    shop.bank(&walked(&mut playground, 1, &perks));
    let counts = shop
        .save
        .part::<Progress>()
        .perks
        .owned
        .iter()
        .map(|perk| perk.me.count);
    assert_eq!(Vec::from_iter(counts), [0, 1]);
}

#[test]
fn a_perk_lent_for_trying_works_at_once_and_banks_nothing() {
    let mut playground = Playground::drawn("@.o....o..G");
    let mut shop = Player::at(&playground, Gauntlet.screens().results);
    let mut run = playground.start();
    run.hold(RIGHT, 50);
    Run::with(run.graph_mut(), |graph, run| {
        Gauntlet.grant(graph, run, &"mint_condition".into())
    })
    .unwrap();
    run.play([RIGHT; 200]).unwrap();
    shop.bank(&run);
    assert_eq!((run.life().coins(), shop.save), (3, new_save()));
}

#[test]
fn a_balance_trial_measures_each_perk_in_the_real_level() {
    let mut playground = Playground::drawn("@.oo..G");
    let campaign = Campaign::play(&mut playground.engine, &playground.level, Seed(0)).unwrap();
    let of = |id: &str| campaign.trial.perks[&id.into()];
    assert_eq!(
        (campaign.trial.plain.coins, of("mint_condition").alone.coins),
        (2, 4)
    );
    assert!(of("mint_condition").fired && !of("pinata").fired);
}
