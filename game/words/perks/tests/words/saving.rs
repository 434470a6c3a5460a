use super::random::{library_with, play, random_deed};
use super::watched::Log;
use super::*;
use rand::seq::SliceRandom;
use words_rules::{Phase, Rules};

#[test]
fn a_run_read_back_after_any_move_is_the_same_run() {
    let library = library_with(&Log::default(), |number| number);
    for seed in 0..12 {
        play(&library, seed, |before, choice, after, steps| {
            let mut read: Game =
                serde_json::from_str(&serde_json::to_string(before).unwrap()).unwrap();
            assert_eq!(&read, before);
            assert_eq!(read.make(&library, choice).as_deref(), Ok(steps));
            assert_eq!(&read, after);
        });
    }
}

/// To every value, but to only the first two of a list.
fn pointers(value: &Value, path: &str, found: &mut Vec<String>) {
    found.push(path.into());
    for (key, value) in value.as_object().into_iter().flatten() {
        pointers(value, &format!("{path}/{key}"), found);
    }
    for (index, value) in value.as_array().into_iter().flatten().take(2).enumerate() {
        pointers(value, &format!("{path}/{index}"), found);
    }
}

/// What someone might put in its place.
fn edits(value: &Value) -> Vec<Value> {
    match value {
        Value::Number(_) => vec![json!(0), json!(u32::MAX), json!(u64::MAX), json!(-1)],
        Value::String(_) => ["", "é", "shop", "bonus", "wild"].map(Value::from).into(),
        Value::Bool(flag) => vec![json!(!flag)],
        Value::Array(items) => vec![json!([]), items.iter().cycle().take(40).cloned().collect()],
        _ => vec![json!({}), Value::Null],
    }
}

#[test]
fn a_run_with_any_one_value_edited_is_refused_or_plays_on() {
    let library = library_with(&Log::default(), |number| number);
    let mut saved = Value::Null;
    for seed in 0..10 {
        play(&library, seed, |_, _, game, _| {
            let is_midway = game.table.round().words > 0 && game.last_round.is_some();
            if saved.is_null() && is_midway && !game.draft.is_empty() && !game.upgrades.is_empty() {
                saved = json!(game);
            }
        });
    }
    let modifiers = library
        .perks
        .iter()
        .filter(|(_, entry)| entry.kind == PerkRole::Modifier.kind());
    let modifiers: Vec<_> = modifiers.map(|(id, _)| id).collect();
    let (mut found, mut luck) = (Vec::new(), Seed(0).stream("edits"));
    pointers(&saved, "", &mut found);
    let (mut refused, mut played) = (0, 0);
    for pointer in found {
        for edit in edits(saved.pointer(&pointer).unwrap()) {
            let mut edited = saved.clone();
            *edited.pointer_mut(&pointer).unwrap() = edit;
            let Ok(mut game) = serde_json::from_value::<Game>(edited) else {
                refused += 1;
                continue;
            };
            // Each script gets to meet the edit, and what another perk remembered.
            let me = game
                .modifiers
                .first()
                .map(|perk| perk.me)
                .unwrap_or_default();
            for &id in modifiers.clone().partial_shuffle(&mut luck, 12).0.iter() {
                game.modifiers
                    .push(rules::perk::Owned { id: id.clone(), me });
            }
            game.table
                .tiles()
                .for_each(|tile| _ = game.table.rules().points(tile));
            for _ in 0..6 {
                for choice in random_deed(&game, &library, &mut luck) {
                    _ = game.make(&library, choice);
                }
            }
            played += 1;
        }
    }
    assert!(refused > 100 && played > 200, "{refused} and {played}");
}

#[test]
fn an_edited_run_is_brought_within_the_limits() {
    let mut desk = Desk::new();
    desk.edit("/table/coins", json!(u64::MAX));
    assert_eq!(desk.coins(), Rules::MOST_COINS);
    desk.edit("/table/hand", json!([desk.hand()[0], desk.hand()[0]]));
    assert_eq!(desk.hand().len(), 1);
    desk.edit("/table/bag", json!([]));
    assert_eq!(desk.tiles().count(), Table::FEWEST_TILES);
    desk.make(Move::Clear);
    assert_eq!((desk.game.phase, desk.hand().len()), (Phase::Round, 12));
}

#[test]
fn a_run_saved_in_the_first_format_goes_on() {
    let game = serde_json::from_str(include_str!("../fixtures/words_run_v1.json")).unwrap();
    let mut desk = Desk {
        library: library(),
        game,
    };
    assert_eq!(
        (
            desk.round().number,
            desk.round().score,
            desk.lives(),
            desk.coins()
        ),
        (2, 20, 3, 8)
    );
    assert_eq!(
        (desk.modifiers(), desk.upgrade_uses()),
        (vec!["magnifier"], &[1][..])
    );
    assert!(desk.game.own_words.is_empty());
    // The C of the CAT that was being spelled has gained 6: (9 + 1 + 1) × 2.
    desk.make(Move::Play);
    assert_eq!(desk.round().score, 20 + 22);
}
