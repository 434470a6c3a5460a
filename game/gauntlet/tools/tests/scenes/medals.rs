use check::headless::Simulation;
use gauntlet::{Gauntlet, GauntletLevel};
use gauntlet_rules::{Medal, Progress};
use proving_ground::playground::*;
use rules::level::LevelKey;
use rules::proof::Answer;
use rules::run::{Aid, Setup};
use rules::save::Save;
use shell::presented::{Keeper, Presented};
use std::time::Duration;

fn keeper() -> &'static dyn Keeper {
    Gauntlet.keeper().unwrap()
}

fn bank(run: &Simulation, save: &mut Save, level: &LevelKey) {
    save.apply(&keeper().keepsake(&run.showing(save, level)).unwrap());
}

#[test]
fn the_bot_wins_gold_and_the_medal_for_no_hits_in_every_level() {
    let mut save = new_save();
    for file in LEVELS {
        let Playground { mut engine, level } = Playground::of_file(file);
        let inquiry = check::prove::Inquiry {
            scope: check::prove::Scope::Verdict,
            ..Duration::from_secs(600).into()
        };
        let check = game::TOOLBOX.clear_check(&mut engine, &level, None, inquiry, &mut |_| {});
        let Answer::Cleared { replay, .. } = check.unwrap().answer else {
            panic!("{file} is not cleared");
        };
        let mut run = engine.start(&level, Setup::default()).unwrap();
        run.play(replay.inputs.inputs()).unwrap();
        bank(&run, &mut save, &level.key);
        assert_eq!(
            keeper().record(&save, &level.key).badges,
            ["Gold", "Flawless"],
            "{file}"
        );
        let [bronze, silver, gold] = GauntletLevel::of(run.graph()).unwrap().medal_times().0;
        assert!(gold < silver && silver < bronze, "{file}");
    }
}

#[test]
fn only_a_clear_with_no_gear_wins_a_medal_and_the_shop_takes_the_gear_off() {
    let mut playground = Playground::edited("@.......G", |draft| {
        let level = inspect::<GauntletLevel>(draft);
        level.bronze_seconds.set_value_and_mark_modified(9);
        level.gold_seconds.set_value_and_mark_modified(2);
    });
    let (mut save, key, assets) = (
        new_save(),
        playground.level.key.clone(),
        playground.engine.assets(),
    );
    save.part_mut::<Progress>().upgrades.boosts = 5;
    let mut play = |save: &mut Save, wait, button: Option<&str>| {
        let mut run = playground.begin(Setup {
            loadout: keeper().loadout(save, &key),
            ..Setup::default()
        });
        run.hold(STILL, wait);
        run.hold(RIGHT, 200);
        bank(&run, save, &key);
        let shop = shell::widgets::load(&assets, game::LINEUP, Gauntlet.screens().results);
        let mut shop = shop.unwrap().strict();
        Gauntlet.show(&mut shop, &run.showing(save, &key)).unwrap();
        shop.lay_out();
        if let Some(button) = button {
            save.apply(&keeper().purchase(button, &run.showing(save, &key)).unwrap());
        }
        let held = save.part::<Progress>().medals_of(&key, Aid::Unaided);
        (
            held.and_then(|it| it.for_time),
            shop.text("MedalWords").unwrap(),
        )
    };
    assert_eq!(
        play(&mut save, 0, Some("Gear")),
        (None, "Medals need your gear off".into())
    );
    let (held, words) = play(&mut save, 100, None);
    assert!(
        held == Some(Medal::Bronze) && words.ends_with("Gold in 0:02"),
        "{words}"
    );
    assert_eq!(play(&mut save, 0, None).0, Some(Medal::Gold));
    save.part_mut::<Progress>().bank = 5;
    assert_eq!(play(&mut save, 900, Some("BuyHeart")).0, Some(Medal::Gold));
    assert!(!save.part::<Progress>().without_gear);
}
