use super::*;
use fyrox::scene::dim2::rectangle::Rectangle;
use rules::event::GameEvent;
use rules::run::Outcome;
use turtle::{Scenery, Turtle};

/// Where everything is, which frame it shows, and how far the backdrops have scrolled.
fn picture(run: &Simulation) -> String {
    let rectangles = run.graph().linear_iter().filter_map(|node| {
        let rectangle = node.cast::<Rectangle>()?;
        Some((place_of(node), rectangle.uv_rect()))
    });
    let scrolled = run.run().scrolled_between_ticks(1.0);
    format!("{scrolled} {:?}", rectangles.collect::<Vec<_>>())
}

#[test]
fn after_a_minute_the_multiplier_has_grown_ten_times_and_the_score_is_956() {
    let mut sea = calm_sea();
    let mut run = sea.start();
    run.hold(STILL, 3_600);
    assert_near(swim(&run).multiplier() as f32, 1.1_f32.powi(10), 1e-5);
    assert_eq!(swim(&run).score(), 956);
}

#[test]
fn the_backdrops_and_the_stroke_follow_the_multiplier() {
    let mut sea = calm_sea();
    let mut run = sea.start();
    let turtle = scripts::of::<Turtle>(run.graph(), level(run.graph()).turtle()).unwrap();
    let swimming = *turtle.swimming_picture;
    let mut six_seconds = || {
        let frame = |run: &Simulation| run.graph()[swimming].cast::<Rectangle>().unwrap().uv_rect();
        let (from, mut frames) = (run.run().scrolled_between_ticks(1.0), 0.0);
        for _ in 0..360 {
            let before = frame(&run);
            run.step(STILL).unwrap();
            frames += f32::from(frame(&run) != before);
        }
        (
            (run.run().scrolled_between_ticks(1.0) - from) as f32,
            frames,
        )
    };
    let [first, .., eleventh] = [(); 11].map(|()| six_seconds());
    assert_near(first.0, 75.0, 0.01);
    assert_near(eleventh.0 / first.0, 2.594, 0.01);
    assert_near(eleventh.1 / first.1, 2.594, 0.1);
}

#[test]
fn the_scenery_changes_with_distance_out_of_sight_and_leaves_no_gap() {
    let mut sea = calm_sea();
    let mut run = sea.start();
    let (layer, _) = scripts::all::<Scenery>(run.graph()).next().unwrap();
    let pages = run.graph()[layer].children().to_vec();
    let look = |run: &Simulation, page| {
        let rectangle = run.graph().try_get_of_type::<Rectangle>(page).unwrap();
        let picture = rectangle.material().data_ref().texture("diffuseTexture");
        (on_canvas(run, page).0, picture.unwrap().resource_uuid())
    };
    let mut shown = Vec::new();
    for _ in 0..3_600 {
        let before: Vec<_> = pages.iter().map(|&page| look(&run, page)).collect();
        run.step(STILL).unwrap();
        let mut now: Vec<_> = pages.iter().map(|&page| look(&run, page)).collect();
        for (&(x, picture), &(_, was)) in now.iter().zip(&before) {
            if (x - 240).abs() < 480 {
                assert_eq!(picture, was);
                shown.extend((!shown.contains(&picture)).then_some(picture));
            }
        }
        now.sort();
        assert!(now[0].0 <= 240 && now[2].0 >= 240, "{now:?}");
        assert_eq!([now[1].0 - now[0].0, now[2].0 - now[1].0], [480, 480]);
    }
    assert_eq!(shown.len(), 3);

    while look(&run, pages[0]).1 == shown[0] {
        run.step(STILL).unwrap();
    }
    drop(run);
    assert_eq!(look(&sea.start(), pages[0]).1, shown[0]);
}

#[test]
fn a_bonus_is_worth_50_once_and_says_so() {
    let mut sea = sea();
    only(&mut sea, "bonus");
    let mut run = sea.start();
    while run.run().events().is_empty() {
        run.step(STILL).unwrap();
    }
    assert_eq!(run.run().events(), [GameEvent::CoinTaken { value: 50 }]);
    let cues = run.run().clone().take_cues();
    assert!(cues.iter().any(|cue| cue.number == Some(50)));
    run.hold(STILL, 20);
    let (ticks, score) = (run.run().tick(), swim(&run).score());

    let mut calm = calm_sea();
    let mut without = calm.start();
    without.hold(STILL, ticks as usize);
    assert_eq!(score, swim(&without).score() + 50);
}

#[test]
fn a_hit_freezes_everything_and_ends_the_run_48_ticks_later() {
    let mut sea = sea();
    let mut run = sea.start();
    while !swim(&run).is_hit() {
        run.step(STILL).unwrap();
    }
    assert_eq!(run.run().clone().take_cues().len(), 1);
    let score = swim(&run).score();
    // The hit's own move shows on this tick.
    run.step(STILL).unwrap();
    let frozen = picture(&run);
    run.hold(rules::input::Input::toward(0, 1), 46);
    assert!(!run.run().is_over());
    run.step(STILL).unwrap();
    let result = run.result().unwrap();
    assert_eq!(
        (result.outcome, result.score, result.deaths),
        (Outcome::Died, score, 1)
    );
    assert_eq!(picture(&run), frozen);
}
