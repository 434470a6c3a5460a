//! What must hold of any replay that is read.

use dungeon_rules::board::{board_of, setup_of};
use rules::level::{LEVELS_FOLDER, MAX_LEVEL_BYTES};
use rules::party::PartySize;
use rules::replay::{PATH_STEP, Replay, ReplayLevel};
use std::path::Component;

/// Far below the game's own limit, so that each try is quick and the fuzzer often crosses it.
const LONGEST: u32 = 6_000;

pub fn check(bytes: &[u8]) {
    let replay = match Replay::from_bytes(bytes, LONGEST) {
        Ok(replay) => replay,
        Err(cause) => return assert!(!cause.to_string().is_empty()),
    };

    let ticks = replay.inputs.ticks();
    assert!(ticks <= LONGEST.into() && replay.result.ticks <= LONGEST);
    assert_eq!(replay.inputs.inputs().count() as u64, ticks);
    assert_eq!(replay.inputs.at(0), replay.inputs.inputs().next());
    assert_eq!(replay.inputs.at(ticks as u32), None);
    replay.inputs.fingerprint(PartySize::ALONE);

    match &replay.level {
        ReplayLevel::Named(name) => {
            let path = name.path();
            assert!(path.starts_with(LEVELS_FOLDER));
            assert!(
                path.components()
                    .all(|it| matches!(it, Component::Normal(_)))
            );
        }
        ReplayLevel::InPack(link) => assert_eq!(link.find_in(&[]), None),
        ReplayLevel::Packed(level) => {
            assert!(level.unpack().unwrap_or_default().len() as u64 <= MAX_LEVEL_BYTES);
        }
    }
    if let Some(ghost) = replay.ghost() {
        (0..).map_while(|tick| ghost.at(tick)).for_each(drop);
        assert_eq!(ghost.at(LONGEST + PATH_STEP), None);
    }
    if let Ok(board) = board_of(&replay) {
        assert_eq!(setup_of(board).seed, replay.setup.seed);
        assert_eq!(
            dungeon_rules::Loadout::of(&setup_of(board)),
            dungeon_rules::Loadout::of(&replay.setup)
        );
        assert!(!board.file_name(&replay).contains(['/', '\\', ':']));
    }
    crate::play::loadout(&replay.setup.loadout);

    let written = replay
        .to_bytes()
        .expect("a replay that was read is written");
    let again = Replay::from_bytes(&written, LONGEST).expect("a written replay is read");
    assert_eq!(again, replay);
}
