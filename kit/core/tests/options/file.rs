use rules::options::{MAX_OPTIONS_BYTES, OPTIONS_FILE, OptionsFile, Percent};
use std::fs;

#[test]
fn an_edit_made_while_the_game_runs_survives_a_change_in_the_menu() {
    let home = tempfile::tempdir().unwrap();
    let mut file = OptionsFile::open(home.path());
    file.write_if_missing();
    let path = home.path().join(OPTIONS_FILE);
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replace("music = 100", "music = 10")).unwrap();
    file.change(|options| options.shake = false);

    let again = OptionsFile::open(home.path());
    assert_eq!(
        (again.options().music, again.options().shake),
        (Percent(10), false)
    );
    assert_eq!(file.options(), again.options());
}

#[test]
fn a_bad_line_is_told_once_with_its_file_and_number() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join(OPTIONS_FILE);
    fs::write(&path, "shake = off\nmusic = 900\n").unwrap();
    let mut file = OptionsFile::open(home.path());
    file.change(|options| options.flashes = false);
    file.read_again();
    let expected = "line 2: music must be a whole number from 0 to 100. That line is skipped.";
    assert_eq!(
        file.take_notices(),
        [format!("{}, {expected}", path.display())]
    );
    assert!(!file.options().shake);
}

#[test]
fn a_file_past_the_limit_is_left_alone_and_changes_still_take_effect() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join(OPTIONS_FILE);
    let huge = vec![b'#'; MAX_OPTIONS_BYTES as usize + 1];
    fs::write(&path, &huge).unwrap();
    let mut file = OptionsFile::open(home.path());
    file.write_if_missing();
    file.change(|options| options.shake = false);
    assert!(!file.options().shake);
    assert_eq!(file.take_notices().len(), 1);
    assert_eq!(fs::read(&path).unwrap(), huge);
}
