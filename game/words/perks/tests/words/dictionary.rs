//! The words that ship.

use super::project;
use std::sync::LazyLock;
use words_rules::{CORE_WORD_FILES, Dictionary, WORD_FILES, WordList};
use xxhash_rust::xxh3::xxh3_64;

static WORDS: LazyLock<Dictionary> = LazyLock::new(|| {
    let added = Dictionary::read_added(project()).unwrap();
    Dictionary::read(project()).unwrap().with(&added)
});

/// The XXH3 hashes of well-known slurs and their inflections.
const SLURS: &[u64] = &[
    0x08d816e7374b6c66,
    0x0cd0ef11ba1284da,
    0x13b6f30c53cf6b71,
    0x199db68e4937af04,
    0x345e03ec8bc671e9,
    0x366516121fdffec8,
    0x46a9dec4690fbb52,
    0x48ff5306b40b2107,
    0x495fc13e24a1a7c0,
    0x54227fa5cc28d885,
    0x543d06a8dd5d6937,
    0x57d6148fdf1a7a33,
    0x5bacfca30b11c6b7,
    0x5d00638eafb71574,
    0x60937cc5cc6d8863,
    0x6405dfd09b875870,
    0x6deb6fcfdfeed6a7,
    0x70c11b48a4c29fea,
    0x7b0f674dea8a26a8,
    0x93eeb13751245196,
    0x9f79ebcd30f47729,
    0xafb45f9192c8d54c,
    0xc447308d6eb9687c,
    0xc84d23d85ed1b7ae,
    0xcfa6590f5d9909a2,
    0xd33d7e7b2beb647e,
    0xe527d554de3939ec,
    0xf13fc967b652c44e,
    0xf5df705d9b17d96b,
    0xf7f87ac587e41310,
];

#[test]
fn it_has_inflections_and_both_spellings() {
    assert!(WORDS.words().len() > 60_000);
    let words = "colour color realise realize theatre theater travelled traveled grey gray geese ran \
                 running happiest oxen criteria cafe spiced ox";
    for word in words.split(' ') {
        assert!(WORDS.has(word), "{word}");
    }
}

#[test]
fn it_has_recent_clipped_and_informal_words() {
    let words = "app apps admin admins carb carbs maths sudoku sudokus bot bots intro tech vocab uni \
                 aircon donut donuts rainforest audiobook lockdown hotspots livestreamed rebranding \
                 teleported whistleblower smartwatch leaderboard frisbee masala snuck dwarves leant \
                 yay hmm loch neurone deprioritise deprioritize glitchiest";
    for word in words.split(' ') {
        assert!(WORDS.has(word), "{word}");
    }
}

#[test]
fn the_words_that_hands_are_dealt_by_are_those_that_replays_were_recorded_with() {
    let words = Dictionary::read(project()).unwrap();
    let hash = xxh3_64(words.words().collect::<Vec<_>>().join(" ").as_bytes());
    assert_eq!(
        hash, 0xec1d644a889ffeb3,
        "Changing {CORE_WORD_FILES:?} breaks players' replays. Put new words in data/words/added."
    );
}

#[test]
fn it_has_no_names_abbreviations_numerals_or_symbols() {
    let words = "london paris monday english york caesar mary etc mph dna usa dept asap \
                 ii iv xiv xxx lx kg km kb kcal lm ms dont";
    for word in words.split(' ') {
        assert!(!WORDS.has(word), "{word}");
    }
}

#[test]
fn it_has_no_slurs() {
    assert!(
        !WORDS
            .words()
            .any(|word| SLURS.contains(&xxh3_64(word.as_bytes())))
    );
}

#[test]
fn every_line_is_a_word_and_the_common_ones_have_a_file_of_their_own() {
    let lists = WORD_FILES.map(|file| WordList::read(&project().join(file)).unwrap());
    assert!(lists.iter().all(|list| list.unusable.count == 0));
    let [common, uncommon, _] = lists;
    assert!(
        common.words.has("apple") && !common.words.has("syzygy") && uncommon.words.has("syzygy")
    );
}

#[test]
fn a_missing_list_is_named() {
    let problem = Dictionary::read(tempfile::tempdir().unwrap().path()).unwrap_err();
    assert!(problem.to_string().contains("common.txt: "));
}
