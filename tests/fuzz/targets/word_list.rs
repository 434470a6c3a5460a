//! A list of words, such as the player's own.
#![no_main]

use words_rules::{Letter, Rules, WordList};

fn words(list: &WordList) -> Vec<&str> {
    list.words.words().collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let list = WordList::parse(bytes);
    let all = words(&list);
    assert!(all.is_sorted_by(|one, next| one < next));
    for word in &all {
        assert!((2..=Rules::MOST_TILES).contains(&(word.len() as u64)));
        assert!(word.bytes().all(|byte| byte.is_ascii_lowercase()) && list.words.has(word));
    }
    if let Some(&word) = all.last() {
        let mut tiles: Vec<_> = word.chars().map(Letter::of).collect();
        tiles[0] = None;
        assert!(list.words.matching(&tiles).any(|found| found == word));
        tiles.reverse();
        let mut spellable = list.words.spellable(&tiles, 2..=Rules::MOST_TILES);
        assert!(spellable.any(|found| found == word));
    }

    let notice = list.unusable.to_string();
    assert!(notice.len() < 1000 && !notice.contains(char::is_control));

    let again = WordList::parse(all.join("\n").as_bytes());
    assert_eq!((words(&again), again.unusable.count), (all.clone(), 0));
    for variant in fuzz::as_saved_on_windows(bytes) {
        let variant = WordList::parse(&variant);
        assert_eq!(words(&variant), all);
        assert_eq!(variant.unusable, list.unusable);
    }
});
