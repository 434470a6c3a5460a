use super::*;
use dungeon_rules::Loadout;
use rules::choice::Choice;
use rules::loadout::LoadoutFormat;
use serde_json::{Value, json};

const VERSION_1: &str = include_str!("../../../../../../tests/fixtures/replay_v1.json");
const VERSION_2: &str = include_str!("../../../../../../tests/fixtures/replay_v2.json");

fn parse(text: &str) -> Result<Replay, Cause> {
    Replay::from_bytes(text.as_bytes(), MAX_TICKS)
}

/// The fixture with a change, and a checksum to match.
fn forged(change: impl FnOnce(&mut Value)) -> Result<Replay, Cause> {
    let mut run: Value = serde_json::from_str(VERSION_2).unwrap();
    change(&mut run);
    let parts = ["level", "setup", "result", "record", "inputs", "path"];
    let text = parts.map(|part| run[part].to_string()).join("\n");
    run["checksum"] = json!(StateHash::of(text.as_bytes()));
    parse(&run.to_string())
}

fn packed(value: Value) -> Value {
    json!(PackedLevel::pack(value.to_string().as_bytes()))
}

#[test]
fn a_version_1_replay_opens_whole() {
    let replay = parse(VERSION_1).unwrap();
    assert_eq!(replay.title(), "gauntlet/1_long_hall");
    assert_eq!(
        (
            replay.setup.seed.0,
            &json!(replay.setup.loadout)["gauntlet"]["boosts"]
        ),
        (7, &json!(2))
    );
    let expected = RunResult {
        outcome: Outcome::Died,
        ticks: 3,
        score: 4,
        deaths: 1,
        state_hash: StateHash(0x0123_4567_89ab_cdef),
    };
    assert_eq!(replay.result, expected);
    let (right, down) = (Input::toward(1, 0), Input::toward(0, -1));
    assert_eq!(
        replay.inputs.inputs().collect::<Vec<_>>(),
        [right, right, down]
    );
    assert_eq!(
        [1, 2, 3].map(|tick| replay.inputs.at(tick)),
        [Some(right), Some(down), None]
    );
    let again = Replay::from_bytes(&replay.to_bytes().unwrap(), MAX_TICKS).unwrap();
    assert_eq!(again, replay);
}

#[test]
fn a_version_2_replay_opens_whole() {
    for text in [VERSION_2, &format!("\u{FEFF}{VERSION_2}\r\n")] {
        let mut replay = parse(text).unwrap();
        // It has every mode's part.
        let loadout = &mut replay.setup.loadout;
        *loadout = loadout.settled(&[LoadoutFormat::of::<Loadout>()]).unwrap();
        assert_eq!(replay, clear(2, 320));
    }
}

#[test]
fn every_part_of_an_input_and_a_packed_level_read_back() {
    let mut replay = clear(4, 50);
    let level = PackedLevel::pack(b"a level");
    assert_eq!(level.unpack().unwrap(), b"a level");
    replay.level = ReplayLevel::Packed(level);
    replay
        .inputs
        .push(Choice::of(&json!({"sell": 3})).unwrap().into());
    replay.inputs.push(Input {
        tap_y: Some(-7),
        ..Input::toward(1, 1)
    });
    let path = &mut record(&mut replay).log.path;
    for heroes in [
        [None, Some([i32::MIN, 3]), None, None],
        [Some([i32::MAX, 0]); 4],
    ] {
        path.push(Pose { stage: 9, heroes });
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.replay");
    replay.write(&file).unwrap();
    assert_eq!(Replay::read(&file).unwrap(), replay);
}

#[test]
fn fifteen_minutes_take_under_100_kb_for_each_player() {
    for players in [1, 4] {
        let bytes = clear(players, 15 * 60 * 60).to_bytes().unwrap().len();
        println!("{players} players: {bytes} bytes");
        assert!(bytes < 100_000 * usize::from(players), "{bytes}");
    }
}

#[test]
fn a_cut_off_or_damaged_file_is_refused() {
    for text in [VERSION_1, VERSION_2].map(str::trim_end) {
        for length in 0..text.len() {
            assert!(matches!(parse(&text[..length]), Err(Cause::Damaged(_))));
        }
    }
    let whole = VERSION_2.trim_end().as_bytes();
    for index in 0..whole.len() {
        let mut bytes = whole.to_vec();
        bytes[index] ^= 1;
        assert!(
            Replay::from_bytes(&bytes, MAX_TICKS).is_err(),
            "byte {index}"
        );
    }
    let edited = parse(&VERSION_2.replace("\"deaths\":1", "\"deaths\":0"));
    assert!(matches!(edited, Err(Cause::Checksum)));
}

#[test]
fn a_later_version_is_named() {
    let later = parse(&VERSION_2.replace("replay\":2", "replay\":3"));
    assert!(matches!(later, Err(Cause::UnknownVersion(3))));
}

#[test]
fn an_oversized_run_is_refused_before_it_is_spread_out() {
    let too_long = |read| matches!(read, Err(Cause::TooLong(_)));
    assert!(too_long(parse(&VERSION_1.replace("[2,", "[4000000000,"))));
    assert!(too_long(Replay::from_bytes(VERSION_2.as_bytes(), 319)));
    let inputs = |ticks: u32, first: u32| {
        let column = |ticks, value| json!({"ticks": [ticks], "values": [value]});
        let (mut sticks, buttons) = (
            vec![column(ticks, json!([0, 0])); 4],
            vec![column(ticks, json!(0)); 4],
        );
        sticks[0] = column(first, json!([0, 0]));
        let rest = column(ticks, json!({"x": 0, "y": 0}));
        forged(|run| {
            run["inputs"] = packed(json!({"sticks": sticks, "buttons": buttons, "rest": rest}))
        })
    };
    assert_eq!(inputs(5, 5).unwrap().inputs.ticks(), 5);
    assert!(too_long(inputs(u32::MAX, u32::MAX)));
    assert!(matches!(inputs(5, u32::MAX), Err(Cause::Packing("inputs"))));
    let path = forged(|run| run["path"] = json!("AAAA"));
    assert!(matches!(path, Err(Cause::Packing("path"))));
}

#[test]
fn a_result_that_claims_too_long_a_run_is_refused_in_every_version() {
    let old = parse(&VERSION_1.replace("\"ticks\":3", "\"ticks\":4294967295"));
    for read in [old, forged(|run| run["result"]["ticks"] = json!(u32::MAX))] {
        assert!(matches!(read, Err(Cause::TooLong(4_294_967_295))));
    }
}

#[test]
fn a_replay_cannot_name_a_path() {
    assert!(forged(|_| {}).is_ok());
    for name in ["../ui/title", "/etc/passwd", "dungeon/../../x"] {
        let read = forged(|run| run["level"] = json!({"named": name}));
        assert!(matches!(read, Err(Cause::Damaged(_))), "{name}");
    }
    assert!(forged(|run| run["record"]["contest"] = json!("../save")).is_err());
}

#[test]
fn a_ghost_glides_within_a_room_and_leaps_between_rooms() {
    let mut path = GhostPath::default();
    for (stage, x) in [(0, 0), (0, 10), (0, 500), (1, 510)] {
        let heroes = [Some([x, 0]), None, None, None];
        path.push(Pose { stage, heroes });
    }
    let x = |tick| Some(path.at(tick)?.heroes[0]?[0]);
    assert_eq!(
        [0, 2, 5, 7, 12, 15, 19].map(x),
        [0, 4, 10, 10, 500, 510, 510].map(Some)
    );
    assert_eq!(x(20), None);
}

#[test]
fn an_edition_names_what_has_changed() {
    let edition = record(&mut clear(1, 1)).edition;
    assert_eq!(edition.changes_since(edition), []);
    let later = Edition {
        rules: 2,
        content: StateHash(9),
        ..edition
    };
    assert_eq!(
        later.changes_since(edition),
        [Change::Rules, Change::Content]
    );
}
