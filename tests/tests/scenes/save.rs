//! The save store, on real folders.

use gauntlet_rules::{FinishedRun, GauntletChange, Item, Prices, Progress, Upgrades};
use proving_ground::playground::{enter, open_store};
use re_rules::{Best, Journey, Medal, ReProgress};
use rules::course::Distance;
use rules::grid::Cell;
use rules::level::LevelKey;
use rules::run::Aid;
use rules::save::{Change, Notice, SAVE_VERSION, Save, SaveFormat, Unusable};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use tempfile::tempdir;
use turtle_rules::{ShellId, TurtleProgress};

const VERSION_1: &str = include_str!("../../fixtures/save_v1.json");
const VERSION_4: &str = include_str!("../../fixtures/save_v4.json");

fn run_worth(coins: u64) -> Change {
    Change::of::<Progress>(&GauntletChange::Run(
        FinishedRun {
            level: LevelKey::of_path("a.rgs".as_ref()),
            coins,
            distance: Distance::default(),
            aid: Aid::Unaided,
        },
        Vec::new(),
    ))
}

fn bank_in(folder: &Path) -> u64 {
    open_store(folder).save().part::<Progress>().bank
}

#[test]
fn a_version_1_save_opens_whole() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("save.json"), VERSION_1).unwrap();
    let mut store = open_store(home.path());
    assert_eq!(store.take_notices(), []);
    let (re, turtle) = (
        store.save().part::<ReProgress>(),
        store.save().part::<TurtleProgress>(),
    );
    let key = |name: &str| LevelKey::of_path(format!("data/levels/{name}.rgs").as_ref());
    assert_eq!(
        re.bests[&key("re/2_sawmill")],
        Best {
            deaths: 7,
            medal: Medal::Silver
        }
    );
    assert_eq!(
        re.journey(&key("re/1_first_deaths")),
        Journey {
            checkpoints: vec![Cell { x: 20, y: 5 }.into()],
            deaths: 2,
            aid: Aid::Unaided,
            keys: Default::default(),
            is_alone: false,
        }
    );
    assert_eq!(
        (turtle.wallet, turtle.runs, turtle.owned.len(), &turtle.worn),
        (11, 1, 2, &ShellId::Row(3))
    );
    assert_eq!(
        turtle.high_score(&key("turtle/1_open_sea"), Aid::Unaided),
        115
    );
    let progress = store.save().part::<Progress>();
    assert_eq!(
        (progress.bank, progress.runs, progress.upgrades),
        (
            17,
            9,
            Upgrades {
                hearts: 2,
                boosts: 3
            }
        )
    );
    let best = |file: &str| {
        progress
            .best(
                &LevelKey::of_path(&Path::new("data/levels/gauntlet").join(file)),
                Aid::Unaided,
            )
            .percent()
    };
    assert_eq!(
        (best("1_long_hall.rgs"), best("2_mossy_crypt.rgs")),
        (100, 41)
    );
}

#[test]
fn a_damaged_save_is_set_aside_and_the_last_good_one_is_used() {
    let home = tempdir().unwrap();
    open_store(home.path()).change(run_worth(8));
    let misspelt = VERSION_1.replace("bank", "bamk");
    for (number, damage) in (1..).zip([&VERSION_1[..60], "", "{}", "\0\0\0", &misspelt]) {
        fs::write(home.path().join("save.json"), damage).unwrap();
        let mut store = open_store(home.path());
        let aside = home.path().join(format!("save.damaged-{number}.json"));
        assert_eq!(
            store.take_notices(),
            [Notice::SetAside(aside.clone()), Notice::Restored]
        );
        assert_eq!(store.save().part::<Progress>().bank, 8);
        assert_eq!(fs::read_to_string(aside).unwrap(), damage);
    }
}

#[test]
fn a_newer_save_is_left_alone() {
    let home = tempdir().unwrap();
    let (path, newer) = (
        home.path().join("save.json"),
        r#"{"version": 99, "vault": [1, 2]}"#,
    );
    fs::write(&path, newer).unwrap();
    let mut store = open_store(home.path());
    store.change(run_worth(3));
    assert_eq!(store.take_notices(), [Notice::Newer(path.clone())]);
    assert_eq!(store.save().part::<Progress>().bank, 3);
    drop(store);
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}

#[test]
fn progress_that_cannot_be_written_is_reported_and_written_later() {
    let home = tempdir().unwrap();
    let mut store = open_store(home.path());
    store.change(run_worth(1));
    // Permissions do not stop root, but a folder in the lock's place stops everyone.
    let lock = home.path().join("writing.lock");
    fs::remove_file(&lock).unwrap();
    fs::create_dir(&lock).unwrap();
    store.change(run_worth(2));
    store.change(run_worth(4));
    assert!(matches!(
        store.take_notices()[..],
        [Notice::CannotSave { .. }]
    ));
    assert_eq!(
        (store.save().part::<Progress>().bank, bank_in(home.path())),
        (7, 1)
    );

    let unsaved = serde_json::to_string(&store.unsaved()).unwrap();
    let unsaved: Vec<Change> = serde_json::from_str(&unsaved).unwrap();
    assert_eq!(unsaved, [run_worth(2), run_worth(4)]);

    fs::remove_dir(&lock).unwrap();
    store.retry();
    assert_eq!(store.unsaved(), None);
    assert_eq!(store.take_notices(), [Notice::SavedAgain]);
    assert_eq!(bank_in(home.path()), 7);
}

#[test]
fn two_copies_add_to_one_save_and_cannot_spend_a_coin_twice() {
    let home = tempdir().unwrap();
    let (mut first, mut second) = (open_store(home.path()), open_store(home.path()));
    assert_eq!(second.take_notices(), [Notice::SecondCopy]);
    first.change(run_worth(5));
    second.change(run_worth(2));
    let heart = Change::of::<Progress>(&GauntletChange::Purchase(
        Item::Heart,
        Prices {
            heart: 5,
            boost: 3,
            most_boosts: 20,
        },
    ));
    first.change(heart.clone());
    second.change(heart);
    let progress = open_store(home.path()).save().part::<Progress>().clone();
    assert_eq!(
        (progress.bank, progress.runs, progress.upgrades.hearts),
        (2, 2, 1)
    );
}

/// Runs itself as a child that banks coins without end, and kills that child in mid-flight.
#[test]
fn killing_the_game_loses_no_finished_run() {
    if let Some(home) = std::env::var_os("SAVE_WRITER_HOME") {
        let mut store = open_store(home.as_ref());
        for _ in 0..100_000 {
            store.change(run_worth(1));
            eprintln!("{}", store.save().part::<Progress>().bank);
        }
        return;
    }
    let home = tempdir().unwrap();
    for round in 0..20 {
        let mut writer = Command::new(std::env::current_exe().unwrap())
            .args(["killing_the_game", "--nocapture"])
            .env("SAVE_WRITER_HOME", home.path())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(writer.stderr.take().unwrap()).lines();
        let banked: u64 = lines.nth(2).unwrap().unwrap().parse().unwrap();
        std::thread::sleep(std::time::Duration::from_micros(round * 170));
        writer.kill().unwrap();
        writer.wait().unwrap();
        let mut store = open_store(home.path());
        let mut notices = store.take_notices();
        // A child that another test is starting may hold a copy of this process's lock.
        notices.retain(|notice| *notice != Notice::SecondCopy);
        assert_eq!(notices, []);
        assert!(store.save().part::<Progress>().bank >= banked);
    }
}

#[test]
fn a_reset_starts_afresh_and_sets_each_old_save_aside() {
    let home = tempdir().unwrap();
    let mut store = open_store(home.path());
    let copies = [7, 9].map(|coins| {
        store.change(run_worth(coins));
        store.reset().unwrap()
    });
    drop(store);
    assert_eq!(bank_in(home.path()), 0);
    for (copy, coins) in copies.into_iter().zip([7, 9]) {
        fs::rename(copy, home.path().join("save.json")).unwrap();
        assert_eq!(bank_in(home.path()), coins);
    }
}

fn parse(json: &str) -> Result<Save, Unusable> {
    enter();
    Save::parse(json.as_bytes(), &game::LINEUP.save_formats())
}

#[test]
fn a_version_4_save_holds_just_what_version_3_held() {
    let save = parse(VERSION_4).unwrap();
    assert_eq!(
        save,
        parse(include_str!("../../fixtures/save_v3.json")).unwrap()
    );
    assert!(save.part::<Progress>().bank > 0);
    assert_eq!(
        Save::parse(&save.to_json().unwrap(), &game::LINEUP.save_formats()),
        Ok(save)
    );
}

#[test]
fn version_4_of_turtle_runs_part_opens_with_its_goals() {
    let stored = include_bytes!("../../fixtures/save_v4_turtle_goals.json");
    let save = Save::parse(stored, &[SaveFormat::of::<TurtleProgress>()]).unwrap();
    let goals = &save.part::<TurtleProgress>().goals;
    let done = Vec::from_iter(goals.open.iter().map(|(_, deeds)| deeds.total()));
    assert_eq!((done, goals.met.values().sum()), (vec![1, 20, 0], 1u64));
}

#[test]
fn a_game_that_lacks_a_mode_keeps_its_part() {
    for stored in [VERSION_1, VERSION_4] {
        let whole = parse(stored).unwrap();
        let lone = Save::parse(stored.as_bytes(), &[SaveFormat::of::<TurtleProgress>()]).unwrap();
        let back = parse(str::from_utf8(&lone.to_json().unwrap()).unwrap()).unwrap();
        assert_eq!(back.part::<Progress>(), whole.part::<Progress>());
        assert_eq!(back.part::<ReProgress>(), whole.part::<ReProgress>());
    }
}

#[test]
fn a_damaged_key_or_a_newer_part_is_noticed() {
    let edited = |edit: &dyn Fn(&mut serde_json::Map<String, serde_json::Value>)| {
        let mut json = serde_json::from_str(VERSION_4).unwrap();
        edit(&mut json);
        parse(&serde_json::to_string(&json).unwrap()).err()
    };
    for key in ["versions", "levels", "gauntlet", "turtle"] {
        let misspell = |json: &mut serde_json::Map<_, _>| {
            let part = json.remove(key).unwrap();
            json.insert(format!("{key}x"), part);
        };
        assert_eq!(edited(&misspell), Some(Unusable::Damaged), "{key}");
    }
    assert_eq!(
        edited(&|json| json["versions"]["turtle"] = 99.into()),
        Some(Unusable::Newer)
    );
    assert_eq!(
        edited(&|json| json["version"] = (SAVE_VERSION + 1).into()),
        Some(Unusable::Newer)
    );
    assert_eq!(edited(&|_| {}), None);
}
