//! For each part, a level that the clear check clears with it, and not without it.

use super::*;
use re::Graveyard;
use rules::proof::Answer;
use std::time::Duration;

/// For a level that has no way, though the check cannot be certain of that.
const IN_VAIN: Duration = Duration::from_secs(3);

fn with_corpses(most: u32, drawing: &str) -> Playground {
    Playground::made_with(&PALETTE, drawing, |draft| {
        *inspect::<Graveyard>(draft).most_corpses = most
    })
}

/// Without the part, the check must be certain, for this reason.
#[track_caller]
fn needs(part: char, drawing: &str, otherwise: &str) {
    with_corpses(0, drawing).cleared();
    with_corpses(0, &drawing.replace(part, ".")).impossible(otherwise);
}

#[test]
fn a_spring() {
    let cliff = "......G\n.....##\n.....##\n.....##\n.....##\n@..S.##\n#######";
    needs('S', cliff, "out of jumping reach");
}

#[test]
fn a_one_way_platform() {
    let shaft = "#.G.#\n#---#\n#...#\n#---#\n#...#\n#---#\n#...#\n#---#\n#.@.#\n#####";
    with_corpses(0, shaft).cleared();
    with_corpses(0, &shaft.replace('-', "#")).impossible("sealed off");
    // The walls go too, because a corner could catch on their tops.
    with_corpses(
        0,
        &shaft
            .replace('-', ".")
            .replace("#.", "..")
            .replace(".#", ".."),
    )
    .impossible("out of jumping reach");
}

#[test]
fn a_crumbling_block() {
    let bridge = "@...............G\n##%%%%%%%%%%%%%##";
    needs('%', bridge, "out of jumping reach");
    let trapdoor = "#####\n#.@.#\n##%##\n#...#\n#..G#\n#####";
    with_corpses(0, trapdoor).cleared();
    with_corpses(0, &trapdoor.replace('%', "#")).impossible("sealed off");
}

#[test]
fn a_teleporter_pair() {
    needs(
        'T',
        "###########\n#..G#.....#\n#T..#..@.T#\n###########",
        "sealed off",
    );
}

#[test]
fn a_key() {
    needs(
        'k',
        "##########\n#k....L..#\n#...@.L.G#\n##########",
        "solid things",
    );
}

/// Only a corpse gets through the live tunnel to the key, and only on a belt.
#[test]
fn a_conveyor() {
    let tunnel =
        "###############\n#..L...^^^^^^^#\n#G.L.@.......k#\n#######>>>>>>>#\n###############";
    let zapped = |drawing: &str| {
        Playground::made_with(&PALETTE, drawing, |draft| {
            *inspect::<Graveyard>(draft).most_corpses = 1;
            let graph = &mut draft.scene.graph;
            let ceiling = Vec::from_iter(scripts::all::<props::Hazard>(graph).map(|it| it.0));
            // Its sparks reach down into the tunnel.
            for block in ceiling {
                let sparks = sim::colliders(graph, block).next().unwrap().handle();
                (graph[sparks].local_transform_mut()).offset(Vec2::new(0.0, -0.3).push(0.0));
            }
        })
    };
    assert!(zapped(tunnel).cleared().result.deaths > 0);
    let check = zapped(&tunnel.replace('>', "#")).check_with(None, IN_VAIN);
    assert!(
        matches!(check.answer, Answer::NotFound { .. }),
        "{:?}",
        check.answer
    );
}
