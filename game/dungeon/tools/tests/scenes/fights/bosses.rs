use super::*;
use dungeon::fight::{FightStatus, Heart, Threat};
use sim::scripts::Music;

#[test]
fn a_boss_roars_into_each_phase_unharmed_and_its_minions_fall_with_it() {
    let mut arena = Playground::of_file(ARENA);
    for name in ["warden", "matriarch"] {
        let boss = enemy_named(&arena, name);
        let mut run = duel(&mut arena, boss);
        let (node, third) = foes(run.graph())
            .map(|(node, boss)| (node, *boss.health * 0.34))
            .next()
            .unwrap();
        assert!(
            scripts::of::<Music>(run.graph(), node)
                .unwrap()
                .track
                .is_some()
        );
        for phase in [2, 3] {
            run.hit(node, third);
            run.until(STILL, |graph| foe(graph).doing() == Doing::Roaring);
            let status = fight::status(run.graph());
            assert!(
                matches!(&status, Some(FightStatus::Boss { name: title, phase: shown, .. })
                if title.to_lowercase().ends_with(name) && *shown == phase)
            );
            assert!(count::<Heart>(run.graph()) > 0);
            run.hit(node, third);
            assert_eq!(fight::status(run.graph()), status);
            run.until(STILL, |graph| {
                foe(graph).can_be_hit() && foes(graph).count() > 1
            });
        }
        run.hit(node, third);
        run.play([STILL; 3]).unwrap();
        assert!(foes(run.graph()).all(|(_, enemy)| enemy.doing() == Doing::Dying));
        assert_eq!(count::<Threat>(run.graph()), 0);
        run.until(STILL, is_solved);
        assert_eq!(fight::status(run.graph()), None);
    }
}

#[test]
fn a_boss_gets_no_healthier_but_easier_to_hurt_when_a_player_leaves() {
    use rules::input::{Button, Seat};
    let mut arena = Playground::of_file(ARENA);
    let mut run = arena.begin(setup(0, 2, Difficulty::Normal, Outing::Boss));
    run.until(STILL, |graph| foes(graph).any(|foe| foe.1.can_be_hit()));
    let wound = |run: &mut Simulation| {
        let before = foe(run.graph()).health_left();
        run.hit_first(10.0);
        (before - foe(run.graph()).health_left()) * *foe(run.graph()).health
    };
    assert!(wound(&mut run) < 7.0);
    let health = foe(run.graph()).health_left();
    run.play([STILL.with_seat(Seat::Second, STILL.with(Button::Leave)); 2])
        .unwrap();
    assert_eq!(foe(run.graph()).health_left(), health);
    assert!((wound(&mut run) - 10.0).abs() < 0.01);
}
