use super::*;
use dungeon::cell_at;
use dungeon::fight::attacks::Ring;
use dungeon::fight::{Boss, Gait, Heart, Threat, turned};
use fyrox::graph::SceneGraph;
use fyrox::scene::dim2::rectangle::Rectangle;
use rules::input::Button;

/// The least warning of anything, in ticks.
const WARNING: u32 = 18;

fn shows(graph: &Graph, node: Handle<Node>) -> bool {
    let mut below = graph.traverse_iter(node);
    below.any(|(_, node)| node.cast::<Rectangle>().is_some() && node.global_visibility())
}

/// Plays until a hero who stands still has been hit so often, and checks each warning on the way.
fn take_hits(run: &mut Simulation, hits: u32, name: &str) {
    let (enough, began) = (hero(run.graph()).hits() + hits, now(run.graph()));
    while hero(run.graph()).hits() < enough {
        let (graph, before) = (run.graph(), hero(run.graph()).hits());
        let is_due = fight::parts::<Threat>(graph, fight_in(graph).0)
            .any(|(_, threat)| threat.danger().hurts_on(now(graph)));
        run.endure(STILL);
        let (graph, tick) = (run.graph(), now(run.graph()) - 1);
        assert!(tick < began + 3_600, "{name} leaves a still hero alone");
        assert!(
            is_due || hero(graph).hits() == before,
            "{name} hit unannounced"
        );
        for (node, threat) in fight::parts::<Threat>(graph, fight_in(graph).0) {
            let danger = threat.danger();
            assert!(danger.from >= danger.announced + WARNING, "{name}");
            if tick == danger.announced {
                let cues = Run::of(graph).unwrap().clone().take_cues();
                let warns = |enemy: &Enemy| {
                    enemy.doing() == Doing::WindingUp
                        && graph[*enemy.alert].visibility()
                        && cues
                            .iter()
                            .any(|cue| Some(&cue.prefab) == enemy.wind_up_effect.as_ref())
                };
                assert!(foes(graph).any(|(_, enemy)| warns(enemy)), "{name}");
            } else if tick < danger.from {
                assert!(shows(graph, node), "{name} does not mark the floor");
            }
        }
    }
}

#[test]
fn every_attack_of_every_enemy_is_announced_and_then_hits_a_hero_who_stands_still() {
    let mut arena = Playground::of_file(ARENA);
    let files = scenes_in("data/prefabs/dungeon/enemies");
    assert!(files.len() >= 10);
    for file in files {
        let (name, enemy) = (file.display().to_string(), prefab(&arena, &file));
        let boss = scripts::of_prefab::<Boss>(&Some(enemy.clone()), "").ok();
        let mut run = arena.begin(setup(0, 1, Difficulty::Hard, Outing::Boss));
        *run.kit().boss = Some(enemy);

        run.until(STILL, |graph| foes(graph).count() == 1);
        let arriving = run.until(STILL, |graph| {
            let enemy = foe(graph);
            let is_coming = enemy.doing() == Doing::Arriving;
            assert!(
                !is_coming || graph[*enemy.portal].visibility() && !enemy.can_be_hit(),
                "{name}"
            );
            !is_coming
        });
        assert!(arriving >= WARNING, "{name}");

        let phases = boss.map_or(1, |boss| *boss.phases);
        for _ in 0..phases {
            take_hits(&mut run, if phases > 1 { 10 } else { 3 }, &name);
            run.until(STILL, |graph| foe(graph).can_be_hit());
            let share = *foe(run.graph()).health * run.kit().scale().boss_health / phases as f32;
            run.hit_first(share * 1.01);
        }
    }
}

#[test]
fn a_jump_clears_arrows_spores_and_shockwaves_but_no_blow() {
    let mut arena = Playground::of_file(ARENA);
    for (name, hits) in [
        ("archer", 0),
        ("spitter", 0),
        ("slime", 0),
        ("skeleton", 1),
        ("knight", 1),
    ] {
        let enemy = enemy_named(&arena, name);
        let mut run = duel(&mut arena, enemy);
        run.until(STILL, |graph| {
            let mut threats = fight::parts::<Threat>(graph, fight_in(graph).0);
            let (soon, place) = (now(graph) + 12, hero(graph).place());
            threats.any(|(_, it)| it.danger().hurts_on(soon) && it.danger().gap(place, soon) < 0.2)
        });
        run.play([STILL.with(Button::Jump); 38]).unwrap();
        assert_eq!(hero(run.graph()).hits(), hits, "{name}");
    }
}

#[test]
fn a_hit_freezes_an_enemy_and_then_throws_it_by_its_weight() {
    let mut arena = Playground::of_file(ARENA);
    for name in ["skeleton", "knight"] {
        let enemy = enemy_named(&arena, name);
        let mut run = duel(&mut arena, enemy);
        let before = foe(run.graph()).place();
        run.hit_first(1.0);
        run.play([STILL; 4]).unwrap();
        assert_eq!(foe(run.graph()).place(), before);
        run.play([STILL; 8]).unwrap();
        let enemy = foe(run.graph());
        let thrown = (enemy.place() - before).x * *enemy.weight;
        assert!((0.8..=1.0).contains(&thrown), "{name}: {thrown}");
    }
}

#[test]
fn a_hit_breaks_off_a_light_enemys_wind_up_but_not_twice_in_a_row() {
    let mut arena = Playground::of_file(ARENA);
    for (name, broken_off) in [("skeleton", [true, false, true]), ("knight", [false; 3])] {
        let enemy = enemy_named(&arena, name);
        let mut run = duel(&mut arena, enemy);
        for is_broken_off in broken_off {
            run.until(STILL, |graph| foe(graph).doing() == Doing::Hunting);
            run.until(STILL, |graph| foe(graph).doing() == Doing::WindingUp);
            run.hit_first(0.5);
            run.endure(STILL);
            assert_eq!(count::<Threat>(run.graph()) == 0, is_broken_off, "{name}");
        }
    }
}

#[test]
fn enemies_keep_to_the_floor_and_apart_and_reach_a_hero_anywhere_in_any_room() {
    let mut playground = daily();
    for seed in 0..12 {
        let mut run = playground.begin(alone(seed, Outing::Fight));
        let cells: Vec<_> = run.kit().arena().cells(Gait::Careful).collect();
        let (mut pairs, mut heaped) = (0, 0);
        for corner in [cells[0], cells[cells.len() - 1]] {
            run.put_heroes(dungeon::middle_of(corner));
            let hits = hero(run.graph()).hits();
            for tick in 0.. {
                assert!(tick < 2_400, "seed {seed}: nobody gets to {corner:?}");
                if hero(run.graph()).hits() > hits + 1 {
                    break;
                }
                run.endure(STILL);
                let graph = run.graph();
                let walking = || foes(graph).filter(|(_, it)| it.doing() == Doing::Hunting);
                for (node, enemy) in walking() {
                    let gait = if *enemy.flies { Gait::Fly } else { Gait::Walk };
                    assert!(
                        fight_in(graph)
                            .1
                            .arena()
                            .allows(cell_at(enemy.place()), gait)
                    );
                    for (_, other) in walking().filter(|other| other.0 != node) {
                        pairs += 1;
                        heaped += u32::from((other.place() - enemy.place()).norm() < 0.5);
                    }
                }
            }
        }
        assert!(heaped * 20 <= pairs, "seed {seed}: {heaped} of {pairs}");
    }
}

#[test]
fn an_enemy_and_one_attack_script_make_a_new_enemy() {
    let mut arena = Playground::of_file(ARENA);
    let (enemy, mut ring) = (enemy_named(&arena, "skeleton"), Ring::default());
    *ring.threat = Some(prefab(
        &arena,
        "data/prefabs/dungeon/fight/threats/arrow.rgs",
    ));
    let mut run = duel(&mut arena, enemy);
    let (node, _) = foes(run.graph()).next().unwrap();
    // Of two attack scripts on one node, this is the one that counts.
    run.graph_mut()[node].add_script(ring);
    run.until(STILL, |graph| count::<Threat>(graph) == 8);
    take_hits(&mut run, 1, "it");
}

#[test]
fn a_dropped_heart_waits_for_a_hero_who_needs_it() {
    let mut playground = daily();
    let mut run = playground.begin(alone(0, Outing::Fight));
    *run.kit().points_per_heart = 1.0;
    run.until(STILL, |graph| foes(graph).any(|foe| foe.1.can_be_hit()));
    run.fell_all();
    run.until(STILL, |graph| count::<Heart>(graph) == 1);
    let (heart, _) = scripts::all::<Heart>(run.graph()).next().unwrap();
    run.put_heroes(run.graph()[heart].global_position().xy());
    run.play([STILL; 5]).unwrap();
    assert_eq!(count::<Heart>(run.graph()), 1);

    let node = DungeonLevel::of(run.graph()).unwrap().hero();
    let blow = party::Blow {
        damage: 2,
        from: None,
    };
    Run::with(run.graph_mut(), |graph, run| {
        Ok(party::hurt(graph, run, node, blow))
    })
    .unwrap();
    run.play([STILL; 2]).unwrap();
    let hero = hero(run.graph());
    assert_eq!(
        (count::<Heart>(run.graph()), hero.hearts()),
        (0, hero.most_hearts() - 1)
    );
}

#[test]
fn a_turn_without_trigonometry_is_true() {
    for degrees in -720..720 {
        let (sin, cos) = (degrees as f32).to_radians().sin_cos();
        let way = turned(Vec2::x(), degrees as f32 / 360.0);
        assert!((way - Vec2::new(cos, sin)).norm() < 1e-4, "{degrees}");
    }
}
