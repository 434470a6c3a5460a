//! Reach and difficulty.

use check::reach::Bodies;
use check::sketch::Draft;
use gauntlet::Hero;
use gauntlet_tools::PALETTE;
use props::Pulse;
use proving_ground::gauging::{bodies_at, difficulty_of, mistakes};
use proving_ground::playground::*;
use proving_ground::proving::tile;
use rules::grid::Cell;

#[test]
fn floor_behind_walls_or_spikes_is_not_reached_and_floor_behind_a_trap_is() {
    let drawing = "..^.@.....#..\n..^...#...#.G";
    let mut playground = Playground::edited(drawing, |draft| {
        (draft.place("gauntlet/trap", "Hazards", Cell { x: 6, y: 1 })).unwrap();
    });
    let reach = playground.first_reach();
    assert!(!reach.counts_bodies);
    let row = (0..13).filter(|&x| bodies_at(&reach, x, 1) == Some(Bodies::None));
    assert_eq!(Vec::from_iter(row), [3, 4, 5, 6, 7, 8, 9]);
}

#[test]
fn a_spike_that_can_be_given_a_wide_berth_kills_nearly_nobody() {
    let drawing = "...........\n...........\n@....^....G\n...........\n...........";
    let difficulty = difficulty_of(&PALETTE, drawing, |_| {}).unwrap();
    assert!(mistakes(&difficulty) < 0.2, "{difficulty}");
}

fn trap(draft: &mut Draft, safe_seconds: f32) {
    (draft.place("gauntlet/trap", "Hazards", Cell { x: 5, y: 0 })).unwrap();
    let pulse = inspect::<Pulse>(draft);
    (*pulse.safe_seconds, *pulse.warning_seconds) = (safe_seconds, 0.0);
}

#[test]
fn a_trap_kills_more_players_the_shorter_it_rests_unless_they_have_a_heart_to_spare() {
    let measured = |safe_seconds, hearts| {
        let edit = |draft: &mut Draft| {
            trap(draft, safe_seconds);
            *inspect::<Hero>(draft).hearts = hearts;
        };
        difficulty_of(&PALETTE, "@.........G", edit).unwrap()
    };
    let (slow, quick, hardy) = (measured(2.0, 1), measured(0.4, 1), measured(0.4, 2));
    assert!(mistakes(&slow) < 0.1, "{slow}");
    assert!(mistakes(&quick) > 0.3, "{quick}");
    assert_near(tile(quick.mistakes()[0].place).x, 5.0, 1.0);
    assert_eq!(mistakes(&hardy), 0.0);
}
