use super::*;
use std::fs;
use tempfile::TempDir;

fn library() -> (TempDir, Library) {
    let home = tempfile::tempdir().unwrap();
    let library = Library::in_home(home.path());
    (home, library)
}

fn times(library: &Library, shelf: Shelf) -> Vec<u32> {
    let files = library.files(shelf).into_iter();
    let mut times: Vec<_> = files
        .map(|it| Replay::read(&it).unwrap().result.ticks)
        .collect();
    times.sort();
    times
}

#[test]
fn the_best_and_the_latest_few_of_each_mode_are_kept() {
    let (home, library) = library();
    let mut other = clear(2, 99);
    record(&mut other).mode = "../turtle".into();
    library.keep(&other).unwrap();
    for ticks in [20, 10, 30, 31, 32, 33, 34, 35] {
        library.keep(&clear(1, ticks)).unwrap();
    }
    assert_eq!(times(&library, Shelf::Latest), [31, 32, 33, 34, 35, 99]);
    assert_eq!(times(&library, Shelf::Best), [10, 99]);
    let last = Replay::read(&home.path().join("replays/last.replay")).unwrap();
    assert_eq!(last, clear(1, 35));
}

/// A run that was abandoned with this input held.
fn left(ticks: u32, input: Input) -> Replay {
    let mut replay = clear(1, ticks);
    (replay.result.outcome, replay.inputs) = (Outcome::Timeout, vec![(ticks, input)].into());
    record(&mut replay).merit = Merit::Reached(0);
    replay
}

#[test]
fn an_empty_run_goes_on_no_shelf() {
    let (_home, library) = library();
    let (idle, walking) = (Input::default(), Input::toward(1, 0));
    for replay in [left(900, idle), left(60, walking)] {
        library.keep(&replay).unwrap();
    }
    assert_eq!(Shelf::ALL.map(|it| library.files(it).len()), [0; 3]);
    library.keep(&left(180, walking)).unwrap();
    assert_eq!(Shelf::ALL.map(|it| library.listed(it).len()), [1, 1, 0]);
}

#[test]
fn an_older_releases_empty_runs_are_not_listed_and_push_out_no_real_one() {
    let (_home, library) = library();
    for ticks in [10, 11, 12] {
        library.keep(&clear(1, ticks)).unwrap();
    }
    let empty = left(900, Input::default());
    for number in [4, 5] {
        let name = format!("dungeon-{number:06}.replay");
        for shelf in [Shelf::Latest, Shelf::Best] {
            empty.write(&library.folder(shelf).join(&name)).unwrap();
        }
    }
    assert_eq!(Shelf::ALL.map(|it| library.listed(it).len()), [3, 1, 0]);
    for ticks in [13, 14] {
        library.keep(&clear(1, ticks)).unwrap();
    }
    assert_eq!(times(&library, Shelf::Latest), [10, 11, 12, 13, 14]);
}

#[test]
fn a_resumed_or_lost_run_never_displaces_a_clear() {
    let (_home, library) = library();
    library.keep(&clear(1, 50)).unwrap();
    let (mut resumed, mut lost) = (clear(1, 10), clear(1, 11));
    record(&mut resumed).contest = None;
    record(&mut lost).merit = Merit::Reached(u64::MAX);
    assert!(resumed.ghost().is_none() && lost.ghost().is_some());
    library.keep(&resumed).unwrap();
    library.keep(&lost).unwrap();
    assert_eq!(times(&library, Shelf::Best), [50]);
}

#[test]
fn a_best_that_cannot_be_read_is_not_lost() {
    let (_home, library) = library();
    let file = library.best_file(contest_of(board(1)).unwrap());
    library.keep(&clear(1, 50)).unwrap();
    fs::write(&file, r#"{"keepsake_replay":99}"#).unwrap();
    let error = library.keep(&clear(1, 40)).unwrap_err();
    assert!(matches!(error.cause, Cause::UnknownVersion(99)) && error.path == file);
    fs::write(&file, "damaged").unwrap();
    library.keep(&clear(1, 60)).unwrap();
    assert_eq!(times(&library, Shelf::Best), [60]);
    assert_eq!(
        fs::read(file.with_extension("damaged-1")).unwrap(),
        b"damaged"
    );
}

#[test]
fn a_contest_lists_its_runs_once_each_with_the_best_first() {
    let (_home, library) = library();
    for (players, ticks) in [(1, 30), (2, 5), (1, 20)] {
        library.keep(&clear(players, ticks)).unwrap();
    }
    let downloads = library.folder(Shelf::Downloads);
    clear(1, 25)
        .write(&downloads.join("friend.replay"))
        .unwrap();
    fs::write(downloads.join("broken.replay"), "no").unwrap();
    let runs = library.of_contest(contest_of(board(1)).unwrap());
    let runs: Vec<_> = runs
        .iter()
        .map(|run| (run.replay.result.ticks, run.shelf))
        .collect();
    assert_eq!(
        runs,
        [
            (20, Shelf::Best),
            (25, Shelf::Downloads),
            (30, Shelf::Latest)
        ]
    );
}

/// Of the level's version with this number.
fn clear_of(version: u64, ticks: u32) -> Replay {
    let mut replay = clear(1, ticks);
    record(&mut replay).edition.level = StateHash(version);
    replay
}

/// The best's time after the ruling, and all the times on the shelf.
fn settled(library: &Library, version: u64, ruling: Ruling) -> (u32, Vec<u32>) {
    let (contest, edition) = (
        contest_of(board(1)).unwrap(),
        record(&mut clear_of(version, 1)).edition,
    );
    let bests = library.bests(contest, edition);
    assert!(bests.in_doubt().is_some());
    bests.settle(ruling).unwrap();
    let best = Replay::read(&library.best_file(contest)).unwrap();
    (best.result.ticks, times(library, Shelf::Best))
}

#[test]
fn a_best_that_no_longer_plays_is_kept_apart_and_comes_back_with_its_version() {
    let (_home, library) = library();
    for (version, ticks) in [(1, 10), (2, 60), (2, 50), (2, 70)] {
        library.keep(&clear_of(version, ticks)).unwrap();
    }
    assert_eq!(settled(&library, 2, Ruling::Outdated), (50, vec![10, 50]));
    let files = library.files(Shelf::Best);
    assert_eq!(files.iter().filter(|it| Bests::is_apart(it)).count(), 1);
    assert_eq!(settled(&library, 1, Ruling::Outdated), (10, vec![10, 50]));
}

#[test]
fn a_best_that_still_plays_stays_until_it_is_beaten() {
    let (_home, library) = library();
    library.keep(&clear_of(1, 20)).unwrap();
    library.keep(&clear_of(2, 30)).unwrap();
    assert_eq!(settled(&library, 2, Ruling::StillPlays), (20, vec![20]));
    library.keep(&clear_of(2, 15)).unwrap();
    assert_eq!(settled(&library, 2, Ruling::StillPlays), (15, vec![15]));
}
