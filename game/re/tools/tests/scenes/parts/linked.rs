//! Teleporters, keys and locks.

use super::*;
use check::content::Content;
use props::{Lock, Teleporter};
use re_rules::ReProgress;
use rules::level::LevelKey;
use rules::run::Setup;

const TWO_ROOMS: &str = "############\n#....#.....#\n#....#.....#\n#@.T.#.T..G#\n############";

fn warnings(playground: &Playground) -> Vec<String> {
    let content = Content::of(&playground.level.scene.graph);
    let warnings = game::TOOLBOX.warnings(content, &playground.engine.engine.resource_manager);
    warnings.into_iter().map(|it| it.message).collect()
}

#[test]
fn a_teleporter_sends_the_hero_back_only_once_it_has_left() {
    let mut playground = level(TWO_ROOMS);
    let mut run = playground.start();
    hold_until(&mut run, RIGHT, |run| run.square().x > 5.0);
    assert_near(run.square().x, 7.0, 0.2);
    for _ in 0..120 {
        run.step(STILL).unwrap();
        assert!(run.square().x > 5.0);
    }
    hold_until(&mut run, RIGHT, |run| run.square().x > 8.2);
    hold_until(&mut run, LEFT, |run| run.square().x < 5.0);
    assert_near(run.square().x, 3.0, 0.2);
}

#[test]
fn a_teleporter_sends_each_corpse_once_and_piles_them_up() {
    let mut playground = level(TWO_ROOMS);
    let mut run = playground.start();
    let corpses = [0, 1].map(|_| {
        let corpse = drop_corpse(&mut run, 3.0, 1.0);
        run.hold(STILL, 60);
        corpse
    });
    for (corpse, height) in corpses.into_iter().zip([0.94, 1.81]) {
        assert_near(
            (run.place(corpse) - Vec2::new(7.0, height)).norm(),
            0.0,
            0.1,
        );
    }
}

#[test]
fn no_fall_skips_a_teleporter_or_bounces_back_from_its_partner() {
    for height in [3, 20, 90, 300] {
        let shaft = ".#.\n".repeat(height);
        let mut playground = bare(&format!("@#.\n{shaft}T#T\n{}.#G\n###", ".#.\n".repeat(12)));
        let mut run = playground.start();
        hold_until(&mut run, STILL, |run| run.level().is_cleared());
    }
}

#[test]
fn a_teleporter_with_no_partner_is_an_exit_or_else_a_mistake() {
    assert_eq!(warnings(&level(TWO_ROOMS)), [""; 0]);
    let mut one_way = edited(TWO_ROOMS, |draft| {
        *inspect::<Teleporter>(draft).partner = Handle::NONE
    });
    assert_eq!(warnings(&one_way), [""; 0]);
    one_way.impossible("sealed off");
    let mut lonely = level("@.T.G\n#####");
    assert!(
        warnings(&lonely)
            .concat()
            .contains("This teleporter has no partner")
    );
    assert!(is_cleared_by(&mut lonely, RIGHT));
}

#[test]
fn a_level_is_sealed_only_if_no_teleporter_leads_to_the_goal() {
    assert!(level(TWO_ROOMS).might_be_cleared());
    level("############\n#@.T.#.T#.G#\n############").impossible("sealed off");
}

const DOOR: &str = "###########\n#.....L...#\n#k.@..L..G#\n###########";

#[test]
fn a_lock_opens_only_with_its_key_which_no_death_loses() {
    let mut playground = level(DOOR);
    assert!(!is_cleared_by(&mut playground, RIGHT));
    assert!(playground.might_be_cleared());
    let mut run = playground.start();
    run.hold(LEFT, 30);
    run.hold(GIVE_UP, 1);
    run.hold(RESTART, 1);
    hold_until(&mut run, RIGHT, |run| run.level().is_cleared());
    for (_, lock) in scripts::all::<Lock>(run.graph()) {
        assert!(
            !run.graph()[*lock.solid].is_enabled(),
            "the whole door opens"
        );
    }
}

#[test]
fn a_corpse_fetches_a_key_and_opens_a_lock() {
    // Under a low ceiling, the corpse would be cleared away to make room for the hero.
    let mut playground = level(&DOOR.replace("#.....L...#\n", &"#.....L...#\n".repeat(3)));
    let mut run = playground.start();
    let is_shut = |run: &Simulation| {
        scripts::all::<Lock>(run.graph()).all(|(_, lock)| run.graph()[*lock.solid].is_enabled())
    };
    drop_corpse(&mut run, 1.0, 1.0);
    run.hold(STILL, 5);
    assert!(is_shut(&run));
    drop_corpse(&mut run, 5.0, 1.0);
    run.hold(STILL, 5);
    assert!(!is_shut(&run));
}

#[test]
fn a_sketch_gives_each_door_the_next_key() {
    let keys = |row: &str| {
        let playground = level(&format!("{row}\n{}", "#".repeat(row.len())));
        let graph = &playground.level.scene.graph;
        let columns = |lock: &Lock| {
            lock.keys
                .iter()
                .map(|&it| -place_of(&graph[it]).x)
                .collect()
        };
        Vec::<Vec<f32>>::from_iter(scripts::all::<Lock>(graph).map(|(_, lock)| columns(lock)))
    };
    assert_eq!(keys("@kLLkkL.G"), [vec![1.0], vec![1.0], vec![4.0, 5.0]]);
    assert_eq!(keys("@kL.L.G"), [[1.0], [1.0]]);
}

#[test]
fn a_lock_with_no_key_and_a_key_with_no_lock_are_warned_of() {
    assert_eq!(warnings(&level(DOOR)), [""; 0]);
    let mut keyless = level(&DOOR.replace('k', "."));
    assert!(
        warnings(&keyless)
            .concat()
            .contains("No key opens this lock")
    );
    keyless.impossible("solid things");
    assert_eq!(
        warnings(&level(&DOOR.replace('L', "."))),
        ["This key opens nothing. With the Link tool, drag from it to a lock."]
    );
}

#[test]
fn a_journey_keeps_the_keys_that_lie_behind_its_lantern() {
    let mut playground = level("################\n#@k.L.k.C...L.G#\n################");
    let (mut save, key) = (new_save(), LevelKey::of_path("a.rgs".as_ref()));
    let mut run = playground.start();
    hold_until(&mut run, RIGHT, |run| run.square().x > 9.0);
    save.apply(&keeper().milestone(&run.showing(&save, &key)).unwrap());
    drop(run);
    let keys = save.part::<ReProgress>().journey(&key).keys;
    assert_eq!([&keys.used, &keys.held].map(|it| it[0].x), [2, 6]);

    let mut run = playground.begin(Setup {
        loadout: keeper().loadout(&save, &key),
        ..Setup::default()
    });
    assert_near(run.square().x, 8.0, 0.1);
    assert_eq!(run.level().journey().keys, keys);
    hold_until(&mut run, RIGHT, |run| run.level().is_cleared());
}

#[test]
fn a_key_is_still_held_in_a_level_that_is_saved_again() {
    let (mut playground, saved) = (level(DOOR), level(&DOOR.replace("k.", ".k")));
    let mut run = playground.start();
    run.hold(LEFT, 30);
    run.hold(RESTART, 1);
    *run.graph_mut() = saved.level.carry_on(run.graph()).unwrap().graph;
    hold_until(&mut run, RIGHT, |run| run.level().is_cleared());
}
