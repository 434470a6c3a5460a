use super::*;
use dungeon_rules::board::{DAILY_LEVEL_ID, Unranked, board_of};
use dungeon_rules::{Loadout, Outing};
use rules::input::{Seat, Switch};
use rules::leaderboard::{Name, Token};
use rules::level::AssetId;

#[test]
fn only_a_whole_clear_of_a_days_dungeon_has_a_board() {
    let spoiled = |change: fn(&mut Replay)| {
        let mut replay = clear(3, 20);
        change(&mut replay);
        board_of(&replay)
    };
    assert_eq!(spoiled(|_| {}), Ok(board(3)));
    assert_eq!(board(3).route(), "2026-12-25/hard/3");
    assert_eq!(spoiled(|it| it.record = None), Err(Unranked::OldFormat));
    assert_eq!(
        spoiled(|it| it.level = ReplayLevel::Packed(PackedLevel::pack(b""))),
        Err(Unranked::OtherLevel)
    );
    assert_eq!(spoiled(|it| it.setup.seed = Seed(7)), Err(Unranked::NoDay));
    assert_eq!(
        spoiled(|it| it.setup.loadout.set(&Loadout {
            outing: Outing::Boss,
            ..Loadout::of(&it.setup)
        })),
        Err(Unranked::Part)
    );
    assert_eq!(
        spoiled(|it| it.setup.loadout.set(&Loadout {
            resume: Some(Default::default()),
            ..Loadout::of(&it.setup)
        })),
        Err(Unranked::Resumed)
    );
    assert_eq!(
        spoiled(|it| it.result.outcome = Outcome::Timeout),
        Err(Unranked::NotCleared)
    );
    assert_eq!(
        spoiled(
            |it| it.setup.loadout = serde_json::from_str(r#"{"dungeon": {"party": 5}}"#).unwrap()
        ),
        Err(Unranked::DamagedLoadout)
    );
    assert_eq!(spoiled(|it| it.result.ticks -= 1), Err(Unranked::WrongTime));
    let with_lab = |replay: &mut Replay| {
        let mut input = Input::default();
        input.switches = input.switches.flipped(Switch::First);
        replay.inputs.push(input);
        replay.result.ticks += 1;
    };
    assert_eq!(spoiled(with_lab), Err(Unranked::Lab));
    assert_eq!(
        spoiled(|it| record(it).assisted = true),
        Err(Unranked::Assisted)
    );
}

#[test]
fn a_copy_with_idle_extras_has_the_same_fingerprint() {
    let (tape, party) = (clear(2, 100).inputs, board(2).players);
    let copied = |change: fn(Input) -> Input| {
        let mut copy = Tape::default();
        tape.inputs().for_each(|input| copy.push(change(input)));
        copy.fingerprint(party) == tape.fingerprint(party)
    };
    assert!(copied(
        |input| input.with_seat(Seat::Third, Input::toward(1, 0))
    ));
    assert!(copied(|input| Input {
        tap_y: Some(3),
        ..input.with(Button::GiveUp)
    }));
    assert!(!copied(
        |input| input.with_seat(Seat::Second, Input::default())
    ));
    assert!(!copied(|input| input.with(Button::Jump)));
}

#[test]
fn a_name_may_be_in_any_script_but_hides_nothing() {
    let name = |text: &str| Name::try_from(text.to_owned()).map(String::from);
    for good in [
        "Zoë",
        "勇者",
        "علی\u{200C}رضا",
        "<b>'x'; --",
        "a".repeat(20).as_str(),
    ] {
        assert_eq!(name(good).unwrap(), good);
    }
    assert_eq!(name("  two \u{A0} words ").unwrap(), "two words");
    for bad in [
        "",
        " ",
        "...",
        "a\nb",
        "a\0",
        "a\u{202E}b",
        "\u{3164}",
        "a".repeat(21).as_str(),
    ] {
        assert!(name(bad).is_err(), "{bad:?}");
    }
}

#[test]
fn a_token_is_64_digits_and_stays_out_of_logs() {
    let token = Token::of_bytes([0xAB; 32]);
    assert_eq!(Token::try_from("AB".repeat(32)), Ok(token.clone()));
    assert!(Token::try_from("ab".repeat(31)).is_err() && Token::try_from("xy".repeat(32)).is_err());
    assert!(!format!("{token:?}").contains("ab"));
}

#[test]
fn the_daily_level_is_known_by_its_id_whatever_its_name() {
    let mut renamed = clear(1, 60);
    renamed.level = ReplayLevel::Named("dungeon/today".to_owned().try_into().unwrap());
    assert!(board_of(&renamed).is_err());
    record(&mut renamed).level_id = Some(AssetId(DAILY_LEVEL_ID.into()));
    assert_eq!(board_of(&renamed), Ok(board(1)));

    let mut impostor = clear(1, 60);
    record(&mut impostor).level_id = Some(AssetId("96556125-fcb5-4e39-8084-192a7a539a97".into()));
    assert!(board_of(&impostor).is_err());
}

#[test]
fn the_daily_levels_id_is_the_one_in_its_meta_file() {
    let level = format!(
        "{}/../../../data/levels/{DAILY_LEVEL}.rgs",
        env!("CARGO_MANIFEST_DIR")
    );
    assert_eq!(AssetId::of_file(level.as_ref()).unwrap().0, DAILY_LEVEL_ID);
}
