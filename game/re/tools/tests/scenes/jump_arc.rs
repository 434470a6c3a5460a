use check::sketch::Draft;
use check::toolbox::ModeTools;
use proving_ground::playground::*;
use re::{ReLevel, SquareHero};
use re_tools::{PALETTE, ReTools};
use rules::proof::JumpArc;

fn arc_of(drawing: &str, edit: impl FnOnce(&mut Draft)) -> JumpArc {
    let Playground { mut engine, level } = Playground::made_with(&PALETTE, drawing, edit);
    ReTools.jump_arc().unwrap()(&mut engine, &level)
        .unwrap()
        .unwrap()
}

/// How high it goes, and how far over level ground.
fn size(arc: &[[f32; 2]]) -> [f32; 2] {
    assert!(
        arc[0] == [0.0; 2] && arc[arc.len() - 1][1] < -5.0,
        "{arc:?}"
    );
    let peak = arc.iter().map(|[_, y]| *y).fold(0.0, f32::max);
    [peak, arc.iter().find(|[_, y]| *y < 0.0).unwrap()[0]]
}

#[test]
fn the_arc_follows_jump_height_speed_and_gravity() {
    for (height, speed, gravity) in [
        (2.3, 6.5, 40.0),
        (9.0, 6.5, 40.0),
        (2.3, 20.0, 40.0),
        (2.3, 6.5, 5.0),
    ] {
        let arc = arc_of("@.G\n###", |draft| {
            let hero = inspect::<SquareHero>(draft);
            (*hero.jump_height, *hero.speed) = (height, speed);
            *inspect::<ReLevel>(draft).gravity = gravity;
        });
        let [peak, length] = size(&arc.full);
        assert_near(peak, height, 0.1);
        assert_near(
            length,
            speed * (8.0 * height / gravity).sqrt(),
            speed / 40.0,
        );
        assert!(size(&arc.short)[0] < peak * 0.6);
    }
}

#[test]
fn a_half_built_level_has_an_arc_and_a_mode_with_no_jump_has_none() {
    let usual = size(&arc_of("@.G\n###", |_| {}).full);
    let walled_in = arc_of("@", |draft| {
        draft.paint("Walls", Default::default(), 0).unwrap()
    });
    assert_eq!(
        [size(&walled_in.full), size(&arc_of("###", |_| {}).full)],
        [usual; 2]
    );

    let Playground { mut engine, level } = Playground::of_file("data/levels/turtle/1_open_sea.rgs");
    assert_eq!(ReTools.jump_arc().unwrap()(&mut engine, &level), Ok(None));
}
