//! Reading Aseprite files, and playing them.

use crate::animation::{picture_of, repaint, shown};
use proving_ground::art::{AsepriteFile, Direction::*};
use proving_ground::playground::*;
use rules::input::Input;
use sim::animation::{self, PictureOptions};
use sim::portrait::Portrait;
use sim::scripts::{self, Sprite};

/// Each frame is as red as its number.
fn numbered(side: u16, times: &[u16]) -> AsepriteFile {
    let add = |file: AsepriteFile, (red, &time)| file.frame([red, 0, 0, 255], time);
    (0..).zip(times).fold(AsepriteFile::new(side), add)
}

fn refusal(bytes: &[u8]) -> Option<String> {
    animation::load(bytes, PictureOptions::default()).err()
}

/// The frames that a coin with this picture shows, on every third tick.
fn played(playground: &mut Playground, file: &AsepriteFile, clip: &str) -> String {
    let graph = &mut playground.level.scene.graph;
    let picture = picture_of(graph, "Coin");
    repaint(graph, picture, &file.bytes(), "()");
    *scripts::of_mut::<Sprite>(graph, picture).unwrap().clip = clip.into();
    let mut run = playground.start();
    let frame = |_| {
        run.hold(STILL, 3);
        shown(run.graph(), picture)[0].to_string()
    };
    (0..12).map(frame).collect()
}

/// A coin at the origin is not ahead of its neighbours.
fn lone_coin() -> Playground {
    Playground::edited(".....@.G", |draft| {
        (draft.place("gauntlet/coin", "Coins", Default::default())).unwrap();
    })
}

#[test]
fn a_sprite_plays_the_frames_for_their_own_times() {
    let file = numbered(16, &[100, 50, 150]).frame_like(1, 50);
    assert_eq!(played(&mut lone_coin(), &file, ""), "012221001222");
}

#[test]
fn tags_are_clips_with_their_directions_and_repeats() {
    let file = numbered(16, &[50; 5])
        .tag("Spin", [1, 3], Forward, 0)
        .tag("back", [1, 3], Reverse, 0)
        .tag("swing", [1, 3], PingPong, 0)
        .tag("swing_back", [1, 3], PingPongReverse, 0)
        .tag("twice", [1, 3], Forward, 2)
        .tag("there and back", [1, 3], PingPong, 2)
        .tag("too long", [3, 9], Forward, 0);
    let mut playground = lone_coin();
    for (clip, frames) in [
        ("", "231231231231"),
        ("no such clip", "231231231231"),
        ("BACK", "213213213213"),
        ("swing", "232123212321"),
        ("Swing back", "212321232123"),
        ("twice", "231233333333"),
        ("there and back", "232111111111"),
        ("too long", "434343434343"),
    ] {
        assert_eq!(played(&mut playground, &file, clip), frames, "{clip}");
    }
    let file = file.tag("idle", [4, 4], Forward, 0);
    assert_eq!(played(&mut playground, &file, ""), "444444444444");
}

#[test]
fn a_hero_takes_the_tag_for_what_it_does_and_its_run_is_the_same() {
    let mut playground = Playground::drawn(".......\n.......\n...@...\n.......\nG......");
    let file = numbered(24, &[100; 4])
        .tag("Idle", [0, 0], Forward, 0)
        .tag("walk", [1, 1], Forward, 0)
        .tag("walk_east", [2, 2], Forward, 0)
        .tag("Walk-West", [3, 3], Forward, 0);
    let tour = |playground: &mut Playground| {
        let mut run = playground.start();
        let frames = [(0, 0), (0, 1), (1, 0), (-1, -1)].map(|(x, y)| {
            run.hold(Input::toward(x, y), 3);
            let pictures = [*run.hero().standing_picture, *run.hero().walking_picture];
            shown(run.graph(), pictures[usize::from((x, y) != (0, 0))])[0]
        });
        (frames, run.result().unwrap())
    };
    let (_, result) = tour(&mut playground);
    let graph = &mut playground.level.scene.graph;
    for name in ["Standing", "Walking"] {
        repaint(graph, picture_of(graph, name), &file.bytes(), "()");
    }
    assert_eq!(tour(&mut playground), ([0, 1, 2, 3], result));
}

#[test]
fn a_half_clear_frame_is_drawn_over_what_is_behind_it() {
    let mut playground = lone_coin();
    let mut drawn = |colour| {
        let graph = &mut playground.level.scene.graph;
        let file = (AsepriteFile::new(16).frame([1, 2, 3, 255], 10)).frame(colour, 1_000);
        repaint(graph, picture_of(graph, "Coin"), &file.bytes(), "()");
        let mut run = playground.start();
        run.hold(STILL, 3);
        let portrait = Portrait::of(run.graph(), run.graph().get_root());
        portrait.wait_for_pictures();
        portrait.draw(16.try_into().unwrap()).unwrap()
    };
    let [clear, half, solid] = [0, 102, 255].map(|alpha| drawn([200, 150, 10, alpha]));
    let covered = solid.enumerate_pixels();
    let covered = Vec::from_iter(covered.filter(|(.., it)| it.0 == [200, 150, 10]));
    assert_eq!(covered.len(), 16 * 16);
    for (x, y, _) in covered {
        let mixed = (0.4 * 200.0 + 0.6 * f32::from(clear[(x, y)][0])).round();
        assert_eq!(half[(x, y)][0], mixed as u8);
    }
}

#[test]
fn a_damaged_or_huge_file_is_refused_with_the_cause() {
    let file = (numbered(2, &[50, 50]).frame_like(1, 50)).tag("walk", [0, 2], PingPong, 0);
    let whole = file.bytes();
    assert_eq!(refusal(&whole), None);
    assert!(host::is_whole("a.ase".as_ref(), &whole));
    for at in 0..whole.len() {
        assert!(refusal(&whole[..at]).is_some(), "{at}");
        assert!(!host::is_whole("a.ase".as_ref(), &whole[..at]), "{at}");
        // No change may panic. Those to the size would only be slow.
        for byte in [0, 1, 255].into_iter().filter(|_| !(8..12).contains(&at)) {
            let mut bytes = whole.clone();
            bytes[at] = byte;
            refusal(&bytes);
        }
    }
    let mut huge = whole;
    huge[8..12].fill(0x3F);
    for (bytes, cause) in [
        (file.frame_like(9, 50).bytes(), "as an Aseprite file"),
        (huge, "limit of 128000000 pixels"),
        (numbered(1, &[]).bytes(), "not a picture"),
        (
            (0..2_000)
                .fold(numbered(1, &[9]), |file, _| file.frame_like(0, 9))
                .bytes(),
            "limit of 2000 frames",
        ),
    ] {
        let refusal = refusal(&bytes).unwrap();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
