//! The player's options, read and then written over with some of them changed.
#![no_main]

use rand::Rng;
use rand::seq::IndexedRandom;
use rules::options::{Deed, Hand, MOST_CONTROLS, Options, Setting};
use rules::seed::Seed;

/// As in the game's menus. The file's length chooses the changes, so that a finding is a plain file.
fn changed(mut options: Options, file: &[u8]) -> Options {
    let luck = &mut Seed(file.len() as u64).stream("changes");
    for setting in Setting::ALL {
        if luck.random() {
            options.set(setting, luck.random_range(setting.range()));
        }
    }
    for hand in Hand::ALL {
        // The file's own controls, so that any which can be read are also written.
        let controls = Deed::ALL.map(|deed| options.bindings.of(hand, deed));
        let controls = controls.concat();
        for deed in Deed::ALL {
            if luck.random() {
                let count = luck.random_range(0..=MOST_CONTROLS);
                let chosen = (0..count).filter_map(|_| controls.choose(luck).copied());
                options.bindings.bind(hand, deed, chosen);
            }
        }
    }
    options
}

fn lines(file: &[u8]) -> Vec<String> {
    let text = encoding_rs::UTF_8.decode(file).0.replace("\r\n", "\n");
    (text.split_terminator(['\r', '\n']).map(String::from)).collect()
}

fn comment(line: &str) -> Option<&str> {
    Some(line.split_once('#')?.1)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (options, bad_lines) = Options::parse(bytes);
    for variant in fuzz::as_saved_on_windows(bytes) {
        let (same, as_bad) = Options::parse(&variant);
        assert_eq!((&same, &as_bad), (&options, &bad_lines));
    }
    for line in &bad_lines {
        let notice = line.to_string();
        assert!(notice.len() < 200 && !notice.contains(char::is_control));
    }
    let old_lines = lines(bytes);
    assert!(old_lines.is_empty() || lines(&options.rewrite(bytes)) == old_lines);

    let wanted = changed(options, bytes);
    let written = wanted.rewrite(bytes);
    assert_eq!(Options::parse(&written), (wanted, bad_lines.clone()));
    let new_lines = lines(&written);
    for (index, old) in old_lines.iter().enumerate() {
        assert_eq!(comment(&new_lines[index]), comment(old));
    }
    for index in bad_lines.iter().map(|line| line.number - 1) {
        assert_eq!(new_lines[index], old_lines[index]);
    }
});
